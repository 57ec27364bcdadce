"""Primes that are 1 mod 2n: they give slots as plaintext moduli, and the NTT as factors of q."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice

from hegauge.errors import PointFailed
from hegauge_estimators.primes import is_prime


@cache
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
        found, needed = len(largest_primes(n, bits, wanted)), f"1 mod {2 * n}, as n = {n} needs"
        if found == wanted:
            cause = f"a prime of {bits} bits that q would have divides t = {t}"
        elif found:
            cause = f"only {found} of the {wanted} primes of {bits} bits can be {needed}"
        else:
            existing = " and ".join(_nearest_sizes(n, 1, bits, 1, ()))
            cause = f"no prime of {bits} bits is {needed}; the nearest have {existing} bits"
        usable = " or ".join(_nearest_sizes(n, t, bits, wanted, prime_bits))
        advice = f"beside t and the other primes, {usable} can replace {bits} in prime_bits"
        raise PointFailed("infeasible", f"{cause}; {advice}")


def _nearest_sizes(n: int, t: int, bits: int, wanted: int, taken: Sequence[int]) -> Iterator[str]:
    """Such sizes have gaps, so both directions are walked and neither is bisected."""
    for sizes in (range(bits - 1, 1, -1), count(bits + 1)):
        usable = (b for b in sizes if chain_exists(n, t, [b] * (wanted + taken.count(b))))
        yield from map(str, islice(usable, 1))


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
