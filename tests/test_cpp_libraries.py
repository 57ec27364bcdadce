"""HElib and FV-NFLlib. The tests that run them are slow, and skip where they are absent."""

import math
import re
import subprocess

import pytest

import hegauge
from hegauge import Circuit, Method, Workload
from hegauge.drivers import libraries
from hegauge.drivers.catalog import find_driver
from hegauge.measuring.group import measure
from hegauge.measuring.point import Point, plan
from random_circuits import RandomWorkload

ONCE = Method(processes=1, seconds=0)
DRIVERS = ["helib", "nfllib"]
WIDE = 2**40 - 87
needs_helib = pytest.mark.skipif(
    bool(libraries.missing(find_driver("helib").build)), reason="needs HElib"
)

POLYNOMIAL = """
from hegauge import Circuit, Workload

class Polynomial(Workload):
    name = "polynomial"

    def trace(self):
        circuit = Circuit({t})
        x, y = circuit.input("x", 8), circuit.input("y", 8)
        circuit.output("z", ((x * y + x * x) * 12345 + y + 54321) * y)
        return circuit

    def expected(self, inputs):
        pairs = zip(inputs["x"], inputs["y"])
        return {{"z": [((x * y + x * x) * 12345 + y + 54321) * y % {t} for x, y in pairs]}}
"""

ORDINARY_CALLS = """
  const helib::PubKey public_key(secret_key);
  helib::PtxtArray x(context), y(context), z(context);
  x.random();
  y.random();
  helib::Ctxt a(public_key), b(public_key);
  x.encrypt(a);
  y.encrypt(b);
  helib::Ctxt square = a;
  square.multiplyBy(a);
  a.multiplyBy(b);
  a += square;
  a.multByConstant(NTL::ZZX(12345 % context.getPPowR()));
  a += b;
  a.addConstant(NTL::ZZX(54321 % context.getPPowR()));
  a.multiplyBy(b);
  z.decrypt(a, secret_key);

  helib::PtxtArray expected = x;
  expected += y;
  expected *= x;
  expected *= 12345l;
  expected += y;
  expected += 54321l;
  expected *= y;
  std::cout << (z == expected ? "right" : "wrong");
}
"""


class Shifted(Workload):
    """(x + constant) y, mod a prime of 40 bits."""

    name = "shifted"

    constant: int

    def trace(self):
        circuit = Circuit(WIDE)
        circuit.output("z", (circuit.input("x", 1) + self.constant) * circuit.input("y", 1))
        return circuit

    def expected(self, inputs):
        return {"z": [(inputs["x"][0] + self.constant) * inputs["y"][0] % WIDE]}


def planned(driver, workload="chain", settings=None, task=None, **params):
    point = Point(
        driver=driver,
        driver_folder=find_driver(driver).folder,
        workload=workload,
        workload_params=params,
        settings=settings or {},
    )
    return plan(point, workload=task)


def log2_failure(one):
    return one.point.family.log2_failure(one.proposal)


def assert_as_promised(plans):
    for one, record in zip(plans, measure(plans, ONCE), strict=True):
        family = one.point.family
        assert record.reason is None
        assert record.noise_bits > family.least_noise_bits(one.proposal) - 1  # whole bits
        sizes = record.key_bytes, record.bytes["upload"], record.bytes["download"]
        assert tuple(family.traffic(one.proposal)) == pytest.approx(sizes, rel=0.02)


@pytest.fixture(params=DRIVERS)
def installed(request):
    if steps := libraries.missing(find_driver(request.param).build):
        pytest.skip(steps[0])
    return request.param


@pytest.mark.parametrize(
    ("driver", "variable", "title"),
    [
        ("helib", "HELIB_ROOT", "HElib 2.2"),
        ("nfllib", "NFLLIB_ROOT", "NFLlib"),
        ("nfllib", "FV_NFLLIB_ROOT", "FV-NFLlib"),
    ],
)
def test_without_its_library_a_driver_is_unavailable(driver, variable, title, fakes, monkeypatch):
    monkeypatch.setenv(variable, str(fakes.folder))
    record = hegauge.bench(driver, "chain:depth=1", method=ONCE)
    assert record.status == "unavailable"
    assert f"set {variable} to a prefix that has {title}" in record.reason


@pytest.mark.parametrize(
    ("n", "m", "slots"), [(4096, 4369, 256), (8192, 13107, 512), (262144, 327685, 8192)]
)
def test_helib_has_slots_mod_2(n, m, slots):
    record = planned("helib", settings={"n": n}, depth=1, modulus=2).record
    assert (record.params["t"], record.params["m"], record.slots) == (2, m, slots)
    assert sum(math.gcd(k, m) == 1 for k in range(m)) == n


def test_nfllib_has_one_slot_mod_2():
    record = planned("nfllib", settings={"t": 2}, depth=1, modulus=2).record
    assert (record.status, record.slots) == ("ok", 1)


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_pinned_ring_is_kept_and_its_modulus_not_exceeded(driver):
    params = planned(driver, settings={"n": 8192, "log_q": 200}, depth=1).record.params
    assert params["n"] == 8192
    assert 200 - 62 < params["max_log_q"] <= 200


@pytest.mark.parametrize("driver", DRIVERS)
def test_deeper_circuits_get_larger_secure_moduli(driver):
    records = [planned(driver, depth=depth).record for depth in (1, 4, 8)]
    sizes = [record.params["max_log_q"] for record in records]
    assert sizes == sorted(set(sizes))
    assert min(record.security.bits for record in records) >= 128


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("modulus", [2, 65537])
@pytest.mark.parametrize("bits", [40, 128])
def test_the_modulus_is_sized_for_the_failure_probability(driver, modulus, bits):
    for depth in (0, 1, 4):
        one = planned(driver, settings={"failure_bits": bits}, depth=depth, modulus=modulus)
        assert log2_failure(one) <= -bits


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize(("log_q", "bound"), [(430, -256), (190, 0)])
def test_the_failure_bound_is_that_of_a_pinned_modulus(driver, log_q, bound):
    assert log2_failure(planned(driver, settings={"n": 16384, "log_q": log_q}, depth=5)) == bound


