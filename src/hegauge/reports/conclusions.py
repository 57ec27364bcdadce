"""Whether a paper's conclusions hold, at its own parameters and at 128 bits."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from hegauge.reports import cells
from hegauge.reports.table import Column, Row, Table
from hegauge.reports.units import Unit, quantity

Level = TypeVar("Level")
"""What a paper's measures need to know of one level of security, such as its records."""

TODAY = 128
_OUTCOMES = {
    "yes": "Still holds",
    "no": "Does not hold",
    "undecided": "Within the noise",
    "not measured": "Not measured",
}


@dataclass(frozen=True)
class Claim(Generic[Level]):
    tables: str
    conclusion: str
    test: str
    """The measure, in words."""
    measure: Callable[[Level], Row]
    """A cell under the key `value`."""
    unit: Unit = "ratio"
    least: float = -math.inf
    most: float = math.inf
    has_twin: bool = True
    """False if it is about the paper's own parameters."""

    def outcome(self, cell: Row) -> str:
        if (value := cell.get("value")) is None:
            return "not measured"
        low, high = cell.get("value_low") or value, cell.get("value_high") or value
        if self.least <= low and high <= self.most:
            return "yes"
        return "no" if high < self.least or low > self.most else "undecided"

    @property
    def limit(self) -> str:
        words, limit = ("at most", self.most) if self.most < math.inf else ("at least", self.least)
        return f"{words} {quantity(limit, self.unit)}"


def conclusions(
    claims: Sequence[Claim[Level]], then: Level, now: Level, notes: Sequence[str] = ()
) -> Table:
    rows = []
    for claim in claims:
        row: Row = {"tables": claim.tables, "conclusion": claim.conclusion}
        row["test"] = f"{claim.test}: {claim.limit}"
        for key, level in [("then", then), ("now", now)][: 1 + claim.has_twin]:
            cell = claim.measure(level)
            row |= cells.taken(cell, "value", key) | {f"{key}_unit": claim.unit}
            row |= {f"{key}_mark": cell.get("status") or cell.get("value_mark")}
            row["holds"] = claim.outcome(cell)
        rows.append(row)
    columns = [
        Column("test", "Test"),
        Column("then", "At the paper's parameters", "number"),
        Column("now", f"At {TODAY} bits", "number"),
        Column("holds", "Holds today"),
    ]
    findings = [
        f"{words}: {'; '.join(found)}."
        for outcome, words in _OUTCOMES.items()
        if (found := [row["conclusion"] for row in rows if row["holds"] == outcome])
    ]
    method = (
        f"The wording and the tests are ours. The figure at {TODAY} bits decides, unless the "
        "conclusion is about the paper's own parameters. It is undecided if that figure's "
        "interval holds the limit."
    )
    labels = [Column("tables", "Tables"), Column("conclusion", "Conclusion")]
    return Table(
        "Do the conclusions still hold?", labels, columns, rows, [method, *notes], findings
    )
