"""Rewrite a program of degree at most 4 so that no factor of a product is above degree 2."""

from collections.abc import Sized
from functools import reduce

from hegauge.layout.builder import Builder, lengths, operands
from hegauge.protocol import Program

_Pick = tuple[int, tuple[int, ...]]
"""A wire, and which of its ciphertexts."""


def degrees(program: Program) -> list[int]:
    """Of each wire, as a polynomial in the inputs."""
    found = [1] * len(program.inputs)
    for gate in program.gates:
        factors = [found[wire] for wire in operands(gate)]
        found.append(sum(factors) if gate.op == "mul" else max(factors))
    return found


def balance(program: Program) -> Program:
    """Turn each (x Y + ...) d, with Y quadratic, into (x d) Y + ... and drop dead gates."""
    program = _prune(program)
    degree = degrees(program)
    factors = (wire for gate in program.gates if gate.op == "mul" for wire in operands(gate))
    if all(degree[wire] != 3 for wire in factors):
        return program
    return _prune(_Balancing(program).rewritten())


def _taken(items: Sized, order: tuple[int, ...]) -> list[int]:
    """A program made for planning knows only how many items there are, so any will do."""
    return [items[i] for i in order] if isinstance(items, list) else list(order)


def _prune(program: Program) -> Program:
    first = len(program.inputs)
    live = {output.wire for output in program.outputs}
    for wire, gate in reversed(list(enumerate(program.gates, first))):
        if wire in live:
            live.update(operands(gate))
    builder, wires = Builder(program.inputs), {wire: wire for wire in range(first)}
    for wire, gate in enumerate(program.gates, first):
        builder.next_source()
        if wire in live:
            wires[wire] = builder.copy(gate, *(wires[w] for w in operands(gate)))
    return builder.rewrite(program, wires)


class _Balancing:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.gates = dict(enumerate(program.gates, len(program.inputs)))
        self.degree, self.length = degrees(program), lengths(program)
        self.builder = Builder(program.inputs)
        self.wires = {wire: wire for wire in range(len(program.inputs))}

    def rewritten(self) -> Program:
        for wire, gate in self.gates.items():
            self.builder.next_source()
            factors = sorted(operands(gate), key=self.degree.__getitem__)
            if gate.op == "mul" and self.degree[factors[1]] == 3:
                self.wires[wire] = self._distribute(factors[1], self.wires[factors[0]])
            else:
                self.wires[wire] = self.builder.copy(gate, *(self.wires[w] for w in operands(gate)))
        return self.builder.rewrite(self.program, self.wires)

    def _distribute(self, cubic: int, d: int) -> int:
        """The product of `cubic` and `d`, by multiplying each of its summands."""
        root = (cubic, tuple(range(self.length[cubic])))
        needed, waiting = {root}, [root]
        while waiting:
            new = set(self._summands(waiting.pop())) - needed
            needed |= new
            waiting += new
        products: dict[_Pick, int] = {}
        for pick in sorted(needed):
            products[pick] = self._times(pick, d, [products[p] for p in self._summands(pick)])
        return products[root]

    def _summands(self, pick: _Pick) -> list[_Pick]:
        wire, order = pick
        if self.degree[wire] < 3 or self.gates[wire].op == "mul":
            return []
        gate = self.gates[wire]
        if gate.op == "sum":
            return [(gate.a, (i,)) for i in range(self.length[gate.a])]
        if gate.order is not None:
            return [(gate.a, tuple(_taken(gate.order, order)))]
        return [self._pick(operand, order) for operand in operands(gate)]

    def _times(self, pick: _Pick, d: int, summands: list[int]) -> int:
        """`pick` times `d`, given each of its summands times `d`."""
        emit, (wire, order) = self.builder.emit, pick
        if self.degree[wire] < 3:
            return emit("mul", self._gathered(pick), b=d)
        gate = self.gates[wire]
        if gate.op == "mul":
            factors = sorted(operands(gate), key=self.degree.__getitem__)
            linear, quadratic = (self._gathered(self._pick(w, order)) for w in factors)
            return emit("mul", emit("mul", linear, b=d), b=quadratic)
        if gate.op in ("sum", "gather"):
            return reduce(lambda a, b: emit("add", a, b=b), summands)
        if gate.values is None:
            return self.builder.copy(gate, *summands)
        values = _taken(gate.values, order) if len(gate.values) > 1 else gate.values
        if gate.op == "mul_plain":
            return emit("mul_plain", summands[0], values=values)
        return emit("add", summands[0], b=emit("mul_plain", d, values=values))

    def _pick(self, wire: int, order: tuple[int, ...]) -> _Pick:
        return (wire, order if self.length[wire] > 1 else (0,))

    def _gathered(self, pick: _Pick) -> int:
        wire, order = pick
        if order == tuple(range(self.length[wire])):
            return self.wires[wire]
        return self.builder.emit("gather", self.wires[wire], order=list(order))
