"""The C++ kit, through a scheme that hides nothing, and the search for a user's libraries."""

import json
import subprocess
from pathlib import Path

import jsonschema
import pytest

import hegauge
from hegauge import Method
from hegauge.drivers import libraries
from hegauge.drivers.build import Build
from hegauge.drivers.catalog import find_driver
from hegauge.drivers.manifest import Library, Recipe
from hegauge.measuring.group import measure
from hegauge.measuring.point import Point, plan
from hegauge.protocol import schemas
from random_circuits import RandomWorkload

FOLDER = Path(__file__).parent / "cpp_clear"
ONCE = Method(processes=1, seconds=0)
RECIPE = Recipe(libraries={"a-b": Library(title="AB 2", files=["lib*/libab.*"])})


@pytest.fixture(scope="module")
def command():
    build = Build(find_driver("cpp-clear", [FOLDER]))
    assert build.ensure().reason is None
    return build.command()


def start(command, text):
    return subprocess.run(command.argv, input=text, capture_output=True, text=True, timeout=60)


def answer(command, gates=(), inputs=([2], [3]), modulus=101, **job):
    """The result for a circuit whose last wire is its output."""
    circuit = {
        "modulus": modulus,
        "slots": 1,
        "inputs": [{"name": f"x{i}", "values": values} for i, values in enumerate(inputs)],
        "gates": gates,
        "outputs": [{"name": "y", "wire": len(inputs) + len(gates) - 1}],
    }
    usual = {"protocol": 1, "task": "run", "params": {}, "seed": 1, "threads": 1}
    usual |= {"timing": {"seconds": 0, "max_samples": 1}, "circuit": circuit}
    result = json.loads(start(command, json.dumps(usual | job)).stdout)
    jsonschema.validate(result, schemas()["result.schema.json"])
    return result


def test_conformance():
    checks = hegauge.check("cpp-clear", driver_path=[FOLDER])
    assert [check for check in checks if check.outcome == "failed"] == []
    assert sum(check.outcome == "passed" for check in checks) >= 50


@pytest.mark.parametrize("modulus", [None, 65537])
def test_random_circuits(modulus):
    point = Point(driver="cpp-clear", driver_folder=FOLDER, workload="ops")
    workloads = [RandomWorkload(seed=s, modulus=modulus, length=11, max_degree=4) for s in range(8)]
    records = measure([plan(point, workload=workload) for workload in workloads], ONCE)
    assert [record.reason for record in records] == [None] * 8


def test_noise_is_read_when_an_output_is_finished_and_not_yet_released(command):
    assert answer(command, [{"op": "mul", "a": 0, "b": 1}])["noise_bits"] == 40


def test_a_sum_of_products_is_finished_once(command):
    gates = [{"op": "mul", "a": 0, "b": 1}, {"op": "sum", "a": 2}]
    result = answer(command, gates, inputs=([1, 2, 3], [4, 5, 6]))
    assert (result["outputs"], result["params"]["finishes"]) == ({"y": [32]}, 1)


def test_a_chain_works_in_place_on_one_copy(command):
    gates = [{"op": "mul", "a": i, "b": i} for i in range(20)]
    result = answer(command, gates, inputs=([3],))
    assert result["outputs"] == {"y": [pow(3, 2**20, 101)]}
    assert (result["params"]["copies"], result["params"]["most_alive"]) == (1, 2)


def test_a_ciphertext_is_freed_after_its_last_use(command):
    gates = []
    for total in range(1, 41, 2):
        gates += [{"op": "neg", "a": 0}, {"op": "sub", "a": total, "b": total + 1}]
    result = answer(command, gates)
    assert (result["outputs"], result["params"]["most_alive"]) == ({"y": [43]}, 4)


def test_integers_of_64_bits_travel_whole(command):
    p = 2**61 - 1
    result = answer(command, [{"op": "neg", "a": 0}], inputs=([str(2**59)],), modulus=str(p))
    assert result["outputs"] == {"y": [str(p - 2**59)]}


@pytest.mark.parametrize(
    ("job", "reason"),
    [
        ({"modulus": str(2**64)}, "integers of 64 bits"),
        ({"inputs": ([2**63],)}, "integers of 64 bits"),
        ({"protocol": 2}, "protocol 1"),
        ({"gates": [{"op": "divide", "a": 0}]}, "no gate divide"),
    ],
)
def test_refusals(command, job, reason):
    result = answer(command, **job)
    assert result["status"] == "unsupported"
    assert reason in result["reason"]


@pytest.mark.parametrize("text", ["", '{"protocol": 1', '{"protocol": 1, "task": "run"}'])
def test_a_damaged_job_ends_with_its_cause(command, text):
    done = start(command, text)
    assert (done.returncode, done.stdout) == (1, "")
    assert "json.exception" in done.stderr


def install(prefix):
    (prefix / "lib64").mkdir(parents=True)
    (prefix / "lib64" / "libab.a").write_text("one")
    return prefix


def test_a_library_is_found_by_its_root_or_else_on_the_prefix_path(tmp_path, monkeypatch):
    listed, chosen = install(tmp_path / "listed"), install(tmp_path / "chosen")
    monkeypatch.setenv("CMAKE_PREFIX_PATH", f"{tmp_path}:{listed}")
    assert (libraries.roots(RECIPE), libraries.missing(RECIPE)) == ({"A_B_ROOT": str(listed)}, [])
    monkeypatch.setenv("A_B_ROOT", str(chosen))
    assert libraries.roots(RECIPE) == {"A_B_ROOT": str(chosen)}
    monkeypatch.setenv("A_B_ROOT", str(tmp_path))
    assert libraries.missing(RECIPE) == [f"set A_B_ROOT to a prefix that has AB 2, not {tmp_path}"]


def test_a_missing_library_says_what_to_install():
    assert libraries.missing(RECIPE) == [
        "install AB 2 under a prefix in CMAKE_PREFIX_PATH or A_B_ROOT"
    ]


def test_a_library_that_is_installed_again_gives_a_new_build(tmp_path, monkeypatch):
    monkeypatch.setenv("A_B_ROOT", str(install(tmp_path)))
    manifest = find_driver("clear").model_copy(update={"build": RECIPE})
    before = Build(manifest).folder
    assert Build(manifest).folder == before
    (tmp_path / "lib64" / "libab.a").write_text("another")
    assert Build(manifest).folder != before
