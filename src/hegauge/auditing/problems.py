"""From the keys and values of one parameter set to the problem that it states."""

import math
from dataclasses import MISSING, fields
from typing import Any, NamedTuple, get_args

from pydantic import TypeAdapter, ValidationError

import hegauge_estimators as estimators
from hegauge.auditing.keys import IGNORED, TELLING, is_telling, key_of
from hegauge.auditing.numbers import bit_sizes, number, whole_number, whole_numbers
from hegauge.errors import InputError, one_of
from hegauge.security import described
from hegauge_estimators.lwe.problem import MAX_LOG_Q, MAX_N
from hegauge_estimators.primes import is_prime

_MAX_PRIME_BITS = 256


class Understood(NamedTuple):
    name: str
    problem: dict[str, Any]
    target: float


def understood(given: Any, target: float) -> Understood:
    """`target` is for a set that has none of its own."""
    row = _spelled(given)
    if isinstance(name := row.pop("name", ""), dict | list):
        raise InputError(f"name: expected text, not {name!r:.40}")
    if "security" in row:
        target = number("security", row.pop("security"))
    if not 1 <= target <= 512:
        raise InputError(f"a target is 1 to 512 bits, not {target!r:.40}")
    telling = next((kind for key, kind in TELLING.items() if key in row), None)
    if row.keys() & {"log_q", "prime_bits"}:
        telling = "lwe"
    if not (kind := row.pop("kind", telling)):
        raise InputError(f"give `kind`, or one of {', '.join(TELLING)}")
    problem = _problem(one_of("kind", kind, estimators.PROBLEMS), row)
    return Understood(str(name), described(problem), target)


def _spelled(given: Any) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise InputError(f"expected keys with values, not {given!r:.40}")
    row: dict[str, Any] = {}
    for typed, value in given.items():
        key = key_of(typed)
        if key in row:
            raise InputError(f"{key} is given twice")
        if key in IGNORED:
            if _holds_a_set(value):
                raise InputError(f"{key} is ignored, and holds a parameter set; move that out")
        elif value is not None:
            row[key] = value.strip() if isinstance(value, str) else value
    return row


def _holds_a_set(value: Any) -> bool:
    waiting = [value]
    while waiting:
        inner = waiting.pop()
        if isinstance(inner, dict):
            if any(map(is_telling, inner)):
                return True
            waiting += inner.values()
        elif isinstance(inner, list):
            waiting += inner
    return False


def _problem(kind: str, row: dict[str, Any]) -> estimators.Problem:
    if kind == "pairing" and set(row) == {"curve"}:
        return estimators.PairingCurve.named(str(row["curve"]))
    values: dict[str, Any] = {}
    if kind == "lwe":
        values["n"] = _take_dimension(row)
        values["log_q"] = _take_modulus(row, values["n"])
    own = {field.name: field for field in fields(estimators.PROBLEMS[kind])}
    for key, given in row.items():
        if key not in own:
            raise InputError(f"{key} does not belong to a problem of the kind {kind}")
        values[key] = _converted(key, given, own[key].type)
    for key, field in own.items():
        if key not in values and field.default is MISSING:
            raise InputError(f"{key} is missing")
    return estimators.PROBLEMS[kind](**values)


def _converted(key: str, given: Any, annotation: Any) -> Any:
    wanted = get_args(annotation) or [annotation]
    if bool in wanted:
        try:
            return TypeAdapter(bool).validate_python(str(given))
        except ValidationError as error:
            raise InputError(f"{key}: expected true or false, not {given!r:.40}") from error
    if str in wanted:
        return str(given).lower()
    return whole_number(key, given) if int in wanted else number(key, given)


def _take_dimension(row: dict[str, Any]) -> int:
    n = whole_number("n", row.pop("n")) if "n" in row else None
    if "log_n" in row:
        log_n = whole_number("log_n", row.pop("log_n"))
        if not 1 <= log_n < MAX_N.bit_length():
            raise InputError(f"log_n is 1 to {MAX_N.bit_length() - 1}, not {log_n}")
        if n not in (None, 2**log_n):
            raise InputError(f"n and log_n disagree: n is {n}, and 2^{log_n} is {2**log_n}")
        n = 2**log_n
    if n is None:
        raise InputError("n is missing")
    if n < 1:
        raise InputError(f"n must be a positive integer, not {n}")
    return n


def _take_modulus(row: dict[str, Any], n: int) -> float:
    """The key-switching primes count, however the set gives them."""
    if "log_p" in row and "log_q" not in row:
        raise InputError("log_p is added to log_q, which is missing")
    stated = sum(_size(key, row.pop(key)) for key in ("log_q", "log_p") if key in row)
    if "prime_bits" not in row:
        if not stated:
            raise InputError("log_q is missing")
        return stated
    primes = _size_of_primes(whole_numbers("prime_bits", row.pop("prime_bits")), n)
    if stated and math.ceil(stated) != primes:
        raise InputError(f"prime_bits add up to {primes}, and the modulus is given as {stated:g}")
    return primes


def _size(key: str, given: Any) -> float:
    terms = bit_sizes(key, given)
    if key == "log_p" and terms == [0]:
        return 0
    _check_positive(key, terms)
    if max(terms) > MAX_LOG_Q:
        hint = ""
        if min(terms) > MAX_LOG_Q:
            hint = f"; if you gave the modulus itself, give {sum(map(math.log2, terms)):.5g}"
        raise InputError(f"{key} is a number of bits, of at most {MAX_LOG_Q:,}{hint}")
    return sum(terms)


def _size_of_primes(terms: list[int], n: int) -> int:
    """SEAL's coeff_modulus holds the primes themselves, which are 1 mod 2n. 881 is still a size."""
    _check_positive("prime_bits", terms)
    if all(
        term % (2 * n) == 1 and term.bit_length() <= _MAX_PRIME_BITS and is_prime(term)
        for term in terms
    ):
        return math.prod(terms).bit_length()
    if max(terms) > MAX_LOG_Q:
        raise InputError(
            f"prime_bits: expected sizes in bits, of at most {MAX_LOG_Q:,}, or else only primes "
            f"that are 1 mod 2n = {2 * n}; for any other modulus, give log_q"
        )
    return sum(terms)


def _check_positive(key: str, terms: list[Any]) -> None:
    if not terms or min(terms) <= 0:
        raise InputError(f"{key}: a size must be above 0, not {min(terms, default=terms)!r:.40}")
