"""Table I's twin: the ring that each circuit needs under our BGV, and what it would cost."""

from functools import cache

from hegauge.drivers.catalog import find_driver
from hegauge.measuring.bench import point_for
from hegauge.measuring.point import Plan, plan
from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.conclusions import TODAY
from hegauge.reports.sources.fsfag import circuits, times
from hegauge.reports.table import Column, Row, Table
from hegauge.reports.tidy import tidy


def table_1_secure(records: list[Record]) -> Table:
    base = longest_run(cells.select(records, target=TODAY))
    rows = [
        row | needs(row, TODAY, base)
        for program in circuits.PROGRAMS
        for row in circuits.rows_of(program)[1:]
    ]
    columns = [
        Column("mul", "AND", "number"),
        Column("mul_depth", "AND depth", "number"),
        Column("parameters", "Parameters"),
        Column("security", "Security (bits)", "bits"),
        Column("evaluate", "Evaluate", "seconds"),
    ]
    notes = [
        "Nothing here was run. The parameters are those of bgv for a chain of squarings of the "
        "same depth. A circuit's sums add noise, so it may need more."
    ]
    if base:
        notes.append(
            f"Times are extrapolated from record {base.id}, by counting the transforms of one key "
            "switch an AND, halfway down the levels."
        )
    labels = [Column("program", "Program"), Column("style", "Style")]
    return Table(
        f"Table I at {TODAY} bits: the least ring for each circuit", labels, columns, rows, notes
    )


def longest_run(records: list[Record]) -> Record | None:
    """Among Table II's sequential ones."""
    runs = [one for program in times.PROGRAMS for one, _ in times.bgv_runs(records, program)]
    return max((r for r in runs if r.samples), key=lambda r: r.seconds["evaluate"], default=None)


def needs(circuit: Row, target: float, base: Record | None) -> Row:
    planned = _chain(circuit["mul_depth"], target)
    shown = tidy(planned.record)
    row = {key: shown[key] for key in ("parameters", "security", "status", "reason")}
    if planned.proposal and base:
        ours, theirs = (
            planned.point.family.weight("finish", record.params, 1, 0.5)
            for record in (planned.record, base)
        )
        share = circuit["mul"] * ours / (base.circuit["mul"] * theirs)
        row |= {"evaluate": share * base.seconds["evaluate"], "evaluate_mark": "extrapolated"}
        row["evaluate_record"] = base.id
    return row


@cache
def _chain(depth: int, target: float) -> Plan:
    return plan(
        point_for(find_driver("bgv"), f"chain:depth={depth},modulus=2,length=1", target, {}, 1)
    )
