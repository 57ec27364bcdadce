"""Table I: the slots of cyclotomic rings."""

from collections.abc import Iterable
from dataclasses import replace

from hegauge.families.rlwe.cyclotomic import slots_of
from hegauge.records.record import Record
from hegauge.reports.published import paper
from hegauge.reports.table import Column, Table
from hegauge.workloads.elliptic.curve import P

TABLE_1 = {"phi(m)": "degree", "factors mod p": "slots"}
_INDICES = (1031, 1531, 2048, 1285, 2**16, 2**17, 2**18, 2**19, 65535, 65537, 3 * 65537, 5 * 65537)


def slots_table(indices: Iterable[int], p: int = P) -> Table:
    columns = [
        Column("degree", "Degree", "number"),
        Column("order", "Order of p", "number"),
        Column("slots", "Slots", "number"),
    ]
    rows = [{"m": m} | slots_of(m, p)._asdict() for m in indices]
    prime = "the prime p of P-256" if p == P else f"p = {p}"
    return Table(f"Cyclotomic rings modulo {prime}", [Column("m", "m", "number")], columns, rows)


def table_1(_: list[Record]) -> Table:
    adglr, table = paper("adglr"), slots_table(_INDICES)
    published = {
        name: Column(f"published_{key}", f"Published {key}", "number")
        for name, key in TABLE_1.items()
    }
    rows = [
        row | {c.key: adglr.value("I", f"m={row['m']}", name) for name, c in published.items()}
        for row in table.rows
    ]
    notes = [
        "Calculated. The rings m = 2n of bgv have n/2 slots, as 2^96 divides p + 1. The last four "
        "rings split fully, but are not of the form X^n + 1.",
        *adglr.remarks("I"),
        adglr.credit,
    ]
    columns = [*table.columns, *published.values()]
    return replace(table, title=f"Table I: {table.title}", columns=columns, rows=rows, notes=notes)
