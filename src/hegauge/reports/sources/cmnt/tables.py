"""The figures of Coron, Mandal, Naccache and Tibouchi, from the driver `dghv`."""

from hegauge.families.integer import Sizes, choose
from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.published import paper
from hegauge.reports.table import Column, Row, Table
from hegauge.security import Security, assess, described
from hegauge.workloads.catalog import make_workload, traced
from hegauge_estimators import CMNT_SETS

CMNT = paper("cmnt")

_SET = Column("set", "Set")
_KEYS = ["public_key", "recrypt_key"]
_LAYOUTS = {"paper": "paper's layout", "safe": "safe layout"}
OPERATIONS = {
    "KeyGen": "keygen",
    "Encrypt": "encrypt x",
    "Expand": "expand",
    "Decrypt": "decrypt recrypt",
    "Recrypt": "recrypt",
}
SYMBOLS = [Column(name, name, "number") for name in ("rho", "eta", "gamma", "beta", "Theta")]
_MIB = "The paper's MB is 2^20 bytes, and its sizes are converted."


def table_1(records: list[Record]) -> Table:
    rows, shown = [], []
    for name in CMNT_SETS:
        times = {column.lower(): _published(name, column) for column in OPERATIONS}
        claim = {"security": _published(name, "lambda"), "key": _published_key(name)}
        rows.append({"set": name, "figures": "published", "threads": 1} | claim | times)
        for layout, label in _LAYOUTS.items():
            record = record_of(records, name, layout, "quadratic", workload="ops")
            rows.append({"set": name, "figures": label} | _measured(name, layout, record))
            shown.append(record)
    columns = [
        Column("security", "Security (bits)", "bits"),
        *(Column(column.lower(), column, "seconds") for column in OPERATIONS),
        Column("key", "Public key", "bytes"),
        Column("threads", "Threads", "number"),
    ]
    notes = [
        "The published security is the paper's claim; the others are today's estimates. The "
        "paper's layout of the secret key leaks it, so it is here only to reproduce the table.",
        "Published times are from Sage on a Core 2 Duo at 3.12 GHz. A measured Recrypt includes "
        "its Expand, and adds with full adders in place of symmetric polynomials.",
        _MIB,
        *cells.method_notes(shown, ["evaluate", "security"]),
        CMNT.credit,
    ]
    title = "Table 1: times and public keys, as published and as measured, with today's security"
    return Table(title, [_SET, Column("figures", "Figures")], columns, rows, notes)


def parameters(_: list[Record]) -> Table:
    rows = []
    for name in CMNT_SETS:
        row: Row = {column.key: _published(name, column.key) for column in SYMBOLS}
        row |= {"set": name, "claimed": _published(name, "lambda")}
        for layout in _LAYOUTS:
            security = security_of(Sizes.around(CMNT_SETS[name], layout=layout))
            row |= _bits(layout, security) | {f"{layout}_attack": security.cheapest.name}
        rows.append(row)
    columns = [*SYMBOLS, Column("claimed", "Claimed (published)", "bits")]
    for layout, label in _LAYOUTS.items():
        columns += [Column(layout, f"Today, {label}", "bits"), Column(f"{layout}_attack", "By")]
    notes = [*CMNT.remarks("1"), CMNT.credit]
    return Table(
        "Table 1: the parameters, and their bits of security", [_SET], columns, rows, notes
    )


def key_sizes(records: list[Record]) -> Table:
    rows, shown = [], []
    for name in CMNT_SETS:
        row: Row = {"set": name, "published": _published_key(name)}
        for key, layout, form in (
            ("paper", "paper", "quadratic"),
            ("safe", "safe", "quadratic"),
            ("linear", "safe", "linear"),
        ):
            record = record_of(records, name, layout, form, status="ok")
            row |= _key(key, Sizes.around(CMNT_SETS[name], layout=layout, key_form=form), record)
            shown.append(record)
        row |= cells.origin(*shown[-3:])
        row["ratio"] = f"{row['paper'] / row['published'] - 1:+.2%}"
        rows.append(row | {"saving": row["linear"] / row["safe"]})
    columns = [
        Column("published", "Published", "bytes"),
        Column("paper", "Paper's layout", "bytes"),
        Column("ratio", "Against published"),
        Column("safe", "Safe layout", "bytes"),
        Column("linear", "Safe layout, linear key", "bytes"),
        Column("saving", "Linear over quadratic", "ratio"),
    ]
    notes = [
        "Each size is of all that is public, with the key for Recrypt. The linear key has the "
        "beta^2 integers that the quadratic one makes from 2 beta.",
        _MIB,
        *cells.method_notes(shown, ["public_key"]),
        CMNT.credit,
    ]
    return Table("The public key in bytes written", [_SET], columns, rows, notes)


