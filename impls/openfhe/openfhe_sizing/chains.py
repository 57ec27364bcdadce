"""The primes that OpenFHE picks for a depth and one or two sizes.

The driver reports the primes that it really got, and a point whose sizes differ from the
prediction is `wrong`. Its estimates of noise are those of Kim, Polyakov and Zucca (ASIACRYPT 2021).
"""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count as counting
from itertools import islice

from hegauge.families.family import Params
from hegauge.families.rlwe.noise import NoiseModel
from hegauge.families.rlwe.settings import MAX_PRIMES
from hegauge_estimators.primes import is_prime

from .noise import OpenFheModulus

NARROWEST, WIDEST = 14, 60
"""Bits of a prime. Every key-switching prime is of the widest."""
_SPARE_BITS = 4
"""By which the key-switching primes exceed a digit."""
_LARGEST_ERROR = 6 * 3.19


@dataclass(frozen=True)
class Chain:
    primes: tuple[int, ...]
    """Of Q, from the bottom up."""
    depth: int
    size: int = 0
    """Of a level. With none, BGV scales automatically, and sizes its primes by `additions`."""
    additions: int = 0
    special: int = 0
    digits: int = 0
    """Of HYBRID key switching. With none it is BV, whose digits are the primes."""

    @property
    def prime_bits(self) -> list[int]:
        return [prime.bit_length() for prime in self.primes] + [WIDEST] * self.special

    @property
    def bits(self) -> int:
        return sum(self.prime_bits)

    @property
    def modulus(self) -> OpenFheModulus:
        """Primes that are 1 mod 2nt are scarce, so one may be well below its power of two."""
        width = math.ceil(len(self.primes) / self.digits) if self.digits else 0
        logs = tuple(map(math.log2, self.primes))
        return OpenFheModulus(logs, (WIDEST - 0.01,) * self.special, digit_primes=width)

    def room(self, model: NoiseModel) -> float:
        """The noise budget left beyond the margin."""
        return model.margin(self.modulus) - model.wanted if self.decrypts(model) else -math.inf

    def decrypts(self, model: NoiseModel) -> bool:
        """Whether the doubles in which BFV decrypts keep enough of their 53 bits for the fraction.

        They hold a multiple of t for each prime, and the residues too if those are under 52 bits.
        """
        count = len(self.primes)
        if model.bgv or count == 1:
            return True
        return 2 * count * model.t <= 2**50 and self.size + count.bit_length() not in (50, 51)

    def holds(self, model: NoiseModel) -> bool:
        return self.room(model) >= 0

    def cost(self, bgv: bool) -> float:
        """Of a product, in NTTs, two thirds of the way up: both schemes shed primes as they go.

        A pass of modular products is a tenth of an NTT, and HYBRID's copies add about 30%.
        """
        count, special = 2 * len(self.primes) / 3, self.special
        tensor = 4 * count if bgv else 14 * count + count**2
        if not special:
            count = count if bgv else len(self.primes)  # see the driver's mul_alone
            return tensor + count * (count + 1) + count**2 / 5
        digits = 2 * self.digits / 3
        passes = 2 * digits * (count + special) + (count + 2 * special) * count
        return tensor + 1.3 * ((digits + 2) * (count + special) + passes / 10)

    def params(self) -> Params:
        sized = {"scaling_mod_size": self.size} if self.size else {"add_count": self.additions}
        return sized | {
            "prime_bits": self.prime_bits,
            "special_primes": self.special,
            "multiplicative_depth": self.depth,
            "large_digits": self.digits,
        }

    @classmethod
    def of(cls, model: NoiseModel, params: Params) -> "Chain":
        """The chain that gave these parameters."""
        sizes, special = params["prime_bits"], params["special_primes"]
        count = len(sizes) - special
        if "add_count" in params:
            chain = automatic(model, count, params["add_count"], special)
        else:
            chain = of_sizes(model, count, sizes[0], params["scaling_mod_size"], special)
        assert chain
        return chain


def of_sizes(model: NoiseModel, count: int, first: int, size: int, special: int) -> Chain | None:
    """What OpenFHE makes of these sizes. BGV's first prime is widened until there is one."""
    primes = primes_below(model, size, count)
    if not primes:
        return None
    if model.bgv:
        # The largest of `size` bits is passed over even when it is not the first prime.
        rest, depth = primes[1:], count - 1
        sizes = range(min(max(first, NARROWEST), WIDEST), WIDEST + 1)
        firsts = (prime for bits in sizes for prime in primes_below(model, bits, 1))
        primes = (*islice((prime for prime in firsts if prime not in rest), 1), *rest)
    else:
        # Products take as many primes again, and one more. They must be of nearly the same size.
        every = primes_below(model, size, 2 * count + 1)
        if model.switches_keys and (not every or count * math.log2(every[0] / every[-1]) > 1):
            return None
        # The greatest depth that gives so many primes.
        reached = partial(_bfv_count, model.n, model.t, size, special > 0)
        depth = bisect_left(range(64 * MAX_PRIMES), count + 1, key=reached) - 1
        primes = primes[: count * (depth >= 0 and reached(depth) == count)]
    if len(primes) < count:
        return None
    chain = Chain(primes, depth, size)
    nominal = [primes[0].bit_length(), *[size] * (count - 1)]
    return _with_special(chain, special, nominal) if special else chain


