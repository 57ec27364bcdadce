import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import hegauge_estimators as estimators
from hegauge.cli import app


def estimate(cli, arguments):
    found = json.loads(cli("estimate", *arguments.split(), "--json").stdout)
    assert found["bits"] == min(attack["bits"] for attack in found["attacks"])
    return found


@pytest.mark.parametrize(
    ("arguments", "model", "low", "high"),
    [
        ("lwe --n 4096 --log-q 109 --secret ternary --stddev 3.19", "matzov", 124, 127),
        ("lwe --n 4096 --log-q 109 --secret Ternary --model Core-SVP", "core-svp", 90, 100),
        ("pairing --curve BLS12_381", "guillevic-singh", 124, 127.9),
        ("pairing --curve bn254 --model barbulescu-duquesne", "barbulescu-duquesne", 98, 102),
        ("pairing --order-bits 1024", "guillevic-singh", 65, 85),
        ("factoring --bits 2048 --model nist", "nist", 109, 113),
        ("field-log --bits 3072 --subgroup-bits 160", "records", 79, 81),
        ("agcd --rho 16 --eta 1088 --gamma 1.6e5 --model cmnt", "cmnt", 40, 44),
        ("agcd --preset Large", "current", 40, 72),
    ],
)
def test_known_levels(cli, arguments, model, low, high):
    found = estimate(cli, arguments)
    assert (found["status"], found["model"]) == ("ok", model)
    assert low <= found["bits"] <= high


def test_a_width_is_not_a_standard_deviation_and_the_output_says_which(cli):
    assert estimate(cli, "lwe --n 1024 --log-q 27 --width 8")["problem"]["stddev"] == pytest.approx(
        3.1915, abs=1e-4
    )
    assert (
        "stddev=8" in cli("estimate", "lwe", "--n", "1024", "--log-q", "27", "--stddev", "8").stdout
    )


@pytest.mark.parametrize("seed", ["-2^62-2**55-1", "-0x4080000000000001", "-4647714815446351873"])
def test_a_seed_as_papers_print_it(cli, seed):
    problem = estimate(cli, f"pairing --family BN --seed {seed}")["problem"]
    assert int(problem["seed"]) == estimators.CURVES["bn254"].seed


@pytest.mark.parametrize(
    "arguments",
    [
        "lwe --n 8192",
        "lwe --log-q 300",
        "pairing --family bls12",
        "pairing --family composite",
        "factoring",
        "agcd",
    ],
)
def test_each_inverse_reaches_its_target(cli, arguments):
    assert estimate(cli, f"{arguments} --security 100")["bits"] >= 100


def test_factoring_stands_beside_nist_and_ecrypt(cli):
    assert set(estimate(cli, "factoring --bits 3072")["other_models"]) == {"nist", "ecrypt"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lwe --n 1024 --log-q 4294967296", "number of bits"),
        ("lwe --n 1024 --log-q nan", "finite"),
        ("lwe --n 1024", "give --n and --log-q"),
        ("lwe --n 1024 --log-q 27 --stddev 3 --width 8", "not both"),
        ("lwe --n 1024 --log-q 27 --model best", "matzov"),
        ("lwe --n 16 --security 128", "no parameters reach"),
        ("pairing --curve bn255", "bn254"),
        ("pairing --family bn --seed 1000", "not prime"),
        ("pairing --family bn --seed 2^^3", "expected decimal"),
        ("pairing --seed 5", "--family"),
        ("factoring --bits -1", "number of bits"),
        ("agcd --rho 50 --eta 20 --gamma 100", "rho < eta < gamma"),
        ("agcd --rho 5 --eta 20 --gamma 100.5", "whole number"),
    ],
)
def test_bad_input_exits_2_with_its_cause(cli, arguments, message):
    assert message in cli("estimate", *arguments.split(), code=2).stderr


def imported_by(*arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True, check=True
    )
    return {line.split("|")[-1].strip().partition(".")[0] for line in done.stderr.splitlines()}


def test_the_command_starts_without_heavy_imports():
    modules = imported_by("-m", "hegauge", "estimate", "lwe", "--n", "1024", "--log-q", "27")
    assert "numpy" in modules
    assert not modules & {"pandas", "matplotlib", "snakemake"}


def test_the_estimators_import_no_harness_code():
    assert not imported_by("-c", "import hegauge_estimators") & {"hegauge", "pydantic"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pairing --family bn --security 80 --model asymptotic", "searching for a seed"),
        ("factoring --security 80", "searching for the least size"),
        ("lwe --n 1024 --security 80", "searching for the size"),
    ],
)
def test_a_long_search_shows_progress(arguments, message, monkeypatch, tmp_path):
    monkeypatch.setenv("HEGAUGE_CACHE", str(tmp_path))
    monkeypatch.setattr("hegauge_estimators.progress.QUIET_SECONDS", 0)
    done = CliRunner().invoke(app, ["estimate", *arguments.split(), "--json"])
    assert message in done.stderr
    assert json.loads(done.stdout)["bits"] >= 80
