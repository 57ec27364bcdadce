"""Each figure of a paper against ours. docs/papers.md gives the rules."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.published import Figure, Paper, Place
from hegauge.reports.table import Column, Row, Table

Ours = Callable[[list[Record]], Iterable[tuple[Place, Row]]]
"""Our cell for each place of the paper, under the key `value` and in base units."""

_REPRODUCED, _DIFFERS, _TIMING = "reproduced", "differs", "timing"
_IMPOSSIBLE, _UNEXPLAINED = "cannot be reproduced", "unexplained"
_VERDICTS = (_REPRODUCED, _DIFFERS, _TIMING, _IMPOSSIBLE, _UNEXPLAINED)


def verdict_tables(paper: Paper, ours: Ours) -> dict[str, Callable[[list[Record]], Table]]:
    return {"verdicts": partial(verdicts, paper, ours), "tally": partial(tally, paper, ours)}


def verdicts(paper: Paper, ours: Ours, records: list[Record]) -> Table:
    found = dict(ours(records))
    figures = [figure for figure in paper.figures.values() if figure.kind != "description"]
    rows = [_judged(figure, found.get(figure.place, {})) for figure in figures]
    counts = Counter(row["verdict"] for row in rows)
    tally = ", ".join(f"{verdict} {counts[verdict]}" for verdict in _VERDICTS if counts[verdict])
    labels = [Column("table", "Table"), Column("row", "Row"), Column("column", "Column")]
    columns = [
        Column("published", "Published", "number"),
        Column("ours", "Ours", "number"),
        Column("unit", "Unit"),
        Column("ratio", "Ours / published", "ratio"),
        Column("verdict", "Verdict"),
        Column("why", "Reason"),
    ]
    notes = [
        "An exact value is reproduced if ours rounds to it. A timing is from another machine and "
        "another implementation, so it gets a ratio and no judgement.",
        paper.credit,
    ]
    return Table(
        "A verdict on each published value",
        labels,
        columns,
        rows,
        notes,
        findings=[f"Of {len(rows)} published values: {tally}."],
        failures=[
            f"Table {row['table']}, {row['row']}, {row['column']}: ours is {row['ours']} and the "
            f"published value {row['published']}, with no explanation"
            for row in rows
            if row["verdict"] == _UNEXPLAINED
        ],
    )


def tally(paper: Paper, ours: Ours, records: list[Record]) -> Table:
    rows = verdicts(paper, ours, records).rows
    counts = Counter(row["verdict"] for row in rows)
    keys = ("values", *_VERDICTS)
    row = {key: counts[key] for key in keys} | {"values": len(rows)}
    columns = [Column(key, key.capitalize(), "number") for key in keys]
    return Table("Published values by verdict", [], columns, [row])


def _judged(figure: Figure, cell: Row) -> Row:
    row: Row = {key: getattr(figure, key) for key in ("table", "row", "column", "unit")}
    row |= {"published": figure.value, "why": figure.note}
    if cell.get("value") is None:
        missing = f"{cell['status']}: {cell['reason']}" if "status" in cell else "not in this study"
        return row | {"verdict": _IMPOSSIBLE, "why": missing, "record": cell.get("value_record")}
    ours = cell["value"] if figure.scale == 1 else cell["value"] / figure.scale
    row |= {
        "ours": float(f"{ours:.4g}") if isinstance(ours, float) else ours,
        "ours_mark": cell.get("value_mark"),
        "record": cell.get("value_record"),
    }
    if figure.kind == "timing":
        ratio = cells.taken(cell, "value", "ratio", 1 / float(figure.amount))
        return row | ratio | {"ratio_mark": None, "verdict": _TIMING}
    if figure.verdict == _IMPOSSIBLE:
        return row | {"verdict": _IMPOSSIBLE}
    if _rounds_to(ours, figure.value):
        return row | {"verdict": _REPRODUCED, "why": "" if figure.verdict else figure.note}
    if figure.verdict == _DIFFERS and (not figure.ours or _rounds_to(ours, figure.ours)):
        return row | {"verdict": _DIFFERS}
    return row | {"verdict": _UNEXPLAINED, "why": ""}


def _rounds_to(value: float, printed: str) -> bool:
    if isinstance(value, int) and "." not in printed:
        return value == int(printed)
    half_a_digit: float = 10 ** -len(printed.partition(".")[2]) / 2
    return abs(value - float(printed)) <= half_a_digit * (1 + 1e-9)
