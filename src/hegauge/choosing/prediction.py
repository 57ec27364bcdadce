"""The costs of a plan without running it: its gates, counted, times the costs of operations."""

import operator
from collections import Counter
from collections.abc import Iterator

from hegauge.choosing.costs import Costs, is_post_quantum
from hegauge.choosing.probe import OperationCosts
from hegauge.families.ciphertexts import Kinds, ciphertexts_sent, input_kinds, output_kinds
from hegauge.families.constants import constant_bits
from hegauge.families.elements import bound_bytes, carries_bounds
from hegauge.families.family import Proposal
from hegauge.layout.builder import evaluation_keys, lengths, mul_depths, operands
from hegauge.measuring.point import Plan
from hegauge.protocol import Program

_AS = {"swap_rows": "rotate", "mul": "product", "mul_plain": "mul_plain", "rotate": "rotate"}


def predict(planned: Plan, proposal: Proposal, costs: OperationCosts) -> Costs:
    family, record, program = planned.point.family, planned.record, proposal.worst_program
    counts = lengths(program)
    keys = evaluation_keys(program)

    def scale(kind: str, spent: float = 0) -> float:
        ours = family.weight(kind, proposal.params, keys, spent)
        return ours / family.weight(kind, costs.params, costs.keys, 0)

    def seconds(kind: str, spent: float = 0) -> float:
        return costs.seconds[kind] * scale(kind, spent)

    inputs, outputs = ciphertexts_sent(proposal)
    work: Counter[tuple[str, float]] = Counter()
    for kind, spent, count in _operations(program, counts):
        work[kind, spent] += count
    if calculated := family.traffic(proposal):
        key_bytes, upload, download = map(operator.mul, calculated, costs.overhead)
    else:
        key_bytes = costs.bytes["keys"] * scale("keygen")
        upload = _total("input", input_kinds(proposal), costs) * scale("add")
        download = _download(planned, proposal, costs) * scale("decrypt")
    return Costs(
        key_seconds=seconds("setup") + seconds("keygen"),
        key_bytes=key_bytes,
        client_seconds=inputs * seconds("encrypt") + outputs * seconds("decrypt"),
        server_seconds=sum(count * seconds(*what) for what, count in work.items()),
        upload=upload,
        download=download,
        memory=costs.bytes["memory"] + 2 * (key_bytes + upload),
        slots=record.slots or 1,
        length=record.length or 1,
        post_quantum=is_post_quantum(record),
        log2_failure=family.log2_failure(proposal),
    )


def _download(planned: Plan, proposal: Proposal, costs: OperationCosts) -> float:
    kinds = output_kinds(proposal)
    if "output constant" in costs.bytes and not proposal.layout.placed:
        for name, count in constant_bits(proposal.circuit).items():
            (kind,) = kinds[name]
            kinds[name].update({kind: -count, "constant": count})
    bounds = bound_bytes(proposal) if carries_bounds(planned.point.manifest) else 0
    return _total("output", kinds, costs) + bounds


def _total(way: str, kinds: Kinds, costs: OperationCosts) -> float:
    return sum(n * costs.size(way, kind) for each in kinds.values() for kind, n in each.items())


def _operations(program: Program, counts: list[int]) -> Iterator[tuple[str, float, int]]:
    """Each kind of work, with the share of the levels that is spent before it, and its count.

    A product is finished (relinearised, or exponentiated) once for the sum that it goes into.
    """
    depths = mul_depths(program)
    readers = Counter(wire for gate in program.gates for wire in operands(gate))
    unfinished: set[int] = set()
    levels = max(depths) + 1
    for wire, gate in enumerate(program.gates, len(program.inputs)):
        spent = max(depths[i] for i in operands(gate)) / levels
        if gate.op != "gather":
            count = counts[gate.a] - 1 if gate.op == "sum" else counts[wire]
            yield _AS.get(gate.op, "add"), spent, count
        fused = {i for i in operands(gate) if i in unfinished and readers[i] == 1}
        if gate.op in ("add", "sub", "sum") and fused:
            unfinished -= fused
            unfinished.add(wire)
        elif gate.op == "mul":
            unfinished.add(wire)
    for wire in unfinished:
        yield "finish", (depths[wire] - 1) / levels, counts[wire]
