"""Standard output: tables for people, or one JSON document."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from hegauge.protocol import portable
from hegauge.reports.table import Rendered
from hegauge.reports.units import quantity

_UNBOUNDED = 10_000
_MOST_ROWS = 200


def pairs(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={quantity(value, 'number')}" for key, value in values.items())


def print_json(document: Any) -> None:
    typer.echo(json.dumps(portable(document), indent=1))


def print_rows(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Prose, which wraps to the terminal."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(headings))
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    _console().print(table)


def print_table(table: Rendered) -> None:
    """Figures, which are never cut: what is too wide for the terminal follows in further parts."""
    console = _console()
    console.print(Text(table.title, style="bold"))
    if len(table.rows) > _MOST_ROWS:
        cut = f"These are the first {_MOST_ROWS} of {len(table.rows):,} rows."
        shown = {key: getattr(table, key)[:_MOST_ROWS] for key in ("rows", "starts")}
        table = table.model_copy(update=shown | {"notes": [cut, *table.notes]})
    columns = range(len(table.headings))
    widths = [2 + max(len(row[i]) for row in [table.headings, *table.rows]) for i in columns]
    labels = list(columns[: table.labels])
    parts = [list(labels)]
    for index in columns[table.labels :]:
        if parts[-1] != labels and sum(widths[i] for i in [*parts[-1], index]) > console.width:
            parts.append(list(labels))
        parts[-1].append(index)
    for part in parts:
        grid = Table(box=box.HORIZONTALS, pad_edge=False, collapse_padding=True, show_edge=False)
        for index in part:
            grid.add_column(
                Text(table.headings[index]),
                justify="right" if table.numeric[index] else "left",
                overflow="fold",
            )
        for row, starts in zip(table.rows, table.starts, strict=True):
            if starts:
                grid.add_section()
            grid.add_row(*(Text(row[index]) for index in part))
        console.print(grid)
        console.print()
    for note in table.notes:
        console.print(Text(note, style="dim"))
    if table.notes:
        console.print()


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else _UNBOUNDED, highlight=False)
