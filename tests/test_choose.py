"""`choose` recommends only what is secure and has run, and says why the rest lost."""

import json
import math
from types import SimpleNamespace

import pytest

import hegauge
from hegauge import Goal
from hegauge.choosing import search
from hegauge.drivers.catalog import find_driver
from hegauge.files import SHIPPED
from hegauge.forms import fill
from hegauge.measuring.bench import point_for
from hegauge.measuring.group import measure
from hegauge.measuring.point import plan
from hegauge_estimators import Lwe, estimate

WORKLOADS = SHIPPED / "tests" / "data" / "workloads"
POLYNOMIAL = """
from hegauge import Circuit, Workload

class Polynomial(Workload):
    def trace(self):
        circuit = Circuit(257)
        powers = [None, circuit.input("x", 1)]
        for k in range(2, 65):
            powers.append(powers[k // 2] * powers[k - k // 2])
        circuit.output("y", sum((k * powers[k] for k in range(2, 65)), powers[1]))
        return circuit

    def expected(self, inputs):
        return {"y": [sum(k * inputs["x"][0] ** k for k in range(1, 65)) % 257]}
"""


def custom(fakes, name, behaviour="honest", problem=None, **manifest):
    sets = [{"name": "only", "problems": [problem or {"kind": "factoring", "bits": 4096}]}]
    return fakes.add(name, behaviour, family="custom", parameter_sets=sets, **manifest)


def among(fakes, *names, workload="chain:length=2", **goal):
    goal = Goal(keys=2, **goal)
    return hegauge.choose(workload, goal=goal, drivers=names, driver_path=[fakes.folder])


def test_a_polynomial_is_confirmed_on_its_own_circuit(tmp_path):
    (tmp_path / "polynomial.py").write_text(POLYNOMIAL)
    choice = hegauge.choose(
        str(tmp_path / "polynomial.py"),
        goal=Goal(keys=2, minimize="bytes"),
        drivers=["seal"],
        settings={"scheme": "bfv", "batching": False},
        store=tmp_path,
    )
    best = choice.best
    assert (best.status, best.circuit["mul_depth"]) == ("ok", 6)
    assert len({sample.seed for sample in best.samples}) == 2
    assert best.noise_bits > 0
    assert choice.winner.measured.log2_failure <= -40
    whole = math.prod(map(int, best.params["primes"])).bit_length()
    assert estimate(Lwe(best.params["n"], whole, "ternary", 3.2)).bits >= 128


