"""The second opinion. Only the slow tests need SageMath."""

import json
import sys

import pytest

from hegauge.crosscheck import sage
from hegauge.crosscheck.claims import CHECKS, Claim, claims_of
from hegauge.crosscheck.tables import opinions
from hegauge.files import SHIPPED
from hegauge.reports.table import render

CLAIM = Claim(subject="s", given={}, ours={"p": 2**400, "mean": 9.0}, tolerance={"mean": 0.5})


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """An environment whose Python runs the given code, whatever it is asked."""

    def make(code):
        python = tmp_path / "env/bin/python"
        python.parent.mkdir(parents=True)
        python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{tmp_path}/code.py"\n')
        python.chmod(0o755)
        (tmp_path / "code.py").write_text(f"import json, sys\n{code}\n")
        monkeypatch.setenv("HEGAUGE_SAGE", str(tmp_path / "env"))

    return make


def test_every_claim_has_a_check_in_sage():
    scripts = (SHIPPED / "workflows/sage/checks").glob("*.py")
    assert sorted(CHECKS) == sorted(script.stem for script in scripts)


@pytest.mark.parametrize(
    ("theirs", "difference"),
    [
        ({"p": 2**400, "mean": 9.4}, None),
        ({"p": 2**400 + 1, "mean": 9.0}, "p"),
        ({"p": 2**400, "mean": 9.6}, "mean"),
        ({"p": 2**400, "mean": float("nan")}, "mean"),
        ({"mean": 9.0}, "p"),
    ],
)
def test_any_difference_beyond_the_tolerance_is_wrong(theirs, difference):
    opinion = sage.judged("check", CLAIM, theirs, "10")
    assert opinion.status == ("wrong" if difference else "ok")
    assert (opinion.reason and opinion.reason.partition(":")[0]) == difference
    assert (render(opinions([opinion])).rows[0][-1] == "agrees") == (difference is None)


def test_a_disagreement_fails_the_study(cli, stand_in, tmp_path):
    answer = {"degree": 1030, "degree of a slot": 1030, "slots": 1}
    stand_in(
        f"json.dump(dict(version='0', values=[{answer}] * len(json.load(sys.stdin))), sys.stdout)"
    )
    (tmp_path / "s.yaml").write_text("crosscheck: slots")
    assert "we have 1530, and Sage 1030" in cli("run", "s.yaml", code=1).stderr
    found = json.loads((tmp_path / "results/s/findings.json").read_text())["crosscheck"]
    assert [o["subject"] for o in found if o["status"] == "ok"] == ["m=1031, factored"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("sys.exit('no module named sage')", "no module named sage"),
        ("print('a banner')", "one answer for each"),
        ("print(json.dumps(dict(version='0', values=[])))", "one answer for each"),
    ],
)
def test_a_failure_of_sage_is_no_agreement(stand_in, code, cause):
    stand_in(code)
    (opinion,) = sage.second_opinion(["slots"])
    assert opinion.status == "crashed"
    assert cause in opinion.reason


def test_without_sage_the_way_out_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("HEGAUGE_CACHE", str(tmp_path))
    monkeypatch.delenv("HEGAUGE_SAGE", raising=False)
    monkeypatch.setattr(sage.conda, "tool", lambda: None)
    (opinion,) = sage.second_opinion(["curves"])
    assert opinion.status == "unavailable"
    assert "install micromamba" in opinion.reason


@pytest.mark.slow
@pytest.mark.parametrize(
    ("check", "key"),
    [
        ("curves", "embedding degree"),
        ("norms", "bits of the norm by f"),
        ("agcd_lattice", "p"),
        ("slots", "slots"),
    ],
)
def test_sage_agrees_with_a_claim_and_not_with_a_falsified_one(monkeypatch, check, key):
    true = claims_of(check)[0]
    false = true.model_copy(update={"ours": true.ours | {key: true.ours[key] + 6}})
    monkeypatch.setattr(sage, "claims_of", lambda _: [true, false])
    assert [opinion.status for opinion in sage.second_opinion([check])] == ["ok", "wrong"]
