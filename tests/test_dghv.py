"""The family `integer`, its driver, and the tables of the study `cmnt`."""

from dataclasses import replace

import pytest
import yaml

import hegauge
from hegauge.drivers.catalog import find_driver
from hegauge.families.integer import Sizes
from hegauge.measuring.group import measure
from hegauge.measuring.point import Method, Point, plan
from hegauge.reports import sources
from hegauge.reports.table import render
from hegauge.studies.study import load_study, shipped_studies
from hegauge.studies.views import Views
from hegauge_estimators import CMNT_SETS
from random_circuits import RandomWorkload

ONCE = Method(processes=1, seconds=0)
SHORT_TOY = {"preset": "toy", "gamma": 4000, "cofactor_bits": 100}
"""Noise does not depend on gamma."""


def planned(workload="chain", target=128, settings=None, task=None, **params):
    point = Point(
        driver="dghv",
        driver_folder=find_driver("dghv", []).folder,
        workload=workload,
        workload_params={"modulus": 2, "length": 1} | params,
        settings=settings or {},
        target=target,
        allow_below_target=bool(settings),
    )
    return plan(point, workload=task)


def key_bytes(record):
    return record.bytes["public_key"] + record.bytes.get("recrypt_key", 0)


@pytest.fixture(scope="module")
def toy():
    """The real Toy set, as the paper has it."""
    return hegauge.bench("dghv", "ops", settings={"preset": "toy", "layout": "paper"}, method=ONCE)


@pytest.mark.parametrize("changes", [{}, {"layout": "paper", "key_form": "linear"}], ids=str)
def test_conformance(changes):
    checks = hegauge.check("dghv", settings=SHORT_TOY | changes)
    assert [check for check in checks if check.outcome != "passed"] == []


def test_the_toy_set_has_the_published_key_and_is_broken_by_it(toy):
    assert toy.status == "ok"
    assert key_bytes(toy) == pytest.approx(0.95 * 2**20, rel=0.01)
    assert {"expand", "recrypt"} <= set(toy.operations)
    assert (toy.security.status, toy.below_target) == ("broken", True)
    assert "compressed-key" in toy.security.note


def test_the_default_layout_is_safe():
    security = planned(settings={"preset": "toy"}).record.security
    assert security.status == "ok"
    assert "compressed-key" not in [attack.name for attack in security.attacks]


@pytest.mark.parametrize("layout", ["safe", "paper"])
@pytest.mark.parametrize("key_form", ["quadratic", "linear"])
def test_calculated_keys_are_the_written_ones(layout, key_form):
    settings = SHORT_TOY | {"preset": "small", "layout": layout, "key_form": key_form}
    (record,) = measure([planned(settings=settings)], ONCE)
    seed_and_last_bits_of_u1 = 33
    assert key_bytes(record) == Sizes.of(record.params).key_bytes + seed_and_last_bits_of_u1


def test_a_deep_chain_recrypts_on_any_number_of_threads():
    for threads in (1, 3):
        record = hegauge.bench(
            "dghv", "chain:depth=20,modulus=2", settings=SHORT_TOY, threads=threads, method=ONCE
        )
        assert (record.status, record.reason) == ("ok", None)


@pytest.mark.parametrize("recrypt", [False, True])
def test_derived_sets_reach_their_target_and_hold_random_circuits(recrypt):
    tasks = [RandomWorkload(seed=seed, modulus=2, max_degree=8) for seed in range(5)]
    plans = [planned(target=28, settings={"recrypt": recrypt}, task=task) for task in tasks]
    for record in measure(plans, ONCE):
        assert (record.reason, record.below_target) == (None, False)
        assert ("recrypt_key" in record.bytes) == recrypt


def test_recrypt_is_taken_once_it_makes_the_keys_smaller():
    def sizes(depth, **settings):
        return Sizes.of(planned(target=40, depth=depth, settings=settings).record.params)

    assert sizes(3).Theta is None
    assert sizes(3).key_bytes < sizes(3, recrypt=True).key_bytes
    assert sizes(9).key_bytes < sizes(9, recrypt=False).key_bytes
    assert sizes(9) == sizes(10_000)


def test_pinned_sizes_are_kept_and_the_others_follow():
    free, pinned = (planned(target=40, settings=s).record for s in ({}, {"rho": 40, "beta": 50}))
    assert (pinned.params["rho"], pinned.params["beta"]) == (40, 50)
    assert pinned.params["eta"] > free.params["eta"]
    assert not pinned.below_target


def test_128_bits_with_recrypt_is_refused_with_its_parameters_and_cost():
    record = planned(depth=20).record
    assert record.status == "out_of_memory"
    for word in ("rho=", "gamma=", "Theta=", "GB of keys", "s to recrypt", "(extrapolated)"):
        assert word in record.reason


