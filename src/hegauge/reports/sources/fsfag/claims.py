"""Our figure for each of the paper's, and its conclusions."""

from collections.abc import Callable, Iterator
from functools import partial

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.conclusions import TODAY, Claim, conclusions
from hegauge.reports.published import Place
from hegauge.reports.sources.fsfag import circuits, rings, times
from hegauge.reports.sources.fsfag.times import FSFAG
from hegauge.reports.table import Row, Table

_THEN = 40
_LONGEST = FSFAG.number("II", f"threshold, 4 bits, lambda {_THEN}", "CPU sequential")


def ours(records: list[Record]) -> Iterator[tuple[Place, Row]]:
    for program in circuits.PROGRAMS:
        for column, name in circuits.PRINTED_AS.items():
            yield ("I", program, name), cells.taken(_as_in_the_paper(program), column.key)
    for row in times.table_2(records).rows:
        if row.get("origin") != "published":
            name = f"{row['program']}, 4 bits, lambda {row['target']}"
            yield ("II", name, "CPU sequential"), cells.taken(row, "sequential")
            yield ("II", name, "CPU parallel"), cells.taken(row, "key_switching")
            yield ("II", name, "lambda"), cells.taken(row, "security")
            saved = cells.taken(row, "gain")
            for key in saved.keys() & {"value", "value_low", "value_high"}:
                saved[key] = 1 - 1 / saved[key]
            yield ("II", name, "speedup"), saved


def table(records: list[Record]) -> Table:
    then, now = (cells.select(records, target=target) for target in (_THEN, TODAY))
    notes = [
        f"The paper gives no parameters, so ours for its level of {_THEN} bits stand in. The limit "
        "in seconds is its own longest run."
    ]
    return conclusions(_CLAIMS, then, now, notes)


def _as_in_the_paper(program: str) -> Row:
    return next(row for row in circuits.rows_of(program) if row["style"] == "paper")


def _longest(records: list[Record]) -> Row:
    return cells.seconds("value", rings.longest_run(records), ["evaluate"])


def _sorting(records: list[Record]) -> Row:
    base, circuit = rings.longest_run(records), _as_in_the_paper("bubble sort 10 x 4 bits")
    return cells.taken(rings.needs(circuit, base.target, base), "evaluate") if base else {}


def _gain(source: Callable[[list[Record]], Table], records: list[Record]) -> Row:
    rows = [row for row in source(records).rows if row["program"] == "threshold"]
    return cells.taken(next((row for row in rows if "record" in row), {}), "gain")


_CLAIMS: list[Claim[list[Record]]] = [
    Claim(
        "II",
        "programs of small depth can be run",
        "the longest of the three",
        _longest,
        "seconds",
        most=_LONGEST,
    ),
    Claim(
        "I",
        "deeper programs are out of reach",
        "its bubble sort of ten 4-bit integers",
        _sorting,
        "seconds",
        least=_LONGEST,
    ),
    Claim(
        "II",
        "threads inside key switching save time",
        "threshold on one thread over two",
        partial(_gain, times.table_2),
        least=1,
    ),
    Claim(
        "II",
        "a cache of rescaled ciphertexts does not pay",
        "threshold without it over with it",
        partial(_gain, times.cache),
        most=1,
    ),
]
