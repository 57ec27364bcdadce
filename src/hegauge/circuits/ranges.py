"""Bounds on a circuit's outputs over the integers, from the ranges that its inputs declare."""

from typing import NamedTuple

from hegauge.circuits.circuit import Circuit, Node
from hegauge.circuits.memo import per_circuit

MAX_BITS = 4096


class Range(NamedTuple):
    """The integers from `low` to `high` inclusive."""

    low: int
    high: int

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    @property
    def bits(self) -> int:
        """Of the largest magnitude."""
        return max(-self.low, self.high).bit_length()


@per_circuit
def output_ranges(circuit: Circuit) -> dict[str, Range] | None:
    """Each output's range if nothing is ever reduced; None if a wire outgrows MAX_BITS."""
    ranges: list[Range] = []
    for node in circuit.nodes:
        ranges.append(node_range(circuit, node, [ranges[i] for i in node.operands]))
        if ranges[-1].bits > MAX_BITS:
            return None
    return {name: ranges[index] for name, index in circuit.outputs.items()}


def node_range(circuit: Circuit, node: Node, operands: list[Range]) -> Range:
    if node.op == "input":
        return Range(circuit.inputs[node.name].low, circuit.inputs[node.name].high)
    if node.op == "constant":
        return Range(min(node.numbers), max(node.numbers))
    a, b = operands[0], operands[-1]
    match node.op:
        case "add":
            return Range(a.low + b.low, a.high + b.high)
        case "sub":
            return Range(a.low - b.high, a.high - b.low)
        case "neg":
            return Range(-a.high, -a.low)
        case "sum":
            count = circuit.nodes[node.operands[0]].length
            return Range(count * a.low, count * a.high)
        case "mul":
            corners = [x * y for x in a for y in b]
            square = node.operands[0] == node.operands[1]
            return Range(max(min(corners), 0) if square else min(corners), max(corners))
        case _:
            return a
