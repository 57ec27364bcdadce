"""The suite that every driver must pass: each kind of gate, in each ring that it claims to have."""

import json
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ConfigDict

from hegauge.circuits.circuit import Circuit, Values, Wire
from hegauge.circuits.cleartext import evaluate
from hegauge.drivers.catalog import find_driver
from hegauge.drivers.manifest import Manifest
from hegauge.drivers.process import ask
from hegauge.errors import PointFailed
from hegauge.families import FAMILIES
from hegauge.measuring.group import measure
from hegauge.measuring.point import Method, Plan, Point, plan
from hegauge.measuring.trial import Trial
from hegauge.protocol import Job, Result
from hegauge.workloads.workload import Workload

log = logging.getLogger(__name__)

_TARGET = 80
"""Right answers do not depend on the level, and small parameters are quick."""
_MODULI = (65537, 2, 5, None)
_ONCE = Method(processes=1, seconds=0, timeout=300)

Declare = Callable[..., Wire]


def _linear(new: Declare, slots: int) -> list[Wire]:
    x, y = new(3), new(3)
    return [x + y, x - y, -x, x, x + x + y]


def _public(new: Declare, slots: int) -> list[Wire]:
    x, p, scalar = new(5), new(5, encrypted=False), new(1, encrypted=False)
    return [x * p, x + p, p - x, 3 * x - 2, x * scalar + scalar, x * -1, new(1) * p]


def _cancelling(new: Declare, slots: int) -> list[Wire]:
    x = new(2)
    return [x - x, x * 0, (x + 1) - x, x + -x + x]


def _products(new: Declare, slots: int) -> list[Wire]:
    x, y, z = new(3), new(3), new(1)
    return [x * y, x * x, x * z + y * z - 1, 2 * (x * y) - y + x, -(x * y), x + y]


def _sums(new: Declare, slots: int) -> list[Wire]:
    x, y = new(5), new(5)
    return [(x * y).sum(), (x + 1).sum(), x - y.sum(), (x + new(1)).sum()]


def _rotations(new: Declare, slots: int) -> list[Wire]:
    x, y = new(4), new(5)
    return [x.rotate(1), x.rotate(-1), y.rotate(2), y.rotate(4) + y]


