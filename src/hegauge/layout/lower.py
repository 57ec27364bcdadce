"""Lower a circuit to a program: pack vectors, and turn rotations and sums into native gates."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sized
from functools import reduce
from itertools import pairwise
from typing import Any, Generic, TypeVar

from hegauge.circuits.circuit import Circuit, Node, Values
from hegauge.circuits.cleartext import evaluate_node
from hegauge.circuits.ranges import Range, output_ranges
from hegauge.layout.builder import Builder
from hegauge.layout.layout import Layout
from hegauge.layout.placement import place
from hegauge.protocol import Input, Output, Program

Vector = TypeVar("Vector", bound=Sized)


def lower(circuit: Circuit, layout: Layout, inputs: Values) -> Program:
    """The program for these inputs. Gates on public wires alone are evaluated here."""
    return _WithValues(circuit, layout, inputs).program()


class Lowering(ABC, Generic[Vector]):
    """Chooses the gates, which depend on no value. A subclass says what a public vector is."""

    def __init__(self, circuit: Circuit, layout: Layout) -> None:
        self.circuit, self.layout = circuit, layout
        secret = [
            i for i, node in enumerate(circuit.nodes) if node.op == "input" and node.encrypted
        ]
        self.builder = Builder([self._input(circuit.nodes[i]) for i in secret])
        self.wires = {index: wire for wire, index in enumerate(secret)}
        self.public: dict[int, Vector] = {}
        self.zero_padded = set(secret)
        """The nodes whose padding is known to be zero, as a sum of slots needs."""
        self.has_sum = any(node.op == "sum" for node in circuit.nodes.patterns)

    @abstractmethod
    def evaluate(self, node: Node, operands: list[Vector]) -> Vector:
        """An input, or a node on public operands."""

    @abstractmethod
    def pack(self, values: Vector, length: int) -> Vector:
        """The slots that hold `values`, or a single value repeated to this length."""

    @abstractmethod
    def compact(self, slots: Vector) -> Vector:
        """One value in place of a plaintext that has it in every slot."""

    @abstractmethod
    def mask(self, length: int, ones: list[range]) -> Vector:
        """A vector of zeros and ones."""

    @abstractmethod
    def turned(self, count: int, steps: int) -> Sized:
        """The order that turns a list of `count` ciphertexts to the left."""

    def program(self) -> Program:
        circuit, modulus = self.circuit, self.layout.modulus
        for index, node in enumerate(circuit.nodes):
            self.builder.next_source()
            if not node.encrypted:
                self.public[index] = self.evaluate(node, [self.public[i] for i in node.operands])
            elif node.op != "input":
                self.wires[index] = self._gate(node)
            if self.has_sum and self._keeps_padding_zero(node):
                self.zero_padded.add(index)
        ranges = {} if modulus else output_ranges(circuit) or {}
        outputs = []
        for name, index in circuit.outputs.items():
            low, high = Range(0, modulus - 1) if modulus else ranges[name]
            outputs.append(Output(name=name, wire=self.wires[index], low=low, high=high))
        program = self.builder.program(modulus, self.layout.slots, outputs, circuit.operations)
        return place(program) if self.layout.placed else program

    def _input(self, node: Node) -> Input:
        modulus, domain = self.layout.modulus, self.circuit.inputs[node.name]
        low, high = (0, modulus - 1) if modulus else (domain.low, domain.high)
        values: Any = self.pack(self.evaluate(node, []), node.length)
        return Input.model_construct(name=node.name, values=values, low=low, high=high)

    def _gate(self, node: Node) -> int:
        emit = self.builder.emit
        if any(i in self.public for i in node.operands):
            return self._with_public(node)
        a = self.wires[node.operands[0]]
        match node.op:
            case "add" | "sub" | "mul":
                return emit(node.op, a, b=self.wires[node.operands[1]])
            case "neg":
                return emit("neg", a)
            case "rotate":
                return self._rotate(a, node.length, node.numbers[0])
            case "sum":
                return self._sum(node.operands[0])
            case _:
                return emit("extra", a, name=node.name)

    def _with_public(self, node: Node) -> int:
        left, right = node.operands
        secret, public = (right, left) if left in self.public else (left, right)
        wire, values = self.wires[secret], self.public[public]
        if node.op == "sub" and public == left:
            wire = self.builder.emit("neg", wire)
        elif node.op == "sub":
            values = self.evaluate(node._replace(op="neg", length=len(values)), [values])
        if len(values) > 1 or (node.op != "mul" and self._padding_matters(node.length)):
            values = self.pack(values, node.length)
        return self.builder.emit(
            "mul_plain" if node.op == "mul" else "add_plain", wire, values=self.compact(values)
        )

    def _masked(self, wire: int, length: int, ones: list[range]) -> int:
        return self.builder.emit(
            "mul_plain", wire, values=self.pack(self.mask(length, ones), length)
        )

    def _padding_matters(self, length: int) -> bool:
        return self.has_sum and self.layout.period(length) != length

    def _keeps_padding_zero(self, node: Node) -> bool:
        nodes = self.circuit.nodes
        if not node.encrypted or node.op == "rotate":
            return True
        zero = [i in self.zero_padded and nodes[i].length == node.length for i in node.operands]
        if node.op == "mul":
            return any(zero)
        return all(z or not nodes[i].encrypted for z, i in zip(zero, node.operands, strict=True))

    def _sum(self, operand: int) -> int:
        emit, slots = self.builder.emit, self.layout.slots
        wire, length = self.wires[operand], self.circuit.nodes[operand].length
        period = self.layout.period(length)
        if period != length and operand not in self.zero_padded:
            wire = self._masked(wire, length, [range(length)])
        if period > slots:
            wire = emit("sum", wire)
        steps = 1
        while steps < min(period, slots):
            turned = (
                emit("swap_rows", wire) if 2 * steps == slots else emit("rotate", wire, steps=steps)
            )
            wire = emit("add", wire, b=turned)
            steps *= 2
        return wire

    def _rotate(self, wire: int, length: int, steps: int) -> int:
        """Slots that travel alike move together; masks then pick each from its own copy."""
        emit, slots = self.builder.emit, self.layout.slots
        if slots == 1:
            return emit("gather", wire, order=self.turned(length, steps))
        row, count = slots // 2, self.layout.ciphertexts(length)
        period = self.layout.period(length)
        # The way changes only where a target or its source starts a row.
        starts = {(start - by) % length for start in range(0, length, row) for by in (0, steps)}
        masks: dict[tuple[int, int, int], list[range]] = defaultdict(list)
        for target, end in pairwise([*sorted(starts), length]):
            source = (target + steps) % length
            across = (source // slots - target // slots) % count
            swap = (source // row - target // row) % 2
            masks[across, swap, (source - target) % min(period, row)].append(range(target, end))
        parts = []
        for (across, swap, turn), ones in masks.items():
            part = wire
            if across:
                part = emit("gather", part, order=self.turned(count, across))
            if swap:
                part = emit("swap_rows", part)
            if turn:
                part = emit("rotate", part, steps=turn)
            if len(masks) > 1 or period != length:
                part = self._masked(part, length, ones)
            parts.append(part)
        return reduce(lambda a, b: emit("add", a, b=b), parts)


class _WithValues(Lowering[list[int]]):
    def __init__(self, circuit: Circuit, layout: Layout, inputs: Values) -> None:
        self.inputs = inputs
        super().__init__(circuit, layout)

    def evaluate(self, node: Node, operands: list[list[int]]) -> list[int]:
        return evaluate_node(node, operands, self.inputs, self.layout.modulus)

    def pack(self, values: list[int], length: int) -> list[int]:
        return self.layout.pack(values * (length // len(values)))

    def compact(self, slots: list[int]) -> list[int]:
        return slots[:1] if self.layout.slots == len(slots) == slots.count(slots[0]) else slots

    def mask(self, length: int, ones: list[range]) -> list[int]:
        values = [0] * length
        for run in ones:
            values[run.start : run.stop] = [1] * len(run)
        return values

    def turned(self, count: int, steps: int) -> list[int]:
        return [*range(steps, count), *range(steps)]
