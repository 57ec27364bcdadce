"""Our figure for each of the paper's, and its conclusions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hegauge.families.integer import Sizes
from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.conclusions import TODAY, Claim, conclusions
from hegauge.reports.published import Place
from hegauge.reports.sources.cmnt import tables
from hegauge.reports.sources.cmnt.tables import CMNT, OPERATIONS, SYMBOLS
from hegauge.reports.table import Row, Table
from hegauge_estimators import CMNT_SETS


class _Set(NamedTuple):
    sizes: Sizes
    row: Row
    """Its `key` and its `recrypt`."""


def ours(records: list[Record]) -> Iterator[tuple[Place, Row]]:
    for name in CMNT_SETS:
        row, title = _measured(records, name), name.capitalize()
        record = tables.record_of(records, name, "paper", "quadratic", workload="ops")
        yield ("1", title, "lambda"), _security(_Set(Sizes.around(CMNT_SETS[name]), row))
        for symbol in (column.key for column in SYMBOLS):
            yield (
                ("1", title, symbol),
                cells.value(record.params[symbol] if record else None, record),
            )
        for column in OPERATIONS:
            yield ("1", title, column), cells.taken(row, column.lower())
        yield ("1", title, "pk size"), cells.taken(row, "key")


def table(records: list[Record]) -> Table:
    then = _Set(Sizes.around(CMNT_SETS["large"], layout="paper"), _measured(records, "large"))
    (row,) = (r for r in tables.extrapolated(records).rows if r["target"] == TODAY and "Theta" in r)
    notes = [
        f"The paper's parameters are its Large set. Those for {TODAY} bits are derived, and too "
        "large to run. The limits are Gentry and Halevi's figures, as its introduction gives them."
    ]
    return conclusions(_CLAIMS, then, _Set(Sizes.of(row), row | {"key_mark": "calculated"}), notes)


def _measured(records: list[Record], name: str) -> Row:
    rows = tables.table_1(records).rows
    return next(row for row in rows if (row["set"], row["figures"]) == (name, "paper's layout"))


def _security(level: _Set) -> Row:
    return {"value": tables.security_of(replace(level.sizes, layout="safe")).bits}


def _saving(level: _Set) -> Row:
    ratio = replace(level.sizes, key_form="linear").key_bytes / level.sizes.key_bytes
    return {"value": ratio, "value_mark": "calculated"}


_CLAIMS: list[Claim[_Set]] = [
    Claim(
        "1",
        "the Large set has its stated security",
        "bits, even in the safe layout",
        _security,
        "bits",
        least=CMNT.number("1", "Large", "lambda"),
        has_twin=False,
    ),
    Claim("1", "a quadratic form shortens the key", "the linear key over it", _saving, least=1),
    Claim(
        "1",
        "its key is as small as Gentry and Halevi's",
        "public key",
        lambda level: cells.taken(level.row, "key"),
        "bytes",
        most=2.3e9,
    ),
    Claim(
        "1",
        "it recrypts as fast as theirs",
        "Recrypt",
        lambda level: cells.taken(level.row, "recrypt"),
        "seconds",
        most=30 * 60,
    ),
]
