"""Numbers as people write them. One that could be read in two ways is refused."""

import re
from decimal import Decimal

from hegauge.documents import Typed
from hegauge.errors import InputError

_DECIMAL = re.compile(r"[+-]?([0-9]{1,1000}(\.[0-9]{0,99})?|\.[0-9]{1,99})([eE][+-]?[0-9]{1,3})?")
_HEXADECIMAL = re.compile(r"[+-]?0[xX][0-9a-fA-F]{1,1000}")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_PLUS = re.compile(r"(?<![eE])\+")
_BETWEEN = re.compile(r" ?(?:[,;]|(?<![eE])\+) ?| ")


def number(key: str, given: object) -> int | float:
    """An int where the value is whole. The decimal mark is a point or a comma."""
    if isinstance(given, Typed) and type(given.value) is int:
        return given.value
    text = _text(given)
    if _HEXADECIMAL.fullmatch(text):
        return int(text, 16)
    if _THOUSANDS.fullmatch(text):
        raise _two_readings(key, text)
    if not _DECIMAL.fullmatch(text := text.replace(",", ".")):
        raise InputError(f"{key}: expected a number such as 3.2, not {given!r:.40}")
    value = Decimal(text)
    return int(value) if value == int(value) else float(value)


def whole_number(key: str, given: object) -> int:
    text = _text(given)
    if re.fullmatch(r"[1-9][0-9]{0,2}([., \xa0][0-9]{3})+", text):
        raise InputError(f"{key}: write {text:.40} as a whole number, with no separator")
    if not isinstance(value := number(key, given), int):
        raise InputError(f"{key}: expected a whole number, not {text:.40}")
    if _DECIMAL.fullmatch(text := text.replace(",", ".")) and int(Decimal(text).as_tuple()[2]) > 0:
        raise InputError(f"{key}: {text:.40} may have been rounded; write all its digits")
    return value


def bit_sizes(key: str, given: object) -> list[int | float]:
    """The terms of a modulus's size: one number, a list, or a sum such as 60+40+60."""
    terms = given if isinstance(given, list) else _PLUS.split(_text(given).removeprefix("+"))
    for text in map(_text, terms):
        if re.fullmatch(r"[1-9]\.[0-9]{3}", text):
            raise _two_readings(key, text)
        if re.fullmatch(r"[1-6][0-9],[1-6][0-9]", text):
            raise InputError(
                f"{key}: {text} could be one size or two; write {text.replace(',', '.')} or "
                f"{text.replace(',', '+')}"
            )
    return [number(key, term) for term in terms]


def whole_numbers(key: str, given: object) -> list[int]:
    """A list, also as text: 60+40+60, 60,40,60 or [60 40 60]."""
    text = _text(given).strip("[]{}() ")
    if _THOUSANDS.fullmatch(text):
        raise InputError(f"{key}: {text} could be one number or two; leave out the comma, or use +")
    terms = given if isinstance(given, list) else _BETWEEN.split(" ".join(text.split()))
    return [whole_number(key, term) for term in terms]


def _text(given: object) -> str:
    text = str(given).strip().replace("\N{MINUS SIGN}", "-")
    return re.sub(r"(?<=[0-9])_(?=[0-9])", "", text)


def _two_readings(key: str, text: str) -> InputError:
    whole, fraction = re.split("[.,]", text)
    return InputError(
        f"{key}: {text} could be {whole}{fraction} or a fraction; "
        f"write {whole}{fraction}, or {whole}.{fraction}0"
    )
