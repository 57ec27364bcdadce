"""Our figure for each of the paper's, and its conclusions."""

from collections.abc import Callable, Iterator
from functools import partial

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.conclusions import TODAY, Claim, conclusions
from hegauge.reports.published import Place
from hegauge.reports.sources.adglr import batches, client, rings
from hegauge.reports.sources.adglr.batches import ADGLR
from hegauge.reports.sources.adglr.client import HEADLINE
from hegauge.reports.sources.adglr.runs import is_pinned, runs
from hegauge.reports.table import Row, Table

_WINDOW, _DEPTH = 16, 8
"""The paper's choice."""


def ours(records: list[Record]) -> Iterator[tuple[Place, Row]]:
    records = list(filter(is_pinned, runs(records)))
    for row in rings.table_1(records).rows:
        for name, key in (rings.TABLE_1 | {"m": "m"}).items():
            yield ("I", f"m={row['m']}", name), cells.taken(row, key)
    for row in batches.table_2(records).rows:
        keys = {name: column.key for name, column in batches.TABLE_2.items()}
        for name, key in (keys | {"window": "window"}).items():
            yield ("II", f"w={row['window']}", name), cells.taken(row, key)
    yield ("II", "all windows", "lambda"), _chosen(client.per_scalar, "security", records)
    keys = {name: column.key for name, column in batches.TABLE_3.items()}
    keys |= {"window": "window", "point additions": "additions", "client memory": "table"}
    for record, row in zip(records, batches.table_3(records).rows, strict=True):
        label = f"w={row['window']} depth={row['depth']}"
        depth = cells.value(record.circuit.get("mul_depth"), record)
        yield ("III", label, "multiplicative depth"), depth
        for name, key in keys.items():
            yield ("III", label, name), cells.taken(row, key)
    for key in ("encrypting", "decrypting", "rate"):
        yield (*HEADLINE, key), _chosen(client.throughput, key, records)
    yield (*HEADLINE, "trans-encryption"), _chosen(client.alternatives, "trans_encrypted", records)


def table(records: list[Record]) -> Table:
    then = list(filter(is_pinned, runs(records)))
    now = [r for r in runs(records) if r.target == TODAY and not is_pinned(r)]
    notes = [
        f"Figures are for one scalar at window {_WINDOW} and depth {_DEPTH}, the paper's choice. "
        "Our rings have half as many slots as their degree; one that splits fully would halve "
        "the upload."
    ]
    return conclusions(_CLAIMS, then, now, notes)


def _chosen(source: Callable[[list[Record]], Table], key: str, records: list[Record]) -> Row:
    rows = source(cells.select(records, window=_WINDOW, depth=_DEPTH)).rows
    return cells.taken(rows[0], key) if rows else {}


_CLAIMS: list[Claim[list[Record]]] = [
    Claim(
        "I",
        "one ciphertext holds hundreds of field elements",
        "slots",
        partial(_chosen, client.per_scalar, "slots"),
        "number",
        least=ADGLR.number("I", "m=2048", "factors mod p"),
    ),
    Claim(
        "II",
        "its parameters have their stated security",
        "bits",
        partial(_chosen, client.per_scalar, "security"),
        "bits",
        least=ADGLR.number("II", "all windows", "lambda"),
        has_twin=False,
    ),
    Claim(
        "III",
        "the server needs a few milliseconds a scalar",
        "its time",
        partial(_chosen, client.per_scalar, "evaluate"),
        "seconds",
        most=0.01,
    ),
    Claim(
        "II, III",
        "the client sends about 200 kbit a scalar",
        "its upload",
        partial(_chosen, client.per_scalar, "upload"),
        "bytes",
        most=200e3 / 8,
    ),
    Claim(
        "II, III",
        "delegating spares the client work",
        "its time over its time alone with the same table",
        partial(_chosen, client.alternatives, "over_local"),
        most=1,
    ),
]
