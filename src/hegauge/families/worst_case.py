"""The program that parameters are chosen for, before any input is known."""

from dataclasses import dataclass, replace

from hegauge.circuits.circuit import Circuit, Node
from hegauge.circuits.memo import per_circuit
from hegauge.circuits.ranges import Range, node_range
from hegauge.layout.layout import Layout
from hegauge.layout.lower import Lowering
from hegauge.protocol import Gate, Program


@dataclass(frozen=True)
class Bounded:
    """Stands for every vector of this length whose values lie in a range, mod t."""

    length: int
    range: Range

    def __len__(self) -> int:
        return self.length

    def magnitude(self, t: int) -> int:
        """The largest of a value, between -t/2 and t/2."""
        return min(max(-self.range.low, self.range.high), t // 2)

    def residue(self, t: int) -> int:
        """The largest of a value, between 0 and t - 1."""
        low, high = self.range
        return high % t if low // t == high // t else t - 1


@per_circuit
def worst_case(circuit: Circuit, layout: Layout) -> Program:
    """The program with a `Bounded` for each vector of values, so its size is that of its gates."""
    return _WithBounds(circuit, layout).program()


def public_operand(gate: Gate) -> Bounded:
    """Of a gate of such a program."""
    operand: object = gate.values
    assert isinstance(operand, Bounded)
    return operand


class _WithBounds(Lowering[Bounded]):
    def evaluate(self, node: Node, operands: list[Bounded]) -> Bounded:
        low, high = node_range(self.circuit, node, [operand.range for operand in operands])
        if t := self.layout.modulus:
            shift = (low + t // 2) // t * t
            low, high = (0, t - 1) if high - low >= t else (low - shift, high - shift)
        return Bounded(node.length, Range(low, high))

    def pack(self, values: Bounded, length: int) -> Bounded:
        period, (low, high) = self.layout.period(length), values.range
        padded = Range(min(low, 0), max(high, 0)) if period > length else values.range
        return Bounded(max(period, self.layout.slots), padded)

    def compact(self, slots: Bounded) -> Bounded:
        is_constant = self.layout.slots == slots.length and slots.range.size == 1
        return replace(slots, length=1) if is_constant else slots

    def mask(self, length: int, ones: list[range]) -> Bounded:
        return Bounded(length, Range(0, 1))

    def turned(self, count: int, steps: int) -> range:
        return range(count)
