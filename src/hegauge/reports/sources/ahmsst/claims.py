"""Our figure for each of the paper's, and its conclusions."""

from collections.abc import Iterator
from functools import partial

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.conclusions import TODAY, Claim, conclusions
from hegauge.reports.published import Place
from hegauge.reports.sources.ahmsst import tables
from hegauge.reports.sources.ahmsst.tables import AHMSST, SIZE, SPEED, WASM, X86
from hegauge.reports.table import Row, Table

_THEN = 100
"""The target that gives bn254, the default curve of the authors' library."""


def ours(records: list[Record]) -> Iterator[tuple[Place, Row]]:
    """Speeds are over Freeman's scheme as printed, like the paper's."""
    records = cells.select(records, target=_THEN)
    for name in ("public key", "secret key", "ciphertext"):
        yield ("1", name, SIZE), _size(name, records)
    for row in tables.table_1_speed(records).rows:
        yield ("1", row["operation"], SPEED), cells.taken(row, "literal")
    for row in tables.webassembly(records).rows:
        yield ("4", row["operation"], X86), cells.taken(row, "native")
        yield ("5", row["operation"], WASM), cells.taken(row, "wasm")


def table(records: list[Record]) -> Table:
    then, now = (cells.select(records, target=target) for target in (_THEN, TODAY))
    return conclusions(_CLAIMS, then, now)


def _size(name: str, records: list[Record]) -> Row:
    """Of a ciphertext, at the level where two-level does worse."""
    rows = [row for row in tables.table_1_size(records).rows if row["object"].startswith(name)]
    return cells.taken(max(rows, key=lambda row: row.get("ratio", 0), default={}), "ratio")


def _speed(operation: str, baseline: str, records: list[Record]) -> Row:
    rows = {row["operation"]: row for row in tables.table_1_speed(records).rows}
    return cells.taken(rows.get(operation, {}), baseline)


def _in_webassembly(records: list[Record]) -> Row:
    rows = {row["operation"]: row for row in tables.webassembly(records).rows}
    return cells.taken(rows.get("multiplication", {}), "wasm")


_AS_PRINTED = "Freeman's time as printed over its"
_CLAIMS: list[Claim[list[Record]]] = [
    Claim(
        "1",
        "its keys are smaller than Freeman's",
        "its public key over Freeman's",
        partial(_size, "public key"),
        most=1,
    ),
    Claim(
        "1",
        "its ciphertexts are no larger",
        "its ciphertext over Freeman's",
        partial(_size, "ciphertext"),
        most=1,
    ),
    Claim(
        "1",
        "it multiplies faster",
        _AS_PRINTED,
        partial(_speed, "multiplication", "literal"),
        least=1,
    ),
    Claim(
        "1",
        "it decrypts a product faster",
        _AS_PRINTED,
        partial(_speed, "decryption level 2", "literal"),
        least=1,
    ),
    Claim(
        "1",
        "it multiplies faster even if Freeman's is tuned alike",
        "Freeman's time, tuned and not blinded, over its",
        partial(_speed, "multiplication", "unblinded"),
        least=1,
    ),
    Claim(
        "4, 5",
        "it is fast in WebAssembly",
        "a product, against the paper's on a phone",
        _in_webassembly,
        "seconds",
        most=AHMSST.number("5", "multiplication", WASM),
    ),
]
