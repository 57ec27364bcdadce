"""Figures printed in papers, from params/published/NAME.csv."""

import csv
import re
from dataclasses import dataclass
from functools import cache

from hegauge.files import SHIPPED

Place = tuple[str, str, str]
"""A table, a row and a column, by the paper's names."""

_FOLDER = SHIPPED / "params" / "published"
_BASE_UNITS: dict[str, float] = {"ms": 1e-3, "%": 1e-2, "kbit": 1e3 / 8, "Mbit": 1e6 / 8}
_BASE_UNITS |= {"KiB": 2**10, "MiB": 2**20, "TiB": 2**40}


@dataclass(frozen=True)
class Figure:
    """One cell as it is printed. docs/papers.md describes the fields."""

    table: str
    row: str
    column: str
    value: str
    unit: str
    kind: str
    verdict: str
    ours: str
    note: str

    @property
    def place(self) -> Place:
        return self.table, self.row, self.column

    @property
    def scale(self) -> float:
        """Its unit in seconds, in bytes, or as a fraction."""
        return _BASE_UNITS.get(self.unit, 1)

    @property
    def amount(self) -> float | str:
        """In base units, if it is a number."""
        if not re.fullmatch("[0-9.]+", self.value):
            return self.value
        return (float(self.value) if "." in self.value else int(self.value)) * self.scale


@dataclass(frozen=True)
class Paper:
    citation: str
    figures: dict[Place, Figure]

    def value(self, table: str, row: str, column: str) -> float | str | None:
        """None if the paper has no such cell."""
        figure = self.figures.get((table, row, column))
        return figure.amount if figure else None

    def number(self, table: str, row: str, column: str) -> float:
        return float(self.figures[table, row, column].amount)

    def remarks(self, *tables: str, column: str | None = None) -> list[str]:
        """The notes on the cells of these tables, each once."""
        places: dict[str, list[str]] = {}
        for figure in self.figures.values():
            if figure.table in tables and figure.note and column in (None, figure.column):
                places.setdefault(figure.note, []).append(f"{figure.row} ({figure.column})")
        return [
            f"Published {first}{f' and {len(more)} more' * bool(more)}: {note}"
            for note, (first, *more) in places.items()
        ]

    @property
    def credit(self) -> str:
        return f"Published figures are from {self.citation}."


@cache
def paper(name: str) -> Paper:
    """Its file is a comment with the citation, then CSV."""
    citation, *lines = (_FOLDER / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    figures = [Figure(**row) for row in csv.DictReader(lines)]
    return Paper(citation.removeprefix("# "), {figure.place: figure for figure in figures})
