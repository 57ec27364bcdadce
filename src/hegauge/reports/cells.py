"""Cells of a calculated table, each taken from a record with its interval and its origin."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any

from hegauge.records.record import Record
from hegauge.records.statistics import median_interval
from hegauge.reports.method import APART
from hegauge.reports.table import CELL_PARTS, Column, Row
from hegauge.reports.tidy import matches, records_table, tidy
from hegauge.reports.units import quantity


def select(records: Iterable[Record], **selector: Any) -> list[Record]:
    """The records whose tidy rows have these values."""
    wanted = {key: [value] for key, value in selector.items()}
    return [record for record in records if matches(tidy(record), wanted)]


def first(records: Iterable[Record], **selector: Any) -> Record | None:
    return next(iter(select(records, **selector)), None)


def by_target(records: Iterable[Record]) -> list[tuple[str, list[Record]]]:
    """The records of each target, under the parameters and the security of the first of them."""
    groups: dict[float, list[Record]] = {}
    for record in records:
        groups.setdefault(record.target, []).append(record)
    return [(_level(group[0]), group) for group in groups.values()]


def origin(*records: Record | None) -> Row:
    """What leads a row to the first of its records, and the status of any that is empty."""
    found = [record for record in records if record]
    failed = [record for record in found if record.status != "ok"]
    row: Row = {"record": found[0].id} if found else {}
    return row | ({"status": failed[0].status, "reason": failed[0].reason} if failed else {})


def seconds(key: str, record: Record | None, names: Sequence[str], per: int = 1) -> Row:
    """The time of these phases or operations together, divided by `per`."""
    times = [time / per for time in _by_process(record, names)]
    return _summary(key, times) | _link(key, record)


def time_ratio(
    key: str,
    above: Record | None,
    below: Record | None,
    names: Sequence[str],
    per_slot: bool = True,
) -> Row:
    """Each round gives a ratio free of drift, unless one of its processes ran out of turn."""
    if not (above and below and above.samples and below.samples):
        return _link(key, above)
    links = _link(key, above) | {f"{key}_against": below.id}
    if above.machine != below.machine:
        return links | {f"{key}_mark": "different machines"}
    scale = (below.length or 1) / (above.length or 1) if per_slot else 1
    rounds = zip(_by_process(above, names), _by_process(below, names), strict=False)
    cell = _summary(key, [scale * a / b for a, b in rounds if b])
    is_tie = f"{key}_low" in cell and cell[f"{key}_low"] <= 1 <= cell[f"{key}_high"]
    pairs = zip(above.samples, below.samples, strict=False)
    is_apart = any(sample.out_of_turn for pair in pairs for sample in pair)
    mark = ", ".join(["tie"] * is_tie + [APART] * is_apart)
    return cell | links | ({f"{key}_mark": mark} if mark else {})


def taken(row: Row, key: str, new_key: str = "value", times: float = 1) -> Row:
    """One cell of a row, scaled and under another key. If it is empty, with the row's reason."""
    cell = {new_key + part: row[key + part] for part in ("", *CELL_PARTS) if key + part in row}
    for name in (new_key, f"{new_key}_low", f"{new_key}_high"):
        if cell.get(name) is not None:
            cell[name] *= times
    if row.get("record"):
        cell.setdefault(f"{new_key}_record", row["record"])
    if key == "value" or cell.get(new_key) is not None or row.get("status", "ok") == "ok":
        return cell
    return cell | {"status": row["status"], "reason": row["reason"]}


def value(figure: float | None, record: Record | None) -> Row:
    """A cell for a figure that was worked out from this record."""
    return taken({"figure": figure} | origin(record), "figure")


def size(key: str, record: Record | None, names: Sequence[str], per: int = 1) -> Row:
    """The bytes of these objects together, divided by `per`."""
    if record is None or record.status != "ok":
        return _link(key, record)
    total = sum(record.bytes[name] for name in names)
    return {key: total / per if total % per else total // per} | _link(key, record)


def method_notes(records: Iterable[Record | None], columns: Iterable[str]) -> list[str]:
    """What a table of these records with these tidy columns says of how they were measured."""
    rows = [tidy(record) for record in records if record]
    return records_table(rows, [], list(columns)).notes


def record_notes(label: str, records: dict[Column, Record | None]) -> list[str]:
    """For a block of rows that draws on a record a column, of which a row can link only one."""
    named = [f"{record.id} ({column.heading})" for column, record in records.items() if record]
    return [f"Records for {label}: {', '.join(named)}."] * bool(named)


def _level(record: Record) -> str:
    row = tidy(record)
    if row["security"] is None:
        return f"target {row['target']}"
    bits = f"{quantity(row['security'], 'bits')} bits"
    return ", ".join(filter(None, [row["parameters"], bits, row["security_mark"]]))


def _by_process(record: Record | None, names: Sequence[str]) -> list[float]:
    samples = record.samples if record else []
    timings = [s.seconds | {"total": [s.total]} | s.operations for s in samples]
    return [sum(median(timing[name]) for name in names) for timing in timings]


def _summary(key: str, values: list[float]) -> Row:
    row: Row = {key: median(values)} if values else {}
    if interval := median_interval(values):
        row |= {f"{key}_low": interval.low, f"{key}_high": interval.high}
        row["confidence"] = interval.confidence
    return row


def _link(key: str, record: Record | None) -> Row:
    return {f"{key}_record": record.id} if record else {f"{key}_mark": "not in this study"}
