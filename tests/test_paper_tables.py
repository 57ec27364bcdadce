"""The calculated tables of the pairing papers, and the studies that show them."""

import pytest

import hegauge
from hegauge.errors import PointFailed
from hegauge.records.record import Sample
from hegauge.reports import sources
from hegauge.reports.published import paper
from hegauge.reports.sources import ahmsst, hbf, threads
from hegauge.reports.spreadsheet import table_to_csv
from hegauge.reports.table import render
from hegauge.studies.study import load_study

NAMES = ["hbf", "ahmsst", "pairing-sweeps"]
SOURCES = [
    *(f"hbf.{name}" for name in hbf.TABLES),
    *(f"ahmsst.{name}" for name in ahmsst.TABLES),
]
WITHOUT_RECORDS = ("table-4", "verdicts", "tally", "conclusions")


def bench(driver, workload, **settings):
    method = hegauge.Method(processes=2, seconds=0)
    record = hegauge.bench(driver, workload, security=100, settings=settings, method=method)
    assert (record.status, record.reason) == ("ok", None)
    return record


@pytest.fixture(scope="module")
def records():
    """On the paper's curve, where the sizes below were worked out."""
    return [
        bench("bgn-f-cf", "levels", curve="bn256"),
        bench("bgn-f-cf", "levels", curve="bn256", literal=True),
        bench("bgn-f-cf", "uppercase:length=3", curve="bn256"),
        bench("bgn-f-cf", "mux:ways=4,length=2", curve="bn256"),
        bench("seal", "uppercase:length=3", t=2, batching=False),
        bench("seal", "ops", t=2, batching=False),
        bench("two-level", "levels:degree=2"),
        bench("bgn-f", "levels:degree=2"),
    ]


def rows(source, records, label):
    return {row[label]: row for row in sources.calculate(source, records).rows}


def with_times(record, seconds):
    """The record with a process for each figure, in which everything takes that long."""
    model = record.samples[0]
    samples = [
        Sample(
            **model.model_dump(exclude={"seconds", "operations"}),
            seconds={name: [time] for name in model.seconds},
            operations={name: [time] for name in model.operations},
        )
        for time in seconds
    ]
    return record.with_samples(samples)


def test_published_values_come_in_base_units():
    assert paper("hbf").value("7", "multiplication C*T", "time") == pytest.approx(5.27e-3)
    assert paper("hbf").value("9", "BGN2", "evaltext") == 15408
    assert paper("hbf").value("9", "BGN2", "ek") is None
    speed = paper("ahmsst").value("1", "multiplication", "speed relative to Freeman")
    assert speed == pytest.approx(2.74)


@pytest.mark.parametrize(
    ("name", "tables", "shown_in"),
    [("hbf", [number], [f"hbf.table-{number}"]) for number in ("4", "6", "7", "8", "9", "10")]
    + [
        ("hbf", ["11", "A.2"], ["hbf.table-11"]),
        ("ahmsst", ["1"], ["ahmsst.table-1-speed", "ahmsst.table-1-size"]),
        ("ahmsst", ["4", "5"], ["ahmsst.webassembly"]),
    ],
)
def test_every_published_figure_is_shown_and_marked(records, name, tables, shown_in):
    shown = []
    for table in (sources.calculate(source, records) for source in shown_in):
        assert paper(name).credit in table.notes
        shown += [
            row.get(column.key)
            for row in table.rows
            for column in table.columns
            if row.get("origin") == "published" or column.heading.startswith("Published")
        ]
    for figure in (figure for figure in paper(name).figures.values() if figure.table in tables):
        shown.remove(paper(name).value(figure.table, figure.row, figure.column))


def test_table_4_agrees_with_the_paper(records):
    table = rows("hbf.table-4", records, "level").values()
    assert [row["degree"] for row in table] == [1, 1, 2, 3, 4]
    assert [row["depth"] for row in table] == [row["published_depth"] for row in table]


def test_table_6_has_the_sizes_of_the_published_spaces(records):
    g, h, t = 2 * 33, 2 * 65, 4 * 384
    spaces = {"C": (g, 0), "T": (h, 0), "2": (t, 0), "3": (2 * t + g, t + g), "4": (3 * t, 2 * t)}
    most_headers = 6
    for level, row in rows("hbf.table-6", records, "level").items():
        assert row["size"] - spaces[level][0] in range(1, most_headers + 1)
        assert row.get("growth", 0) - spaces[level][1] in range(most_headers + 1)


