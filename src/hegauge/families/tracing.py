"""A workload is traced once, however many rings and drivers are tried for it."""

import weakref
from collections.abc import Sequence

from hegauge.circuits.circuit import Circuit
from hegauge.workloads.catalog import traced
from hegauge.workloads.workload import Workload

_circuits: dict[int, dict[str, Circuit]] = {}
"""Of each live workload, and of what it was fitted to. An equal one may read a changed file."""


def fitted_and_traced(
    workload: Workload, slots: int, operations: Sequence[str]
) -> tuple[Workload, Circuit]:
    if id(workload) not in _circuits:
        _circuits[id(workload)] = {}
        weakref.finalize(workload, _circuits.pop, id(workload))
    known, fitted = _circuits[id(workload)], workload.fitted(slots, operations)
    key = repr(fitted)
    if key not in known:
        known[key] = traced(fitted)
    return fitted, known[key]
