"""How large a product of random ring elements can be, but for a given probability.

A ring element has n / 2 embeddings, and a product multiplies them one by one. A key, an error, a
mask or a rounding error has independent coefficients that are no heavier than Gaussian ones, so
with X the square of one of its embeddings, scaled to mean 1, E X^k <= k!. Markov's inequality at
the best k turns such moments into bounds. docs/noise.md derives them.

Results are base-2 logarithms, in units of the product's standard deviation for an average key.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Moments = NDArray[np.float64]
"""ln E Y^k for each of `_ORDERS`, along the last axis."""

_ORDERS = np.arange(1, 97)
_ln_factorial = np.vectorize(lambda x: math.lgamma(x + 1), otypes=[float])
_EMBEDDING = _ln_factorial(_ORDERS)
_GAUSSIAN = _ln_factorial(2 * _ORDERS) - _EMBEDDING - _ORDERS * math.log(2)
"""Of the square of a real Gaussian."""


class Growth(NamedTuple):
    """Bounds on a coefficient of noise that BFV has taken through d products, for every d."""

    spread: float
    """For d = 0, of noise that is spread over all embeddings."""
    weighted: float
    """The same after a product with any fixed element, per unit of its root mean square."""
    fixed: float
    """Of noise that is itself a fixed element, per unit of its largest coefficient."""
    step: float
    """What each product adds to all three."""


class Embeddings(NamedTuple):
    """Bounds on the embeddings of a random element, or of a product of two."""

    single_peak: float
    product_peak: float
    product_rms: float


@lru_cache(maxsize=4096)
def growth(n: int, depth: int, repeats: int, risk_bits: float) -> Growth:
    """Holds for the n coefficients of one ciphertext, but with probability 2^-risk_bits.

    Noise from a rounding r is r s times, for each product, a mask u and s again. So a key with one
    large embedding counts depth + 1 times. One mask occurs in at most `repeats` of the products.
    """
    risk_bits += math.log2(3 * n * (depth + 1))
    spread, weighted = (_quantile(m + _GAUSSIAN, risk_bits) for m in _terms(n, depth, repeats))
    degrees = np.arange(depth + 1)
    # In fixed noise, the first mask takes the part of the rounding.
    fixed = np.concatenate([[1], weighted[:-1]])
    # Of the lines through the bound for the deepest noise, the steepest that is above the others.
    step = float(((spread[-1] - spread[:-1]) / (depth - degrees[:-1])).min()) if depth else 0.0
    starts = [float((bounds - step * degrees).max()) for bounds in (spread, weighted, fixed)]
    return Growth(starts[0], starts[1], starts[2], step)


@lru_cache(maxsize=4096)
def embeddings(n: int, risk_bits: float) -> Embeddings:
    """All three hold, but with probability 2^-risk_bits."""
    risk_bits += math.log2(3)
    each = risk_bits + math.log2(n / 2)
    return Embeddings(
        float(_quantile(_EMBEDDING, each)),
        float(_quantile(2 * _EMBEDDING, each)),
        float(_quantile(_mean_of_products(n), risk_bits)),
    )


def _quantile(moments: Moments, risk_bits: float) -> NDArray[np.float64]:
    """log2 of a bound on the root of Y."""
    bounds: NDArray[np.float64] = ((moments / math.log(2) + risk_bits) / (2 * _ORDERS)).min(axis=-1)
    return bounds


@lru_cache(maxsize=256)
def _terms(n: int, depth: int, repeats: int) -> tuple[Moments, Moments]:
    """Of the mean over embeddings of |s (u s)^d|^2, and of one of them, for d up to `depth`."""
    degrees = np.arange(depth + 1)[:, None]
    shared = np.clip(degrees, 1, repeats)
    masks = degrees / shared * _ln_factorial(shared * _ORDERS)
    one = _ln_factorial((degrees + 1) * _ORDERS) + masks
    return _of_mean(one, n // 2), one


@lru_cache(maxsize=16)
def _mean_of_products(n: int) -> Moments:
    return _of_mean(2 * _EMBEDDING, n // 2)


def _of_mean(moments: Moments, count: int) -> Moments:
    """Of the mean M of independent copies: E M^k <= E Y (Y / count + M')^(k - 1)."""
    factorial = np.concatenate([[0.0], _EMBEDDING])
    means = np.zeros((*moments.shape[:-1], len(_ORDERS) + 1))
    for k in _ORDERS:
        i = np.arange(k)
        weights = factorial[k - 1] - factorial[i] - factorial[k - 1 - i] - i * math.log(count)
        terms = weights + moments[..., :k] + means[..., k - 1 - i]
        means[..., k] = np.minimum(np.logaddexp.reduce(terms, axis=-1), moments[..., k - 1])
    return means[..., 1:]
