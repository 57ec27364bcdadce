"""Published values against ours, and whether a paper's conclusions hold."""

import csv
import json

import pytest

from hegauge.files import SHIPPED
from hegauge.reports.conclusions import Claim, conclusions
from hegauge.reports.published import Figure, Paper, paper
from hegauge.reports.verdicts import verdicts
from hegauge.studies.study import load_study

PAPERS = [part.name for part in load_study("papers").parts]
PLACE = ("1", "row", "column")


def judged(value, cell, unit="", kind="exact", verdict="", ours="", note=""):
    figure = Figure(*PLACE, value, unit, kind, verdict, ours, note)
    table = verdicts(Paper("A paper", {PLACE: figure}), lambda _: [(PLACE, cell)], [])
    (row,) = table.rows
    assert bool(table.failures) == (row["verdict"] == "unexplained")
    return row


@pytest.mark.parametrize(
    ("printed", "ours", "verdict"),
    [
        ("12", 12, "reproduced"),
        ("12", 13, "unexplained"),
        ("12", 12.4, "reproduced"),
        ("0.95", 0.954, "reproduced"),
        ("0.95", 0.956, "unexplained"),
        ("123456789", 123456788, "unexplained"),
    ],
)
def test_an_exact_value_must_round_to_the_printed_one(printed, ours, verdict):
    assert judged(printed, {"value": ours})["verdict"] == verdict


def test_units_are_converted():
    assert judged("1.5", {"value": 1536}, unit="KiB")["verdict"] == "reproduced"


def test_a_reason_excuses_only_the_difference_that_it_states():
    known = {"verdict": "differs", "ours": "3", "note": "A misprint."}
    assert judged("4", {"value": 3}, **known)["why"] == "A misprint."
    assert judged("4", {"value": 3}, **known)["verdict"] == "differs"
    assert judged("4", {"value": 2}, **known)["verdict"] == "unexplained"


def test_a_timing_gets_a_ratio_with_its_interval():
    cell = {"value": 0.002, "value_low": 0.001, "value_high": 0.003}
    row = judged("4", cell, unit="ms", kind="timing")
    assert row["verdict"] == "timing"
    assert [row["ratio_low"], row["ratio"], row["ratio_high"]] == pytest.approx([0.25, 0.5, 0.75])


def test_an_empty_cell_gives_its_reason():
    row = judged("4", {"status": "unavailable", "reason": "install HElib"})
    assert (row["verdict"], row["why"]) == ("cannot be reproduced", "unavailable: install HElib")


@pytest.mark.parametrize(
    ("now", "holds"),
    [
        ({"value": 3, "value_low": 2.5, "value_high": 4}, "yes"),
        ({"value": 3, "value_low": 1.5, "value_high": 4}, "undecided"),
        ({"value": 1}, "no"),
        ({}, "not measured"),
    ],
)
def test_the_figure_at_128_bits_decides_a_conclusion(now, holds):
    claim = Claim("1", "A is faster", "B over A", dict, least=2)
    (row,) = conclusions([claim], {"value": 10}, now).rows
    assert (row["then"], row["holds"]) == (10, holds)


@pytest.mark.parametrize("name", PAPERS)
def test_every_excuse_has_a_reason(name):
    assert [f for f in paper(name).figures.values() if f.verdict and not f.note] == []


def test_the_reference_run_explains_every_published_value():
    table = SHIPPED / "results/reference/papers/tables/verdicts.csv"
    rows = list(csv.DictReader(table.read_text().splitlines()))
    figures = [f for name in PAPERS for f in paper(name).figures.values()]
    assert len(rows) == sum(figure.kind != "description" for figure in figures)
    for row in rows:
        assert row["verdict"] == "reproduced" or row["why"] or row["ratio"], row
        assert row["why"] != "not in this study", row
    assert json.loads(table.parents[1].joinpath("summary.json").read_text())["failures"] == []
