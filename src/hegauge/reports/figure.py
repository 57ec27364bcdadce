"""A table as a figure: a panel for each measure, and a marker for each series, legible in grey."""

import itertools
import logging
import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes as Panel
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from hegauge.reports.table import Column, Row, Table
from hegauge.reports.units import is_number, quantity

_log = logging.getLogger(__name__)

WIDTH = 3.4
"""Inches."""
_TITLE_LETTERS, _NOTE_LETTERS = 46, 58
"""How many fit in a line."""
_SMALL = 6
_MOST = {"panels": 16, "series": 28, "names": 24}
_COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
"""Okabe and Ito's, which colour-blind readers can tell apart."""
_MARKERS = "os^Dvp<>Xh*"
_DASHES = ["-", "--", "-.", ":"]
_STYLE: dict[Any, Any] = {
    "font.size": 7,
    "axes.titlesize": 7,
    "axes.titlepad": 3,
    "axes.labelpad": 2,
    "figure.titlesize": 8,
    "legend.columnspacing": 1,
    "lines.linewidth": 0.9,
    "lines.markersize": 3.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,
    "pdf.fonttype": 42,
}


@dataclass(frozen=True)
class Axes:
    """Which of a table's labels goes where. Its columns are the measures."""

    x: Column
    panels: list[Column]
    series: list[Column]
    x_scale: str = "auto"
    y_scale: str = "auto"
    scatter: bool = False


def overlaid(table: Table, heading: str) -> Table:
    """The table with one measure, and a last label that says which column each value is from."""
    rows = [
        row
        | {
            f"value{suffix}": row.get(column.key + suffix)
            for suffix in ("", "_low", "_high", "_mark")
        }
        | {"measure": column.heading}
        for row in table.rows
        for column in table.columns
    ]
    labels = [*table.labels, Column("measure", "")]
    return Table(table.title, labels, [Column("value", heading, table.columns[0].unit)], rows)


def draw(table: Table, axes: Axes, paths: Sequence[Path]) -> None:
    """As wide as one column of a two-column paper."""
    panels = _grouped(table.rows, axes.panels) or {"": []}
    styles = {name: _style(n) for n, name in enumerate(_grouped(table.rows, axes.series))}
    cells = list(itertools.product(table.columns, panels))
    xs = {row.get(axes.x.key) for row in table.rows}
    categories = 0 if all(map(is_number, xs)) else len(xs)
    with mpl.rc_context(_STYLE):
        figure = Figure(figsize=(WIDTH, 1), layout="constrained")
        title = textwrap.fill(table.title, _TITLE_LETTERS)
        figure.suptitle(title, fontweight="bold")
        height = 0.15 * (1 + title.count("\n"))
        if excess := _excess(panels=len(cells), series=len(styles), names=categories):
            _log.warning("%s: %s", table.title, excess)
            figure.text(0.5, 0.3, textwrap.fill(excess, _NOTE_LETTERS), ha="center")
            height += 0.8
        else:
            across = 1 if len(cells) <= 4 or categories > 4 else 2
            _add_panels(figure, table.columns, panels, axes, styles, across)
            down = math.ceil(len(cells) / across)
            height += down * (1.45 + 0.45 * (categories > 4)) + 0.5 * (down == 1)
            height += _add_legend(figure, styles, _caption(table))
        figure.set_figheight(height)
        for path in paths:
            path.parent.mkdir(parents=True, exist_ok=True)
            figure.savefig(
                path, dpi=200, metadata={"CreationDate": None} if path.suffix == ".pdf" else None
            )


def _excess(**counts: int) -> str | None:
    for what, count in counts.items():
        if count > _MOST[what]:
            return (
                f"not drawn: it would have {count:,} {what}, and the limit is {_MOST[what]}; "
                "narrow it with `where`"
            )
    return None


