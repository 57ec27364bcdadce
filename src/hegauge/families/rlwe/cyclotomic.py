"""Into how many slots a cyclotomic ring splits modulo a prime."""

import math
from typing import NamedTuple

from hegauge.errors import InputError
from hegauge_estimators.primes import is_prime

MAX_INDEX_BITS = 40
MAX_MODULUS_BITS = 4096


class Splitting(NamedTuple):
    degree: int
    order: int
    """Of p mod m, which is the degree of each slot."""
    slots: int


def slots_of(m: int, p: int) -> Splitting:
    """How the m-th cyclotomic polynomial factors modulo the prime p."""
    if not 1 <= m <= 2**MAX_INDEX_BITS:
        raise InputError(f"m is 1 to 2^{MAX_INDEX_BITS}, not {m}")
    if p.bit_length() > MAX_MODULUS_BITS or not is_prime(p):
        raise InputError(f"the modulus must be a prime of at most {MAX_MODULUS_BITS} bits")
    if m % p == 0:
        raise InputError(f"{p} divides m = {m}, so the factors repeat; choose m prime to {p}")
    primes = _prime_factors(m)
    order = degree = m // math.prod(primes) * math.prod(q - 1 for q in primes)
    for q in _prime_factors(degree):
        while order % q == 0 and pow(p, order // q, m) == 1:
            order //= q
    return Splitting(degree, order, degree // order)


def _prime_factors(n: int) -> set[int]:
    found, q = set(), 2
    while q * q <= n:
        if n % q:
            q += 1
        else:
            found.add(q)
            n //= q
    return found | {n} - {1}
