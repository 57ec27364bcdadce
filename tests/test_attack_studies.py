"""Sweeps of attacks, their fits and their tables. Where time matters, a known law sets it."""

import json
import math
from random import Random

import pytest
import yaml

from hegauge.attacks import sweep as sweeping
from hegauge.attacks import tables
from hegauge.attacks.catalog import ATTACKS
from hegauge.attacks.fit import Fit, calibration_file
from hegauge.attacks.sweep import AttackSweep, sweep
from hegauge.attacks.trial import Measurement
from hegauge.errors import InputError
from hegauge.records.machine import this_machine
from hegauge.reports.table import render
from hegauge.security import described
from hegauge.studies.attempts import findings_output
from hegauge.studies.findings import Findings
from hegauge.studies.folders import Folders
from hegauge.studies.plot import plot
from hegauge.studies.study import load_study
from hegauge.studies.views import Views
from hegauge_estimators.agcd import Calibration
from hegauge_estimators.agcd.calibration import CALIBRATED

CLOCK = 2e9


class Law:
    """Stands in for the stopwatch: `ratio` times the formula at 2^25 cycles, with some scatter."""

    def __init__(self, ratio=0.5, slope=1.0, scatter=0.0):
        self.ratio, self.slope, self.scatter = ratio, slope, scatter
        self.calls = 0

    def seconds(self, formula):
        return self.ratio * 2 ** (25 + self.slope * (formula - 25)) / CLOCK

    def __call__(self, attack, sizes, seed, limit):
        self.calls += 1
        problem = attack.problem(sizes)
        formula = attack.log2_cycles(problem)
        seconds = self.seconds(formula) * 2 ** Random(f"{seed} {sizes}").gauss(0, self.scatter)
        return Measurement(
            attack=attack.name,
            sizes=sizes.model_dump(exclude_none=True),
            problem=described(problem),
            seed=seed,
            status="ok" if seconds <= limit else "timeout",
            reason=None if seconds <= limit else "out of time",
            seconds=min(seconds, limit),
            formula_log2_cycles=formula,
            libraries={},
            machine=this_machine(),
            clock_hz=CLOCK,
        )


@pytest.fixture
def swept(monkeypatch, tmp_path):
    def run(law, attack="noise-search", **plan):
        monkeypatch.setattr(sweeping, "attempt", law)
        return sweep(AttackSweep(attack=attack, **plan), tmp_path / "store")

    return run


@pytest.mark.parametrize("attack", CALIBRATED)
@pytest.mark.parametrize("slope", [0.8, 1.0])
def test_a_sweep_holds_out_a_long_instance_within_its_budget(swept, attack, slope):
    result = swept(Law(slope=slope, scatter=0.05), attack, seconds=60)
    assert {m.status for m in result.measurements} == {"ok"}
    assert sum(m.seconds for m in result.measurements) <= 60
    assert result.held_out[-1].seconds >= 30 * max(m.seconds for m in result.fitted)


def test_the_held_out_instance_does_not_shape_its_own_prediction(swept):
    result = swept(Law())
    (row,) = tables.held_out([result]).rows
    assert (row["factor"], row["target"]) == (pytest.approx(1), "met")
    last = result.held_out[-1]
    result.held_out[-1] = last.model_copy(update={"seconds": 4 * last.seconds})
    (row,) = tables.held_out([result]).rows
    assert (row["factor"], row["target"]) == (pytest.approx(4), "missed")


@pytest.mark.parametrize("slope", [0.9, 1.0])
def test_the_interval_covers_the_truth_even_if_the_formula_grows_wrongly(swept, slope):
    law = Law(slope=slope, scatter=0.1)
    predictions = [Fit(swept(law, seed=seed).fitted).predict(60) for seed in range(20)]
    assert sum(p.low < law.seconds(60) < p.high for p in predictions) >= 17
    assert all(p.low < p.seconds < p.high < 1000 * p.low for p in predictions)


