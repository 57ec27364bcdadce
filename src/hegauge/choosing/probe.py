"""The costs of a driver's operations, from one small run. Predictions are scaled from them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter

from hegauge.choosing.probe_workload import FUSED, plan_of_probe
from hegauge.errors import PointFailed
from hegauge.families.ciphertexts import Kinds, input_kinds, output_kinds
from hegauge.families.family import Proposal, Traffic
from hegauge.files import SHIPPED
from hegauge.layout.builder import evaluation_keys, lengths
from hegauge.measuring.group import measure
from hegauge.measuring.point import Method, Plan
from hegauge.protocol import Params, Program
from hegauge.records.record import Record

SHIPPED_COSTS = SHIPPED / "params" / "operation-costs.json"
METHOD = Method(processes=1, seconds=0.05)


class OperationCosts(BaseModel, frozen=True):
    """For one ciphertext, under `params`."""

    machine: str
    params: Params
    keys: int
    """How many evaluation keys there were."""
    seconds: dict[str, float]
    """setup, keygen, encrypt, decrypt, add, mul_plain, product, finish, and rotate."""
    bytes: dict[str, float]
    """keys, input, output, and the memory that does not hold those.

    `input KIND` and `output KIND` are there for each kind of ciphertext that has another size.
    """
    overhead: Traffic = Traffic(1, 1, 1)
    """What a user's driver sent, over what its family calculates."""

    def size(self, way: str, kind: str) -> float:
        """Of an `input` or an `output`."""
        return self.bytes.get(f"{way} {kind}", self.bytes[way])


def kind_of(planned: Plan) -> dict[str, Any]:
    """The settings, such as a scheme or a curve, whose costs cannot be scaled from another's."""
    params = planned.record.params
    return {key: params[key] for key in planned.point.family.KINDS if key in params}


def key_of(planned: Plan) -> str:
    return " ".join([planned.point.driver, *map(str, kind_of(planned).values())])


def operation_costs(planned: Plan, store: Path | None) -> OperationCosts:
    """Those that are shipped, or else measured now. Without a store, nothing may run."""
    if planned.point.manifest.is_shipped and (known := _shipped().get(key_of(planned))):
        return known
    if store is None:
        raise PointFailed("unavailable", "its operations have not been timed; leave out --no-run")
    return probe(planned, store)


def probe(like: Plan, store: Path | None, method: Method = METHOD) -> OperationCosts:
    """A shipped driver's costs serve every circuit. Those of a user's serve the one of `like`."""
    planned = plan_of_probe(like, kind_of(like))
    (record,) = measure([planned], method, store)
    try:
        if record.status != "ok" or planned.proposal is None:
            raise PointFailed(record.status, record.reason or "")
        return OperationCosts(
            machine=str(record.machine),
            params=planned.record.params,
            keys=evaluation_keys(planned.proposal.worst_program),
            seconds=_seconds(record, planned.proposal.worst_program),
            bytes=_bytes(record, planned.proposal),
            overhead=_overhead(record, planned, planned.proposal),
        )
    except PointFailed as failure:
        reason = f"the probe that times its operations, before the workload runs: {failure.reason}"
        raise PointFailed(failure.status, reason) from failure


def _seconds(record: Record, program: Program) -> dict[str, float]:
    counts = lengths(program)
    ciphertexts = {output.name: counts[output.wire] for output in program.outputs}

    def each(output: str, prefix: str = "") -> float:
        if output not in ciphertexts:
            return 0
        return _reported(record.operations, prefix + output) / ciphertexts[output]

    product = min(max((each("fused") - each("mul")) / (FUSED - 1), 0), each("mul"))
    return (
        {name: record.seconds[name] for name in ("setup", "keygen")}
        | {name: each(name) for name in ("add", "mul_plain", "rotate")}
        | {
            "encrypt": record.seconds["encrypt"] / sum(counts[: len(program.inputs)]),
            "decrypt": each("mul" if "mul" in ciphertexts else "add", "decrypt "),
            "product": product,
            "finish": each("mul") - product,
        }
    )


def _bytes(record: Record, proposal: Proposal) -> dict[str, float]:
    outputs, held = output_kinds(proposal), record.key_bytes + record.bytes["upload"]
    found = {"keys": float(record.key_bytes)}
    found |= _sizes(record, "input", input_kinds(proposal), usual="x")
    found |= _sizes(record, "output", outputs, usual="mul" if "mul" in outputs else "add")
    if "constant" in outputs and proposal.layout.slots == 1:
        constant = record.bytes["output constant"]
        if constant < record.bytes["output add"] / 2:  # the library sends it in the clear
            found["output constant"] = constant / outputs["constant"].total()
    memory = max((record.peak_memory_bytes or 0) - 2 * held, record.idle_memory_bytes or 0)
    return found | {"memory": memory}


def _sizes(record: Record, way: str, kinds: Kinds, usual: str) -> dict[str, float]:
    """Of one ciphertext of `usual`, and of the first of each kind if that differs."""
    each = {name: _reported(record.bytes, f"{way} {name}") / kinds[name].total() for name in kinds}
    found: dict[str, float] = {}
    for name, (kind, *others) in kinds.items():
        if not others:
            found.setdefault(f"{way} {kind}", each[name])
    return {way: each[usual]} | {kind: size for kind, size in found.items() if size != each[usual]}


def _overhead(record: Record, planned: Plan, proposal: Proposal) -> Traffic:
    calculated = planned.point.family.traffic(proposal)
    if calculated is None or planned.point.manifest.is_shipped:
        return Traffic(1, 1, 1)
    sent = record.key_bytes, record.bytes["upload"], record.bytes["download"]
    return Traffic(*(a / b if b else 1 for a, b in zip(sent, calculated, strict=True)))


def _reported(figures: Mapping[str, float], name: str) -> float:
    if name not in figures:
        raise PointFailed("crashed", f"it reports nothing for {name!r}; see `hegauge check`")
    return figures[name]


@cache
def _shipped() -> dict[str, OperationCosts]:
    return TypeAdapter(dict[str, OperationCosts]).validate_json(SHIPPED_COSTS.read_bytes())