def _add_panels(
    figure: Figure,
    measures: list[Column],
    panels: dict[str, list[Row]],
    axes: Axes,
    styles: dict[str, dict[str, Any]],
    across: int,
) -> None:
    """Down one column and then the next. Those of one measure share their scale."""
    down = math.ceil(len(measures) * len(panels) / across)
    grid = figure.add_gridspec(down, across)
    places = (grid[row, column] for column in range(across) for row in range(down))
    for measure in measures:
        first = None
        for name, rows in panels.items():
            panel = figure.add_subplot(next(places), sharey=first)
            first = first or panel
            _fill(panel, rows, measure, axes, styles, _NOTE_LETTERS // across)
            panel.set_title(textwrap.fill(name.replace(":", ": "), _NOTE_LETTERS // across - 6))
        assert first
        cells = (row.get(measure.key) for rows in panels.values() for row in rows)
        values: list[Any] = list(filter(is_number, cells))
        first.set_yscale(_scale(axes.y_scale, values))
        _format_ticks(first.yaxis, measure, values)
        if axes.scatter and measure.unit == "number" and len(set(values)) <= 10:
            first.set_yticks(sorted(set(values)))
            first.set_yticks([], minor=True)


def _add_legend(figure: Figure, styles: dict[str, dict[str, Any]], caption: str) -> float:
    """Returns its height in inches."""
    names = {name: textwrap.fill(name, _NOTE_LETTERS - 8) for name in styles if name}
    if not (names or caption):
        return 0
    columns = max(1, min(len(names), _NOTE_LETTERS // (7 + max(map(len, names), default=0))))
    caption = textwrap.fill(caption, _NOTE_LETTERS)
    figure.legend(
        [Line2D([], [], **styles[name]) for name in names],
        list(names.values()),
        loc="outside lower center",
        ncols=columns,
        frameon=False,
        title=caption,
    )
    lines = sum(1 + text.count("\n") for text in names.values()) / columns
    return 0.14 * (math.ceil(lines) + 1 + caption.count("\n"))


def _grouped(rows: list[Row], columns: list[Column]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(_name(row, columns), []).append(row)
    return groups


def _fill(
    panel: Panel,
    rows: list[Row],
    measure: Column,
    axes: Axes,
    styles: dict[str, dict[str, Any]],
    letters: int,
) -> None:
    """Three or more numbers on x give lines; anything else gives markers side by side."""
    xs: list[Any] = list(dict.fromkeys(row.get(axes.x.key) for row in rows))
    as_lines = (axes.scatter or len(xs) >= 3) and all(map(is_number, xs))
    series = _grouped(rows, axes.series)
    for number, (name, style) in enumerate(styles.items()):
        offset = (number - (len(styles) - 1) / 2) * 0.7 / len(styles)
        points = []
        for row in series.get(name, ()):
            x = row[axes.x.key] if as_lines else xs.index(row.get(axes.x.key)) + offset
            if is_number(row.get(measure.key)):
                points.append((x, row))
            elif row.get("status", "ok") != "ok":
                panel.text(
                    x, 0.02, row["status"], transform=panel.get_xaxis_transform(), rotation=90,
                    color=style["color"], fontsize=_SMALL, ha="center", va="bottom",
                )  # fmt: skip
        _mark(panel, points, measure.key, style)
        if as_lines and points and not axes.scatter:
            line = sorted((x, row[measure.key]) for x, row in points)
            panel.plot(*zip(*line, strict=True), color=style["color"], ls=style["linestyle"])
    if as_lines:
        panel.set_xscale(_scale(axes.x_scale, xs))
        panel.dataLim.update_from_data_x(xs, ignore=False)
        if any(row.get(f"{measure.key}_label") for row in rows):
            panel.margins(0.1)
        _format_ticks(panel.xaxis, axes.x, xs)
        measured = axes.scatter and axes.x.unit == "seconds"
        if len(xs) <= 10 and not measured and all(x == round(x, 3) for x in xs):
            panel.set_xticks(xs)
            panel.set_xticks([], minor=True)
            is_tight = sum(len(quantity(x, axes.x.unit)) for x in xs) > letters / 2
            panel.tick_params("x", rotation=45 * is_tight)
    else:
        labels = [textwrap.fill(quantity(x, axes.x.unit), 32) for x in xs]
        slanted = len(xs) * max(map(len, labels), default=0) > 0.75 * letters
        panel.set_xticks(
            range(len(xs)), labels, rotation=35 * slanted, ha="right" if slanted else "center"
        )
        panel.set_xlim(-0.5, max(len(xs), 1) - 0.5)
        for boundary in range(1, len(xs)):
            panel.axvline(boundary - 0.5, color="0.9", linewidth=0.6)
    panel.set_xlabel("Target (bits)" if axes.x.key == "target" else axes.x.heading)
    panel.set_ylabel(textwrap.fill(measure.heading, 24))
    panel.grid(axis="y", color="0.9", linewidth=0.6)
    panel.set_axisbelow(True)


def _mark(panel: Panel, points: list[tuple[float, Row]], key: str, style: dict[str, Any]) -> None:
    for is_marked, face in ((False, style["color"]), (True, "white")):
        if alike := [(x, row[key]) for x, row in points if _is_marked(row, key) == is_marked]:
            xs, ys = zip(*alike, strict=True)
            panel.plot(xs, ys, style["marker"], color=style["color"], mfc=face, zorder=3)
    intervals = [(x, row.get(f"{key}_low"), row.get(f"{key}_high")) for x, row in points]
    if known := [interval for interval in intervals if None not in interval]:
        xs, lows, highs = zip(*known, strict=True)
        panel.vlines(xs, lows, highs, color=style["color"], linewidth=0.7)
        panel.plot(xs * 2, lows + highs, "_", color=style["color"], markeredgewidth=0.7)
    for x, row in points:
        if label := row.get(f"{key}_label"):
            panel.annotate(
                label, (x, row[key]), (-4, 3), textcoords="offset points", ha="right", size=_SMALL
            )


def _is_marked(row: Row, key: str) -> bool:
    return bool(
        row.get("security_mark")
        or row.get(f"{key}_mark")
        or row.get("origin", "measured") != "measured"
    )


def _caption(table: Table) -> str:
    parts = []
    levels = [row["confidence"] for row in table.rows if row.get("confidence")]
    if levels and any(measure.unit == "seconds" for measure in table.columns):
        parts.append(f"Medians, with intervals of {min(levels):.0%} confidence.")
    marks = {
        mark
        for row in table.rows
        for measure in table.columns
        if is_number(row.get(measure.key)) and _is_marked(row, measure.key)
        for mark in [row.get("security_mark") or row.get(f"{measure.key}_mark") or row["origin"]]
    }
    return " ".join(parts + [f"Hollow: {' or '.join(sorted(marks))}."] * bool(marks))


def _format_ticks(axis: Axis, column: Column, values: list[float]) -> None:
    if axis.get_scale() == "log":
        narrow = bool(values) and max(values) < 100 * min(values)
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if narrow else (1,)))
    unit = "number" if column.unit == "bits" else column.unit
    axis.set_major_formatter(
        FuncFormatter(lambda value, _: quantity(float(value), unit) if value else "0")
    )
    axis.set_minor_formatter(NullFormatter())


def _scale(asked: str, values: list[float]) -> str:
    if not values or min(values) <= 0:
        return "linear"
    return asked if asked != "auto" else "log" if max(values) >= 16 * min(values) else "linear"


def _style(number: int) -> dict[str, Any]:
    return {
        "color": _COLOURS[number % len(_COLOURS)],
        "marker": _MARKERS[number % len(_MARKERS)],
        "linestyle": _DASHES[number % len(_DASHES)],
    }


def _name(row: Row, columns: list[Column]) -> str:
    """A word speaks for itself; a number needs its heading."""
    parts = []
    for column in columns:
        value = row.get(column.key)
        text = quantity(value, column.unit)
        parts.append(
            text if isinstance(value, str) or value is None else f"{column.heading.lower()} {text}"
        )
    return ", ".join(filter(None, parts))
