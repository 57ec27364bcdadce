"""Table 11 and appendix A.2: what small Boolean functions ask of BGN-F-CF."""

from typing import Any

from hegauge.circuits.shape import shape
from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.sources.hbf.levels import CURVE, HBF
from hegauge.reports.table import Column, Row, Table
from hegauge.workloads.catalog import make_workload

_TOP_LEVEL = 4
_FUNCTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "test a==1": ("gate", {"op": "is-one"}),
    "refresh": ("gate", {"op": "refresh"}),
    "NOT": ("gate", {"op": "not"}),
    "XOR": ("gate", {"op": "xor"}),
    "XNOR": ("gate", {"op": "xnor"}),
    "AND": ("gate", {"op": "and"}),
    "OR": ("gate", {"op": "or"}),
    "2-to-1 MUX": ("mux", {"ways": 2}),
    "4-to-1 MUX": ("mux", {"ways": 4}),
    "3-bit adder, top bit": ("adder-top-bit", {"bits": 3}),
    "4-bit adder, top bit": ("adder-top-bit", {"bits": 4}),
    "4-bit equality": ("equality", {"bits": 4}),
}


def table_11(records: list[Record]) -> Table:
    rows, used = [], []
    for curve, group in cells.by_target(cells.select(records, driver="bgn-f-cf")) or [("", [])]:
        for function, (workload, params) in _FUNCTIONS.items():
            record = cells.first(group, workload=workload, **params)
            cases = (record and record.length) or 1
            used.append(record)
            rows.append(
                {"curve": curve}
                | _exact(function)
                | cells.seconds("evaluate", record, ["evaluate"], cases)
                | cells.size("result", record, ["download"], cases)
                | cells.origin(record)
            )
    columns = [
        Column("depth", "Mult. depth", "number"),
        Column("published_depth", "Published", "number"),
        Column("input_level", "Highest input level", "number"),
        Column("published_input_level", "Published", "number"),
        Column("level", "Degree", "number"),
        Column("published_level", "Published level", "number"),
        Column("evaluate", "Evaluate", "seconds"),
        Column("result", "Result (bytes)", "number"),
    ]
    notes = [
        "Depths and degrees are those of the traced circuits. Inputs may have any level that keeps "
        f"the output's within {_TOP_LEVEL}. The published level is the output's for fresh inputs.",
        "Evaluate and Result are for one case, and the paper has neither. A result's level is its "
        "degree, unless a factor is a sum of inputs from both groups, which has level 2: that "
        "spares an upload, and puts the 3-bit adder's result at level 4.",
        "The last three functions are from appendix A.2, which stops the adder at three bits.",
        *HBF.remarks("11", "A.2"),
        *cells.method_notes(used, ["evaluate"]),
        HBF.credit,
    ]
    labels = [CURVE, Column("function", "Function")]
    return Table("Table 11: Boolean functions", labels, columns, rows, notes)


def _exact(function: str) -> Row:
    def printed(column: str) -> float | str | None:
        in_table = HBF.value("11", function, column)
        return HBF.value("A.2", function, column) if in_table is None else in_table

    form = shape(make_workload(*_FUNCTIONS[function]).trace())
    return {
        "function": function,
        "depth": form.mul_depth,
        "published_depth": printed("multiplicative depth"),
        "input_level": _TOP_LEVEL // form.degree,
        "published_input_level": printed("highest input level"),
        "level": form.degree,
        "published_level": printed("level"),
    }
