"""Table I: the gates and depths of seven circuits, in each style of arithmetic."""

import logging
from functools import cache

from hegauge.circuits.shape import shape
from hegauge.records.record import Record
from hegauge.reports.published import paper
from hegauge.reports.table import Column, Row, Table
from hegauge.workloads.catalog import load_workload
from hegauge.workloads.program import STYLES

log = logging.getLogger(__name__)

FSFAG = paper("fsfag")
PROGRAMS = {
    "b^2-4ac 8 bits": "discriminant:bits=8",
    "b^2-4ac 16 bits": "discriminant:bits=16",
    "sum of 10, 8 bits": "sum:count=10,bits=8",
    "sum of 10, 16 bits": "sum:count=10,bits=16",
    "bubble sort 10 x 4 bits": "sort:count=10,bits=4",
    "bubble sort 10 x 8 bits": "sort:count=10,bits=8",
    "FFT 256 x 32 bits": "fft:count=256,bits=32",
}
PRINTED_AS = {
    Column("add", "XOR", "number"): "add",
    Column("mul", "AND", "number"): "mul",
    Column("depth", "Depth", "number"): "depth",
    Column("mul_depth", "AND depth", "number"): "multiplicative depth",
    Column("parallelism", "Mean parallelism", "number"): "average parallelism",
}


def table_1(_: list[Record]) -> Table:
    notes = [
        "Rows other than the published ones are counted on the traced circuits. XOR includes NOT. "
        "Mean parallelism is (XOR + AND) / depth.",
        "The paper gives no circuits. The style paper has rules worked back from its sums and "
        "sorts. Its multiplier and its FFT cannot be recovered, so those rows are our own design.",
        "The paper's comparison overflows, so in the style paper a sort is right only below "
        "2^(bits-1). In the other styles it takes any values: size is a merge-exchange network, "
        "and depth ranks by comparing all pairs.",
        *FSFAG.remarks("I"),
        FSFAG.credit,
    ]
    labels = [Column("program", "Program"), Column("style", "Style")]
    columns = [*PRINTED_AS, Column("agreement", "Against the paper")]
    rows = [row for program in PROGRAMS for row in rows_of(program)]
    return Table("Table I: circuits of elementary programs", labels, columns, rows, notes)


@cache
def rows_of(program: str) -> list[Row]:
    """The paper's row of this name, and then ours."""
    printed: Row = {c.key: FSFAG.value("I", program, name) for c, name in PRINTED_AS.items()}
    rows = [printed | {"style": "published"}]
    for style in STYLES:
        log.info("tracing %s in the style %s", PROGRAMS[program], style)
        form = shape(load_workload(f"{PROGRAMS[program]},style={style}").trace())
        row: Row = {column.key: round(getattr(form, column.key), 2) for column in PRINTED_AS}
        agreement = (_differences if style == "paper" else _savings)(row, printed)
        rows.append(row | {"style": style, "agreement": agreement})
    return [{"program": PROGRAMS[program]} | row for row in rows]


def _differences(row: Row, printed: Row) -> str:
    columns = [c for c in PRINTED_AS if printed[c.key] not in (None, row[c.key])]
    return f"differs in {', '.join(c.heading for c in columns)}" if columns else "exact"


def _savings(row: Row, printed: Row) -> str:
    gates, depth = (row[key] / printed[key] for key in ("mul", "mul_depth"))
    return f"{gates:.0%} of its ANDs, {depth:.0%} of its AND depth"
