"""What a driver does to run a program: when it relinearises, drops primes and evens out factors.

A schedule depends on the number of levels, and not on their sizes. So it is made once, and then
bounded under many moduli. Ciphertexts whose noise has the same history share their steps.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hegauge.families.rlwe.primes import batches
from hegauge.families.rlwe.settings import RING_DEGREES
from hegauge.families.worst_case import public_operand
from hegauge.layout.builder import lengths, mul_depths
from hegauge.protocol import Gate, Program

Kind = Literal["fresh", "sum", "times", "add_plain", "vector", "product", "switch", "drop"]


class Step(NamedTuple):
    """Something that changes noise. `a`, and `b` of a sum or a product, are earlier steps."""

    kind: Kind
    a: int = 0
    b: int = 0
    """Of a drop: the level that goes, counted from 0 at the bottom."""
    bits: float = 0
    """log2 of the constant of `times`, or of a factor on what a switch or a drop adds."""


@dataclass(slots=True)
class Ciphertext:
    noise: int
    """Its last step."""
    level: int
    due: bool = False
    """A product that has yet to be relinearised, and under BGV to lose its level."""
    factor: int = 0
    """Stands for the logarithm of the factor, mod t, that its plaintext has gathered."""


class Schedule:
    """A sum of products is relinearised once, and under BGV then loses a level, if one is left.

    Constants are centred, and operands are aligned by dropping primes.
    """

    has_factors = True
    """Whether a dropped prime leaves a factor, so that unequal ones must be evened out."""
    always_drops = False
    """Whether it is an error under BGV to have no level left for a product."""

    def __init__(self, program: Program, bgv: bool, levels: int) -> None:
        self.program, self.bgv, self.top = program, bgv, levels - 1
        self.t, self.lengths = program.modulus or 2, lengths(program)
        self._steps: dict[Step, int] = {}
        self.outputs = self.run()
        self.steps = list(self._steps)

    @classmethod
    def levels_used(cls, program: Program) -> int:
        """Under BGV, if there are enough."""
        depths = mul_depths(program)
        return max(depths[output.wire] for output in program.outputs)

    def run(self) -> list[Ciphertext]:
        """The outputs, finished."""
        wires = [Ciphertext(self.step("fresh"), self.top) for _ in self.program.inputs]
        for gate in self.program.gates:
            wires.append(self.apply(gate, wires))
        return [self.finished(wires[output.wire]) for output in self.program.outputs]

    def step(self, kind: Kind, a: int = 0, b: int = 0, bits: float = 0) -> int:
        if kind in ("sum", "product") and a > b:
            a, b = b, a
        return self._steps.setdefault(Step(kind, a, b, bits), len(self._steps))

    def times(self, noise: int, constant: int) -> int:
        return self.step("times", noise, bits=math.log2(constant)) if constant > 1 else noise

    def apply(self, gate: Gate, wires: list[Ciphertext]) -> Ciphertext:
        a = wires[gate.a]
        match gate.op:
            case "add" | "sub" | "mul":
                assert gate.b is not None
                return (self.product if gate.op == "mul" else self.sum)(a, wires[gate.b])
            case "gather":
                return a
            case "sum":
                return _with_noise(a, self.times(a.noise, self.lengths[gate.a]))
            case "neg" | "extra":
                return self.finished(a)
            case "rotate" | "swap_rows":
                return _with_noise(a, self.step("switch", self.finished(a).noise))
            case "add_plain":
                return _with_noise(a, self.step("add_plain", self.finished(a).noise))
            case "mul_plain":
                return self.plain_product(self.finished(a), gate)

    def plain_product(self, a: Ciphertext, gate: Gate) -> Ciphertext:
        operand = public_operand(gate)
        if len(operand) > 1 and self.program.slots > 1:
            return _with_noise(a, self.step("vector", a.noise))
        return _with_noise(a, self.times(a.noise, operand.magnitude(self.t)))

    def product(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        a, b = self.aligned(a, b)
        noise = self.step("product", a.noise, b.noise)
        return Ciphertext(noise, a.level, True, a.factor + b.factor)

    def sum(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        if not (a.due and b.due and a.level == b.level):
            a, b = self.aligned(a, b)
        noise = self.step("sum", a.noise, b.noise)
        if a.factor == b.factor or not self.has_factors:
            return _with_noise(a, noise)
        # Each is first multiplied by a number below t, which the libraries do not centre.
        return Ciphertext(self.times(noise, self.t - 1), a.level, a.due, hash((a.factor, b.factor)))

    def aligned(self, a: Ciphertext, b: Ciphertext) -> tuple[Ciphertext, Ciphertext]:
        level = min(self.finished(a).level, self.finished(b).level)
        return self.lowered(a, level), self.lowered(b, level)

    def lowered(self, a: Ciphertext, level: int) -> Ciphertext:
        while a.level > level:
            a = self.dropped(a)
        return a

    def finished(self, a: Ciphertext) -> Ciphertext:
        """A driver does this in place, so that later readers find it done."""
        if a.due:
            a.noise, a.due = self.step("switch", a.noise), False
            if self.bgv and a.level > 0:
                lower = self.dropped(a)
                a.noise, a.level, a.factor = lower.noise, lower.level, lower.factor
        return a

    def dropped(self, a: Ciphertext) -> Ciphertext:
        noise = self.step("drop", a.noise, a.level)
        return Ciphertext(noise, a.level - 1, factor=a.factor + hash((a.level,)))


class OrdinarySchedule(Schedule):
    """As a tutorial writes it: each product is relinearised at once, and then loses a level."""

    always_drops = True

    def product(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        return self.finished(super().product(a, b))

    def plain_product(self, a: Ciphertext, gate: Gate) -> Ciphertext:
        """A constant is not centred, and wherever t has slots it may be put into some of them."""
        if self.program.slots > 1 or batches(RING_DEGREES[0], self.t):
            return _with_noise(a, self.step("vector", a.noise))
        return _with_noise(a, self.times(a.noise, public_operand(gate).residue(self.t)))


def _with_noise(a: Ciphertext, noise: int) -> Ciphertext:
    return Ciphertext(noise, a.level, a.due, a.factor)
