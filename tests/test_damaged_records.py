"""A record that is damaged, or contradicts itself, is bad input to every verb that reads it."""

import json
import logging
import shutil
import sys

import pytest

import hegauge
from hegauge import InputError
from hegauge.cli import main
from hegauge.errors import PointFailed
from hegauge.files import SHIPPED
from hegauge.records.store import records_in

QUICK = SHIPPED / "results" / "reference" / "quick"
GONE = object()


@pytest.fixture
def results(tmp_path):
    return shutil.copytree(QUICK, tmp_path / "quick")


def damage(results, place, value):
    record = next(record for record in records_in(results) if record.samples)
    return edit(results / "records" / f"{record.id}.json", place, value)


def edit(path, place, value):
    inner = data = json.loads(path.read_text())
    *above, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in above:
        inner = inner[key]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    path.write_text(json.dumps(data))
    return path


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("samples", [], "figures, but no samples"),
        ("status", "wrong", "status is wrong, but it has figures"),
        ("status", "fine", "status: Input should be"),
        ("samples.1.seconds.evaluate", [], "no time for evaluate"),
        ("samples.0.seconds.client", GONE, "no time for client"),
        ("samples.2.seconds.keygen", [-1], "negative"),
        ("samples.2.seconds.keygen", [float("nan")], "NaN is not a finite number"),
        ("samples.0.bytes.upload", 10**400, "too large"),
        ("samples.3.bytes.public_key", GONE, "other names under bytes"),
        ("samples.0.started", "noon", "no date"),
        ("seconds.evaluate", 1000, "seconds.evaluate is 1000.0, but its samples give"),
        ("bytes", {}, "but its samples give"),
        ("intervals.evaluate.low", 9, "intervals.evaluate.low"),
        ("length", 0, "must be positive"),
        ("tune", {"budget": 1}, "lacks minimize"),
        ("format_version", GONE, "no format_version"),
    ],
)
def test_the_file_and_the_cause_are_named(results, place, value, cause):
    path = damage(results, place, value)
    with pytest.raises(InputError, match=f"{path.name}.*{cause}"):
        hegauge.compare(QUICK, results)


@pytest.mark.parametrize("verb", [["compare", str(QUICK)], ["trend"], ["export"], ["report"]])
def test_every_verb_exits_2(results, tmp_path, monkeypatch, capsys, verb):
    damage(results, "samples", [])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["hegauge", *verb, str(results)])
    monkeypatch.setattr(logging.getLogger("hegauge"), "handlers", [])
    with pytest.raises(SystemExit) as ended:
        main()
    assert (ended.value.code, "no samples" in capsys.readouterr().err) == (2, True)


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("tables.time.rows.0.status", "fine", "unknown status 'fine'"),
        ("tables.time.rows.0.status", "crashed", "cannot be shown.*reason"),
        ("tables.time.rows.0.evaluate", 10**400, "cannot be shown.*too large"),
        ("tables.time.rows.0.security", float("inf"), "cannot be shown"),
        ("tables.time.rows.0.record", ["a"], "valid string"),
        ("tables.time.rows.0.part", "", "should match"),
        ("parts", ["a/b"], "parts.0"),
        ("parts", ["quick"], "its own parts"),
        ("shown", ["none"], "unknown table"),
    ],
    ids=lambda value: f"{value!s:.30}",
)
def test_a_damaged_summary_is_named_with_its_cause(results, tmp_path, place, value, cause):
    edit(results / "summary.json", place, value)
    with pytest.raises(InputError, match=f"summary.json: not a readable summary.*{cause}"):
        hegauge.report([results], tmp_path / "page.html")


def test_a_prediction_opens_but_is_no_measurement(tmp_path):
    record = records_in(QUICK)[0]
    blank = record.failed(PointFailed("ok", ""))
    (tmp_path / "r.json").write_text(blank.model_dump_json())
    assert hegauge.read_record(tmp_path / "r.json").id == record.id
    with pytest.raises(InputError, match="ok, but it has no samples"):
        hegauge.compare(tmp_path, tmp_path)


def test_files_of_archivers_and_of_the_user_are_no_records(results, tmp_path):
    (results / "records" / "stored").mkdir()
    for name in ("._x.json", "stored/._x.json", "notes.json"):
        (results / "records" / name).write_bytes(b"\0\5\26\7")
    assert records_in(results) == records_in(results / "records") == records_in(QUICK)
    hegauge.report([results], tmp_path / "page.html")
    (results / "summary.json").unlink()
    (results / "records" / "notes.json").unlink()
    assert records_in(results) == records_in(QUICK)
