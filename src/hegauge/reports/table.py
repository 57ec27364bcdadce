"""A table as data, and as the text that every format shows."""

from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel

from hegauge.reports.units import Unit, quantity

Row = dict[str, Any]
"""Values by column key. Beside a column KEY it may have KEY_low and KEY_high (an interval),
KEY_mark (a word that qualifies the value, such as `published`), KEY_unit (if its rows differ
in unit), KEY_label (a name beside its point in a figure), KEY_record (if its row draws on
several records) and KEY_against (the record below a ratio). For the whole row it may have `status`
with `reason`, `origin`, `record`, and `part` (the study that holds its records, if another)."""

CELL_PARTS = ("_low", "_high", "_unit", "_mark", "_record", "_against")
ROW_PARTS = ("status", "reason", "origin", "part", "record")


@dataclass(frozen=True)
class Column:
    key: str
    heading: str
    unit: Unit = "text"


@dataclass(frozen=True)
class Table:
    title: str
    labels: list[Column]
    """What tells the rows apart."""
    columns: list[Column]
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    """What the table shows, in sentences."""
    failures: list[str] = field(default_factory=list)
    """What it shows that fails its study."""

    def keys(self) -> list[str]:
        """Its columns with their intervals and marks, then what leads to each record."""
        present = {key for row in self.rows for key, value in row.items() if value is not None}
        keys = []
        for column in self.labels + self.columns:
            keys += [column.key, *(column.key + s for s in CELL_PARTS if column.key + s in present)]
        return list(dict.fromkeys(keys + [key for key in ROW_PARTS if key in present]))

    def trimmed(self) -> "Table":
        """Without the values that it does not show."""
        keys = self.keys()
        rows = [{key: row[key] for key in keys if row.get(key) is not None} for row in self.rows]
        return replace(self, rows=rows)


class Rendered(BaseModel):
    """Plain text, which each format escapes in its own way."""

    title: str
    headings: list[str]
    labels: int
    """How many of the columns label the rows."""
    numeric: list[bool]
    rows: list[list[str]]
    starts: list[bool]
    """Whether each row starts a block: its first label differs from the one above."""
    records: list[str | None]
    """The file of each row's record, from the study's results."""
    notes: list[str]

    def whole_row(self, number: int) -> list[str]:
        """With the first label, which a block shows only once."""
        first = number
        while first and self.labels > 1 and not self.starts[first]:
            first -= 1
        return [self.rows[first][0], *self.rows[number][1:]]


def render(table: Table) -> Rendered:
    """An empty row shows its status, with the reason in a numbered note."""
    reasons: dict[str, int] = {}
    rows, starts = [], []
    previous = None
    for row in table.rows:
        labels = [cell_text(row, column) for column in table.labels]
        cells = [cell_text(row, column) for column in table.columns]
        if row.get("status", "ok") != "ok":
            number = reasons.setdefault(row["reason"], len(reasons) + 1)
            cells[cells.index("") if "" in cells else -1] = f"{row['status']} [{number}]"
        starts.append(len(labels) > 1 and labels[0] != previous)
        previous = labels[0] if labels else None
        if len(labels) > 1 and not starts[-1]:
            labels[0] = ""
        if labels and row.get("origin", "measured") != "measured":
            labels[-1] = f"{labels[-1]} ({row['origin']})".strip()
        rows.append(labels + cells)
    return Rendered(
        title=table.title,
        headings=[column.heading for column in table.labels + table.columns],
        labels=len(table.labels),
        numeric=[column.unit != "text" for column in table.labels + table.columns],
        rows=rows,
        starts=starts,
        records=[_record_file(row) for row in table.rows],
        notes=[f"[{number}] {reason}" for reason, number in reasons.items()] + table.notes,
    )


def _record_file(row: Row) -> str | None:
    folder = f"../{row['part']}/records" if "part" in row else "records"
    return f"{folder}/{row['record']}.json" if row.get("record") else None


def cell_text(row: Row, column: Column) -> str:
    value = row.get(column.key)
    text = quantity(value, row.get(f"{column.key}_unit", column.unit))
    low, high = row.get(f"{column.key}_low"), row.get(f"{column.key}_high")
    if value and low is not None and high is not None:
        text += f" \N{PLUS-MINUS SIGN}{max(value - low, high - value) / abs(value):.0%}"
    if mark := row.get(f"{column.key}_mark"):
        text = f"{text} ({mark})".strip()
    return text
