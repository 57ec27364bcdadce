"""The bytes that a program sends, from the sizes of single keys and ciphertexts."""

from collections.abc import Sequence
from itertools import accumulate

from hegauge.families.family import Traffic
from hegauge.layout.builder import evaluation_keys, lengths
from hegauge.protocol import Program


def traffic_of(
    program: Program, *, keys: float, switching_key: float, fresh: float, outputs: Sequence[float]
) -> Traffic:
    """`keys` is all that comes beside the switching keys, and `outputs` one ciphertext of each."""
    counts = lengths(program)
    return Traffic(
        keys=keys + switching_key * evaluation_keys(program),
        upload=fresh * sum(counts[: len(program.inputs)]),
        download=sum(
            size * counts[output.wire]
            for size, output in zip(outputs, program.outputs, strict=True)
        ),
    )


def primes_kept(logs: Sequence[float], least_bits: float) -> int:
    """How many primes, from the bottom, a result keeps that is shrunk to `least_bits`."""
    enough = (count for count, bits in enumerate(accumulate(logs), 1) if bits >= least_bits)
    return next(enough, len(logs))
