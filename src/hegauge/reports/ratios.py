"""Each point against the best of those that it is compared with."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.method import APART
from hegauge.reports.table import Column, Row, Table
from hegauge.reports.units import quantity

_USUAL = ("total", "evaluate", "upload")
_ALIKE = ("workload", "target", "threads", "machine", "origin")
_MOST_LISTED = 8
_NOTE = (
    "A ratio is over the best point of the same workload, target, threads and machine. For a time "
    "it is the median of the rounds' ratios, and a tie is one whose interval holds 1."
)


def with_ratios(table: Table, records: Mapping[str, Record], keys: Sequence[str] | None) -> Table:
    """A table of records, with a ratio after each of these columns; by default, its main one."""
    shown = {column.key for column in table.columns}
    keys = [key for key in _USUAL if key in shown][:1] if keys is None else keys
    rows = [dict(row) for row in table.rows]
    columns, findings = [], []
    for column in table.columns:
        columns.append(column)
        if column.key in keys and (contests := _contests(rows, column.key)):
            columns.append(Column(f"{column.key}_ratio", f"{column.heading} / best", "ratio"))
            for rivals in contests:
                for row in rivals:
                    row |= _ratio(column, row, rivals[0], records)
            findings += _findings(column, contests)
    notes = [_NOTE] * bool(findings) + table.notes
    return replace(table, columns=columns, rows=rows, notes=notes, findings=findings)


def _contests(rows: list[Row], key: str) -> list[list[Row]]:
    """The best first. A point below its target is the best only among its like."""
    alike: dict[tuple[Any, ...], list[Row]] = {}
    for row in rows:
        if row["status"] == "ok" and isinstance(row.get(key), int | float) and row[key] > 0:
            alike.setdefault(tuple(row[axis] for axis in _ALIKE), []).append(row)
    return [
        sorted(rivals, key=lambda row: (bool(row["security_mark"]), row[key]))
        for rivals in alike.values()
        if len(rivals) > 1
    ]


def _ratio(column: Column, row: Row, best: Row, records: Mapping[str, Record]) -> Row:
    key = f"{column.key}_ratio"
    if row is best:
        return {key: 1, f"{key}_mark": "best"}
    above, below = records[row["record"]], records[best["record"]]
    if column.unit != "seconds":
        ratio = row[column.key] / best[column.key]
        return {key: ratio, f"{key}_against": below.id} | (
            {f"{key}_mark": "tie"} if ratio == 1 else {}
        )
    per_slot = column.key == "per_slot"
    name = "evaluate" if per_slot else column.key.removeprefix("operations.")
    return cells.time_ratio(key, above, below, [name], per_slot)


def _marks(row: Row, key: str) -> list[str]:
    return [mark for mark in (row.get(f"{key}_mark") or "").split(", ") if mark]


def _findings(column: Column, contests: list[list[Row]]) -> list[str]:
    key = f"{column.key}_ratio"
    if len(contests) > _MOST_LISTED:
        leaders = Counter(
            _name(r) for rivals in contests for r in rivals if {"best", "tie"} & {*_marks(r, key)}
        )
        listed = ", ".join(f"{name} in {n}" for name, n in leaders.most_common(_MOST_LISTED))
        return [f"{column.heading}, in {len(contests)} comparisons: least or tied are {listed}."]
    findings = []
    for best, second, *others in contests:
        ties = [_name(row) for row in (second, *others) if "tie" in _marks(row, key)]
        rest = (
            f"tied with {' and '.join(ties[:_MOST_LISTED])}"
            if ties
            else f"and {_name(second)} takes {quantity(second.get(key), 'ratio')} that"
        )
        rest += f" ({APART})" * any(APART in _marks(row, key) for row in (second, *others))
        threads = f" on {best['threads']} threads" * (best["threads"] != 1)
        findings.append(
            f"{column.heading} for {best['workload']} at {best['target']} bits{threads}: least for "
            f"{_name(best)} ({quantity(best[column.key], column.unit)}), {rest}."
        )
    return findings


def _name(row: Row) -> str:
    name = f"{row['driver']} {row['settings']}".strip()
    return f"{name} ({row['security_mark']})" if row["security_mark"] else name
