"""The search for seeds at which a family's p and r are both prime."""

import itertools
import logging
from collections.abc import Iterator

import numpy as np

from hegauge_estimators.pairing.families import Family
from hegauge_estimators.primes import is_prime, primes_below
from hegauge_estimators.progress import Progress

_log = logging.getLogger(__name__)

_WINDOW = 2**18


def seeds_from(family: Family, start: int) -> Iterator[int]:
    """The valid seeds from `start` upwards, in order."""
    # Larger primes cost more to test, so they repay a deeper sieve. It stays below r, so that it
    # never strikes out a prime.
    bits, progress, tested = family.p(start).bit_length(), Progress(_log), 0
    bound = min(bits**2 // 128 + 2, family.r(start))
    classes = [(prime, _roots(family, prime)) for prime in primes_below(max(bound, 2))]
    for base in itertools.count(start, _WINDOW):
        alive = np.zeros(_WINDOW, dtype=np.bool_)
        for residue in family.residues:
            alive[(residue - base) % family.modulus :: family.modulus] = True
        for prime, roots in classes:
            for root in roots:
                alive[(root - base) % prime :: prime] = False
        for offset in np.flatnonzero(alive).tolist():
            progress.report(
                f"p needs {bits} bits; searching for a seed that makes p and r prime, "
                f"which can take minutes: {tested:,} tested"
            )
            seed, tested = base + offset, tested + 1
            r, p = family.r(seed), family.p(seed)
            if is_prime(r, rounds=1) and is_prime(p) and is_prime(r):
                yield seed


def _roots(family: Family, prime: int) -> list[int]:
    """The classes of seeds for which `prime` divides p or r."""
    seeds = np.arange(prime)
    divides = np.zeros(prime, dtype=np.bool_)
    for polynomial in (family.p, family.r):
        if polynomial.denominator % prime:
            values = np.zeros_like(seeds)
            for coefficient in reversed(polynomial.coefficients):
                values = (values * seeds + coefficient) % prime
            divides |= values == 0
    return [int(root) for root in np.flatnonzero(divides)]
