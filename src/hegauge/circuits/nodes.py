"""A circuit's nodes, at twelve bytes each."""

import hashlib
from array import array
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, overload

from hegauge.circuits import limits
from hegauge.circuits.growth import Growth

MAX_NODES = 2**25

Op = Literal["input", "constant", "add", "sub", "neg", "mul", "rotate", "sum", "extra"]


class Node(NamedTuple):
    """One wire's definition. Its operands are earlier nodes."""

    op: Op
    operands: tuple[int, ...]
    length: int
    encrypted: bool
    name: str = ""
    """Of an input or an extra operation."""
    numbers: tuple[int, ...] = ()
    """A constant's values, or a rotation's one step."""


class Nodes(Sequence[Node]):
    """Node i is `patterns[kinds[i]]` on the operands `left[i]` and `right[i]`.

    A node of one operand has it on both sides.
    """

    def __init__(self, weight: int = 1) -> None:
        """Towards the limits, each value on a wire counts `weight` times."""
        self.weight, self.values = weight, 0
        self.growth = Growth(MAX_NODES, "tracing the circuit")
        self.patterns: list[Node] = []
        self.kinds, self.left, self.right = array("i"), array("i"), array("i")
        self._kind_of: dict[Node, int] = {}
        self._sizes: list[int] = []
        self._constants = 0

    def kind(self, node: Node) -> int:
        """The number that all nodes share which differ from this one in their operands alone."""
        pattern = Node(node.op, (0,) * len(node.operands), *node[2:])
        kind = self._kind_of.setdefault(pattern, len(self.patterns))
        if kind == len(self.patterns):
            self.patterns.append(pattern)
            self._sizes.append(node.length * self.weight)
            if node.op == "constant":
                self._constants += node.length * limits.weight(min(node.numbers), max(node.numbers))
                limits.check_values("the constants", self._constants, limits.MAX_VALUES)
        return kind

    def add(self, kind: int, left: int, right: int) -> int:
        """Append a node and return its index."""
        index = len(self.kinds)
        self.values += self._sizes[kind]
        if index >= self.growth.due:
            self.growth.reached(index)
        if self.values > limits.MAX_WIRE_VALUES:
            limits.check_values("the wires", self.values, limits.MAX_WIRE_VALUES)
        self.kinds.append(kind)
        self.left.append(left)
        self.right.append(right)
        return index

    def append(self, node: Node) -> int:
        operands = node.operands or (0,)
        return self.add(self.kind(node), operands[0], operands[-1])

    def fingerprint(self) -> str:
        indices = (self.kinds + self.left + self.right).tobytes()
        return hashlib.sha256(repr(self.patterns).encode() + indices).hexdigest()

    def __len__(self) -> int:
        return len(self.kinds)

    def __iter__(self) -> Iterator[Node]:
        return map(self._node, self.kinds, self.left, self.right)

    @overload
    def __getitem__(self, index: int) -> Node: ...
    @overload
    def __getitem__(self, index: slice) -> list[Node]: ...
    def __getitem__(self, index: int | slice) -> Node | list[Node]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        return self._node(self.kinds[index], self.left[index], self.right[index])

    def _node(self, kind: int, left: int, right: int) -> Node:
        op, operands, length, encrypted, name, numbers = self.patterns[kind]
        return Node(op, (left, right)[: len(operands)], length, encrypted, name, numbers)
