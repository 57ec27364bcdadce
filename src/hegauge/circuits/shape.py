"""A circuit's counts, depths and degree."""

from array import array
from collections import Counter
from dataclasses import dataclass

from hegauge.circuits.circuit import Circuit

MAX_DEGREE = 2**52
"""Degrees stop growing here, the largest power of two that every JSON reader holds exactly."""


@dataclass(frozen=True)
class Shape:
    """Gates on encrypted wires. A gate on a vector counts once, and so does a dead one."""

    add: int
    """Additions and subtractions; XOR when the modulus is 2."""
    mul: int
    """Products of two encrypted wires; AND when the modulus is 2."""
    mul_plain: int
    """Products with a public wire."""
    neg: int
    rotate: int
    sum: int
    depth: int
    """Gates on the longest path."""
    mul_depth: int
    """Products of two encrypted wires on the path that has most."""
    degree: int
    """Of the outputs, as polynomials in the encrypted inputs, if nothing cancels; capped."""
    length: int
    """Of the longest encrypted input."""

    @property
    def parallelism(self) -> float:
        """The mean number of gates at each depth."""
        gates = self.add + self.mul + self.mul_plain + self.neg + self.rotate + self.sum
        return gates / max(self.depth, 1)


def shape(circuit: Circuit) -> Shape:
    nodes, walk = circuit.nodes, _Walk(circuit)
    counts: Counter[str] = Counter()
    for kind, count in Counter(nodes.kinds).items():
        counts[nodes.patterns[kind].op] += count * nodes.patterns[kind].encrypted
    return Shape(
        add=counts["add"] + counts["sub"],
        mul=walk.products,
        mul_plain=counts["mul"] - walk.products,
        neg=counts["neg"],
        rotate=counts["rotate"],
        sum=counts["sum"],
        depth=max(walk.depths),
        mul_depth=max(walk.mul_depths),
        degree=max(walk.degrees[i] for i in circuit.outputs.values()),
        length=max(n.length for n in nodes.patterns if n.op == "input" and n.encrypted),
    )


def mul_depths(circuit: Circuit) -> list[int]:
    """The multiplicative depth of each node."""
    return _Walk(circuit).mul_depths.tolist()


def moves_slots(circuit: Circuit) -> bool:
    return any(node.op in ("rotate", "sum") for node in circuit.nodes)


class _Walk:
    """One pass over the nodes, of which there may be millions. Only public ones have degree 0."""

    def __init__(self, circuit: Circuit) -> None:
        nodes = circuit.nodes
        self.depths = depths = array("i", [0]) * len(nodes)
        self.mul_depths = levels = array("i", [0]) * len(nodes)
        self.degrees = degrees = array("q", [0]) * len(nodes)
        self.products = 0
        ops = [node.op if node.encrypted else None for node in nodes.patterns]
        for i, (kind, a, b) in enumerate(zip(nodes.kinds, nodes.left, nodes.right, strict=True)):
            op = ops[kind]
            if op == "input":
                degrees[i] = 1
            elif op:
                x, y = depths[a], depths[b]
                depths[i] = (x if x > y else y) + 1
                x, y = levels[a], levels[b]
                level = x if x > y else y
                x, y = degrees[a], degrees[b]
                if op == "mul" and x and y:
                    self.products += 1
                    levels[i], degrees[i] = level + 1, min(x + y, MAX_DEGREE)
                else:
                    levels[i], degrees[i] = level, x if x > y else y
