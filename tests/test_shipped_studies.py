"""Each shipped study has the empty cells that it lists, and no others."""

import pytest
import yaml

import hegauge
from hegauge.measuring.point import plan
from hegauge.reports.tidy import matches, tidy
from hegauge.studies.study import load_study, shipped_studies


def assert_empty_as_expected(study, records):
    for row in map(tidy, records):
        expected = any(matches(row, selector) for selector in study.expect_empty)
        assert expected == (row["status"] != "ok"), row


@pytest.mark.parametrize("name", shipped_studies())
def test_the_plan(name):
    study = load_study(name)
    assert study.tables
    assert_empty_as_expected(study, [plan(point).record for point in study.points])


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name != "quick"))
        for name, path in shipped_studies().items()
        if path.parent.name != "full" and name != "papers"
    ],
)
def test_a_run_of_one_process_a_point(name, tmp_path):
    study = load_study(name)
    content = yaml.safe_load(study.path.read_text())
    content["measure"] = content.get("measure", {}) | {"processes": 1, "seconds": 0}
    if "stored" in content:
        content["stored"] = [str(study.path.parent / folder) for folder in study.file.stored]
    (tmp_path / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False))
    result = hegauge.run(tmp_path / f"{name}.yaml", out=tmp_path)
    assert (result.failures, result.unexpected) == ([], [])
    assert all(table.rows for table in result.tables)
    assert_empty_as_expected(study, result.records)
    weak = {r.id for r in result.records if r.status == "ok" and r.security.status != "ok"}
    assert weak <= {point.id for point in study.points if point.allow_below_target}
