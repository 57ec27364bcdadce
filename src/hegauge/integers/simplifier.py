"""XOR and AND gates, with constants folded, subexpressions shared and dead gates dropped."""

from array import array
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import compress

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.growth import Growth
from hegauge.circuits.limits import MAX_WIRE_VALUES
from hegauge.integers.gates import Bit, Gates

MAX_GATES = 2**24
"""Before the dead ones are dropped. Each takes about 100 bytes until then."""

ZERO, ONE = 0, 1
_LEAF, _XOR, _AND = range(3)


class Simplifier:
    """A bit is twice a node's number, plus 1 if it is inverted. Node 0 is the constant 0."""

    def __init__(self, batch: int) -> None:
        self._batch = batch
        self.growth = Growth(min(MAX_GATES, MAX_WIRE_VALUES // batch), "tracing the program")
        self._inputs: dict[str, int] = {}
        self._ops = bytearray([_LEAF])
        self._left, self._right, self._depths = array("i", [0]), array("i", [0]), array("i", [-1])
        self._known: dict[int, Bit] = {}

    def input(self, name: str) -> Bit:
        self._inputs[name] = len(self._ops)
        return self._gate(_LEAF, len(self._ops), 0)

    def constant(self, value: int) -> Bit:
        return value

    def depth(self, a: Bit) -> int:
        """In AND gates. A constant's is -1."""
        return self._depths[a >> 1]

    def xor(self, a: Bit, b: Bit) -> Bit:
        if a > b:
            a, b = b, a
        if a <= ONE or a ^ b <= ONE:
            return a ^ b
        inverted, a, node = (a ^ b) & 1, a & ~1, b >> 1
        if self._ops[node] == _XOR:
            left, right = self._left[node], self._right[node]
            if a in (left, right):
                return a ^ left ^ right ^ inverted
        return self._gate(_XOR, a, 2 * node) ^ inverted

    def and_(self, a: Bit, b: Bit) -> Bit:
        if a > b:
            a, b = b, a
        if a in (ZERO, b ^ 1):
            return ZERO
        return b if a in (ONE, b) else self._gate(_AND, a, b)

    def full_add(self, a: Bit, b: Bit, c: Bit) -> tuple[Bit, Bit]:
        """The sum and the carry, c + (a + c)(b + c). Only the carry is deeper than the operands."""
        c, b, a = sorted((a, b, c))
        either = self.xor(a, c)
        return self.xor(either, b), self.xor(c, self.and_(either, self.xor(b, c)))

    def circuit(self, outputs: Mapping[str, Bit]) -> Circuit:
        """The gates that the outputs need. Nothing can be added afterwards."""
        self._known.clear()
        gates, wires = Gates(self._batch), array("i", [0]) * len(self._ops)
        for name, node in self._inputs.items():
            wires[node] = gates.input(name)
        if min(outputs.values()) <= ONE:
            first = wires[min(self._inputs.values())]
            wires[0] = gates.xor(first, first)  # An output is a ciphertext, even if it is known.
        inverse = cache(gates.invert)

        def wire(bit: Bit) -> int:
            return inverse(wires[bit >> 1]) if bit & 1 else wires[bit >> 1]

        for node in compress(range(len(wires)), self._live(outputs.values())):
            if op := self._ops[node]:
                emit = gates.xor if op == _XOR else gates.and_
                wires[node] = emit(wire(self._left[node]), wire(self._right[node]))
        return gates.circuit({name: wire(bit) for name, bit in outputs.items()})

    def _gate(self, op: int, a: Bit, b: Bit) -> Bit:
        fresh = 2 * len(self._ops)
        bit = self._known.setdefault((a * 2 * MAX_GATES + b) * 3 + op, fresh)
        if bit == fresh:
            if fresh >> 1 >= self.growth.due:
                self.growth.reached(fresh >> 1)
            x, y = (self._depths[a >> 1], self._depths[b >> 1]) if op else (0, 0)
            self._depths.append((x if x > y else y) + (op == _AND))
            self._ops.append(op)
            self._left.append(a)
            self._right.append(b)
        return bit

    def _live(self, outputs: Iterable[Bit]) -> bytearray:
        live = bytearray(len(self._ops))
        for bit in outputs:
            live[bit >> 1] = 1
        for node in reversed(range(len(live))):
            if live[node] and self._ops[node]:
                live[self._left[node] >> 1] = live[self._right[node] >> 1] = 1
        return live
