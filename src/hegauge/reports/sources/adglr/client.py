"""What one scalar costs, and whether delegating it spares the client anything."""

from collections.abc import Callable
from functools import partial

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.published import paper
from hegauge.reports.sources.adglr.runs import (
    CLIENT,
    CLIENT_NOTE,
    DEPTH,
    RING,
    SECURITY,
    TABLE,
    WINDOW,
    batch_row,
    runs,
    workload_of,
)
from hegauge.reports.table import Column, Row, Table
from hegauge.workloads.elliptic.curve import COORDINATE_BYTES

ADGLR = paper("adglr")
HEADLINE = ("text", "w=16 depth=8")
"""The figures that the paper gives for its own choice."""

_CLIENT = Column("client", "Client", "seconds")
_UPLOAD = Column("upload", "Upload", "bytes")


def per_scalar(records: list[Record]) -> Table:
    def labelled(record: Record) -> Row:
        depth = str(workload_of(record).depth)
        return _costs(record) | {"evaluate_label": depth, "client_label": depth}

    columns = [
        Column("evaluate", "Server", "seconds"),
        _CLIENT,
        _UPLOAD,
        Column("download", "Download", "bytes"),
        Column("traffic", "Traffic", "bytes"),
        TABLE,
    ]
    notes = ["One table serves every scalar of every batch.", CLIENT_NOTE]
    return _table("The cost of one scalar, in a full batch", records, labelled, columns, notes)


def throughput(records: list[Record]) -> Table:
    def rates(record: Record) -> Row:
        seconds, sizes = record.seconds, record.bytes
        found = {
            "rate": (record.length or 1) / batch_row(record)["whole_client"],
            "encrypting": 8e-6 * sizes["upload"] / seconds["encrypt"],
            "decrypting": 8e-6 * sizes["download"] / seconds["decrypt"],
            "link": 1e9 / 8 / _costs(record)["upload"],
        }
        return {key: round(rate) for key, rate in found.items()}

    columns = [
        Column("rate", "Scalars / s", "number"),
        Column("encrypting", "Encrypting (Mbit/s)", "number"),
        Column("decrypting", "Decrypting (Mbit/s)", "number"),
        Column("link", "Scalars / s that 1 Gbit/s uploads", "number"),
    ]
    published = partial(ADGLR.value, *HEADLINE)
    notes = [
        f"The paper's client, a laptop, encrypts {published('encrypting')} Mbit/s and decrypts "
        f"{published('decrypting')} Mbit/s: {published('rate')} scalars a second at window 16, "
        "depth 8.",
        CLIENT_NOTE,
        ADGLR.credit,
    ]
    return _table("The client's throughput on one thread", records, rates, columns, notes)


def alternatives(records: list[Record]) -> Table:
    def compared(record: Record) -> Row:
        row = _costs(record)
        return row | {
            "over_local": row["client"] / row["local"],
            "over_reference": row["client"] / row["reference"],
            "trans_encrypted": workload_of(record).points_sent * 2 * COORDINATE_BYTES,
        }

    columns = [
        _CLIENT,
        Column("cipher", "Of it, BGV", "seconds"),
        Column("local", "Alone, same table", "seconds"),
        Column("reference", "Alone, library", "seconds"),
        Column("over_local", "Over same table", "ratio"),
        Column("over_reference", "Over library", "ratio"),
        _UPLOAD,
        Column("trans_encrypted", "Trans-encrypted (calculated)", "bytes"),
    ]
    published = ADGLR.figures[*HEADLINE, "trans-encryption"].value
    notes = [
        "A ratio is the delegating client's time over its time alone, so delegation spares the "
        "client only where it is below 1. Both are timed on the same scalars.",
        "The client's clear steps and its work alone with the same table are in Python; BGV is "
        "in Rust. The library is the package cryptography, called from Python once a scalar.",
        "With trans-encryption the client sends its points under a stream cipher, at their own "
        "size. That leaves out the encrypted key, the download, and the server's further depth. "
        f"The paper gives {published} kbit, which is this size at window 8.",
        CLIENT_NOTE,
        ADGLR.credit,
    ]
    title = "Delegating one scalar, against not delegating it"
    return _table(title, records, compared, columns, notes)


def _costs(record: Record) -> Row:
    """Of one scalar."""
    times = {key: [key] for key in ("evaluate", "local", "reference")}
    times |= {"client": CLIENT, "cipher": ["encrypt", "decrypt"]}
    sizes = {"upload": ["upload"], "download": ["download"], "traffic": ["upload", "download"]}
    row: Row = {}
    for key, names in times.items():
        row |= cells.seconds(key, record, names, record.length or 1)
    for key, names in sizes.items():
        row |= cells.size(key, record, names, record.length or 1)
    return row


def _table(
    title: str,
    records: list[Record],
    figures: Callable[[Record], Row],
    columns: list[Column],
    notes: list[str],
) -> Table:
    """A row for each run that has figures. Table III says why the others have none."""
    done = cells.select(runs(records), status="ok")
    rows = [batch_row(record) | figures(record) for record in done]
    notes = notes + cells.method_notes(done, ["security", "evaluate"])
    return Table(title, [RING, WINDOW, DEPTH], [SECURITY, *columns], rows, notes)
