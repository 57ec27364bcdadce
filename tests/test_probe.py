"""The probe of a user's driver: it keeps to what the driver can do, and finds its sizes."""

import pytest

import hegauge
from hegauge.errors import PointFailed
from random_circuits import RandomWorkload
from test_predicted_sizes import assert_sizes_agree, planned, predicted, with_constants, workload_of

SECURE = [{"kind": "factoring", "bits": 4096}]
CURVES = {"curve": {"choices": ["bls12-381"]}}


def sized(fakes, lacks=(), slots=1, **manifest):
    if "family" not in manifest:
        sets = [{"name": "only", "slots": slots, "problems": SECURE}]
        manifest |= {"family": "custom", "parameter_sets": sets}
    return fakes.add("sized", start=["{python}", "sized_driver.py", *lacks], **manifest)


def linear(x, y, z):
    return [x + y]


def test_a_sum_is_recommended_on_a_driver_of_degree_1(fakes):
    name = sized(fakes, lacks=["mul"], limits={"degree": 1, "plaintexts": "integers"})
    choice = hegauge.choose(
        "chain:depth=0", goal=hegauge.Goal(keys=2), drivers=[name], driver_path=[fakes.folder]
    )
    assert (choice.best.driver, choice.best.status) == (name, "ok")


@pytest.mark.parametrize(
    ("manifest", "modulus", "build"),
    [
        ({"limits": {"depth": 0}, "lacks": ["mul"]}, 7, linear),
        ({"limits": {"plaintexts": [3, 257]}}, 257, linear),
        ({"limits": {"plaintexts": "integers", "message_bits": 1}}, None, lambda x, y, z: [x * y]),
        ({"limits": {"degree": 4}}, 7, lambda x, y, z: [x * y * z * x]),
        ({"slots": 16, "lacks": ["rotate", "swap_rows"]}, 7, lambda x, y, z: [x * y]),
        ({"family": "pairing", "settings": CURVES, "limits": {"degree": 1}}, None, linear),
        ({"family": "rlwe", "limits": {"degree": 1}, "lacks": ["mul", "rotate"]}, 65537, linear),
        ({"family": "rlwe", "limits": {"depth": 1}}, 65537, lambda x, y, z: [x * y]),
        ({"family": "rlwe", "limits": {"degree": 3}}, 65537, lambda x, y, z: [x * y * z]),
        ({"family": "rlwe", "limits": {"plaintext_bits": 16}}, 40961, linear),
    ],
)
def test_the_probe_keeps_within_the_limits(fakes, tmp_path, manifest, modulus, build):
    found = planned(sized(fakes, **manifest), workload_of(build, modulus), folders=[fakes.folder])
    costs = predicted(found, tmp_path / "store")
    assert min(costs.upload, costs.download, costs.server_seconds) > 0


def test_a_probe_that_fails_says_that_it_was_the_probe(fakes, tmp_path):
    found = planned(sized(fakes, lacks=["mul_plain"]), workload_of(linear), folders=[fakes.folder])
    with pytest.raises(PointFailed, match=r"unsupported: the probe .*: this library has no mul_p"):
        predicted(found, tmp_path / "store")


@pytest.mark.parametrize(("slots", "modulus"), [(1, None), (2, 5), (4, 2), (16, 65537)])
def test_the_probe_finds_keys_and_sizes_that_depend_on_the_circuit(fakes, tmp_path, slots, modulus):
    name = sized(fakes, slots=slots, settings={"width": {"default": 1}})
    for seed in range(3):
        workload = RandomWorkload(seed=slots + seed, modulus=modulus, length=9, max_degree=seed * 3)
        found = planned(name, workload, {"width": seed + 1}, [fakes.folder])
        assert_sizes_agree(found, tmp_path / "store", tolerance=0)


def test_the_probe_follows_an_operation_of_the_drivers_own(fakes, tmp_path):
    workload = workload_of(lambda x, y, z: [(x * y).extra("refresh") + z, x * y])
    found = planned(sized(fakes, operations=["refresh"]), workload, folders=[fakes.folder])
    assert_sizes_agree(found, tmp_path / "store", tolerance=0)


def test_the_probe_sees_a_library_that_folds_constants(fakes, tmp_path):
    name = sized(fakes, settings={"folds": {"default": True}})
    found = planned(name, workload_of(with_constants), folders=[fakes.folder])
    assert_sizes_agree(found, tmp_path / "store", tolerance=0)
