"""The shape of an RNS modulus."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate, pairwise

from hegauge.families.rlwe.magnitudes import plus


@dataclass(frozen=True)
class Modulus:
    """The base-2 logarithms of its primes."""

    primes: tuple[float, ...]
    """Of a fresh ciphertext, from the bottom up."""
    special: tuple[float, ...] = ()
    """For key switching."""
    level_primes: tuple[int, ...] = ()
    """How many primes each level has, from the bottom up. By default, one."""
    lazy: bool = False
    """BGV: a product keeps its level through linear gates."""
    digit_primes: int = 0
    """How many primes a digit of key switching has. By default, as many as are special."""

    @cached_property
    def levels(self) -> list[float]:
        """The bits of each level."""
        ends = accumulate(self.level_primes or [1] * len(self.primes), initial=0)
        return [sum(self.primes[start:end]) for start, end in pairwise(ends)]

    @property
    def excess(self) -> float:
        """By how many bits the root of the sum of the squared digits exceeds the special primes."""
        width = self.digit_primes or max(len(self.special), 1)
        squares = (2 * sum(self.primes[i : i + width]) for i in range(0, len(self.primes), width))
        return reduce(plus, squares) / 2 - math.fsum(self.special)
