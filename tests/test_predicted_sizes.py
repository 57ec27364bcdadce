"""Predicted bytes against measured ones, for the drivers outside the family rlwe."""

import pytest

from hegauge import Circuit, Workload
from hegauge.choosing.costs import Costs
from hegauge.choosing.prediction import predict
from hegauge.choosing.probe import operation_costs
from hegauge.circuits.cleartext import evaluate
from hegauge.drivers.catalog import find_driver
from hegauge.measuring.bench import point_for
from hegauge.measuring.group import measure
from hegauge.measuring.point import Method, plan
from random_circuits import RandomWorkload

SIZES = ("key_bytes", "upload", "download")
BN254 = {"curve": "bn254", "table_bits": 8}
DRIVERS = {  # settings, modulus, degree
    "two-level": (BN254 | {"window": 4}, None, 2),
    "bgn-f": (BN254 | {"window": 4}, None, 2),
    "bgn-f-cf": (BN254 | {"window": 4}, 2, 4),
    "mcl-she": (BN254, None, 2),
    "two-level-wasm": (BN254 | {"window": 4}, None, 2),
    "bgn": ({"order_bits": 768, "window": 3}, None, 2),
    "dghv": ({}, 2, 6),
    "bgv-lwe": ({"n": 4}, 2, 6),
}
QUICK = ("two-level", "bgn-f-cf", "dghv", "bgv-lwe")


def workload_of(build, modulus=2, length=3):
    """`build` makes the outputs from three encrypted vectors of bits."""

    class Built(Workload):
        name = "built"

        def trace(self):
            circuit = Circuit(modulus)
            inputs = [circuit.input(name, length, high=1) for name in "xyz"]
            for number, wire in enumerate(build(*inputs)):
                circuit.output(f"y{number}", wire)
            return circuit

        def expected(self, inputs):
            return evaluate(self.trace(), inputs, modulus)

    return Built()


def planned(driver, workload, settings=None, folders=(), target=30):
    point = point_for(find_driver(driver, folders), "chain", target, settings or {}, 1)
    found = plan(point.changed(allow_below_target=True), workload=workload)
    assert found.proposal, found.record.reason
    return found


def predicted(found, store=None):
    return predict(found, found.proposal, operation_costs(found, store))


def assert_sizes_agree(found, store, tolerance=0.02):
    (record,) = measure([found], Method(processes=1, seconds=0))
    assert record.status == "ok", record.reason
    expected, measured = predicted(found, store), Costs.of(record, None)
    assert {name: getattr(expected, name) for name in SIZES} == pytest.approx(
        {name: getattr(measured, name) for name in SIZES}, rel=tolerance
    ), found.proposal.workload


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("store")


@pytest.mark.parametrize(
    ("driver", "seeds"),
    [pytest.param(name, range(4), id=name) for name in QUICK]
    + [pytest.param(n, range(4, 44), id=f"{n}-many", marks=pytest.mark.slow) for n in DRIVERS],
)
def test_sizes_of_random_circuits(driver, seeds, store):
    settings, modulus, degree = DRIVERS[driver]
    for seed in seeds:
        workload = RandomWorkload(seed=seed, modulus=modulus, max_degree=degree)
        assert_sizes_agree(planned(driver, workload, settings), store)


@pytest.mark.parametrize(
    "build",
    [
        lambda x, y, z: [x * y, x, y, x + y],
        lambda x, y, z: [(x * y * z).sum(), (x * y * x).sum()],
        lambda x, y, z: [(x * y * z + (x * y) * (y * z)).sum() + x],
        lambda x, y, z: [((x * y * z).rotate(1) * [1, 0, 1] + [0, 1, 1]).sum() * y],
    ],
    ids=["each group", "level 3", "lifted to level 4", "distributed"],
)
def test_catalano_fiore_outputs_grow_with_their_terms(build, store):
    found = planned("bgn-f-cf", workload_of(build), DRIVERS["bgn-f-cf"][0])
    assert_sizes_agree(found, store, tolerance=0.002)


def test_the_bound_in_a_header_counts(store):
    workload = workload_of(lambda x, y, z: [x.sum()], length=1100)
    assert_sizes_agree(planned("bgn-f-cf", workload, DRIVERS["bgn-f-cf"][0]), store, tolerance=0)


@pytest.mark.parametrize("settings", [{"recrypt": True}, {"recrypt": True, "key_form": "linear"}])
def test_the_key_for_recrypt_and_an_expansion_count(settings, store):
    workload = workload_of(lambda x, y, z: [-x.extra("expand"), y], length=1)
    assert_sizes_agree(planned("dghv", workload, settings), store, tolerance=0.001)


def with_constants(x, y, z):
    """Of nine output bits, five are constants."""
    masked = x * [1, 0, 0] + 1
    return [masked.rotate(1) * y, masked * [2, 1, 3], (z * 0 + 1).sum() * masked + masked * 1]


def test_tfhe_sends_a_constant_in_the_clear():
    """A ciphertext has 3,260 bytes and the keys 13,323,916 in results/reference/libraries."""
    costs = predicted(planned("tfhe", workload_of(with_constants)))
    assert (costs.key_bytes, costs.upload) == (13_323_916, 9 * 3260)
    assert costs.download == pytest.approx(4 * 3260, rel=0.002)


@pytest.mark.slow
def test_sizes_of_tfhe(store):
    assert_sizes_agree(planned("tfhe", workload_of(with_constants)), store, tolerance=0)
