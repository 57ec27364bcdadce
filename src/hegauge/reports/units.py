"""Quantities as people read them."""

import math
from typing import Any, Literal

Unit = Literal["text", "number", "bits", "seconds", "bytes", "ratio"]

_PREFIXES: dict[Unit, list[tuple[float, str]]] = {
    "seconds": [(1e-9, "ns"), (1e-6, "\N{MICRO SIGN}s"), (1e-3, "ms"), (1, "s")],
    "bytes": [(1, "B"), (1e3, "kB"), (1e6, "MB"), (1e9, "GB"), (1e12, "TB"), (1e15, "PB")],
}


def quantity(value: Any, unit: Unit) -> str:
    """Three significant digits and the unit. Whatever is not a number stays as it is."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, int | float):
        return "" if value is None else str(value)
    if unit in _PREFIXES:
        rounded = float(f"{value:.3g}")
        fitting = [pair for pair in _PREFIXES[unit] if pair[0] <= rounded] or _PREFIXES[unit][:1]
        return f"{_three_digits(rounded / fitting[-1][0])} {fitting[-1][1]}"
    if unit == "bits":
        # Rounded down, so that a point just below its target does not seem to reach it.
        return f"{math.floor(value * 10) / 10:.1f}" if isinstance(value, float) else str(value)
    if unit == "ratio":
        return f"{_three_digits(value)}\N{MULTIPLICATION SIGN}"
    return f"{value:g}" if isinstance(value, float) else str(value)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _three_digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 999.5 else f"{value:.3g}"
