"""From a file to its parameter sets. Every set in the file is returned, or the file is refused."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from hegauge.auditing.keys import IGNORED, TELLING, is_known, is_telling, key_of
from hegauge.auditing.problems import understood
from hegauge.documents import parse_json
from hegauge.errors import InputError
from hegauge.files import read_text
from hegauge.forms import MAX_BYTES, YamlFile
from hegauge.spreadsheets import Row, read_table
from hegauge.totals import is_sum_or_mean, may_label_a_summary
from hegauge_estimators import ProblemError


def read_sets(path: Path) -> list[tuple[str, Any]]:
    """Each set as it was typed, after its name or its place in the file."""
    suffix = path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        return _from_data(YamlFile(path).data)
    text = read_text(path, MAX_BYTES)
    try:
        return _from_data(parse_json(text)) if suffix == ".json" else list(_from_csv(text))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _from_data(data: Any) -> list[tuple[str, Any]]:
    """One set, a list of them, or names with their sets."""
    if isinstance(data, dict) and len(data) == 1:
        (only,) = data.values()
        data = only if isinstance(only, list) else data
    if isinstance(data, dict) and all(isinstance(value, dict) for value in data.values()):
        return [(str(name), row) for name, row in data.items()]
    rows = data if isinstance(data, list) else [data]
    return [(f"set {number}", row) for number, row in enumerate(rows, 1)]


def _from_csv(text: str) -> Iterator[tuple[str, Any]]:
    table = read_table(
        text,
        lambda cells: any(map(is_telling, cells)),
        f"one of the columns {', '.join(TELLING)} (a file is read as CSV unless its name ends in "
        ".yaml, .yml or .json)",
    )
    header = table.header.cells
    keys = [key_of(cell) if is_known(cell) else "" for cell in header]
    read = [key for key in keys if key and key not in IGNORED]
    for key in dict.fromkeys(read):
        if read.count(key) > 1:
            raise InputError(f"row {table.header.number}: the column {key} is given twice")
    for row in table.above:
        if _is_a_set(dict(zip(header, row.cells, strict=False))):
            raise InputError(f"row {row.number} is a parameter set above the header; move it down")
    least = 1 + keys.index(read[-1])
    rows = list(table.rows)
    if rows and "name" in keys[: len(rows[-1].cells)]:
        _check_no_total(rows, keys)
    for row in rows:
        if len(row.cells) < least:
            raise InputError(
                f"row {row.number} has fewer cells than the header, so they may be under the wrong "
                f"headings; write an empty cell as {2 * table.separator!r}"
            )
        filled = [(key, cell) for key, cell in zip(header, row.cells, strict=False) if cell]
        if not all(key for key, _ in filled):
            raise InputError(f"row {row.number} has a cell with no heading of its own")
        if table.separator == ",":
            _check_unsplit(row, keys)
        yield f"row {row.number}", dict(filled)


def _is_a_set(cells: dict[str, str]) -> bool:
    with suppress(InputError, ProblemError):
        return bool(understood({key: cell for key, cell in cells.items() if cell}, 128))
    return False


def _check_unsplit(row: Row, keys: list[str]) -> None:
    """Without quotes, a modulus of 1,200 bits is one of 1 bit, and a note that says 200."""
    for key, pair in zip(keys, itertools.pairwise(row.cells), strict=False):
        text = ",".join(pair)
        if key in ("log_q", "log_p", "prime_bits") and re.fullmatch("[1-9],[0-9]{3}", text):
            raise InputError(
                f"row {row.number}: {key}: the comma in {text} splits it into two cells; "
                f"write {''.join(pair)}"
            )


def _check_no_total(rows: list[Row], keys: list[str]) -> None:
    """A set may well be named `sum` or `mean`, so the last row's name alone proves nothing."""
    if not may_label_a_summary(rows[-1].cells[keys.index("name")]):
        return
    cells = itertools.zip_longest(*(row.cells for row in reversed(rows)), fillvalue="")
    columns = [
        list(map(int, column))
        for key, column in zip(keys, cells, strict=False)
        if key in (*TELLING, "log_q") and all(re.fullmatch("[0-9]{1,9}", cell) for cell in column)
    ]
    values, others = [column[0] for column in columns], [column[1:] for column in columns]
    repeats = any(values == list(other) for other in zip(*others, strict=True))
    if columns and not repeats and is_sum_or_mean(values, others):
        raise InputError(
            f"row {rows[-1].number} holds the sums or means of the rows above it; delete it, or "
            "rename it if it is a parameter set"
        )