def test_table_7_pairs_the_processes_of_each_round(records):
    tuned, literal = with_times(records[0], [1, 2, 10]), with_times(records[1], [3, 8, 50])
    row = rows("hbf.table-7", [tuned, literal], "operation")["multiplication C*T"]
    assert (row["tuned"], row["tuned_low"], row["tuned_high"]) == (2, 1, 10)
    assert (row["speed_up"], row["speed_up_low"], row["speed_up_high"]) == (4, 3, 5)
    assert (row["record"], row["literal_record"]) == (tuned.id, literal.id)
    assert literal.id in table_to_csv(sources.calculate("hbf.table-7", [tuned, literal]))


def test_table_7_averages_the_products_that_depend_on_a_mask(records):
    tuned, literal = with_times(records[0], [1, 1]), with_times(records[1], [6, 6])
    batch = with_times(bench("bgn-f-cf", "levels:degree=3,length=4", curve="bn256"), [8, 8])
    table = rows("hbf.table-7", [tuned, literal, batch], "operation")
    assert (table["multiplication C*2"]["tuned"], table["multiplication C*2"]["speed_up"]) == (2, 3)
    assert (table["multiplication C*2"]["record"], table["multiplication C*T"]["record"]) == (
        batch.id,
        tuned.id,
    )


def test_tables_9_and_10_are_for_one_character(records):
    levels, test = records[0], with_times(records[2], [6, 6])
    sizes = rows("hbf.table-9", [levels, test], "parameters")["bn256"]
    assert sizes["ciphertext"] == levels.bytes["input C"] + levels.bytes["input T"]
    assert sizes["evaltext"] == levels.bytes["output C*2"]
    times = rows("hbf.table-10", [test], "parameters")["bn256"]
    assert (times["keygen"], times["enc"], times["eval"], times["dec"]) == (6, 2, 2, 2)


def test_a_lattice_driver_that_the_paper_lacks_gets_its_rows(records):
    newcomer = records[4].model_copy(update={"driver": "newcomer"})
    assert rows("hbf.table-10", [newcomer], "driver")["newcomer"]["record"] == newcomer.id


def test_table_11_differs_from_the_paper_only_where_that_is_wrong(records):
    differences = {
        (function, key): row[key]
        for function, row in rows("hbf.table-11", records, "function").items()
        for key in ("depth", "input_level", "level")
        if row[f"published_{key}"] not in (None, row[key])
    }
    assert differences == {("4-to-1 MUX", "depth"): 2, ("3-bit adder, top bit", "level"): 3}


def test_table_1_puts_freeman_above_for_time_and_below_for_size(records):
    ours, theirs = with_times(records[6], [1, 1]), with_times(records[7], [3, 3])
    speed = rows("ahmsst.table-1-speed", [ours, theirs], "operation")["encryption"]
    assert (speed["two_level"], speed["blinded"]) == (2, 3)
    assert speed["unblinded_mark"] == "not in this study"
    sizes = rows("ahmsst.table-1-size", [ours, theirs], "object")
    for name in ("secret key", "ciphertext, level 1", "ciphertext, level 2"):
        assert sizes[name]["ratio"] == sizes[name]["published"]


def test_speed_up_by_threads(records):
    one = with_times(records[6], [3, 3])
    two = with_times(records[6], [2, 2]).model_copy(update={"threads": 2, "id": "two"})
    (row,) = sources.calculate("threads.speed-up", [*records[:2], one, two]).rows
    assert (row["evaluate"], row["total"], row["record"]) == (1.5, 1.5, "two")


@pytest.mark.parametrize("source", [*SOURCES, *(f"threads.{name}" for name in threads.TABLES)])
def test_a_table_renders_without_records(source):
    render(sources.calculate(source, []))


@pytest.mark.parametrize("source", [s for s in SOURCES if not s.endswith(WITHOUT_RECORDS)])
def test_an_empty_cell_says_why(records, source):
    failed = [record.failed(PointFailed("timeout", "raise the limit")) for record in records]
    table = render(sources.calculate(source, failed))
    assert "[1] raise the limit" in table.notes
    assert any("timeout [1]" in row for row in table.rows)


@pytest.mark.parametrize("name", NAMES)
def test_a_study_loads_with_enough_processes_for_an_interval(name):
    assert load_study(name).file.measure.processes >= 6
