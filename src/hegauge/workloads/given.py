"""Inputs that the user supplies, as JSON or CSV."""

import csv
import json
import re
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from hegauge.circuits.circuit import Domain, Values
from hegauge.errors import InputError, one_of
from hegauge.files import read_text
from hegauge.forms import fill
from hegauge.spreadsheets import MAX_TITLE_ROWS, from_header
from hegauge.workloads.workload import Workload

MAX_BYTES = 64 * 2**20
_NUMBER = re.compile(r"[+-]?[0-9]{1,1300}(\.0{1,2}|(\.[0-9]{1,20})?[eE]\+?[0-9]{1,2})?")
"""A spreadsheet may write 7 as 7.00 or 7E+00; 7.000 could as well be seven thousand."""


def read_inputs(path: Path, workload: Workload) -> tuple[Workload, Values]:
    """The inputs in a file, and the workload with its length set to theirs."""
    text = read_text(path, MAX_BYTES)
    try:
        if path.suffix.lower() == ".json" or text.lstrip().startswith("{"):
            return check_inputs(_from_json(text), workload)
        return check_inputs(_from_csv(text, list(workload.domains())), workload)
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from error


def check_inputs(given: Mapping[str, Any], workload: Workload) -> tuple[Workload, Values]:
    """`given` as the workload's inputs, and the workload with its length set to theirs."""
    names = list(workload.domains())
    inputs: Values = {}
    for key, values in given.items():
        name = one_of("input", key, names)
        if name in inputs:
            raise InputError(f"input {name!r} is given twice")
        listed = values if isinstance(values, list | tuple) else [values]
        inputs[name] = [_integer(v, f"input {name!r}, value {i}") for i, v in enumerate(listed, 1)]
    for name in names:
        if not inputs.get(name):
            raise InputError(f"no values for input {name!r}")
    if sizes := workload.sizes_for(inputs):
        workload = fill(type(workload), workload.model_dump(exclude_unset=True) | sizes)
    check_domains(inputs, workload.domains())
    return workload, inputs


def check_domains(inputs: Values, domains: Mapping[str, Domain]) -> None:
    """Parameters are chosen from the declared ranges, so a value outside them is refused."""
    for name, domain in domains.items():
        values = inputs.get(name, [])
        if len(values) != domain.length:
            raise InputError(f"input {name!r} has {len(values)} values, not {domain.length}")
        for number, value in enumerate(values, 1):
            if not domain.low <= value <= domain.high:
                raise InputError(
                    f"input {name!r}, value {number}: {value} is outside the declared range, "
                    f"{domain.low} to {domain.high}"
                )


def _integer(value: object, where: str) -> int:
    text = str(value).strip().replace("\N{MINUS SIGN}", "-")
    if _NUMBER.fullmatch(text) and (number := Decimal(text)) == int(number):
        if number.adjusted() >= len(number.as_tuple().digits):
            raise InputError(f"{where}: {text} may have been rounded; write all its digits")
        return int(number)
    raise InputError(f"{where}: {value!r:.40} is not an integer in plain digits")


def _from_json(text: str) -> dict[str, Any]:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise InputError("an input is given twice")
        return dict(pairs)

    try:
        data = json.loads(text, object_pairs_hook=once_each, parse_int=str, parse_float=str)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from error
    if not isinstance(data, dict):
        raise InputError('expected an object of lists, such as {"x": [1, 2, 3]}')
    return data


def _from_csv(text: str, names: list[str]) -> dict[str, list[int]]:
    """The columns that are named after inputs. A column may end before the others do."""
    table = from_header(text, lambda cells: all(name.lower() in cells for name in names))
    if table is None:
        raise InputError(
            f"none of the first {MAX_TITLE_ROWS} rows is a header with the columns "
            f"{', '.join(names)}"
        )
    (first, header), *rows = table
    cells = [cell.strip().lower() for cell in header]
    if any(cells.count(name.lower()) > 1 for name in names):
        raise InputError(f"row {first}: two columns have the same name")
    columns = {name: cells.index(name.lower()) for name in names}
    inputs: dict[str, list[int]] = {name: [] for name in names}
    ended: dict[str, int] = {}
    for line, row in rows:
        if "".join(row[len(header) :]).strip():
            raise InputError(f"row {line} has more cells than the header")
        for name, column in columns.items():
            if column >= len(row) or not row[column].strip():
                ended.setdefault(name, line)
            elif name in ended:
                raise InputError(f"row {ended[name]}: column {name!r} has a gap")
            else:
                inputs[name].append(_integer(row[column], f"row {line}, column {name!r}"))
    return inputs
