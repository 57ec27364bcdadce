"""Check parameters that a user already has against a target."""

import csv
import math
from collections.abc import Iterator
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any

from pydantic import BaseModel, FiniteFloat, TypeAdapter, ValidationError

import hegauge_estimators as estimators
from hegauge.errors import InputError, one_of
from hegauge.files import read_text
from hegauge.forms import MAX_BYTES, MistakeAt, YamlFile
from hegauge.security import Security, assess, described
from hegauge.spreadsheets import MAX_TITLE_ROWS, from_header

MAX_ROWS = 10_000

_SYNONYMS = {
    "poly_modulus_degree": "n",
    "ring_dim": "n",
    "logq": "log_q",
    "logn": "log_n",
    "logp": "log_p",
    "sigma": "stddev",
    "coeff_modulus": "prime_bits",
}
_OWN_KEYS = ("name", "kind", "security", "curve", "log_n", "log_p", "prime_bits")
_IGNORED = ("t", "scheme", "library", "note", "comment")
"""They say nothing of security. Any other key may be a misspelling that would hide a weakness."""
_KEYS = [
    *_OWN_KEYS,
    *_IGNORED,
    *_SYNONYMS,
    *dict.fromkeys(field.name for kind in estimators.PROBLEMS.values() for field in fields(kind)),
]
_TELLING = {
    "n": "lwe",
    "curve": "pairing",
    "seed": "pairing",
    "order_bits": "composite-curve",
    "rho": "agcd",
    "subgroup_bits": "field-log",
    "bits": "factoring",
}
"""The key that gives away a row's kind."""


class Finding(BaseModel, frozen=True):
    """One row of the file."""

    name: str
    problem: dict[str, Any]
    """As it was understood."""
    target: float
    security: Security
    passed: bool


def audit(path: Path, security: float = 128) -> list[Finding]:
    """Estimate each parameter set in a YAML or CSV file. A row may have a target of its own."""
    is_yaml = path.suffix.lower() in (".yaml", ".yml", ".json")
    rows = list(_from_yaml(path) if is_yaml else _from_csv(path))
    if not 1 <= len(rows) <= MAX_ROWS:
        raise InputError(f"{path}: 1 to {MAX_ROWS:,} parameter sets are needed, not {len(rows):,}")
    checked = []
    for where, row in rows:
        try:
            checked.append(_understood(where, row, security))
        except (InputError, estimators.ProblemError) as error:
            raise InputError(f"{path}: {where}: {error}") from error
    return [
        Finding(name=name, problem=problem, target=target, security=s, passed=s.reaches(target))
        for name, problem, target in checked
        for s in [assess([problem])]
    ]


def _understood(where: str, given: Any, target: float) -> tuple[str, dict[str, Any], float]:
    if not isinstance(given, dict):
        raise InputError(f"expected keys with values, not {given!r:.40}")
    row: dict[str, Any] = {}
    for typed, value in given.items():
        key = _key(typed)
        if key in row:
            raise InputError(f"{key} is given twice")
        if key not in _IGNORED and value is not None:
            row[key] = value.strip() if isinstance(value, str) else value
    name, target = str(row.pop("name", where)), _number(row, "security", target)
    if not 1 <= target <= 512:
        raise InputError(f"a target is 1 to 512 bits, not {target:g}")
    if "log_n" in row and "n" not in row:
        row["n"] = 2 ** min(_number(row, "log_n"), 64)
    telling = next((kind for key, kind in _TELLING.items() if key in row), None)
    if not (kind := row.pop("kind", telling)):
        raise InputError(f"give `kind`, or one of {', '.join(_TELLING)}")
    return name, described(_problem(one_of("kind", kind, estimators.PROBLEMS), row)), target


def _problem(kind: str, row: dict[str, Any]) -> estimators.Problem:
    if kind == "pairing" and set(row) == {"curve"}:
        return estimators.PairingCurve.named(str(row["curve"]))
    if kind == "lwe":
        _total_modulus(row)
    own = {field.name: field for field in fields(estimators.PROBLEMS[kind])}
    for key in row.keys() - own.keys():
        raise InputError(f"{key} does not belong to a problem of the kind {kind}")
    for key, field in own.items():
        if key not in row and field.default is MISSING:
            raise InputError(f"{key} is missing")
    for key in row.keys() & {"secret", "family"}:
        row[key] = str(row[key]).lower()
    try:
        problem: estimators.Problem = TypeAdapter(estimators.PROBLEMS[kind]).validate_python(row)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        cause = first.get("ctx", {}).get("error") or f"{first['msg']}, not {first['input']!r:.40}"
        raise MistakeAt(first["loc"][:1], str(cause)) from invalid
    return problem


def _total_modulus(row: dict[str, Any]) -> None:
    """The key-switching primes count, however the row gives them."""
    if "log_p" in row and "log_q" not in row:
        raise InputError("log_p is added to log_q, which is missing")
    stated = _number(row, "log_q", 0) + _number(row, "log_p", 0)
    primes = _number(row, "prime_bits", 0)
    if primes and stated and math.ceil(stated) != primes:
        raise InputError(f"prime_bits add up to {primes:g}, and the modulus is given as {stated:g}")
    if primes or stated:
        row["log_q"] = primes or stated


def _number(row: dict[str, Any], key: str, default: float = 0) -> float:
    """Takes the key out of the row. Several numbers, as in 60+40+60, stand for their sum."""
    given = row.pop(key, default)
    text = "+".join(map(str, given)) if isinstance(given, list) else str(given)
    try:
        return sum(TypeAdapter(list[FiniteFloat]).validate_python(text.split("+")))
    except ValidationError as error:
        raise InputError(
            f"{key}: expected a number such as 3.2, or a sum such as 60+40, not {given!r:.40}"
        ) from error


def _key(typed: object) -> str:
    key = one_of("key", "_".join(str(typed).split()), _KEYS)
    return _SYNONYMS.get(key, key)


def _from_yaml(path: Path) -> Iterator[tuple[str, Any]]:
    """One set, a list of them, or names with their sets."""
    data = YamlFile(path).data
    if (
        isinstance(data, dict)
        and len(data) == 1
        and all(isinstance(value, list) for value in data.values())
    ):
        (data,) = data.values()
    if isinstance(data, dict) and all(isinstance(value, dict) for value in data.values()):
        yield from ((str(name), row) for name, row in data.items())
    else:
        rows = data if isinstance(data, list) else [data]
        yield from ((f"set {number}", row) for number, row in enumerate(rows, 1))


def _from_csv(path: Path) -> Iterator[tuple[str, Any]]:
    def is_header(cells: list[str]) -> bool:
        keys = {_SYNONYMS.get(key, key) for key in ("_".join(cell.split()) for cell in cells)}
        return bool(keys & {*_TELLING, "log_n"})

    try:
        table = from_header(read_text(path, MAX_BYTES), is_header)
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from error
    if table is None:
        raise InputError(
            f"{path}: none of the first {MAX_TITLE_ROWS} rows is a header with one of the columns "
            f"{', '.join(_TELLING)}"
        )
    (_, header), *rows = table
    for line, row in rows:
        cells = [(header[i] if i < len(header) else "", cell) for i, cell in enumerate(row)]
        filled = [(key, cell) for key, cell in cells if cell.strip()]
        if len(dict(filled)) < len(filled) or not all(key.strip() for key, _ in filled):
            raise InputError(f"{path}: row {line} has a cell with no heading of its own")
        yield f"row {line}", dict(filled)
