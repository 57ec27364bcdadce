"""A record as one flat row, and the names by which a study refers to its columns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hegauge.documents import read_like
from hegauge.errors import one_of
from hegauge.records.record import Record
from hegauge.records.statistics import Interval
from hegauge.reports.method import method_paragraph
from hegauge.reports.table import Column, Row, Table
from hegauge.reports.units import Unit, quantity

AXES = ("workload", "target", "driver", "settings", "threads")
TIMES = ("security", "setup", "keygen", "encrypt", "evaluate", "decrypt", "client", "per_slot")
SIZES = (
    "parameters",
    "public_key",
    "evaluation_keys",
    "secret_key",
    "upload",
    "download",
    "memory",
    "idle_memory",
)

_COLUMNS = {
    column.key: column
    for column in [
        Column("workload", "Workload"),
        Column("target", "Target", "number"),
        Column("driver", "Driver"),
        Column("settings", "Settings"),
        Column("threads", "Threads", "number"),
        Column("machine", "Machine"),
        Column("status", "Status"),
        Column("parameters", "Parameters"),
        Column("security", "Security (bits)", "bits"),
        Column("setup", "Set-up", "seconds"),
        Column("keygen", "Keygen", "seconds"),
        Column("encrypt", "Encrypt", "seconds"),
        Column("evaluate", "Evaluate", "seconds"),
        Column("decrypt", "Decrypt", "seconds"),
        Column("client", "Clear steps", "seconds"),
        Column("total", "Encrypt to decrypt", "seconds"),
        Column("per_slot", "Evaluate / slot", "seconds"),
        Column("public_key", "Public key", "bytes"),
        Column("evaluation_keys", "Eval. keys", "bytes"),
        Column("secret_key", "Secret key", "bytes"),
        Column("upload", "Upload", "bytes"),
        Column("download", "Download", "bytes"),
        Column("memory", "Peak memory", "bytes"),
        Column("idle_memory", "Idle memory", "bytes"),
        Column("noise_bits", "Noise budget (bits)", "number"),
        Column("slots", "Slots", "number"),
    ]
}
_PREFIXES: dict[str, Unit] = {"operations": "seconds", "bytes": "bytes", "params": "number"}
_HEADLINE_PARAMS = ("preset", "curve", "order_bits", "n", "log_q", "t")


def tidy(record: Record, origin: str = "measured") -> Row:
    """Times are in seconds and sizes in bytes. Parameters appear under their own names."""
    security, sizes = record.security, record.bytes
    tuning = {"tune": f"tuned for {record.tune['minimize']}"} if record.tune else {}
    row: Row = dict.fromkeys(_COLUMNS) | {
        "workload": record.workload,
        "target": int(record.target) if record.target.is_integer() else record.target,
        "driver": record.driver,
        "settings": _pairs(record.settings | tuning),
        "threads": record.threads,
        "status": record.status,
        "reason": record.reason,
        "record": record.id,
        "origin": origin,
        "parameters": _pairs({k: record.params[k] for k in _HEADLINE_PARAMS if k in record.params}),
        "security": security and security.bits,
        "security_mark": _security_mark(record),
        "security_model": security and security.model,
        "processes": len(record.samples),
        "confidence": min((i.confidence for i in record.intervals.values()), default=None),
        "memory": record.peak_memory_bytes,
        "idle_memory": record.idle_memory_bytes,
        "noise_bits": record.noise_bits,
        "slots": record.slots,
        "encoding": record.encoding,
        "library": record.build and f"{record.build.library} {record.build.version}",
        "machine": record.machine and str(record.machine),
    }
    if any(sample.out_of_turn for sample in record.samples):
        row["out_of_turn"] = True
    for phase, seconds in record.seconds.items():
        row |= _timed(phase, seconds, record.intervals.get(phase))
    if record.seconds and record.length:
        row |= _timed(
            "per_slot", record.seconds["evaluate"], record.intervals.get("evaluate"), record.length
        )
    for name, seconds in record.operations.items():
        row |= _timed(f"operations.{name}", seconds, record.operation_intervals.get(name))
    if sizes:
        row |= {key: sizes.get(key) for key in ("public_key", "secret_key", "upload", "download")}
        row["evaluation_keys"] = record.key_bytes - sizes.get("public_key", 0)
    row |= {f"bytes.{key}": size for key, size in sizes.items()}
    row |= {f"params.{key}": _scalar(value) for key, value in record.params.items()}
    for key, value in (record.params | record.settings | record.workload_params).items():
        row.setdefault(key, _scalar(value))
    return row


def column_named(name: str, known: Iterable[str]) -> str:
    """The column that `name` spells. What follows `operations.`, `bytes.` or `params.` is free."""
    prefix, dot, rest = name.partition(".")
    if dot:
        return f"{one_of('kind of column', prefix, _PREFIXES)}.{rest}"
    return one_of("column", name, known)


def matches(row: Row, selector: Mapping[str, Sequence[Any]]) -> bool:
    """Values compare as text, in any case. A workload also answers to its bare name."""
    for key, wanted in selector.items():
        text = quantity(row.get(key), "text").lower()
        names = {text, text.partition(":")[0]} if key == "workload" else {text}
        values = (read_like(value, row.get(key)) for value in wanted)
        if not names & {quantity(value, "text").lower() for value in values}:
            return False
    return True


def distinguishing(rows: Sequence[Row], given: Sequence[str]) -> list[str]:
    """The axes that, added to `given`, tell all the rows apart, and their machines."""

    def distinct(keys: Sequence[str]) -> int:
        return len({tuple(row.get(key) for key in keys) for row in rows})

    candidates = ["driver", "settings", "target", "threads", "workload", "origin"]
    machines = {row.get("machine") for row in rows} - {None}
    is_mixed = len(machines) > 1 and "machine" not in given
    added: list[str] = []
    for key in candidates:
        if distinct([*given, *added, key]) > distinct([*given, *added]):
            added.append(key)
    return added + ["machine"] * is_mixed


def records_table(rows: list[Row], labels: Sequence[str], columns: Sequence[str]) -> Table:
    """A row for each record. Labels are added to `labels` until they tell the rows apart."""
    if not labels:
        varying = [key for key in AXES if len({row[key] for row in rows}) > 1]
        labels = [key for key in AXES if key in varying or key in ("workload", "driver")]
    labels = [*labels, *(key for key in distinguishing(rows, labels) if key != "origin")]
    keys = [key for name in columns or TIMES for key in _expanded(name, rows)]
    if "security" not in keys and any(
        row["security_mark"] and row["status"] == "ok" for row in rows
    ):
        keys.insert(0, "security")
    first_seen = {value: None for row in rows for value in [row.get(labels[0])]}
    order = {value: position for position, value in enumerate(first_seen)}
    rows = sorted(rows, key=lambda row: order[row.get(labels[0])])
    shown = [_column(key) for key in keys]
    return Table("", [_column(key) for key in labels], shown, rows, method_paragraph(rows, shown))


def _expanded(name: str, rows: list[Row]) -> list[str]:
    """`operations.*` is every operation that a row has."""
    if not name.endswith(".*"):
        return [name]
    keys = (key for row in rows for key in row if key.startswith(name[:-1]))
    return list(dict.fromkeys(key for key in keys if not key.endswith(("_low", "_high")))) or [name]


def _column(key: str) -> Column:
    prefix, dot, rest = key.partition(".")
    if dot:
        return Column(key, rest, "bytes" if rest.endswith("_bytes") else _PREFIXES[prefix])
    return _COLUMNS.get(key, Column(key, key))


def _timed(key: str, seconds: float, interval: Interval | None, per: int = 1) -> Row:
    bounds = (
        {f"{key}_low": interval.low / per, f"{key}_high": interval.high / per} if interval else {}
    )
    return {key: seconds / per} | bounds


def _security_mark(record: Record) -> str | None:
    if record.security is None:
        return None
    marks = [record.security.status] * (record.security.status != "ok")
    return (
        ", ".join(
            marks + ["below target"] * (record.below_target and record.security.status != "broken")
        )
        or None
    )


def _pairs(values: Mapping[str, Any]) -> str:
    """A word speaks for itself; a number needs its key."""
    return " ".join(
        value
        if isinstance(value, str) and not value.isdigit()
        else f"{key}={quantity(_scalar(value), 'text')}"
        for key, value in values.items()
    )


def _scalar(value: Any) -> Any:
    if isinstance(value, list):
        return "+".join(map(str, value))
    return str(value) if isinstance(value, dict) else value
