"""What a reader of emitted code must know of how values lie in its ciphertexts."""

from collections.abc import Iterator

from hegauge.circuits.ranges import output_ranges
from hegauge.families.family import Proposal

_MOST_NAMED = 8


def packing_remarks(proposal: Proposal) -> Iterator[str]:
    slots, ops = proposal.layout.slots, {node.op for node in proposal.circuit.nodes.patterns}
    if slots == 1:
        yield "Encrypt each value alone, so that a vector is a list of ciphertexts."
    else:
        yield (
            f"A ciphertext has {slots} slots. Cut a longer vector into ciphertexts. Pad a shorter "
            "one with zeros to a power of two, and repeat it until it fills them."
        )
    if slots > 1 and "rotate" in ops:
        yield (
            f"Slots turn in two rows of {slots // 2}, and the keys turn them to the left: to turn "
            "L values right by k, turn them left by L - k. Unless L is a power of two and fits a "
            "row, each part of the result comes from its own turn, times a mask of zeros and ones."
        )
    if slots > 1 and "sum" in ops:
        yield (
            "To sum a vector, add up its ciphertexts, and then add to the result its own turn by "
            "1, 2, 4 and so on, up to half the padded length. A turn by a whole row swaps the rows."
        )
    yield from _decoding(proposal)


def summed_slots(proposal: Proposal) -> int:
    """The most slots of one ciphertext that the circuit adds up; 0 if it adds up none."""
    nodes, layout = proposal.circuit.nodes, proposal.layout
    summed = (nodes[node.operands[0]] for node in nodes if node.op == "sum" and node.encrypted)
    most = min(max((layout.period(node.length) for node in summed), default=0), layout.slots)
    return most if most > 1 else 0


def _decoding(proposal: Proposal) -> Iterator[str]:
    circuit, t = proposal.circuit, proposal.layout.modulus
    ranges = output_ranges(circuit)
    if t is None or t == circuit.modulus or ranges is None:
        return
    after = f", and then reduce them mod {circuit.modulus}" if circuit.modulus else ""
    if all(2 * max(-low, high) < t for low, high in ranges.values()):
        yield f"Reduce inputs mod {t}. Decode results as signed values{after}."
        return
    lows = [f"{low} for {name}" for name, (low, _) in ranges.items()]
    named = ", ".join(lows[:_MOST_NAMED]) + ", ..." * (len(lows) > _MOST_NAMED)
    yield (
        f"Reduce inputs mod {t}. Decode results v as (v - low) mod {t} + low{after}, where low is "
        f"the least that the output can be: {named}."
    )
