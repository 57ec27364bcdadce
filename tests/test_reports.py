import csv

import pytest

from hegauge.reports.figure import Axes, draw
from hegauge.reports.latex import to_latex
from hegauge.reports.markdown import to_markdown
from hegauge.reports.spreadsheet import table_to_csv
from hegauge.reports.table import Column, Table, render
from hegauge.reports.units import quantity

HOSTILE = "=1+1 <script> 50% a_b | [x] $\\input{f}$"
NAME, SIZE, TIME = (
    Column("name", "Name"),
    Column("size", "Size", "number"),
    Column("time", "Time", "seconds"),
)
TABLE = Table(
    HOSTILE,
    [NAME, SIZE],
    [TIME],
    [
        {
            "name": HOSTILE,
            "size": 1,
            "time": 0.002,
            "time_low": 0.0019,
            "time_high": 0.0024,
            "record": "abcdef12",
        },
        {"name": HOSTILE, "size": 2, "time": 0.5, "time_mark": "published"},
        {"name": "_b", "size": 4, "status": "timeout", "reason": HOSTILE},
    ],
)


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (0.0009996, "seconds", "1 ms"),
        (1.234e-5, "seconds", "12.3 \N{MICRO SIGN}s"),
        (4321.0, "seconds", "4,320 s"),
        (999, "bytes", "999 B"),
        (1537, "bytes", "1.54 kB"),
        (0, "bytes", "0 B"),
        (127.96, "bits", "127.9"),
        (None, "bytes", ""),
    ],
)
def test_quantities(value, unit, text):
    assert quantity(value, unit) == text


def test_cells_show_intervals_marks_and_why_they_are_empty():
    rendered = render(TABLE)
    assert [row[2] for row in rendered.rows] == [
        "2 ms \N{PLUS-MINUS SIGN}20%",
        "500 ms (published)",
        "timeout [1]",
    ]
    assert rendered.notes == [f"[1] {HOSTILE}"]


def test_text_stays_text_in_markdown():
    text = to_markdown(render(TABLE))
    assert r"| =1+1 \<script\> 50% a_b \| \[x\] \$\\input{f}\$ | 1 |" in text
    assert "[abcdef](../records/abcdef12.json)" in text


def test_text_stays_text_in_latex():
    text = to_latex(render(TABLE), "t")
    assert (
        r"\textless{}script\textgreater{} 50\% a\_b "
        r"\textbar{} {[}x{]} \$\textbackslash{}input\{f\}\$" in text
    )
    assert "\\input" not in text
    assert text.isascii()


def test_text_stays_text_in_csv_and_numbers_stay_exact():
    first, _, last = csv.DictReader(table_to_csv(TABLE).splitlines())
    assert (first["name"], first["size"], first["time_high"]) == (f"'{HOSTILE}", "1", "0.0024")
    assert (last["time"], last["status"], last["reason"]) == ("", "timeout", f"'{HOSTILE}")


@pytest.mark.parametrize(("x", "series"), [(SIZE, NAME), (NAME, SIZE)])
def test_a_figure_has_its_units_and_its_text_as_typed(tmp_path, x, series):
    draw(TABLE, Axes(x, [], [series]), [tmp_path / "f.svg"])
    svg = (tmp_path / "f.svg").read_text()
    for text in ("10 ms", "timeout", "_b", "Hollow: published", "$\\input{f}$"):
        assert text in svg
