"""Bounds on noise under BFV and under BGV: where it starts, and what a product makes of it.

Everything is a base-2 logarithm. docs/noise.md has the reasoning.
"""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

from hegauge.families.rlwe import tails

_UNBOUNDED = 1e9
"""Noise that keeps squaring stops here, long before a float overflows."""
_ALL_ONES = math.log2(2 / math.pi)
"""No element with coefficients up to 1 has an embedding above 2 n / pi, as 1 + X + X^2 ... has."""


class Noise(NamedTuple):
    coefficient: float
    """The largest, which decides whether it decrypts."""
    rms: float
    """Of its embeddings: times the like of another element, it bounds a product's coefficients."""
    peak: float
    """The largest embedding."""

    def plus(self, other: "Noise") -> "Noise":
        return Noise(plus(self[0], other[0]), plus(self[1], other[1]), plus(self[2], other[2]))

    def times(self, bits: float) -> "Noise":
        return Noise(self[0] + bits, self[1] + bits, self[2] + bits)

    def times_element(self, other: "Noise") -> "Noise":
        """By Hölder's inequality, which needs no independence."""
        return Noise(
            min(self.rms + other.rms, _UNBOUNDED),
            min(self.rms + other.peak, self.peak + other.rms, _UNBOUNDED),
            min(self.peak + other.peak, _UNBOUNDED),
        )

    def times_plaintext(self, plain: "Noise") -> "Noise":
        coefficient, rms, peak = self.times_element(plain)
        return Noise(min(coefficient, self.coefficient + plain.peak), rms, peak)


class Magnitudes(ABC):
    """Sources of noise, by the standard deviation of a coefficient under an average key."""

    def __init__(self, n: int, t: int) -> None:
        self.root_n, self.log_t = math.log2(n) / 2, math.log2(t)
        self.secret = math.log2(1 + 2 * n / 3) / 2
        """The norm of (1, s)."""

    @abstractmethod
    def spread(self, deviation: float) -> Noise:
        """A product of two random elements, both centred."""

    @abstractmethod
    def offset(self, deviation: float) -> Noise:
        """A random element times a fixed one, such as the mean of one that is not centred."""

    @abstractmethod
    def message(self) -> Noise:
        """What a plaintext adds, whatever its value."""

    @abstractmethod
    def product(self, a: Noise, b: Noise, error: float) -> Noise:
        """Before it is relinearised. BFV scales it down, with a mean error of 2^error."""

    @abstractmethod
    def room(self, noise: Noise) -> float:
        """The modulus from which it decrypts."""

    def any_element(self, largest: float) -> Noise:
        """With coefficients up to this size."""
        return Noise(largest, largest + self.root_n, largest + 2 * self.root_n + _ALL_ONES)

    def rounding(self, centred: bool, terms: int = 1) -> Noise:
        """r0 + r1 s, each r being a sum of `terms` uniform errors from an interval of length 1."""
        spread = self.spread(self.secret + math.log2(terms / 12) / 2)
        return spread if centred else spread.plus(self.offset(self.secret + math.log2(terms / 2)))


class Bfv(Magnitudes):
    """Noise is linear in its sources, so each is bounded together with all that multiplies it."""

    def __init__(self, n: int, t: int, growth: tails.Growth) -> None:
        super().__init__(n, t)
        self._tails = growth
        self._growth = self.log_t + self.root_n - math.log2(12) / 2 + self.secret + growth.step
        self._rounding = self.rounding(centred=True)

    def spread(self, deviation: float) -> Noise:
        weighted = deviation + self._tails.weighted
        return Noise(deviation + self._tails.spread, weighted, weighted + self.root_n)

    def offset(self, deviation: float) -> Noise:
        return self.any_element(deviation + self._tails.weighted)

    def message(self) -> Noise:
        return self.any_element(self._tails.fixed)

    def product(self, a: Noise, b: Noise, error: float) -> Noise:
        """A library may round an operand first."""
        rounded = self.offset(error + 2 * self.secret + self._tails.step)
        return a.plus(b).plus(self._rounding).times(self._growth).plus(rounded)

    def room(self, noise: Noise) -> float:
        return 1 + self.log_t + noise.coefficient


class Bgv(Magnitudes):
    """Noise is multiplied by noise, so each source is bounded alone. All are multiples of t."""

    def __init__(self, n: int, t: int, linear: tails.Growth, embeddings: tails.Embeddings) -> None:
        super().__init__(n, t)
        self._linear, self._tails = linear, embeddings

    def spread(self, deviation: float) -> Noise:
        _, peak, rms = self._tails
        noise = Noise(self._linear.spread, self.root_n + rms, self.root_n + peak)
        return noise.times(self.log_t + deviation)

    def offset(self, deviation: float) -> Noise:
        _, rms, peak = self.any_element(self._tails.single_peak)
        return Noise(self._linear.spread, rms, peak).times(self.log_t + deviation)

    def message(self) -> Noise:
        return self.any_element(self.log_t)

    def product(self, a: Noise, b: Noise, error: float) -> Noise:
        return a.times_element(b)

    def room(self, noise: Noise) -> float:
        return 1 + noise.coefficient


def plus(a: float, b: float) -> float:
    """log2(2^a + 2^b)."""
    return a + math.log2(1 + 2 ** (b - a)) if a > b else b + math.log2(1 + 2 ** (a - b))
