"""Inputs that the user supplies, as JSON or CSV."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from hegauge.circuits.circuit import Domain, Values
from hegauge.circuits.limits import MAX_LENGTH
from hegauge.documents import parse_json
from hegauge.errors import InputError, one_of
from hegauge.files import read_text
from hegauge.forms import fill
from hegauge.spreadsheets import MAX_TITLE_ROWS, Row, read_table
from hegauge.totals import Summaries
from hegauge.workloads.workload import Workload

MAX_BYTES = 64 * 2**20
_NUMBER = re.compile(r"[+-]?[0-9]{1,1300}(\.0{1,2}|(\.[0-9]{1,20})?[eE]\+?[0-9]{1,2})?")
"""A spreadsheet may write 7 as 7.00 or 7E+00; 7.000 could as well be seven thousand."""
_HEXADECIMAL = re.compile(r"[+-]?0[xX][0-9a-fA-F]{1,1100}")
_TOO_MANY = f"more than the limit of {MAX_LENGTH:,} values for an input"


def read_inputs(path: Path, workload: Workload) -> tuple[Workload, Values]:
    """The inputs in a file, and the workload with its length set to theirs."""
    text = read_text(path, MAX_BYTES)
    names = list(workload.domains())
    try:
        if path.suffix.lower() == ".json" or text.lstrip().startswith("{"):
            return check_inputs(_from_json(text, names), workload)
        return check_inputs(_from_csv(text, names), workload)
    except InputError as error:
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
        if len(listed) > MAX_LENGTH:
            raise InputError(f"input {name!r} has {_TOO_MANY}")
        inputs[name] = converted = []
        try:
            for value in listed:
                converted.append(_integer(value))
        except InputError as error:
            raise InputError(f"input {name!r}, value {len(converted) + 1}: {error}") from error
    for name in names:
        if not inputs.get(name):
            raise InputError(f"no values for input {name!r}")
    if sizes := workload.sizes_for(inputs):
        workload = fill(type(workload), workload.model_dump(exclude_unset=True) | sizes)
    check_domains(inputs, workload.domains())
    return workload, {name: inputs[name] for name in names}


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


def _integer(value: object) -> int:
    if type(value) is int:
        return value
    text = str(value).strip().replace("\N{MINUS SIGN}", "-")
    if len(text) < 20 and text.isascii() and text.isdigit():
        return int(text)
    if _HEXADECIMAL.fullmatch(text):
        return int(text, 16)
    if _NUMBER.fullmatch(text) and (number := Decimal(text)) == int(number):
        if number.adjusted() >= len(number.as_tuple().digits):
            raise InputError(f"{text} may have been rounded; write all its digits")
        return int(number)
    raise InputError(f"{value!r:.40} is not an integer, such as 255 or 0xff")


def _from_json(text: str, names: list[str]) -> dict[str, Any]:
    if text.count(",") > len(names) * MAX_LENGTH:
        raise InputError(_TOO_MANY)
    data = parse_json(text)
    if not isinstance(data, dict):
        raise InputError('expected an object of lists, such as {"x": [1, 2, 3]}')
    return data


def _from_csv(text: str, names: list[str]) -> Values:
    """The columns that are named after inputs. A column may end before the others do."""
    if text.count("\n") > MAX_LENGTH + MAX_TITLE_ROWS:
        raise InputError(f"more than the limit of {MAX_LENGTH:,} rows")
    wanted = {name.lower() for name in names}
    table = read_table(
        text, lambda cells: wanted <= set(map(str.lower, cells)), f"the columns {', '.join(names)}"
    )
    columns = _columns(table.header, names)
    width = len(table.header.cells)
    others = sorted(set(range(width)) - set(columns.values()))
    for number, cells in table.above:
        if all(c < len(cells) and _is_integer(cells[c]) for c in columns.values()):
            raise InputError(f"row {number} has values, and is above the header; move it down")
    inputs: Values = {name: [] for name in names}
    summaries = Summaries(list(inputs.values()))
    ended: dict[str, int] = {}
    for number, cells in table.rows:
        cells += [""] * (width - len(cells))
        summaries.note(number, [cells[column] for column in others])
        for name, column in columns.items():
            if not cells[column]:
                ended.setdefault(name, number)
            elif name in ended:
                raise InputError(f"row {ended[name]}: column {name!r} has a gap")
            else:
                try:
                    inputs[name].append(_integer(cells[column]))
                except InputError as error:
                    raise InputError(f"row {number}, column {name!r}: {error}") from error
    summaries.check()
    return inputs


def _columns(header: Row, names: list[str]) -> dict[str, int]:
    """Letter case matters only between inputs that differ in nothing else."""
    spellings = Counter(name.lower() for name in names)
    places = defaultdict(list)
    for place, cell in enumerate(header.cells):
        places[cell if spellings[cell.lower()] > 1 else cell.lower()].append(place)
    columns = {}
    for name in names:
        found = places[name if spellings[name.lower()] > 1 else name.lower()]
        if len(found) != 1:
            count = "two columns have the same name" if found else "no column has the name"
            raise InputError(f"row {header.number}: {count}, {name!r}")
        (columns[name],) = found
    return columns


def _is_integer(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _HEXADECIMAL.fullmatch(cell))
