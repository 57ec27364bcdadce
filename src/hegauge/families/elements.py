"""What the ciphertexts of a pairing scheme are made of, wire by wire.

Up to degree 2 each is one element: of G1, of G2, or of GT once it is a product or mixes the two.
Beyond that it is one of Catalano and Fiore: an element alpha of GT, and a pair of elements for
each product that is left to decryption. On bits, an element's logarithm is never reduced, so it
carries a bound. The rules are those of docs/pairing-schemes.md.
"""

from collections import Counter
from typing import NamedTuple, Self

from hegauge.drivers.manifest import Manifest
from hegauge.families.family import Proposal
from hegauge.layout.builder import lengths, operands

GROUPS = ("g1", "g2", "gt")
_MOST = 2**64
"""Counts and bounds stop growing here."""


class Elements(NamedTuple):
    """One ciphertext."""

    group: str
    """Of its first element."""
    bound: int = 1
    """On that element's logarithm."""
    pairs: tuple[int, ...] = (0, 0, 0)
    """How many have one factor in each of the groups. The other is always in GT."""
    pair_bound: int = 0
    """On the logarithm of any element of a pair."""

    def counts(self) -> Counter[str]:
        """By group. One pair of level 4 lifts all the others to GT."""
        found = Counter({self.group: 1})
        for group, count in zip(GROUPS, self.pairs, strict=True):
            found["gt" if self.pairs[-1] else group] += count
            found["gt"] += count
        return +found

    def plus(self, other: "Elements") -> "Elements":
        """A term without pairs puts its mask, which is a bit, into the alpha of one with pairs."""
        mask = any(self.pairs) != any(other.pairs)
        return Elements(
            self.group if self.group == other.group else "gt",
            min(self.bound + other.bound + mask, _MOST),
            tuple(min(a + b, _MOST) for a, b in zip(self.pairs, other.pairs, strict=True)),
            max(self.pair_bound, other.pair_bound),
        )

    def summed(self, count: int) -> Self:
        pairs = tuple(min(pairs * count, _MOST) for pairs in self.pairs)
        return self._replace(bound=min(self.bound * count, _MOST), pairs=pairs)

    def times(self, other: "Elements") -> "Elements":
        lower, upper = sorted((self.group, other.group), key=GROUPS.index)
        if upper != "gt":
            return Elements("gt", min((self.bound + 1) * (other.bound + 1), _MOST))
        pairs = tuple(int(group == lower) for group in GROUPS)
        return Elements("gt", self.bound + other.bound + 1, pairs, max(self.bound, other.bound))

    def rerandomized(self) -> Self:
        growth = max(sum(self.pairs) * (2 * self.pair_bound + 1), 1)
        return self._replace(
            bound=self.bound + growth, pair_bound=self.pair_bound + any(self.pairs)
        )


def carries_bounds(manifest: Manifest) -> bool:
    """Whether it is a scheme of Catalano and Fiore on bits."""
    limits = manifest.limits
    return manifest.family == "pairing" and (limits.degree or 0) > 2 and limits.plaintexts == [2]


def bound_bytes(proposal: Proposal) -> int:
    """What the outputs' bounds add to headers of one byte, with 4 bits of flags and 7 bits a byte.

    Those in pairs are left out, as they come to less than 1% of a pair.
    """
    nodes, outputs = proposal.circuit.nodes, proposal.circuit.outputs
    return sum(
        nodes[outputs[name]].length * ((one.bound.bit_length() + 3) // 7)
        for name, one in output_elements(proposal).items()
    )


def output_elements(proposal: Proposal) -> dict[str, Elements]:
    """A ciphertext of each output."""
    program = proposal.worst_program
    counts = lengths(program)
    wires = [Elements(entry.group or "g1") for entry in program.inputs]
    for gate in program.gates:
        a, b = wires[gate.a], wires[operands(gate)[-1]]
        match gate.op:
            case "add" | "sub":
                a = a.plus(b)
            case "mul":
                a = a.times(b)
            case "sum":
                a = a.summed(counts[gate.a])
            case "add_plain":
                a = a._replace(bound=a.bound + any(a.pairs))
            case "extra":
                a = a.rerandomized()
        wires.append(a)
    outputs = {output.name: wires[output.wire] for output in program.outputs}
    if proposal.params.get("rerandomize"):
        return {name: one.rerandomized() for name, one in outputs.items()}
    return outputs