def test_helib_is_charged_for_a_constant_as_it_is_given():
    """HElib scales it by up to t / 2. As a polynomial, the constant -1 is t - 1."""

    def promised(constant, calls):
        settings = {"n": 16384, "log_q": 330, "c": 2, "calls": calls}
        one = planned("helib", settings=settings, task=Shifted(constant=constant))
        return one.point.family.least_noise_bits(one.proposal)

    assert promised(-1, "tuned") == promised(1, "tuned")
    assert promised(-1, "ordinary") < promised(WIDE // 2, "tuned") < promised(1, "tuned") - 10


@pytest.mark.parametrize(
    ("driver", "workload", "params", "measured"),
    [
        ("helib", "chain", {"depth": 2}, (656_432, 262_400, 131_288)),
        ("helib", "chain", {"depth": 1, "modulus": 2}, (263_056, 131_288, 131_288)),
        ("helib", "inner-product", {"length": 64, "bits": 2}, (3_148_152, 524_800, 131_288)),
        ("nfllib", "chain", {"depth": 2}, (1_048_576, 262_144, 262_144)),
    ],
)
def test_predicted_sizes_are_those_measured_with_the_library(driver, workload, params, measured):
    one = planned(driver, workload, **params)
    assert tuple(one.point.family.traffic(one.proposal)) == pytest.approx(measured, rel=0.02)


def test_each_ring_of_nfllib_is_a_build_of_its_own():
    build = planned("nfllib", settings={"n": 8192, "log_q": 200}, depth=1).build
    assert build.variant == "n8192-words3"
    assert build.manifest.build.compiled_in(build.variant) == {
        "HEGAUGE_N": "8192",
        "HEGAUGE_WORDS": "3",
    }


def test_what_a_library_cannot_do_is_refused_before_running():
    composite = planned("helib", depth=4, modulus=2**20 + 2).record
    assert (composite.status, "power of a prime" in composite.reason) == ("unsupported", True)
    summed = planned("nfllib", "inner-product", settings={"batching": True}).record
    assert (summed.status, "cannot rotate" in summed.reason) == ("unsupported", True)


@pytest.mark.slow
def test_conformance(installed):
    checks = hegauge.check(installed)
    assert [check for check in checks if check.outcome == "failed"] == []
    assert sum(check.outcome == "passed" for check in checks) >= 40


@pytest.mark.slow
def test_a_known_answer(installed):
    record = hegauge.bench(
        installed, "chain:depth=1,modulus=65537", inputs={"x": [0, 3, 256, 300]}, method=ONCE
    )
    assert record.outputs == {"y": [0, 9, 65536, 24463]}
    assert math.prod(map(int, record.params["primes"])).bit_length() == record.params["log_q"]
    assert record.params["log_q"] <= record.params["max_log_q"]
    assert record.security.bits >= 128


@pytest.mark.slow
@pytest.mark.parametrize("modulus", [2, 65537])
def test_the_chosen_modulus_holds_the_noise(installed, modulus):
    tasks = [RandomWorkload(seed=seed, modulus=modulus, max_degree=4) for seed in range(3)]
    plans = [planned(installed, task=task) for task in tasks]
    plans.append(planned(installed, depth=5, modulus=modulus))
    assert_as_promised(plans)


@pytest.mark.slow
def test_wide_constants_of_either_sign(installed):
    tasks = [Shifted(constant=sign * (WIDE // 3)) for sign in (1, -1)]
    assert_as_promised([planned(installed, task=task) for task in tasks])


@pytest.mark.slow
@needs_helib
@pytest.mark.parametrize("modulus", [2, 257, 65537])
def test_helib_encrypts_under_the_public_key(modulus):
    """Under the secret key, noise would be some 7 bits less."""
    one = planned("helib", depth=0, modulus=modulus)
    (record,) = measure([one], ONCE)
    assert 0 <= record.noise_bits - one.point.family.least_noise_bits(one.proposal) < 2


@pytest.mark.slow
@needs_helib
@pytest.mark.parametrize("modulus", [2, 65537])
def test_an_emitted_set_up_works_with_ordinary_calls(modulus, cli, tmp_path):
    (tmp_path / "polynomial.py").write_text(POLYNOMIAL.format(t=modulus))
    emitted = cli("choose", "polynomial.py", "--driver", "helib", "--emit").stdout
    (tmp_path / "main.cpp").write_text(emitted.removesuffix("}\n") + ORDINARY_CALLS)
    build = planned("helib").build
    env = build.command().env | libraries.roots(build.manifest.build)
    configure = ["-S", build.manifest.folder, "-B", "build", f"-DHEGAUGE_MAIN={tmp_path}/main.cpp"]
    for step in (configure, ["--build", "build"]):
        subprocess.run(["cmake", *step], cwd=tmp_path, env=env, check=True)
    printed = subprocess.check_output(["build/driver"], cwd=tmp_path, env=env, text=True)
    assert re.fullmatch(rf"n=\d+ t={modulus} q=\d+\nright", printed)


@pytest.mark.slow
def test_too_small_a_modulus_gives_no_time(installed):
    settings = {"n": 4096, "log_q": 100}
    record = hegauge.bench(installed, "chain:depth=6,modulus=65537", settings=settings, method=ONCE)
    assert record.status in ("wrong", "infeasible")
    assert re.search("(raise|change) log_q", record.reason)
