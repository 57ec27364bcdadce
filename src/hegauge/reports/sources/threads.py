"""What more threads gain."""

from hegauge.files import digest
from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.table import Column, Table

_PHASES = {"encrypt": "Encrypt", "evaluate": "Evaluate", "decrypt": "Decrypt"}


def speed_up(records: list[Record]) -> Table:
    """Each record on several threads against its twin on one."""
    rows, used = [], []
    alone = {_job(record): record for record in reversed(records) if record.threads == 1}
    for many in (record for record in records if record.threads > 1):
        one = alone.get(_job(many))
        row = {"driver": many.driver, "workload": many.workload, "threads": many.threads}
        for phase in _PHASES:
            row |= cells.time_ratio(phase, one, many, [phase])
        rows.append(
            row | cells.time_ratio("total", one, many, [*_PHASES]) | cells.origin(many, one)
        )
        used += [many, one]
    labels = [
        Column("driver", "Driver"),
        Column("workload", "Workload"),
        Column("threads", "Threads", "number"),
    ]
    columns = [
        Column(key, heading, "ratio") for key, heading in (_PHASES | {"total": "All three"}).items()
    ]
    notes = [
        "The time on one thread over the time on several.",
        *cells.method_notes(used, ["evaluate"]),
    ]
    return Table("Speed-up by threads", labels, columns, rows, notes)


def _job(record: Record) -> str:
    return digest(record.driver, record.workload, record.settings, record.target)


TABLES = {"speed-up": speed_up}
