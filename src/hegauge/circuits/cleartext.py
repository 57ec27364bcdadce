"""Evaluation in the clear: what every driver's answer is compared with."""

import logging
import operator
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from hegauge.circuits import limits
from hegauge.circuits.circuit import Circuit, Node, Values
from hegauge_estimators.progress import Progress

log = logging.getLogger(__name__)

_STRIDE = 256
_BINARY: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
}


def evaluate(circuit: Circuit, inputs: Values, modulus: int | None) -> Values:
    """The circuit's outputs with arithmetic mod `modulus`, or over the integers."""
    check_memory(circuit)
    last_use, progress = _last_uses(circuit).data, Progress(log)
    wires: dict[int, list[int]] = {}
    for index, node in enumerate(circuit.nodes):
        wires[index] = evaluate_node(node, [wires[i] for i in node.operands], inputs, modulus)
        for wire in {index, *node.operands}:
            if last_use[wire] == index:
                del wires[wire]
        if node.length > _STRIDE or index % _STRIDE == 0:
            progress.report(f"evaluating in the clear: gate {index:,} of {len(last_use):,}")
    return {name: wires[index] for name, index in circuit.outputs.items()}


def check_memory(circuit: Circuit) -> None:
    """Refuse a circuit whose evaluation would hold too many values at one time."""
    nodes = circuit.nodes
    if nodes.values > limits.MAX_LIVE_VALUES:
        sizes = np.array([node.length for node in nodes.patterns])[nodes.kinds] * nodes.weight
        change = np.append(sizes, [0, 0])
        np.subtract.at(change, _last_uses(circuit) + 1, sizes)
        most = int(change.cumsum().max())
        limits.check_values("the wires in use at one time", most, limits.MAX_LIVE_VALUES)


def _last_uses(circuit: Circuit) -> NDArray[np.int32]:
    """For each node, the last that reads it, or else itself. An output outlasts them all."""
    nodes = circuit.nodes
    last = np.arange(len(nodes), dtype=np.int32)
    readers = last[np.array([bool(node.operands) for node in nodes.patterns])[nodes.kinds]]
    for operands in (nodes.left, nodes.right):
        np.maximum.at(last, np.asarray(operands)[readers], readers)
    last[list(circuit.outputs.values())] = len(nodes)
    return last


def evaluate_node(
    node: Node, operands: Sequence[list[int]], inputs: Values, modulus: int | None
) -> list[int]:
    """One node's values, from those of its operands."""
    match node.op:
        case "input":
            values = inputs[node.name]
        case "constant":
            values = list(node.numbers)
        case "neg":
            values = [-value for value in operands[0]]
        case "rotate":
            values = operands[0][node.numbers[0] :] + operands[0][: node.numbers[0]]
        case "sum":
            values = [sum(operands[0])]
        case "extra":
            values = operands[0]
        case _:
            a, b = (operand * (node.length // len(operand)) for operand in operands)
            values = list(map(_BINARY[node.op], a, b))
    return values if modulus is None else [value % modulus for value in values]
