"""Primes that are 1 mod 2n: they give slots as plaintext moduli, and the NTT as factors of q."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice

from hegauge.errors import PointFailed
from hegauge_estimators.primes import is_prime


def batches(n: int, t: int) -> bool:
    return t % (2 * n) == 1 and is_prime(t)


def batching_primes(n: int, at_least: int) -> Iterator[int]:
    """In rising order."""
    return filter(is_prime, count(at_least + (1 - at_least) % (2 * n), 2 * n))


def largest_primes(n: int, bits: int, wanted: int) -> tuple[int, ...]:
    """Up to `wanted` primes of exactly `bits` bits, in falling order. There may be none."""
    return _largest_primes(n, bits, 1 << (wanted - 1).bit_length())[:wanted]


@cache
def _largest_primes(n: int, bits: int, wanted: int) -> tuple[int, ...]:
    candidates = range(2**bits - 2 * n + 1, 2 ** (bits - 1), -2 * n)
    return tuple(islice(filter(is_prime, candidates), wanted))


def primes_of(n: int, prime_bits: Sequence[int]) -> list[int]:
    """The chain that drivers make of these sizes: the largest primes of each, in rising order."""
    unused = {bits: list(largest_primes(n, bits, k)) for bits, k in Counter(prime_bits).items()}
    return [unused[bits].pop() for bits in prime_bits]


def check_chain(n: int, t: int, prime_bits: Sequence[int]) -> None:
    """Name a size of which there are too few primes, and the nearest sizes that would do."""
    for bits, wanted in Counter(prime_bits).items():
        if chain_exists(n, t, [bits] * wanted):
            continue
        # Such sizes have gaps, so both directions are walked and neither is bisected.
        usable = (
            next((b for b in sizes if chain_exists(n, t, [b] * (wanted + prime_bits.count(b)))), 0)
            for sizes in (range(bits - 1, 1, -1), count(bits + 1))
        )
        primes = largest_primes(n, bits, wanted)
        if len(primes) == wanted:
            cause = f"a prime of {bits} bits that q would have divides t = {t}"
        else:
            found = f"only {len(primes)} of the {wanted} primes" if primes else "no prime"
            cause = f"{found} of {bits} bits {'are' if primes else 'is'} 1 mod {2 * n}"
            cause += f", as q needs at n = {n}"
        sizes = " or ".join(str(size) for size in usable if size)
        raise PointFailed("infeasible", f"{cause}; in prime_bits, put {sizes} for {bits}")


def existing_sizes(n: int, t: int, prime_bits: Sequence[int]) -> list[int]:
    """Each size, raised until there is one more prime of that size that does not divide t."""
    used: Counter[int] = Counter()
    sizes = []
    for wanted in prime_bits:
        bits = max(wanted, (2 * n).bit_length())
        while not chain_exists(n, t, [bits] * (used[bits] + 1)):
            bits += 1
        used[bits] += 1
        sizes.append(bits)
    return sizes


def chain_exists(n: int, t: int, prime_bits: Sequence[int]) -> bool:
    """Whether there are distinct primes of these sizes, none of which divides t."""
    for bits, wanted in Counter(prime_bits).items():
        primes = largest_primes(n, bits, wanted)
        if len(primes) < wanted or any(t % prime == 0 for prime in primes):
            return False
    return True
