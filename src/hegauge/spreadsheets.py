"""CSV as people save it: any usual separator, a title above the header, and empty rows."""

import csv
import itertools
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from hegauge.errors import InputError

MAX_TITLE_ROWS = 20
MAX_LINE = 2**20

_LINE = re.compile(r".*\n|.+")
_VALUE = re.compile(r"[\w.+-]*\d[\w.+-]*")
_QUOTES = 'put quotes around a whole cell, and write a quote inside one as ""'


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """Empty rows are left out, and cells are stripped."""

    above: list[Row]
    """Titles, unless a sort has moved the header down among the data."""
    header: Row
    rows: Iterator[Row]
    """Read as they are asked for. Each may be shorter than the header, but not longer."""
    separator: str


def read_table(text: str, is_header: Callable[[list[str]], bool], columns: str) -> Table:
    """The table under the first row that `is_header`. `columns` says what that looks for."""
    for separator in ",;\t|":
        lines = _lines(text)
        top = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        above: list[Row] = []
        with suppress(csv.Error):  # Under the wrong separator, a cell may outgrow csv's limit.
            for number, cells in enumerate(itertools.islice(top, MAX_TITLE_ROWS), 1):
                row = Row(number, [cell.strip() for cell in cells])
                if is_header(row.cells):
                    for checked in [*above, row]:
                        _check_quotes(checked, len(cells), separator)
                    return Table(above, row, _rows_below(row, lines, separator), separator)
                above += [row] * any(row.cells)
    missing = f"none of the first {MAX_TITLE_ROWS} rows is a header with {columns}"
    for number, line in enumerate(itertools.islice(_lines(text), MAX_TITLE_ROWS), 1):
        if line.count('"') % 2:
            raise InputError(f"{missing}, and row {number} has a quote that is not closed")
    raise InputError(missing)


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line.end() - line.start() > MAX_LINE:
            raise InputError(f"line {number} is longer than the limit of {MAX_LINE:,} characters")
        yield line[0]


def _rows_below(header: Row, lines: Iterator[str], separator: str) -> Iterator[Row]:
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    unpadded = (padding.sub('"', line) if '"' in line else line for line in lines)
    reader = csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True)
    width, number, line = len(header.cells), header.number, 0
    usual = 0
    try:
        for number, cells in enumerate(reader, header.number + 1):
            row = Row(number, [cell.strip() for cell in cells])
            if reader.line_num > line + 1:
                _check_quotes(Row(number, cells), width, separator)
            line = reader.line_num
            if not any(row.cells):
                continue
            usual = usual or len(cells)
            # One more empty cell than in the other rows is what a split 1,200 leaves behind.
            if len(cells) > width and (any(row.cells[width:]) or len(cells) > usual):
                raise InputError(f"row {number} has more cells than the header")
            yield row if len(cells) <= width else Row(number, row.cells[:width])
    except csv.Error as error:
        raise InputError(
            f"row {number + 1} has a quote that is not closed where its cell ends, or a cell of "
            f"over {csv.field_size_limit():,} characters; {_QUOTES}"
        ) from error


def _check_quotes(row: Row, width: int, separator: str) -> None:
    """Two stray quotes make valid CSV, in which the rows between them are the text of one cell."""
    for cell in row.cells:
        if "\n" in cell:
            pieces = cell.replace("\n", separator).split(separator)
            has_values = any(_VALUE.fullmatch(piece.strip()) for piece in pieces)
            if has_values or cell.count(separator) >= max(width - 1, 1):
                raise InputError(
                    f"row {row.number} has a quote that closes on a later line, and what lies "
                    f"between looks like rows; keep the cell on one line, {_QUOTES}"
                )
