"""A choice as tables."""

from hegauge.choosing.candidates import Candidate
from hegauge.choosing.choice import Choice
from hegauge.reports.table import Column, Row, Table
from hegauge.reports.tidy import tidy
from hegauge.reports.units import Unit

_AMOUNTS: list[tuple[str, str, Unit]] = [
    ("key_seconds", "Set-up and keys, once", "seconds"),
    ("client_seconds", "Client", "seconds"),
    ("server_seconds", "Server", "seconds"),
    ("time", "Time", "seconds"),
    ("time_per_slot", "Time per slot", "seconds"),
    ("key_bytes", "Keys to send, once", "bytes"),
    ("upload", "Upload", "bytes"),
    ("download", "Download", "bytes"),
    ("memory", "Peak memory", "bytes"),
]
TIME, BYTES = Column("time", "Time", "seconds"), Column("bytes", "Bytes sent", "bytes")


def costs_table(chosen: Candidate) -> Table:
    """Predicted beside measured."""
    sides = {"predicted": chosen.predicted, "measured": chosen.measured}
    present = {side: costs for side, costs in sides.items() if costs}
    rows: list[Row] = [
        {"what": heading}
        | {side: getattr(costs, name) for side, costs in present.items()}
        | {f"{side}_unit": unit for side in present}
        for name, heading, unit in _AMOUNTS
    ]
    costs = list(present.values())[-1]
    runs = f"{costs.runs:,} runs" if costs.runs > 1 else "one run"
    title = f"A job of {costs.rows:,} rows, in {runs}" if costs.rows else "One run"
    notes = ["Scaled from one measured run."] * (costs.runs > 1 and "measured" in present)
    columns = [Column(side, side.capitalize(), "number") for side in present]
    return Table(title, [Column("what", "")], columns, rows, notes)


def frontier_table(choice: Choice) -> Table:
    rows = []
    for candidate in choice.trade_offs:
        record, costs = candidate.record, candidate.costs
        assert costs and candidate.predicted
        row = tidy(record, "measured" if candidate.measured else "predicted")
        row |= costs.model_dump() | {"keys": len(record.samples)}
        row["failure"] = costs.failure.removeprefix("at most ")
        row["predicted"] = candidate.predicted.time
        words = dict.fromkeys([record.driver, row.get("scheme"), row.get("style")])
        row["name"] = " ".join(filter(None, words))
        rows.append(row | {"name": row["name"] + " (best)" * (candidate is choice.winner)})
    columns = [
        Column("security", "Security (bits)", "bits"),
        TIME,
        *[Column("predicted", "Predicted", "seconds")] * choice.ran,
        BYTES,
        Column("memory", "Peak memory", "bytes"),
        Column("slots", "Slots", "number"),
        Column("failure", "Failure bound", "number"),
        *[Column("keys", "Keys run", "number")] * choice.ran,
    ]
    labels = [Column("name", "Driver"), Column("parameters", "Parameters")]
    return Table("The frontier of time, bytes and memory", labels, columns, rows)
