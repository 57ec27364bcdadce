"""The kinds of ciphertext that a run sends. Each kind has one size, which a probe finds."""

from collections import Counter
from typing import NamedTuple

from hegauge.circuits.shape import MAX_DEGREE
from hegauge.families.elements import output_elements
from hegauge.families.family import Proposal
from hegauge.layout.builder import lengths, operands
from hegauge.protocol import Program

Kinds = dict[str, Counter[str]]
"""For each input or output, how many ciphertexts of each kind it has."""


class Level(NamedTuple):
    """What a wire has been through that may change a ciphertext's size."""

    depth: int = 0
    degree: int = 1
    extras: int = 0
    """The most of the driver's own operations on a path to it."""
    last: str = ""
    """The name of such an operation, if one has just made it."""

    def __str__(self) -> str:
        after = f", {self.extras} extra {self.last}".rstrip() if self.extras else ""
        return f"depth {self.depth}, degree {self.degree}{after}"


def levels(program: Program) -> list[Level]:
    """Of each wire."""
    found = [Level()] * len(program.inputs)
    for gate in program.gates:
        a, b = found[gate.a], found[operands(gate)[-1]]
        depth, extras = max(a.depth, b.depth), max(a.extras, b.extras)
        if gate.op == "mul":
            a = Level(depth + 1, min(a.degree + b.degree, MAX_DEGREE), extras)
        elif gate.op == "extra":
            a = a._replace(extras=extras + 1, last=gate.name or "")
        elif gate.op != "gather" and (a != b or a.last):
            a = Level(depth, max(a.degree, b.degree), extras)
        found.append(a)
    return found


def ciphertexts_sent(proposal: Proposal) -> tuple[int, int]:
    """How many are uploaded, and how many downloaded."""
    program = proposal.worst_program
    counts = lengths(program)
    return sum(counts[: len(program.inputs)]), sum(counts[out.wire] for out in program.outputs)


def input_kinds(proposal: Proposal) -> Kinds:
    """A pairing scheme has one for each source group."""
    program = proposal.worst_program
    return {
        entry.name: Counter({entry.group or "fresh": len(entry.values) // program.slots})
        for entry in program.inputs
    }


def output_kinds(proposal: Proposal) -> Kinds:
    """By group under a pairing, where a ciphertext may be a list of them; otherwise by level."""
    program = proposal.worst_program
    counts = lengths(program)
    if proposal.layout.placed:
        each = {name: one.counts() for name, one in output_elements(proposal).items()}
    else:
        level = levels(program)
        each = {output.name: Counter([str(level[output.wire])]) for output in program.outputs}
    return {
        output.name: Counter({k: n * counts[output.wire] for k, n in each[output.name].items()})
        for output in program.outputs
    }