def test_predicted_memory_covers_the_measured():
    settings = SHORT_TOY | {"gamma": 400_000, "key_form": "linear", "beta": 25}
    (record,) = measure([planned(settings=settings, depth=4)], ONCE)
    used = record.peak_memory_bytes - record.idle_memory_bytes
    assert 0.8 < used / Sizes.of(record.params).memory_bytes(5) < 1.05


@pytest.mark.parametrize(
    ("workload", "settings", "status", "cause"),
    [
        ("chain:modulus=3", {"preset": "toy"}, "unsupported", "write the circuit on bits"),
        ("ops", {"layout": "paper"}, "infeasible", "only for reproducing"),
        ("ops", {"recrypt": False}, "infeasible", "need recrypt=true"),
        ("ops", {"preset": "toy", "gamma": 1000}, "infeasible", "rho < eta < gamma"),
        ("ops", {"preset": "toy", "eta": 1000}, "infeasible", "raise eta to"),
        ("chain:depth=4,modulus=2", SHORT_TOY | {"recrypt": False}, "infeasible", "at least 1891"),
    ],
)
def test_refusals_name_the_way_out(workload, settings, status, cause):
    record = hegauge.bench("dghv", workload, settings=settings, method=ONCE)
    assert record.status == status
    assert cause in record.reason


def test_an_unknown_preset_is_bad_input(cli):
    assert "nearest is 'toy'" in cli("bench", "dghv", "ops", "--set", "preset=Toyy", code=2).stderr


def test_the_tables_tell_measured_from_published_and_calculated(toy):
    published, paper, safe, *_ = sources.calculate("cmnt.table-1", [toy]).rows
    assert (published["security"], published["recrypt"]) == (42, 1.92)
    assert (paper["recrypt"], paper["key"]) == (toy.operations["recrypt"], key_bytes(toy))
    assert (paper["security_mark"], safe["key_mark"]) == ("broken", "calculated")
    assert paper["security"] < safe["security"] < published["security"]
    for row in sources.calculate("cmnt.key-sizes", [toy]).rows:
        assert row["paper"] == pytest.approx(row["published"], rel=0.01)
        assert row["paper"] < row["safe"] < row["linear"]
    last = render(sources.calculate("cmnt.extrapolated", [toy])).rows[-1]
    assert last[-1].endswith("(extrapolated)")


def test_a_preset_with_other_sizes_is_not_shown_as_the_paper_s(toy):
    changed = toy.model_copy(update={"params": toy.params | {"gamma": 4000}})
    assert sources.calculate("cmnt.table-1", [changed]).rows[1]["keygen_mark"] == "not run"


def test_the_study_shows_a_kept_record_of_the_large_set(toy, tmp_path):
    large = planned("ops", settings={"preset": "large", "layout": "paper"}).record
    kept = toy.model_copy(update=large.model_dump(include={"id", "params", "settings"}))
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept" / "large.json").write_text(kept.model_dump_json())
    content = yaml.safe_load(shipped_studies()["cmnt"].read_text()) | {"stored": "kept"}
    (tmp_path / "cmnt.yaml").write_text(yaml.safe_dump(content))
    study = load_study(tmp_path / "cmnt.yaml")
    views = {view.name: view for view in study.tables}
    for name in ("table-1", "key-sizes"):
        table = Views(study, [toy]).table(views[name])
        shown = {row["set"]: row.get("origin") for row in table.rows if "record" in row}
        assert shown == {"toy": None, "large": "stored"}


def test_the_presets_are_the_published_ones():
    for row in sources.calculate("cmnt.parameters", []).rows:
        sizes = Sizes.around(CMNT_SETS[row["set"]])
        printed = {key: row[key] for key in ("rho", "eta", "gamma", "beta", "Theta")}
        assert sizes == replace(sizes, **printed, alpha=row["claimed"])


@pytest.mark.slow
def test_1000_recrypts_in_a_row_on_the_toy_set():
    """Three squarings fit a fresh ciphertext, and each later one needs a Recrypt."""

    class Nands(hegauge.Workload):
        name = "nands"

        def trace(self):
            circuit = hegauge.Circuit(2)
            x = circuit.input("x")
            for step in range(1003):
                x = x * x + 1
                circuit.output(str(step), x)
            return circuit

        def expected(self, inputs):
            return {str(step): [(inputs["x"][0] + step + 1) % 2] for step in range(1003)}

    long = Method(processes=1, seconds=0, timeout=3600)
    (record,) = measure([planned(settings={"preset": "toy"}, task=Nands())], long)
    assert (record.status, record.reason) == ("ok", None)
