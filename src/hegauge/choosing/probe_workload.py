"""The small workload that a probe runs, within what the driver can do."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from hegauge.circuits.circuit import Circuit, Values, Wire
from hegauge.circuits.cleartext import evaluate
from hegauge.circuits.shape import moves_slots
from hegauge.families.ciphertexts import levels
from hegauge.families.family import Params, Proposal
from hegauge.layout.builder import mul_depths, operands
from hegauge.measuring.point import Plan, plan
from hegauge.workloads.workload import Workload

FUSED = 8
"""The terms in its sum of products."""


class Step(NamedTuple):
    """A gate on the results of earlier steps, which count from 1. Step 0 is a fresh ciphertext."""

    op: str
    a: int
    b: int
    name: str = ""


class Probe(Workload):
    """The single operations and a sum of products, to be timed; and steps, for sizes."""

    name = "probe"

    modulus: int | None = None
    high: int | None = None
    """The greatest value of an input, over the integers."""
    multiplies: bool
    turns: tuple[int, ...] = ()
    """The steps of its rotations. 0 swaps the rows."""
    steps: tuple[Step, ...] = ()
    sent: tuple[int, ...] = ()
    """The steps whose results are outputs."""
    slots: int = 1

    def fitted(self, slots: int, operations: Sequence[str]) -> Self:
        return self.model_copy(update={"slots": slots})

    def trace(self) -> Circuit:
        circuit, row = Circuit(self.modulus), self.slots // 2

        def timed(name: str, gate: Callable[..., Wire], *operands: Any) -> None:
            with circuit.operation(name):
                result = gate(*operands)
            circuit.output(name, result)

        x, y, p = (circuit.input(n, max(row, 4), high=self.high, encrypted=n != "p") for n in "xyp")
        timed("add", operator.add, x, x)
        timed("mul_plain", operator.mul, x, p)
        circuit.output("y", y)
        if self.modulus == 2:
            circuit.output("constant", x * 0)
        if self.multiplies:
            timed("mul", operator.mul, x, y)
            timed("fused", lambda: sum((x * y for _ in range(FUSED - 1)), x * y))
        for number, turn in enumerate(turn for turn in self.turns if turn < row):
            turned = circuit.input(f"turn {turn}", row if turn else self.slots, high=self.high)
            timed(f"rotate {turn}" if number else "rotate", Wire.rotate, turned, turn or row)
        # Zero stays within any limit on messages, whatever the steps are.
        wires = [circuit.input("zero", high=0)] if self.sent else []
        for op, a, b, name in self.steps:
            gate = operator.mul if op == "mul" else operator.add
            wires.append(wires[a].extra(name) if op == "extra" else gate(wires[a], wires[b]))
        for step in self.sent:
            circuit.output(f"step {step}", wires[step])
        return circuit

    def expected(self, inputs: Values) -> Values:
        return evaluate(self.trace(), inputs, self.modulus)


def plan_of_probe(like: Plan, settings: Params) -> Plan:
    """Where the family cannot scale costs to other parameters, a user's driver keeps its own."""
    assert like.proposal
    point, proposal = like.point, like.proposal
    family, manifest, limits = point.family, point.manifest, point.manifest.limits
    is_scaled = "t" in proposal.params or family.traffic(proposal) is not None
    if manifest.is_shipped or is_scaled:
        workload = _of_middle_size(like, proposal)
    else:
        workload = _miniature(proposal)
        settings = settings | {k: v for k, v in point.settings.items() if k in manifest.settings}
    if "t" in proposal.params and workload.modulus != family.PROBE[0]:
        settings = settings | {"t": workload.modulus}
    if limits.degree == 1 or limits.depth == 0:
        workload = workload.model_copy(update={"multiplies": False})
    if workload.modulus is None:
        reach = [limits.message_bits, proposal.params.get("message_bits")]
        is_narrow = any(bits and bits < FUSED.bit_length() for bits in reach)
        workload = workload.model_copy(update={"high": 0 if is_narrow else 1})
    target = family.PROBE_TARGET or point.target
    return plan(point.changed(settings=settings, target=target, threads=1), workload=workload)


def _of_middle_size(like: Plan, proposal: Proposal) -> Probe:
    """The family's own probe, as far as the manifest allows it.

    A user's driver may lack more than its manifest says, so it does only what the workload does.
    """
    manifest, (modulus, depth) = like.point.manifest, like.point.family.PROBE
    limits, is_shipped = manifest.limits, manifest.is_shipped
    moduli = limits.plaintexts
    has_modulus = modulus in moduli if isinstance(moduli, list) else moduli == "any"
    has_modulus &= modulus.bit_length() <= (limits.plaintext_bits or modulus)
    multiplies = is_shipped or max(mul_depths(proposal.worst_program)) > 0
    deepest = [depth * multiplies, limits.depth, limits.degree and limits.degree.bit_length() - 1]
    depth = min(most for most in deepest if most is not None)
    return Probe(
        modulus=modulus if has_modulus else proposal.layout.modulus,
        multiplies=multiplies,
        turns=(1,) if is_shipped or moves_slots(proposal.circuit) else (),
        steps=tuple(Step("mul", step, step) for step in range(depth)),
        sent=(depth,) if depth else (),
    )


def _miniature(proposal: Proposal) -> Probe:
    """The program's modulus and rotations, and its first gate to reach each level.

    So the driver makes the keys and the kinds of output that the workload needs, and is asked for
    nothing that the workload would not ask for.
    """
    program = proposal.worst_program
    level = levels(program)
    reached, steps = {level[0]: 0}, []
    for wire, gate in enumerate(program.gates, len(program.inputs)):
        if level[wire] not in reached:
            a, b = (reached[level[operand]] for operand in (gate.a, operands(gate)[-1]))
            steps.append(Step(gate.op, a, b, gate.name or ""))
            reached[level[wire]] = len(steps)
    turns = {gate.steps or 0 for gate in program.gates if gate.op in ("rotate", "swap_rows")}
    return Probe(
        modulus=proposal.layout.modulus,
        multiplies=any(step.op == "mul" for step in steps),
        turns=tuple(sorted(turns, reverse=True)),
        steps=tuple(steps),
        sent=tuple(sorted({reached[level[output.wire]] for output in program.outputs})),
    )