def _long(new: Declare, slots: int) -> list[Wire]:
    x, y = new(2 * slots + 3), new(2 * slots + 3)
    return [x + y, x.rotate(slots // 2 + 1), x.sum()]


def _cubic(new: Declare, slots: int) -> list[Wire]:
    x, y, z = new(2), new(2), new(2)
    return [x * y * z, x * (y * z) + x * y + z + 1, (x * y * z).sum()]


def _quartic(new: Declare, slots: int) -> list[Wire]:
    w, x, y, z = new(2), new(2), new(2), new(2)
    return [(w * x) * (y * z), (w * x + 1) * (y * z + w) + w * x * y + x, (w * x * y + 1) * z]


def _deep(new: Declare, slots: int) -> list[Wire]:
    x = y = new(2)
    for _ in range(3):
        y = y * y + x
    return [y]


_CIRCUITS: dict[str, Callable[[Declare, int], list[Wire]]] = {
    "linear": _linear,
    "public operands": _public,
    "cancelling terms": _cancelling,
    "products": _products,
    "sums of slots": _sums,
    "rotations": _rotations,
    "several ciphertexts": _long,
    "degree 3": _cubic,
    "degree 4": _quartic,
    "depth 3": _deep,
}


class _Case(Workload):
    name = "conformance"

    case: str
    modulus: int | None = None
    slots: int = 1

    def fitted(self, slots: int, operations: Sequence[str]) -> Self:
        return self.model_copy(update={"slots": slots})

    def trace(self) -> Circuit:
        circuit = Circuit(self.modulus)
        low, high = (0, self.modulus - 1) if self.modulus else (-7, 7)

        def new(length: int, encrypted: bool = True) -> Wire:
            name = f"in{len(circuit.inputs)}"
            return circuit.input(name, length, low=low, high=high, encrypted=encrypted)

        for number, wire in enumerate(_CIRCUITS[self.case](new, self.slots)):
            circuit.output(f"out{number}", wire)
        return circuit

    def expected(self, inputs: Values) -> Values:
        return evaluate(self.trace(), inputs, self.modulus)


class _GrownJob(Job):
    model_config = ConfigDict(extra="allow")


@dataclass(frozen=True)
class Check:
    """One case of the suite. It is skipped if the manifest's limits rule it out."""

    name: str
    outcome: Literal["passed", "failed", "skipped"]
    reason: str = ""
    same_as: str | None = None
    """The earlier case that failed in the very same way, and has the reason."""


def check(
    driver: str, *, settings: Mapping[str, Any] | None = None, driver_path: Sequence[Path] = ()
) -> list[Check]:
    """Run the conformance suite: with `settings`, or else with each choice of each setting."""
    manifest = find_driver(driver, driver_path)
    family = FAMILIES[manifest.family](manifest)
    variations = [family.parse(settings)] if settings else [{}, *_variations(manifest)]
    checks = []
    for chosen in variations:
        suffix = "".join(
            f", {key}={json.dumps(value).strip(chr(34))}" for key, value in chosen.items()
        )
        log.info("checking %s%s", manifest.name, suffix)
        base = Point(
            driver=manifest.name,
            driver_folder=manifest.folder,
            workload="ops",
            settings=chosen,
            target=_TARGET,
            allow_below_target=True,
        )
        for name, planned in _plans(base, every_ring=chosen is variations[0]):
            checks.append(_outcome(name + suffix, planned))
            if planned.proposal and planned.build.ensure().status != "ok":
                return checks[-1:]
        checks += _protocol(base, suffix) if chosen is variations[0] else []
    if all(one.outcome == "skipped" for one in checks):
        checks.append(Check("any case", "failed", "the manifest's limits rule out every case"))
    return list(_each_reason_once(checks))


def _each_reason_once(checks: Sequence[Check]) -> Iterator[Check]:
    first: dict[str, Check] = {}
    for one in checks:
        earlier = first.setdefault(one.reason, one) if one.outcome == "failed" else one
        if earlier is one:
            yield one
        else:
            yield replace(one, reason=f"as for {earlier.name}", same_as=earlier.name)


def _variations(manifest: Manifest) -> Iterator[dict[str, Any]]:
    for key, setting in manifest.settings.items():
        flipped = [not setting.default] if isinstance(setting.default, bool) else []
        yield from (
            {key: value} for value in setting.choices or flipped if value != setting.default
        )
    yield from ({"preset": one.name} for one in manifest.parameter_sets[1:])


def _plans(base: Point, every_ring: bool) -> Iterator[tuple[str, Plan]]:
    listed = base.manifest.limits.plaintexts
    for case in _CIRCUITS:
        planned = None
        for modulus in listed if isinstance(listed, list) else _MODULI:
            if planned is None or every_ring or not planned.proposal:
                planned = plan(base, workload=_Case(case=case, modulus=modulus))
                yield f"{case} {f'mod {modulus}' if modulus else 'over the integers'}", planned
    params = {"modulus": listed[0]} if isinstance(listed, list) else {}
    yield "times by operation", plan(Point(**base.model_dump() | {"workload_params": params}))
    threaded = Point(**base.model_dump() | {"threads": 2})
    yield (
        "two threads",
        plan(threaded, workload=_Case(case="sums of slots", modulus=params.get("modulus", 2))),
    )


def _outcome(name: str, planned: Plan) -> Check:
    if planned.proposal is None:
        return Check(name, "skipped", planned.record.reason or "")
    (record,) = measure([planned], _ONCE)
    if record.status != "ok":
        return Check(name, "failed", f"{record.status}: {record.reason}")
    if absent := set(planned.proposal.circuit.operations) - set(record.operations):
        return Check(name, "failed", f"no times for {', '.join(sorted(absent))}")
    return Check(name, "passed")


def _protocol(base: Point, suffix: str) -> Iterator[Check]:
    listed = base.manifest.limits.plaintexts
    planned = plan(
        base, workload=_Case(case="linear", modulus=listed[0] if isinstance(listed, list) else 2)
    )
    if planned.proposal is None:
        return
    job = Trial(planned, planned.proposal, Method(seconds=3600, max_samples=3), 0).job()
    grown = _GrownJob.model_construct(**dict(job), field_of_a_later_version=[1])
    try:
        result, _ = ask(planned.build.command(), grown, Result, _ONCE.limits)
    except PointFailed as failure:
        yield Check(f"ignores unknown fields{suffix}", "failed", str(failure))
        return
    yield Check(f"ignores unknown fields{suffix}", "passed")
    counts = {len(samples) for phase, samples in result.seconds if phase != "setup"}
    fault = "" if counts == {3} else f"asked for 3 samples a phase, got {sorted(counts)}"
    yield Check(f"repeats each phase as asked{suffix}", "failed" if fault else "passed", fault)