def automatic(model: NoiseModel, count: int, additions: int, special: int) -> Chain | None:
    """BGV under FIXEDAUTO, which sizes its primes for sums of `additions` + 1 fresh ciphertexts.

    None where a size is so near a whole number that the estimate's small terms could decide it.
    """
    n, t, terms = model.n, model.t, additions + 1
    noise = terms * _LARGEST_ERROR * (1 + 4 * math.sqrt(n))
    bounds = 2 * t * noise, 2 * t * noise * terms * math.sqrt(n)
    first, size = (math.ceil(math.log2(0.99 * bound)) for bound in bounds)
    if any(1.15 * bound > 2**bits for bound, bits in zip(bounds, (first, size), strict=True)):
        return None
    step = math.lcm(2 * n, t)
    bottom = _rising(step, first, 1)
    primes = (*bottom, *[p for p in _rising(step, size, count) if p not in bottom][: count - 1])
    if size >= WIDEST or max(primes) >= 2**WIDEST:
        return None
    chain = Chain(primes, count - 1, additions=additions)
    nominal = [math.log2(prime) for prime in (*primes[:1], *primes[1:2] * (count - 1))]
    return _with_special(chain, special, nominal)


def primes_below(model: NoiseModel, size: int, count: int) -> tuple[int, ...]:
    """The largest prime of this size and those below it; none if there are too few above t.

    Those of BGV are 1 mod t too.
    """
    primes = _falling(math.lcm(2 * model.n, model.t if model.bgv else 1), size, count)
    enough = len(primes) == count and primes[0].bit_length() == size and primes[-1] > 2 * model.t
    return primes if enough and size >= NARROWEST else ()


def _with_special(chain: Chain, special: int, nominal: list[float] | list[int]) -> Chain | None:
    """The fewest digits, each a run of primes, of which the longest needs `special` primes."""
    count = len(chain.primes)
    for digits in range(1, count + 1):
        width = -(-count // digits)
        runs = [slice(i, i + width) for i in range(0, count, width)]
        # OpenFHE counts them from the sizes and again from the primes, and the two must agree.
        by_size = max(sum(nominal[run]) for run in runs)
        by_value = max(math.prod(chain.primes[run]) for run in runs).bit_length()
        counted = (math.floor(by_size), math.ceil(by_size), by_value)
        needed = {math.ceil((bits + _SPARE_BITS) / WIDEST) for bits in counted}
        if len(runs) == digits and needed == {special}:
            return replace(chain, special=special, digits=digits)
    return None


@cache
def _bfv_count(n: int, t: int, size: int, hybrid: bool, depth: int) -> int:
    """The primes that OpenFHE's BFV takes for a depth."""
    error, delta = _LARGEST_ERROR, 2 * math.sqrt(n)
    fresh, growth = error * (1 + 2 * delta), 2 * delta**2 * t
    log_q, before = math.log2(t * (4 * fresh + t)) if depth == 0 else 20.0, 0.0
    while depth and abs(log_q - before) > 1e-3:
        if hybrid:
            key_switch = math.ceil(log_q / size) * (delta * error + 2 * delta + 1)
        else:
            key_switch = (log_q // size + 1) * delta * 2**size * error / 2
        last = growth * fresh + depth * (delta**2 + key_switch)
        log_q, before = math.log2(4 * t * last) + (depth - 1) * math.log2(growth), log_q
    return math.ceil(math.ceil(log_q) / size)


@cache
def _falling(step: int, size: int, count: int) -> tuple[int, ...]:
    above = _falling(step, size, count - 1) if count > 1 else ()
    below = above[-1] if above else 2**size
    candidates = range((below - 2) // step * step + 1, 1, -step)
    return (*above, *islice(filter(is_prime, candidates), 1))


@cache
def _rising(step: int, size: int, count: int) -> tuple[int, ...]:
    """The least primes above 2^size that are 1 mod `step`."""
    return tuple(islice(filter(is_prime, counting((2**size // step + 1) * step + 1, step)), count))