def extrapolated(records: list[Record]) -> Table:
    """The family's count of cycles, scaled so that it gives the largest measured set's times."""
    timed = cells.select(records, driver="dghv", workload="ops", threads=1, status="ok")
    base = max(timed, key=lambda record: record.params["gamma"], default=None)
    product, rows = traced(make_workload("chain", {"depth": 1, "modulus": 2})), []
    for target in (64, 80, 128):
        for reach, recrypt in (("one product", False), ("any circuit", True)):
            sizes = choose(product, {"recrypt": recrypt}, target)
            row: Row = {"target": target, "reach": reach} | sizes.params()
            row |= {"key": sizes.key_bytes, "memory": sizes.memory_bytes(2)}
            rows.append(row | (_scaled_times(sizes, base) if base else {}))
    columns = [
        *SYMBOLS,
        Column("key", "Public key (calculated)", "bytes"),
        Column("memory", "Memory (calculated)", "bytes"),
        Column("encrypt", "Encrypt", "seconds"),
        Column("recrypt", "Recrypt", "seconds"),
    ]
    notes = ["One product needs no key for Recrypt. Keys are quadratic, in the safe layout."]
    if base:
        notes.append(
            f"Times are for one bit on one thread. They are extrapolated from record {base.id}, "
            f"with gamma = {base.params['gamma']:,}, by counting products of gamma log gamma each."
        )
    labels = [Column("target", "Target", "number"), Column("reach", "Reach")]
    return Table("Table 1 at today's levels: what they would cost", labels, columns, rows, notes)


def record_of(
    records: list[Record], name: str, layout: str, form: str, **selector: str
) -> Record | None:
    """The first of this set as the paper has it, with none of its sizes changed."""
    wanted = Sizes.around(CMNT_SETS[name], layout=layout, key_form=form).params()
    named = cells.select(records, preset=name, layout=layout, key_form=form, **selector)
    return next((record for record in named if wanted.items() <= record.params.items()), None)


def _scaled_times(sizes: Sizes, base: Record) -> Row:
    row: Row = {}
    for name, count in sizes.cycles().items():
        seconds = base.operations[OPERATIONS[name.capitalize()]]
        row[name] = seconds * count / Sizes.of(base.params).cycles()[name]
        row[f"{name}_mark"] = "extrapolated"
    return row


def _measured(name: str, layout: str, record: Record | None) -> Row:
    sizes = Sizes.around(CMNT_SETS[name], layout=layout)
    row = _bits("security", security_of(sizes)) | _key("key", sizes, record)
    if record is None:
        return row | {"keygen_mark": "not run"}
    for column, operation in OPERATIONS.items():
        row |= cells.seconds(column.lower(), record, [operation])
    return row | cells.origin(record) | {"threads": record.threads}


def _key(column: str, sizes: Sizes, record: Record | None) -> Row:
    if record is None:
        return {column: sizes.key_bytes, f"{column}_mark": "calculated"}
    return cells.size(column, record, _KEYS)


def _bits(column: str, security: Security) -> Row:
    mark = security.status if security.status != "ok" else None
    return {column: security.bits, f"{column}_mark": mark}


def security_of(sizes: Sizes) -> Security:
    return assess([described(sizes.problem())])


def _published(name: str, column: str) -> float | str | None:
    return CMNT.value("1", name.capitalize(), column)


def _published_key(name: str) -> int:
    return round(CMNT.number("1", name.capitalize(), "pk size"))
