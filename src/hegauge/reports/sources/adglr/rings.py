"""Table I: into how many slots a cyclotomic ring splits modulo a prime."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from hegauge.errors import InputError
from hegauge.records.record import Record
from hegauge.reports.published import paper
from hegauge.reports.table import Column, Table
from hegauge.workloads.elliptic.curve import P
from hegauge_estimators.primes import is_prime

MAX_INDEX_BITS = 40
MAX_MODULUS_BITS = 4096

TABLE_1 = {"phi(m)": "degree", "factors mod p": "slots"}
_INDICES = (1031, 1531, 2048, 1285, 2**16, 2**17, 2**18, 2**19, 65535, 65537, 3 * 65537, 5 * 65537)


class Splitting(NamedTuple):
    degree: int
    order: int
    """Of p mod m, which is the degree of each slot."""
    slots: int


def slots_of(m: int, p: int = P) -> Splitting:
    """How the m-th cyclotomic polynomial factors modulo the prime p."""
    if not 1 <= m <= 2**MAX_INDEX_BITS:
        raise InputError(f"m is 1 to 2^{MAX_INDEX_BITS}, not {m}")
    if p.bit_length() > MAX_MODULUS_BITS or not is_prime(p):
        raise InputError(f"the modulus must be a prime of at most {MAX_MODULUS_BITS} bits")
    if m % p == 0:
        raise InputError(f"{p} divides m = {m}, so the factors repeat; choose m prime to {p}")
    primes = _prime_factors(m)
    order = degree = m // math.prod(primes) * math.prod(q - 1 for q in primes)
    for q in _prime_factors(degree):
        while order % q == 0 and pow(p, order // q, m) == 1:
            order //= q
    return Splitting(degree, order, degree // order)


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


def _prime_factors(n: int) -> set[int]:
    found, q = set(), 2
    while q * q <= n:
        if n % q:
            q += 1
        else:
            found.add(q)
            n //= q
    return found | {n} - {1}
