"""Tables 4, 6 and 7: BGN-F-CF level by level, from the workload `levels`."""

from hegauge.circuits.shape import mul_depths, shape
from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.published import paper
from hegauge.reports.table import Column, Row, Table
from hegauge.workloads.shipped.levels import Levels

HBF = paper("hbf")
CURVE = Column("curve", "Curve")
NOT_LATENCIES = (
    "The times published for BGN-F-CF are not latencies, so compare their ratios only. They appear "
    "to be a parallel loop's time over its count, on 40 threads (two Xeon E5-2640 v4)."
)

_LEVEL = Column("level", "Level")
_OUTPUTS = {"C": "C", "T": "T", "2": "C*T", "3": "C*2", "4": "2*2"}
"""The output that has each level, with no addition."""
_MASKS = Column("tuned", "Tuned, products of level 3")
_GROWING = ("3", "4")
_OPERATIONS = {
    **{f"encryption {level}": f"encrypt {level}" for level in "CT"},
    **{f"multiplication {name}": name for name in ("C*T", "C*2", "T*2", "2*2")},
    **{f"addition {name}": name for name in ("C+C", "T+T", "2+2", "3+3", "4+4")},
    **{f"decryption {level}": f"decrypt {output}" for level, output in _OUTPUTS.items()},
}
"""What is timed for each row of Table 7."""


def of_levels(records: list[Record]) -> list[Record]:
    return cells.select(records, driver="bgn-f-cf", workload="levels", degree=4, length=1)


def table_4(records: list[Record]) -> Table:
    record = next(iter(of_levels(records)), None)
    rows = []
    for level, output in _OUTPUTS.items():
        circuit = Levels().trace()
        circuit.outputs = {output: circuit.outputs[output]}
        row = {
            "level": level,
            "made_by": "encryption" if output == level else output,
            "degree": shape(circuit).degree,
            "depth": mul_depths(circuit)[circuit.outputs[output]],
            "published_depth": HBF.value("4", f"level {level}", "multiplicative depth"),
            "published_space": HBF.value("4", f"level {level}", "space"),
        }
        rows.append(row | ({"record": record.id} if record else {}))
    columns = [
        Column("made_by", "Made by"),
        Column("degree", "Degree", "number"),
        Column("depth", "Mult. depth", "number"),
        Column("published_depth", "Published depth", "number"),
        Column("published_space", "Published space"),
    ]
    notes = [
        "C (curve) and T (twist) are level 1, in G1 and in G2. A counts the additions at level 3 "
        "or 4. The paper calls it a depth, but a balanced sum of four products has A = 3.",
        "Degrees and depths are those of the circuit of the workload levels, on any curve.",
        HBF.credit,
    ]
    return Table("Table 4: levels of BGN-F-CF", [_LEVEL], columns, rows, notes)


def table_6(records: list[Record]) -> Table:
    groups = [(curve, group[0]) for curve, group in cells.by_target(of_levels(records))]
    rows = [
        {"curve": curve} | _sizes(level, record) for curve, record in groups for level in _OUTPUTS
    ]
    columns = [
        Column("size", "Size", "number"),
        Column("published_size", "Published (bn256)", "number"),
        Column("published_minimum", "Published minimum (bits)", "number"),
        Column("growth", "Per addition", "number"),
        Column("published_growth", "Published per addition", "number"),
        Column("published_minimum_growth", "Published minimum per addition (bits)", "number"),
    ]
    notes = [
        "Size is of a ciphertext as sent, before any addition. Per addition is what the first "
        "addition adds at level 3 or 4. Both count a header for each part of a ciphertext: a "
        "byte or two, with its mask bit and a bound on its logarithm.",
        "Published sizes are for bn256, and are of structures in memory: 96 bytes a field element "
        "and four coordinates a point.",
        "The published minima are printed as bytes but are bits. They give an element of GT 256 "
        "bits, which only its discrete logarithm would fit, so levels 2 to 4 cannot reach them.",
        *cells.method_notes((record for _, record in groups), ["download"]),
        HBF.credit,
    ]
    return Table("Table 6: ciphertext sizes in bytes", [CURVE, _LEVEL], columns, rows, notes)


def table_7(records: list[Record]) -> Table:
    as_printed = Column("literal", "As printed", "seconds")
    as_tuned = Column("tuned", "Tuned", "seconds")
    rows, links = [], []
    for curve, group in cells.by_target(of_levels(records)):
        literal, tuned = (cells.first(group, literal=value) for value in (True, False))
        batch = cells.first(records, workload="levels", degree=3, target=group[0].target)
        links += cells.record_notes(curve, {as_printed: literal, as_tuned: tuned, _MASKS: batch})
        for operation, name in _OPERATIONS.items():
            timed, published = [name], HBF.value("7", operation, "time")
            fast = batch if batch and name in ("C*2", "T*2") else tuned
            rows.append(
                {"curve": curve, "operation": operation, "published": published}
                | cells.seconds("literal", literal, timed)
                | cells.seconds("tuned", fast, timed, per=(fast and fast.length) or 1)
                | cells.time_ratio("speed_up", literal, fast, timed)
                | cells.origin(fast, literal)
            )
    columns = [
        as_printed,
        as_tuned,
        Column("speed_up", "Speed-up", "ratio"),
        Column("published", "Published (bn256)", "seconds"),
    ]
    notes = [
        "As printed (literal: true) computes the paper's formulas, once corrected, term by term. "
        "Tuned precomputes what depends on the key and merges pairings. Both blind every sum and "
        "product, and run on one thread. The paper does not time 4+4.",
        "A tuned product of level 3 needs no pairing when a random mask bit is 0, so its time is "
        "the mean over a batch.",
        NOT_LATENCIES,
        *cells.method_notes(of_levels(records), ["evaluate"]),
        *links,
        HBF.credit,
    ]
    labels = [CURVE, Column("operation", "Operation")]
    return Table("Table 7: time by operation and level", labels, columns, rows, notes)


def _sizes(level: str, record: Record) -> Row:
    alone = f"output {_OUTPUTS[level]}"
    row = {
        "level": level,
        "published_size": HBF.value("6", f"level {level}", "size"),
        "published_minimum": HBF.value("6", f"level {level}", "minimum size"),
        "published_growth": HBF.value("6", f"level {level}", "size per addition"),
        "published_minimum_growth": HBF.value("6", f"level {level}", "minimum size per addition"),
    }
    if record.status == "ok":
        row["size"] = record.bytes[alone]
    if record.status == "ok" and level in _GROWING:
        row["growth"] = record.bytes[f"output {level}+{level}"] - record.bytes[alone]
    return row | cells.origin(record)
