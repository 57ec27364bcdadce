"""What a job asks of a cluster. docs/clusters.md gives the margins."""

import math
from collections.abc import Sequence

from pydantic import BaseModel

from hegauge.choosing.prediction import predict
from hegauge.choosing.probe import operation_costs
from hegauge.errors import PointFailed
from hegauge.measuring.point import Method, Plan

_HARNESS_BYTES = 1e9
_HARNESS_MINUTES = 10
_UNKNOWN_BYTES = 4e9
_MEMORY_MARGIN = 3
_TIME_MARGIN = 4
_PHASES = 5
_SEARCH_RUNS = 10
"""A search takes about as long as this many measurements of what it finds."""


class Needs(BaseModel, frozen=True):
    megabytes: int = round((_HARNESS_BYTES + _UNKNOWN_BYTES) / 1e6)
    minutes: int = 60
    cores: int = 1


def group_needs(plans: Sequence[Plan], method: Method) -> Needs:
    """Its processes run one at a time, so times add up and the largest memory counts."""
    processes = [_one_process(planned, method) for planned in plans if planned.proposal]
    largest = max((memory for _, memory in processes), default=0)
    memory = method.limits.memory_bytes if method.memory_gb else largest
    return Needs(
        megabytes=math.ceil((_HARNESS_BYTES + memory) / 1e6),
        minutes=_HARNESS_MINUTES + math.ceil(method.processes * sum(s for s, _ in processes) / 60),
        cores=max((planned.point.threads for planned in plans if planned.proposal), default=1),
    )


def _one_process(planned: Plan, method: Method) -> tuple[float, float]:
    """Seconds and bytes. A driver whose operations have not been timed gets its whole timeout."""
    assert planned.proposal
    try:
        costs = predict(planned, planned.proposal, operation_costs(planned, None))
    except PointFailed:
        return method.timeout, _UNKNOWN_BYTES
    repeated = (_PHASES + len(planned.proposal.circuit.operations)) * method.seconds
    seconds = min(1 + _TIME_MARGIN * (costs.key_seconds + costs.time + repeated), method.timeout)
    return seconds * (_SEARCH_RUNS if planned.point.tune else 1), _MEMORY_MARGIN * costs.memory
