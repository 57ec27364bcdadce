"""A stored verdict stands only while all that it depends on does, and a mishap is none."""

import json
import sys
from random import Random

import pytest

from hegauge import Method, load_workload
from hegauge.measuring.group import measure
from hegauge.measuring.identity import job_digest
from hegauge.measuring.point import Point, plan
from hegauge.reports import cells
from hegauge.reports.ratios import with_ratios
from hegauge.reports.tidy import records_table, tidy

SQUARES = """
from pathlib import Path
from hegauge import Circuit, Workload
{top}

class W(Workload):
    def trace(self):
        c = Circuit(modulus=257); x = c.input("x", 4); c.output("y", x * x); return c

    def expected(self, inputs):
        {inside}
        return {{"y": [reference(v) for v in inputs["x"]]}}
"""
RIGHT, WRONG = "def reference(v): return v * v % 257", "def reference(v): return v + v % 257"
IMPORT = "from helper import reference"
FROM_DATA = "exec(Path(__file__).with_name('data.txt').read_text(), globals())"
LAYOUTS = {
    "beside": (IMPORT, "", "helper.py", {}),
    "helper of a helper": (IMPORT, "", "deep.py", {"helper.py": "from deep import *"}),
    "package": (IMPORT, "", "helper/a/b.py", {"helper/__init__.py": "from .a.b import *"}),
    "folder": ("from lib.helper import reference", "", "lib/helper.py", {}),
    "lazy": ("", IMPORT, "helper.py", {}),
    "module path": (IMPORT, "", "../path/helper.py", {}),
    "data": ("", FROM_DATA, "data.txt", {}),
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def plan_of(fakes, driver, workload="chain"):
    return plan(Point(driver=driver, driver_folder=fakes.folder / driver, workload=str(workload)))


def run(fakes, drivers, workload="chain", patience=600, **method):
    plans = [plan_of(fakes, driver, workload) for driver in drivers]
    return measure(plans, Method(seconds=0, **method), fakes.journal.with_name("store"), patience)


def order(fakes):
    return "".join(job["driver"] for job in fakes.jobs())


@pytest.fixture(params=LAYOUTS)
def workload(request, tmp_path, monkeypatch):
    """Its file, and a function that rewrites the file which holds its expected answer."""
    top, inside, edited, others = LAYOUTS[request.param]
    folder = tmp_path / "own"
    (tmp_path / "path").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "path")
    for name, text in (others | {"w.py": SQUARES.format(top=top, inside=inside)}).items():
        write(folder / name, text)

    def edit(text):
        write(folder / edited, text)
        sys.modules.pop("helper", None)  # One on the module path is Python's to keep.

    yield folder / "w.py", edit
    sys.modules.pop("helper", None)


def test_a_changed_helper_is_checked_again_in_both_directions(fakes, workload):
    path, edit = workload
    fakes.add("a")
    for text, status in ((RIGHT, "ok"), (WRONG, "wrong"), (RIGHT, "ok")):
        edit(text)
        assert run(fakes, "a", path, processes=1)[0].status == status
    assert order(fakes) == "aa"


@pytest.mark.parametrize("workload", [name for name in LAYOUTS if name != "data"], indirect=True)
def test_a_helper_s_source_counts_even_if_its_answers_stay(fakes, workload):
    path, edit = workload
    names = set()
    for text in (RIGHT, RIGHT + " # slower", RIGHT):
        edit(text)
        names.add(job_digest(plan_of(fakes, fakes.add("a"), path), Method(processes=1)))
    assert len(names) == 2


@pytest.mark.parametrize("workload", ["data"], indirect=True)
def test_data_that_only_a_later_process_meets_is_checked_again(fakes, workload):
    path, edit = workload
    edit(RIGHT)
    fakes.add("a")
    (first,) = run(fakes, "a", path, processes=1)
    assert run(fakes, "a", path, processes=2)[0].samples[0] == first.samples[0]
    draws = [load_workload(str(path)).sample(Random(2**20 + n))["x"] for n in (0, 1)]
    edit(f"{RIGHT} + (v == {min(set(draws[1]) - set(draws[0]))})")
    assert run(fakes, "a", path, processes=2)[0].status == "wrong"


@pytest.mark.parametrize(
    ("mishap", "status"), [("exits", "crashed"), ("killed", "out_of_memory"), ("hangs", "timeout")]
)
def test_a_mishap_is_tried_again_and_good_samples_stay(fakes, tmp_path, mishap, status):
    drivers = [fakes.add("a"), fakes.add("b")]
    (before, _) = run(fakes, drivers, processes=1)
    (tmp_path / "a-1.mishap").write_text(mishap)
    failed, other = run(fakes, drivers, processes=2, timeout=3)
    assert (failed.status, failed.samples, other.status) == (status, [], "ok")
    started = len(fakes.jobs())
    again, same = run(fakes, drivers, processes=2, timeout=100, memory_gb=500)
    assert (order(fakes)[started:], again.samples[0], same) == ("a", before.samples[0], other)
    assert [sample.out_of_turn for sample in again.samples] == [False, True]

    rows = records_table([tidy(again), tidy(same)], [], ["evaluate"])
    table = with_ratios(rows, {record.id: record for record in (again, same)}, None)
    assert sum("timed apart" in row["evaluate_ratio_mark"] for row in table.rows) == 1
    assert "did not take turns" in table.notes[1]
    assert "(timed apart)" in table.findings[0]
    assert "timed apart" in cells.time_ratio("gain", same, again, ["evaluate"])["gain_mark"]
    assert "took turns" not in cells.method_notes([same, again], ["evaluate"])[0]
    assert "took turns" in cells.method_notes([same], ["evaluate"])[0]


def test_a_wrong_answer_is_a_verdict(fakes, tmp_path):
    (tmp_path / "a-0.mishap").write_text("short-output")
    assert [run(fakes, fakes.add("a"))[0].status for _ in range(2)] == ["wrong", "wrong"]
    assert order(fakes) == "a"


def test_patience_stops_a_point_for_one_call(fakes):
    fakes.add("a", "slow")
    assert run(fakes, "a", patience=0.01, processes=1)[0].status == "timeout"
    (done,) = run(fakes, "a", processes=1)
    assert run(fakes, "a", patience=0.01, processes=1) == [done]


@pytest.mark.parametrize(
    ("limit", "status"), [({"timeout": 0.01}, "timeout"), ({"memory_gb": 1e-3}, "out_of_memory")]
)
def test_a_smaller_limit_holds_and_loses_nothing(fakes, limit, status):
    fakes.add("a", "slow")
    (done,) = run(fakes, "a", processes=1)
    assert run(fakes, "a", processes=1, **limit)[0].status == status
    assert run(fakes, "a", processes=1) == [done]


def test_a_study_is_run_again_after_a_crash_and_after_a_helper_changes(cli, fakes, study, tmp_path):
    write(tmp_path / "w.py", SQUARES.format(top=IMPORT, inside=""))
    write(tmp_path / "helper.py", RIGHT)
    path = study({"driver": [fakes.add("a"), fakes.add("b")], "workload": "w.py"}, processes=1)

    def statuses(code):
        records = json.loads(cli("run", path, "--json", code=code).stdout)["records"]
        return [record["status"] for record in records]

    (tmp_path / "a-0.mishap").write_text("exits")
    assert statuses(1) == ["crashed", "ok"]
    assert (statuses(0), order(fakes)) == (["ok", "ok"], "aba")
    write(tmp_path / "helper.py", WRONG)
    assert statuses(1) == ["wrong", "wrong"]
