"""The keys of a parameter set, and their other spellings."""

from dataclasses import fields

from hegauge.errors import folded, one_of
from hegauge_estimators import PROBLEMS

IGNORED = (
    *("t", "scheme", "library", "description"),
    *("note", "notes", "comment", "comments", "remark", "remarks"),
)
"""They say nothing of security. Any other key may be a misspelling that would hide a weakness."""
TELLING = {
    "n": "lwe",
    "log_n": "lwe",
    "curve": "pairing",
    "seed": "pairing",
    "order_bits": "composite-curve",
    "rho": "agcd",
    "subgroup_bits": "field-log",
    "bits": "factoring",
}
"""The key that gives away a set's kind."""

_SYNONYMS = {
    "poly_modulus_degree": "n",
    "ring_dim": "n",
    "logq": "log_q",
    "logn": "log_n",
    "logp": "log_p",
    "sigma": "stddev",
    "coeff_modulus": "prime_bits",
}
_KEYS = [
    *("name", "kind", "security", "curve", "log_n", "log_p", "prime_bits"),
    *IGNORED,
    *_SYNONYMS,
    *dict.fromkeys(field.name for kind in PROBLEMS.values() for field in fields(kind)),
]
_FOLDED = {folded(key): _SYNONYMS.get(key, key) for key in _KEYS}


def key_of(typed: object) -> str:
    """The key that `typed` spells. An unknown one is refused."""
    key = one_of("key", _joined(typed), _KEYS)
    return _SYNONYMS.get(key, key)


def is_known(typed: object) -> bool:
    return folded(_joined(typed)) in _FOLDED


def is_telling(typed: object) -> bool:
    return _FOLDED.get(folded(_joined(typed))) in TELLING


def _joined(typed: object) -> str:
    return "_".join(str(typed).split())
