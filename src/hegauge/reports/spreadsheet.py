"""Rows as CSV, in seconds and bytes and at full precision."""

from typing import Any

import pandas as pd

from hegauge.reports.table import Row, Table


def rows_to_csv(rows: list[Row], keys: list[str] | None = None) -> str:
    frame = pd.DataFrame(rows, columns=keys or (None if rows else ["record"]), dtype=object)
    return frame.map(_inert).rename(columns=_inert).to_csv(index=False, lineterminator="\n")


def table_to_csv(table: Table) -> str:
    return rows_to_csv(table.rows, table.keys())


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    starts_a_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if starts_a_formula else value