def test_the_command_gives_its_fixed_fields(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("HEGAUGE_CACHE", str(tmp_path / "cache"))
    arguments = ["choose", "inner-product:length=8,bits=4", "--driver", "seal", "--driver", "clear"]
    answer = json.loads(cli(*arguments, "--keys", 2, "--json").stdout)
    best = hegauge.Record.model_validate(answer["best"])
    assert best.security.bits >= 128
    assert answer["best"]["log2_failure"] == answer["best"]["predicted"]["log2_failure"] <= -40
    assert best.params["t"] > 8 * 15 * 15
    assert answer["best"]["predicted"]["time"] > 0 < answer["best"]["measured"]["time"]
    assert best.params in [record["params"] for record in answer["frontier"]]
    assert [(r["driver"], r["reason"]) for r in answer["rejected"]] == [
        ("clear", "it encrypts nothing")
    ]
    printed = cli(*arguments, "--keys", 2).stdout
    assert all(word in printed for word in ("Predicted", "Measured", "CKKS", "Paillier", "IND-CPA"))
    assert (tmp_path / "plots/choose/frontier.png").stat().st_size


def test_a_prediction_over_every_driver_runs_nothing(tmp_path):
    choice = hegauge.choose("chain:depth=3", run=False, store=tmp_path, include_experimental=True)
    assert not choice.ran
    assert choice.best.samples == [] == list(tmp_path.iterdir())
    assert choice.best.security.bits >= 128
    reasons = {rejection.driver: rejection.reason for rejection in choice.rejected}
    assert "degree 8" in reasons["two-level"]
    assert "mod 2" in reasons["dghv"]


def test_what_is_wrong_weak_or_only_claimed_is_never_recommended(fakes):
    names = [
        custom(fakes, "honest"),
        custom(fakes, "flaky", "wrong-later"),
        custom(fakes, "weak", problem={"kind": "factoring", "bits": 1024}),
        custom(fakes, "proud", problem={"kind": "claim", "bits": 256, "source": "Trust us"}),
    ]
    choice = among(fakes, *names, minimize="bytes")
    assert choice.best.driver == "honest"
    statuses = {rejection.driver: rejection.status for rejection in choice.rejected}
    assert statuses == {"flaky": "wrong", "weak": "infeasible", "proud": "unsupported"}
    assert {job["driver"] for job in fakes.jobs()} == {"honest", "flaky"}


def test_records_are_used_again(fakes):
    first = among(fakes, custom(fakes, "honest"))
    jobs = fakes.jobs()
    assert among(fakes, "honest").best.samples == first.best.samples
    assert fakes.jobs() == jobs


def test_a_job_of_many_rows_pays_for_its_keys_once(tmp_path):
    goal = Goal(rows=1_000_000, keys=2, minimize="bytes")
    choice = hegauge.choose(
        "chain:depth=1", goal=goal, drivers=["seal"], settings={"scheme": "bfv"}, store=tmp_path
    )
    record, job = choice.best, choice.winner.measured
    assert record.length == record.slots >= 2048
    assert job.runs == math.ceil(1_000_000 / record.slots)
    assert job.upload == job.runs * record.bytes["upload"]
    assert job.key_bytes == record.bytes["public_key"] + record.bytes["relin_keys"]
    one_run = choice.winner.plan.point.family.log2_failure(choice.winner.plan.proposal)
    assert one_run + math.log2(job.runs) == job.log2_failure <= -40


@pytest.mark.parametrize(
    ("asked", "constraint"),
    [
        ({"max_bytes": 1}, "max_bytes"),
        ({"min_slots": 2}, "min_slots"),
        ({"post_quantum": True}, "post_quantum"),
    ],
)
def test_when_nothing_fits_the_nearest_request_works(fakes, asked, constraint):
    choice = among(fakes, custom(fakes, "honest"), **asked)
    assert (choice.best, choice.nearest.constraint) == (None, constraint)
    assert among(fakes, "honest", **choice.nearest.request).best.status == "ok"


def test_the_nearest_level_and_depth_are_named(cli):
    def nearest(*arguments):
        return json.loads(cli("choose", *arguments, "--no-run", "--json", code=1).stdout)["nearest"]

    level = nearest("inner-product", "--driver", "two-level", "--security", 256)
    assert level["request"] == {"security": 128}
    depth = nearest("chain:depth=9,modulus=2", "--driver", "bgn-f-cf")
    assert depth["request"] == {"workload": "chain:depth=2,modulus=2"}


def test_a_spent_budget_recommends_nothing_unproved(fakes):
    choice = among(fakes, custom(fakes, "honest"), budget=1e-6)
    assert (choice.best, choice.cut_short, choice.nearest.constraint) == (None, True, "budget")


def test_a_study_tunes_its_drivers(fakes, tmp_path):
    custom(fakes, "tunable", "padded", settings={"padding": {"default": 50, "tune": [90, 10]}})
    (tmp_path / "tuned.yaml").write_text(
        """
        driver_path: drivers
        sweeps:
          - {driver: tunable, workload: chain}
          - {driver: tunable, workload: chain, tune: {minimize: bytes, keys: 2}}
        measure: {processes: 1}
        figures: []
        """
    )
    result = hegauge.run(tmp_path / "tuned.yaml", out=tmp_path)
    plain, tuned = result.records
    assert (plain.params["padding"], tuned.params["padding"]) == (50, 10)
    assert (plain.tune, tuned.tune["minimize"], tuned.settings) == (None, "bytes", {})
    assert "tuned for bytes" in str(result.tables[0].rows)


def test_limits_are_read_as_people_type_them():
    typed = {"max_time": "50 ms", "max_bytes": "1.5MB", "max_memory": "2gib"}
    goal = fill(Goal, typed | {"max_failure": "2^-64", "minimize": "Time-Per-Slot"})
    assert (goal.max_time, goal.max_bytes, goal.max_memory) == (0.05, 1.5e6, 2**31)
    assert (goal.max_failure, goal.minimize) == (2**-64, "time_per_slot")


@pytest.mark.parametrize(
    ("option", "value"),
    [("--max-time", "5 parsecs"), ("--max-failure", "40"), ("--minimize", "cost"), ("--rows", "0")],
)
def test_a_bad_option_is_named(cli, option, value):
    assert option in cli("choose", "chain", option, value, code=2).stderr


def predicted(workload, driver="seal", settings=None, **goal):
    request = {"goal": Goal(**goal), "drivers": [driver], "settings": settings, "run": False}
    return hegauge.choose(str(workload), **request)


@pytest.mark.parametrize("driver", ["seal", "openfhe", "lattigo", "bgv"])
@pytest.mark.parametrize("bits", [10, 40, 100])
def test_no_recommendation_exceeds_the_limit_on_failure(driver, bits):
    choice = predicted("chain:depth=5", driver, max_failure=2**-bits)
    assert all(c.costs.log2_failure <= -bits for c in choice.trade_offs)
    assert choice.log2_failure <= -bits


def test_pinned_parameters_that_only_pass_their_runs_are_not_recommended(tmp_path):
    workload = "chain:depth=10,modulus=5,length=1"
    settings = {"scheme": "bfv", "n": 8192, "prime_bits": "56+56+56+44"}
    choice = hegauge.choose(workload, drivers=["seal"], settings=settings, store=tmp_path)
    assert (choice.best, choice.nearest.constraint) == (None, "max_failure")
    assert "not bounded" in choice.rejected[0].reason
    assert sum(predicted(workload, settings={"scheme": "bfv"}).best.params["prime_bits"]) > 212


def test_a_driver_with_noise_and_no_bound_is_not_recommended(fakes):
    choice = among(fakes, custom(fakes, "noisy", "noisy"))
    assert choice.best is None
    assert "states no log2_failure" in choice.faults[0].reason


def test_a_run_that_leaves_less_than_the_bound_promises_refutes_it(monkeypatch, tmp_path):
    family = type(point_for(find_driver("seal"), "chain", 128, {}, 1).family)
    monkeypatch.setattr(family, "least_noise_bits", lambda self, proposal: 500)
    settings = {"scheme": "bfv", "n": 4096, "batching": True}
    choice = hegauge.choose("chain:depth=1", drivers=["seal"], settings=settings, store=tmp_path)
    assert choice.best is None
    assert "where the bound promises 500" in choice.faults[0].reason


def test_a_wrong_candidate_of_the_winning_driver_is_listed(fakes, cli):
    padding = {"padding": {"default": 50, "tune": [10]}}
    custom(fakes, "mine", "wrong-if-thin", settings=padding)
    arguments = ["choose", "chain", "--driver", "mine", "--driver-path", fakes.folder, "--keys", 2]
    answer = json.loads(cli(*arguments, "--json").stdout)
    assert answer["best"]["params"]["padding"] == 50
    assert [(r["status"], r["params"]["padding"]) for r in answer["rejected"]] == [("wrong", 10)]
    assert "padding=10" in cli(*arguments, "--emit").stderr


def test_experimental_drivers_are_ranked_only_on_request_and_with_a_warning(cli):
    def answer(*options):
        done = cli("choose", "chain:depth=5", "--no-run", "--json", *options)
        return json.loads(done.stdout), done.stderr

    usual, quiet = answer()
    assert not any(record["experimental"] for record in usual["frontier"])
    assert "experimental" in {r["driver"]: r["reason"] for r in usual["rejected"]}["bgv"]
    assert "experimental" not in quiet + usual["warning"]
    for options in (["--include-experimental"], ["--driver", "seal", "--driver", "bgv"]):
        asked, said = answer(*options)
        assert (asked["best"]["driver"], asked["best"]["experimental"]) == ("bgv", True)
        assert "not for real data" in said
        assert "not for real data" in asked["warning"]


def test_the_nearest_request_keeps_the_limit_on_failure():
    request = {"settings": {"n": 4096}, "max_failure": 2**-200}
    nearest = predicted("chain:depth=4", **request).nearest
    assert predicted(nearest.request["workload"], **request).log2_failure <= -200


def test_the_ring_grows_until_it_has_the_slots():
    assert predicted("chain", min_slots=32768).best.slots == 32768


def test_public_products_get_the_packed_set():
    choice = predicted(WORKLOADS / "scores.py")
    assert choice.best.slots == 4096
    assert choice.winner.costs.download < 70_000


@pytest.mark.parametrize(
    "workload",
    ["scores.py:vectors=50000,dimension=128", "network_by_hand.py", "intersection_by_hand.py"],
)
@pytest.mark.parametrize(("minimize", "budget"), [("time", None), ("bytes", None), ("bytes", 1e-9)])
def test_a_real_job_is_traced_once_and_is_no_worse_than_the_defaults(
    workload, minimize, budget, monkeypatch
):
    traces, workload = [], f"{WORKLOADS}/{workload}"
    point = point_for(find_driver("seal"), workload, 128, {}, 1)
    kind = type(point.task)
    trace = kind.trace
    monkeypatch.setattr(kind, "trace", lambda self: traces.append(1) or trace(self))
    monkeypatch.setattr(kind, "sample", None)
    choice = predicted(workload, minimize=minimize, budget=budget)
    assert traces == [1]
    default = plan(point).record.params
    (usual,) = [c.costs for c in choice.candidates if c.record.params == default]
    assert choice.goal.score(choice.winner.costs) <= choice.goal.score(usual)


@pytest.mark.parametrize("budget", [0.5, 1.5, 4.5, 9.5])
def test_no_run_starts_after_the_budget(fakes, monkeypatch, budget):
    """By the search's clock, each process takes a second."""
    names = [custom(fakes, name) for name in ("a", "b")]
    among(fakes, *names, workload="chain:length=3")
    before = len(fakes.jobs())
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=lambda: len(fakes.jobs())))
    choice = hegauge.choose(
        "chain:length=2", goal=Goal(budget=budget), drivers=names, driver_path=[fakes.folder]
    )
    assert len(fakes.jobs()) - before <= budget + 1
    assert choice.cut_short
    assert budget < 4 or choice.best.samples


