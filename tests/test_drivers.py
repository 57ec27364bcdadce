"""The shipped drivers, for real."""

import subprocess

import pytest

import hegauge
from hegauge import Method
from hegauge.drivers.build import Build
from hegauge.drivers.catalog import find_drivers
from hegauge.measuring.group import measure
from hegauge.measuring.point import Point, plan
from random_circuits import RandomWorkload

ONCE = Method(processes=1, seconds=0)
DRIVERS = {
    name: manifest
    for name, manifest in find_drivers().items()
    if manifest.family in ("clear", "composite", "pairing") or name == "seal"
}
"""Each of the others has a test file of its own."""
PAIRINGS = [
    name for name, manifest in DRIVERS.items() if manifest.family in ("pairing", "composite")
]
SMALLEST = {
    "pairing": {"curve": "bn254"},
    "composite": {"order_bits": 256},
    "rlwe": {"scheme": "bgv"},
}


def failures(checks):
    assert sum(check.outcome == "passed" for check in checks) >= 10
    return [check for check in checks if check.outcome == "failed"]


@pytest.mark.parametrize("driver", DRIVERS)
def test_conformance(driver):
    assert not failures(hegauge.check(driver, settings=SMALLEST.get(DRIVERS[driver].family)))


@pytest.mark.slow
@pytest.mark.parametrize("driver", DRIVERS)
def test_conformance_with_every_choice_of_every_setting(driver):
    assert not failures(hegauge.check(driver))


@pytest.mark.parametrize("driver", PAIRINGS)
def test_any_circuit_within_the_degree_runs(driver):
    manifest = DRIVERS[driver]
    point = Point(
        driver=driver,
        driver_folder=manifest.folder,
        workload="ops",
        settings=SMALLEST[manifest.family],
        allow_below_target=True,
    )
    modulus = None if manifest.limits.plaintexts == "integers" else 2
    workloads = [
        RandomWorkload(seed=s, modulus=modulus, max_degree=manifest.limits.degree)
        for s in range(10)
    ]
    records = measure([plan(point, workload=workload) for workload in workloads], ONCE)
    assert [record.reason for record in records] == [None] * 10


@pytest.mark.parametrize("driver", ["two-level", "bgn-f-cf"])
@pytest.mark.parametrize("curve", ["bn254", "bn256", "bls12-381", "bn462", "bls12-461"])
def test_every_curve(driver, curve):
    record = hegauge.bench(
        driver,
        "lowercase:degree=2",
        settings={"curve": curve},
        inputs={"text": list(b"aZ")},
        method=ONCE,
    )
    assert (record.status, record.outputs) == ("ok", {"lower": [1, 0]})
    assert record.below_target == (curve in ("bn254", "bn256", "bls12-381"))
    assert record.build.variant == (None if record.below_target else "wide")


def test_the_smallest_curve_that_reaches_the_target_is_chosen():
    def bench(security, **settings):
        return hegauge.bench(
            "two-level", "inner-product:length=2", security=security, settings=settings, method=ONCE
        )

    assert bench(100).params["curve"] == "bn254"
    assert bench(120).params["curve"] == "bls12-381"
    assert bench(128).security.bits >= 128
    assert [
        r.status for r in (bench(192), bench(128, curve="BN254"), bench(128, curve="bn256"))
    ] == ["infeasible"] * 3


@pytest.mark.parametrize(
    ("driver", "workload", "options", "status", "reason"),
    [
        ("two-level", "lowercase", {}, "unsupported", "degree 3"),
        ("bgn-f-cf", "chain:depth=3,modulus=2", {}, "unsupported", "degree 8"),
        ("bgn-f-cf", "inner-product", {}, "unsupported", "computes mod 2"),
        ("two-level", "inner-product:bits=32", {}, "infeasible", "72 bits"),
        (
            "two-level",
            "inner-product",
            {"settings": {"message_bits": 16}},
            "infeasible",
            "message_bits to 24",
        ),
        ("seal", "chain", {"threads": 2}, "unsupported", "one thread"),
        ("seal", "chain:modulus=2305843009213693951", {}, "infeasible", "61 bits"),
    ],
)
def test_limits_are_checked_before_running(driver, workload, options, status, reason):
    record = hegauge.bench(driver, workload, **options)
    assert (record.status, record.build) == (status, None)
    assert reason in record.reason


@pytest.mark.parametrize("driver", ["clear", "seal", "two-level"])
def test_a_known_answer(driver):
    record = hegauge.bench(
        driver,
        "chain:depth=1,modulus=257",
        security=100,
        inputs={"x": [0, 3, 256, 100]},
        method=ONCE,
    )
    assert record.outputs == {"y": [0, 9, 1, 234]}


def test_noise_is_the_margin_before_primes_are_dropped_for_download():
    shallow, deep = (
        hegauge.bench(
            "seal", f"chain:depth={depth}", settings={"n": 16384, "log_q": 300}, method=ONCE
        )
        for depth in (1, 4)
    )
    assert shallow.noise_bits > deep.noise_bits + 60 > 100
    assert shallow.bytes["download"] == deep.bytes["download"] < shallow.bytes["upload"] / 2


def test_integers_of_any_size_travel_whole():
    p = 2**255 - 19
    record = hegauge.bench(
        "clear", f"chain:depth=1,modulus={p}", inputs={"x": [2**200]}, method=ONCE
    )
    assert record.outputs == {"y": [19 * 2**145]}
    assert record.model_dump(mode="json")["outputs"] == {"y": [str(19 * 2**145)]}
    assert 0 < record.peak_memory_bytes < 8 * 2**20


def test_the_unit_tests_of_the_webassembly_driver():
    build = Build(DRIVERS["two-level-wasm"])
    assert build.ensure().status == "ok"
    command = build.command()
    done = subprocess.run(["node", "--test", "test/*.test.js"], cwd=command.folder, env=command.env)
    assert done.returncode == 0
