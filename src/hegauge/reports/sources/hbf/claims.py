"""Our figure for each of the paper's, and its conclusions."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.conclusions import TODAY, Claim, conclusions
from hegauge.reports.published import Place
from hegauge.reports.sources.hbf import comparison, functions, levels
from hegauge.reports.sources.hbf.comparison import BASELINES, IN_THE_PAPER, is_as_published
from hegauge.reports.table import Row, Table

_PAIRING = "bgn-f-cf"


def ours(records: list[Record]) -> Iterator[tuple[Place, Row]]:
    """At the paper's parameters. Times of BGN-F-CF are of its formulas as printed."""
    records = list(filter(is_as_published, records))
    for row in levels.table_4(records).rows:
        yield ("4", f"level {row['level']}", "multiplicative depth"), cells.taken(row, "depth")
    for row in levels.table_6(records).rows:
        for key, name in (("size", "size"), ("growth", "size per addition")):
            yield ("6", f"level {row['level']}", name), cells.taken(row, key)
            yield ("6", f"level {row['level']}", f"minimum {name}"), cells.taken(row, key, times=8)
    for row in levels.table_7(records).rows:
        yield ("7", row["operation"], "time"), cells.taken(row, "literal")
    printed = [r for r in records if r.driver != _PAIRING or r.settings.get("literal")]
    for number, table in (
        ("8", comparison.table_8(records)),
        ("9", comparison.table_9(records)),
        ("10", comparison.table_10(printed)),
    ):
        for row in (row for row in table.rows if row.get("origin") != "published"):
            for key in (column.key for column in table.columns[2:]):
                name = IN_THE_PAPER.get(row["driver"], "")
                yield comparison.place(number, name, key), cells.taken(row, key)
    names = {"depth": "multiplicative depth", "input_level": "highest input level"}
    for row in functions.table_11(records).rows:
        for number in ("11", "A.2"):
            for key in ("depth", "input_level", "level"):
                yield (number, row["function"], names.get(key, key)), cells.taken(row, key)
    if seal := cells.first(records, driver="seal", status="ok"):
        q = math.prod(map(int, seal.params["primes"]))
        for name, figure in (("n", seal.params["n"]), ("q", q), ("sigma", seal.params["stddev"])):
            yield (*BASELINES, name), cells.value(figure, seal)


def table(records: list[Record]) -> Table:
    then = list(filter(is_as_published, records))
    now = [r for r in records if r.target == TODAY and not is_as_published(r)]
    notes = [
        "BGN-F-CF is the tuned one. Its rival is the best lattice library at that measure, "
        "with one bit in a ciphertext as in the paper, unless the row says slots."
    ]
    return conclusions(_CLAIMS, then, now, notes)


def _degree(records: list[Record]) -> Row:
    record = next(iter(levels.of_levels(records)), None)
    return cells.value(
        record.workload_params["degree"] if record and record.samples else None, record
    )


def _rivals(records: list[Record], slots: bool) -> tuple[Record | None, list[Record]]:
    """On the upper-casing test: BGN-F-CF, and the lattice libraries."""
    done = cells.select(comparison.of_the_test(records), status="ok")
    lattices = [r for r in done if r.driver != _PAIRING and ((r.slots or 1) > 1) == slots]
    return cells.first(done, driver=_PAIRING, literal=False), lattices


def _size(of: Callable[[Record], float], records: list[Record], slots: bool = False) -> Row:
    pairing, lattices = _rivals(records, slots)
    if not (pairing and lattices):
        return {}
    best = min(lattices, key=of)
    return cells.value(of(best) / of(pairing), best) | {"value_against": pairing.id}


def _time(phase: str, records: list[Record], slots: bool = False) -> Row:
    pairing, lattices = _rivals(records, slots)
    best = min(lattices, key=lambda r: r.seconds[phase] / (r.length or 1), default=None)
    return cells.time_ratio("value", best, pairing, [phase]) if best else {}


def _traffic(record: Record) -> float:
    return (record.bytes["upload"] + record.bytes["download"]) / (record.length or 1)


_CLAIMS: list[Claim[list[Record]]] = [
    Claim("4, 11", "it evaluates degree 4", "degree that decrypted", _degree, "number", least=4),
    Claim(
        "9",
        "its keys are smaller than a lattice scheme's",
        "their keys over its",
        partial(_size, lambda record: record.key_bytes),
        least=1,
    ),
    Claim(
        "6, 9",
        "its ciphertexts are smaller",
        "their traffic over its",
        partial(_size, _traffic),
        least=1,
    ),
    Claim(
        "6, 9",
        "its ciphertexts are smaller even against full slots",
        "their traffic a character over its",
        partial(_size, _traffic, slots=True),
        least=1,
    ),
    Claim("7, 10", "it encrypts faster", "their time over its", partial(_time, "encrypt"), least=1),
    Claim(
        "7, 8, 10",
        "it evaluates faster",
        "their time over its",
        partial(_time, "evaluate"),
        least=1,
    ),
]