def test_a_sweep_resumes_from_its_store_and_retries_a_timeout_only_with_more_time(swept):
    law, sizes = Law(ratio=2), [{"preset": "toy", "rho": 4}, {"preset": "toy", "rho": 10}]
    limit = 0.9 * law.seconds(ATTACKS["noise-search"].log2_cycles(_problem(sizes[1])))
    for seconds, calls, status in [(limit, 2, "timeout"), (limit, 2, "timeout"), (600, 3, "ok")]:
        listed = swept(law, sizes=sizes, seconds=seconds).listed
        assert ([m.status for m in listed], law.calls) == (["ok", status], calls)


@pytest.mark.parametrize(
    ("status", "is_retried"), [("crashed", True), ("out_of_memory", True), ("wrong", False)]
)
def test_an_attack_without_a_verdict_is_tried_again(swept, tmp_path, status, is_retried):
    def failing(*arguments):
        return Law()(*arguments).model_copy(update={"status": status})

    law, sizes = Law(), [{"preset": "toy", "rho": 4}, {"preset": "toy", "rho": 5}]
    swept(law, sizes=sizes[:1])
    output = tmp_path / "output.json"
    output.write_text(Findings(attacks=[swept(failing, sizes=sizes)]).model_dump_json())
    assert (findings_output(output) != output) == is_retried
    statuses = [measurement.status for measurement in swept(law, sizes=sizes).listed]
    assert (statuses, law.calls) == (["ok", "ok" if is_retried else status], 1 + is_retried)


def _problem(sizes):
    return ATTACKS["noise-search"].problem(sweeping.Sizes(**sizes))


def test_a_budget_too_small_to_fit_says_so(swept):
    result = swept(Law(), seconds=0.01)
    assert calibration_file([result]) is None
    assert "timeout [1]" in render(tables.held_out([result])).rows[0]


def test_the_fits_make_a_calibration_and_a_figure(swept, tmp_path):
    findings = Findings(attacks=[swept(Law(ratio=0.25), name) for name in CALIBRATED])
    (tmp_path / "calibration.json").write_text(calibration_file(findings.attacks))
    calibration = Calibration.read(tmp_path / "calibration.json")
    assert calibration.ratios == dict.fromkeys(CALIBRATED, 0.25)
    assert calibration.measured["machine"] == str(this_machine())
    rows = findings.table("attacks.extrapolated").rows
    assert [row["bits"] - row["formula"] for row in rows] == pytest.approx([math.log2(0.25)] * 16)

    study = load_study("attacks")
    plot(Views(study, [], findings), Folders.of(study.name, tmp_path))
    assert (tmp_path / "plots/attacks/extrapolation.png").read_bytes().startswith(b"\x89PNG")


def test_a_study_of_real_attacks(cli, tmp_path):
    sizes = {"rho": 6, "eta": 128, "gamma": 1500}
    attacks = [
        {"attack": "orthogonal-lattice", "sizes": [sizes, sizes | {"gamma": 1600}]},
        {"attack": "lwe-primal", "sizes": {"n": 20, "log_q": 10}},
    ]
    (tmp_path / "s.yaml").write_text(yaml.safe_dump({"attacks": attacks}))
    assert cli("run", "s.yaml").stdout.count("p recovered") == 2
    found = json.loads((tmp_path / "results/s/findings.json").read_text())["attacks"]
    assert [m["recovered"] == m["real"] for s in found for m in s["listed"]] == [True] * 3
    assert "n=20 log" in (tmp_path / "results/s/tables/lwe.md").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("attacks: {attack: noise}", "the nearest is 'noise-search'"),
        ("attacks: {attack: lwe-primal}", "needs sizes"),
        ("attacks: {attack: noise-search, seconds: 0}", "seconds"),
        ("attacks: {attack: noise-search, sizes: {preset: large}}", "would take about"),
        ("crosscheck: [curve]", "the nearest is 'curves'"),
        ("tables: {name: t, source: attacks.held}", "the nearest is 'held-out'"),
    ],
)
def test_a_mistake_is_found_before_anything_runs(tmp_path, text, cause):
    (tmp_path / "s.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_study(tmp_path / "s.yaml")
