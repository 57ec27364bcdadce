"""The outputs of a circuit on bits that a constant zero has cut off from every encrypted input."""

import numpy as np
from numpy.typing import NDArray

from hegauge.circuits.circuit import Circuit, Node
from hegauge.circuits.memo import per_circuit
from hegauge.circuits.shape import shape

_PUBLIC, _SECRET = 2, 3
"""What is known of a bit that is neither always 0 nor always 1."""

_Bits = NDArray[np.int8]


@per_circuit
def constant_bits(circuit: Circuit) -> dict[str, int]:
    """How many of each output's bits the server knows, whatever the public inputs are."""
    wires: list[_Bits] = []
    if shape(circuit).mul_plain and any(node.op == "constant" for node in circuit.nodes.patterns):
        for node in circuit.nodes:
            wires.append(_known(node, [wires[i] for i in node.operands]))
    return {
        name: int(np.count_nonzero(wires[index] != _SECRET)) if wires else 0
        for name, index in circuit.outputs.items()
    }


def _known(node: Node, operands: list[_Bits]) -> _Bits:
    if node.op == "input":
        return np.full(node.length, _SECRET if node.encrypted else _PUBLIC, np.int8)
    if node.op == "constant":
        return np.array([number % 2 for number in node.numbers], np.int8)
    a, b = operands[0], operands[-1]
    match node.op:
        case "add" | "sub":
            return np.where(np.maximum(a, b) < _PUBLIC, a ^ b, np.maximum(a, b))
        case "mul":
            return np.where(np.minimum(a, b) == 0, np.int8(0), np.maximum(a, b))
        case "sum":
            return np.array([a.sum() % 2 if a.max() < _PUBLIC else a.max()], np.int8)
        case "rotate":
            return np.roll(a, -node.numbers[0])
        case _:
            return a
