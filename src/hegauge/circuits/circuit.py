"""A circuit, and the wires whose operators trace it."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import NoReturn, SupportsIndex

from hegauge.circuits.limits import MAX_LENGTH, check_ports, weight
from hegauge.circuits.nodes import Node as Node
from hegauge.circuits.nodes import Nodes, Op
from hegauge.errors import InputError

Values = dict[str, list[int]]
"""Vectors by name."""


@dataclass(frozen=True)
class Domain:
    """The vectors of `length` integers from `low` to `high` inclusive."""

    length: int
    low: int
    high: int

    @property
    def size(self) -> int:
        """Its values, as the limits count them."""
        return self.length * weight(int(self.low), int(self.high))


class Circuit:
    """Gates on vectors, over Z_modulus, or over the integers if there is no modulus."""

    def __init__(self, modulus: int | None = None) -> None:
        if modulus is not None and modulus < 2:
            raise InputError(f"a modulus is at least 2, not {modulus}")
        self.modulus = None if modulus is None else operator.index(modulus)
        self.nodes = Nodes(weight(self.modulus - 1) if self.modulus else 1)
        self.inputs: dict[str, Domain] = {}
        self.outputs: dict[str, int] = {}
        self.operations: dict[str, range] = {}
        self._input_values = self._output_values = 0

    def input(
        self,
        name: str,
        length: int = 1,
        *,
        low: int = 0,
        high: int | None = None,
        encrypted: bool = True,
    ) -> "Wire":
        """Declare a vector of values from `low` to `high`; by default, all of Z_modulus."""
        if high is None:
            if self.modulus is None:
                raise InputError(f"input {name!r} is over the integers, so it needs `high`")
            high = self.modulus - 1
        length = operator.index(length)
        if name in self.inputs:
            raise InputError(f"input {name!r} is declared twice")
        if not 1 <= length <= MAX_LENGTH:
            raise InputError(f"input {name!r}: a length is 1 to {MAX_LENGTH:,}, not {length}")
        if low > high:
            raise InputError(f"input {name!r}: low, {low}, is above high, {high}")
        domain = Domain(length, operator.index(low), operator.index(high))
        self._input_values += domain.size
        check_ports("inputs", len(self.inputs) + 1, self._input_values)
        self.inputs[name] = domain
        return self.append(Node("input", (), length, encrypted, name))

    def constant(self, values: int | Iterable[int]) -> "Wire":
        """A public vector. Integers and lists become constants by themselves in arithmetic."""
        listed = islice(values, MAX_LENGTH + 1) if isinstance(values, Iterable) else [values]
        numbers = tuple(map(operator.index, listed))
        if len(numbers) > MAX_LENGTH:
            raise InputError(f"a constant is longer than the limit of {MAX_LENGTH:,} values")
        if not numbers:
            raise InputError("a constant needs at least one value")
        return self.append(Node("constant", (), len(numbers), False, numbers=numbers))

    def output(self, name: str, wire: "Wire") -> None:
        """Declare a result that the client decrypts."""
        if name in self.outputs:
            raise InputError(f"output {name!r} is declared twice")
        if not isinstance(wire, Wire) or wire.circuit is not self or not wire.node.encrypted:
            raise InputError(f"output {name!r} depends on no encrypted input of this circuit")
        self._output_values += len(wire) * self.nodes.weight
        check_ports("outputs", len(self.outputs) + 1, self._output_values)
        self.outputs[name] = wire.index

    @contextmanager
    def operation(self, name: str) -> Iterator[None]:
        """Time the gates traced inside this block on their own, under `name`."""
        first = len(self.nodes)
        yield
        self.operations[name] = range(first, len(self.nodes))

    def append(self, node: Node) -> "Wire":
        return Wire(self, self.nodes.append(node))


@dataclass(frozen=True, eq=False, slots=True)
class Wire:
    """A vector in a circuit. Operators act slot by slot; a vector of one value is repeated."""

    circuit: Circuit
    index: int

    __array_ufunc__ = None
    """Makes `array * wire` one gate, where NumPy would trace one for each element."""

    @property
    def node(self) -> Node:
        return self.circuit.nodes[self.index]

    def __len__(self) -> int:
        return self.node.length

    def __add__(self, other: "Operand") -> "Wire":
        return self._binary("add", self, other)

    def __sub__(self, other: "Operand") -> "Wire":
        return self._binary("sub", self, other)

    def __rsub__(self, other: "Operand") -> "Wire":
        return self._binary("sub", other, self)

    def __mul__(self, other: "Operand") -> "Wire":
        return self._binary("mul", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Wire":
        return self._unary("neg", len(self))

    def rotate(self, steps: SupportsIndex) -> "Wire":
        """The vector turned left: slot i of the result is slot i + steps, cyclically."""
        steps = operator.index(steps) % len(self)
        return self._unary("rotate", len(self), numbers=(steps,)) if steps else self

    def sum(self) -> "Wire":
        """The sum of the slots, as a vector of one value."""
        return self._unary("sum", 1) if len(self) > 1 else self

    def extra(self, name: str) -> "Wire":
        """The same values, after an operation of the driver's own, such as `rerandomize`."""
        return self._unary("extra", len(self), name=name)

    def __bool__(self) -> NoReturn:
        raise InputError("a circuit cannot branch on a wire: select with c * a + (1 - c) * b")

    def __eq__(self, other: object) -> NoReturn:
        raise InputError("a circuit cannot compare wires with ==: compute the test from gates")

    def _unary(self, op: Op, length: int, name: str = "", numbers: tuple[int, ...] = ()) -> "Wire":
        node = Node(op, (self.index,), length, self.node.encrypted, name, numbers)
        return self.circuit.append(node)

    def _binary(self, op: Op, left: "Operand", right: "Operand") -> "Wire":
        a, b = (x if isinstance(x, Wire) else self.circuit.constant(x) for x in (left, right))
        if a.circuit is not b.circuit:
            raise InputError(f"cannot {op} wires of two circuits")
        if len(a) != len(b) and 1 not in (len(a), len(b)):
            raise InputError(f"cannot {op} vectors of lengths {len(a)} and {len(b)}")
        encrypted = a.node.encrypted or b.node.encrypted
        return self.circuit.append(Node(op, (a.index, b.index), max(len(a), len(b)), encrypted))


Operand = Wire | int | Sequence[int]
