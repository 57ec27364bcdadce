"""The schedule of a library with `levels`, on the Rust kit, which fuses a sum of products.

The plaintext of a ciphertext has the factor S^power, where S belongs to its level and is 1 at the
top. A product has the power 2 until it loses its level. At the bottom, powers add up.
"""

import math
from collections import Counter
from dataclasses import dataclass, field

from hegauge.families.rlwe.schedule import Ciphertext, Schedule
from hegauge.layout.builder import operands
from hegauge.protocol import Gate

_Place = tuple[int, int]
"""A level and a power."""


@dataclass
class _Fused:
    """A sum that is yet to be computed. Each part stands for so many of its kind."""

    products: list[tuple[Ciphertext, Ciphertext, int]] = field(default_factory=list)
    terms: list[tuple[Ciphertext, int]] = field(default_factory=list)


class EagerSchedule(Schedule):
    """A `Ciphertext`'s `factor` is its power here, and none is ever due."""

    is_lazy = False

    def run(self) -> list[Ciphertext]:
        program, first = self.program, len(self.program.inputs)
        uses = Counter(wire for gate in program.gates for wire in operands(gate))
        uses.update(output.wire for output in program.outputs)
        absorbed = {
            wire
            for reader, gate in enumerate(program.gates, first)
            for wire in operands(gate)
            if uses[wire] == 1 and self._absorbs(gate, reader, wire)
        }
        wires = [Ciphertext(self.step("fresh"), self.top, factor=1)] * first
        fused: dict[int, _Fused] = {}
        for wire, gate in enumerate(program.gates, first):
            if gate.op != "mul" and not any(i in fused for i in operands(gate)):
                wires.append(self.apply(gate, wires))
                continue
            fused[wire] = self._fused(gate, wires, fused)
            wires.append(wires[0] if wire in absorbed else self._computed(fused.pop(wire)))
        return [wires[output.wire] for output in program.outputs]

    def apply(self, gate: Gate, wires: list[Ciphertext]) -> Ciphertext:
        if gate.op in ("rotate", "swap_rows"):
            a = self._at(wires[gate.a], _settled(_place(wires[gate.a])))
            return Ciphertext(self.step("switch", a.noise), a.level, factor=a.factor)
        return super().apply(gate, wires)

    def sum(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        place = _meet(_place(a), _place(b))
        noise = self.step("sum", self._at(a, place).noise, self._at(b, place).noise)
        return Ciphertext(noise, place[0], factor=place[1])

    def _absorbs(self, gate: Gate, reader: int, wire: int) -> bool:
        is_as_long = self.lengths[reader] == self.lengths[wire]
        return gate.op == "sum" or (gate.op in ("add", "sub", "neg") and is_as_long)

    def _fused(self, gate: Gate, wires: list[Ciphertext], fused: dict[int, _Fused]) -> _Fused:
        if gate.op == "mul":
            a, b = (wires[i] for i in operands(gate))
            return _Fused([(a, b, 1)])
        parts = [fused.pop(i, _Fused(terms=[(wires[i], 1)])) for i in operands(gate)]
        *others, whole = sorted(parts, key=lambda part: len(part.products) + len(part.terms))
        for part in others:
            whole.products += part.products
            whole.terms += part.terms
        if gate.op != "sum":
            return whole
        count = self.lengths[gate.a]
        products = [(a, b, k * count) for a, b, k in whole.products]
        return _Fused(products, [(a, k * count) for a, k in whole.terms])

    def _computed(self, fused: _Fused) -> Ciphertext:
        """All the products are taken at the level of the lowest factor."""
        level = min(_settled(_place(x))[0] for a, b, _ in fused.products for x in (a, b))

        def power(a: Ciphertext) -> int:
            return a.factor if a.level == level else 1

        place = level, max(power(a) + power(b) for a, b, _ in fused.products)
        parts: Counter[int] = Counter()
        for a, b, count in fused.products:
            left, right = self._at(a, (level, place[1] - power(b))), self._at(b, (level, power(b)))
            parts[self.step("product", left.noise, right.noise)] += count
        below = []
        for term, count in fused.terms:
            if _meet(place, _place(term)) == place:
                parts[self._at(term, place).noise] += count
            else:
                below.append(
                    Ciphertext(self.times(term.noise, count), term.level, False, term.factor)
                )
        # Each thread may finish a part of the sum. Their roundings are independent.
        roundings = math.log2(sum(count for *_, count in fused.products)) / 2
        noise, *others = (self.times(part, count) for part, count in parts.items())
        for other in others:
            noise = self.step("sum", noise, other)
        noise = self.step("switch", noise, bits=roundings)
        total = Ciphertext(noise, level, factor=place[1])
        if level > 0 and not self.is_lazy:
            total = Ciphertext(self.step("drop", noise, level, roundings), level - 1, factor=1)
        for term in below:
            total = self.sum(total, term)
        return total

    def _at(self, a: Ciphertext, place: _Place) -> Ciphertext:
        """A multiplier of up to t / 2 gives it the factor of that place."""
        level, power = place
        is_top = a.level == self.top
        drops_by_itself = (is_top or a.factor == 2) and place == (a.level - 1, 1)
        is_free = place == _place(a) or (is_top and level == a.level) or drops_by_itself
        noise = a.noise if is_free else self.times(a.noise, self.t // 2)
        for dropped in range(a.level, level, -1):
            noise = self.step("drop", noise, dropped)
        return Ciphertext(noise, level, factor=power)


class LazySchedule(EagerSchedule):
    """A product keeps its level through linear gates."""

    is_lazy = True


def _place(a: Ciphertext) -> _Place:
    return a.level, a.factor


def _settled(place: _Place) -> _Place:
    level, power = place
    return (level - 1, 1) if power > 1 and level > 0 else place


def _meet(a: _Place, b: _Place) -> _Place:
    """The nearest place that both can be brought to."""
    return min(a, b, key=lambda place: (place[0], -place[1]))
