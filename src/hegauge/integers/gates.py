"""XOR and AND gates, written into a circuit just as they are asked for."""

from collections.abc import Mapping
from functools import cached_property, partial

from hegauge.circuits.circuit import Circuit, Wire
from hegauge.circuits.limits import MAX_WIRE_VALUES
from hegauge.circuits.nodes import Node

Bit = int

CONSTANTS = ("zero", "one")
"""The inputs by which the client sends an encrypted 0 and 1, if the circuit uses them."""


class Gates:
    """A bit is the index of an encrypted node, with a slot for each case of the batch."""

    def __init__(self, batch: int) -> None:
        self._circuit, self._batch = Circuit(modulus=2), batch
        self._constants: dict[int, Bit] = {}
        nodes = self._circuit.nodes
        self.growth = nodes.growth
        self.growth.limit = min(self.growth.limit, MAX_WIRE_VALUES // batch)
        self.xor = partial(nodes.add, nodes.kind(Node("add", (0, 0), batch, True)))
        self.and_ = partial(nodes.add, nodes.kind(Node("mul", (0, 0), batch, True)))

    def input(self, name: str) -> Bit:
        return self._circuit.input(name, self._batch).index

    def constant(self, value: int) -> Bit:
        """A ciphertext of 0 or 1."""
        if value not in self._constants:
            wire = self._circuit.input(CONSTANTS[value], self._batch, low=value, high=value)
            self._constants[value] = wire.index
        return self._constants[value]

    def invert(self, a: Bit) -> Bit:
        """By adding a public 1."""
        return self.xor(a, self._public_one)

    def circuit(self, outputs: Mapping[str, Bit]) -> Circuit:
        for name, bit in outputs.items():
            self._circuit.output(name, Wire(self._circuit, bit))
        return self._circuit

    @cached_property
    def _public_one(self) -> int:
        return self._circuit.constant(1).index