def test_rows_that_are_combined_are_planned_as_one_circuit():
    choice = predicted("inner-product:bits=8", rows=100_000)
    job, record = choice.winner.costs, choice.best
    assert (job.runs, job.rows, record.length) == (1, 100_000, 100_000)
    assert record.params["t"] > 100_000 * 255**2


@pytest.mark.parametrize(
    ("workload", "rows", "message"),
    [
        ("variance", 10**8, "cannot have 100,000,000 rows"),
        (WORKLOADS / "network_by_hand.py", 5000, "no parameter `length` or `batch`"),
        (WORKLOADS / "scores.py", 10**6, "not one for each encrypted row"),
    ],
)
def test_rows_that_cannot_be_combined_are_refused(workload, rows, message):
    with pytest.raises(hegauge.InputError, match=message):
        predicted(workload, rows=rows)


def test_a_folder_that_cannot_take_the_figure_loses_no_answer(cli, tmp_path):
    (tmp_path / "plots").touch()
    done = cli("choose", "chain", "--driver", "seal", "--no-run", "--out", ".")
    assert "seal on chain" in done.stdout
    assert "give another folder with --out" in done.stderr


@pytest.mark.parametrize(
    "workload", ["chain:depth=3", pytest.param("p256:window=32,depth=2", marks=pytest.mark.slow)]
)
def test_predicted_sizes_are_the_measured_ones(workload):
    winner = predicted(workload, "bgv").winner
    (record,) = measure([winner.plan], hegauge.Method(processes=1, seconds=0))
    sizes = record.key_bytes, record.bytes["upload"], record.bytes["download"]
    costs = winner.costs
    assert (costs.key_bytes, costs.upload, costs.download) == pytest.approx(sizes, rel=0.02)
