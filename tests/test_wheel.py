"""The wheel, installed away from the checkout."""

import json
import os
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

from hegauge import bench
from hegauge.files import SHIPPED


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=SHIPPED,
        check=True,
    )
    return next(folder.glob("*.whl"))


def installed(wheel, folder, *options):
    """Runs the installed command in `folder`."""
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", *options, folder / "venv"], check=True
    )
    python = folder / "venv" / "bin" / "python"
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet"]
    reuse = (
        ["--no-deps", "--ignore-installed"]
        if options
        else ["--constraint", SHIPPED / "requirements.txt"]
    )
    subprocess.run([*pip, *reuse, wheel], check=True)
    found = subprocess.check_output(
        [python, "-c", "import hegauge.files as f; print(f.SHIPPED)"], cwd=folder, text=True
    )
    assert found.startswith(str(folder))
    tools = f"{sys.prefix}/bin{os.pathsep}{os.environ['PATH']}"
    return lambda *arguments, path=tools: subprocess.check_output(
        [python.with_name("hegauge"), *arguments], cwd=folder, env=os.environ | {"PATH": path}
    )


def test_the_wheel_carries_sources_and_no_by_products(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    shipped = {name.removeprefix("hegauge/shipped/") for name in names}
    assert {
        "Snakefile",
        "impls/Cargo.lock",
        "params/studies/quick.yaml",
        "hegauge_estimators/py.typed",
    } <= shipped
    for stored in ("adglr-full", "cmnt-large"):
        assert any(name.startswith(f"results/reference/{stored}/records/") for name in shipped)
    assert not [
        name for name in names if {"target", "node_modules", "__pycache__"} & set(name.split("/"))
    ]


@pytest.mark.parametrize(
    ("python", "system", "machine", "has_wheel"),
    [
        ("CPython 3.11", "linux", "x86_64", True),
        ("CPython 3.14", "linux", "x86_64", True),
        ("CPython 3.12", "darwin", "arm64", True),
        ("CPython 3.15", "linux", "x86_64", False),
        ("CPython 3.12", "linux", "aarch64", False),
        ("CPython 3.12", "darwin", "x86_64", False),
        ("PyPy 3.11", "linux", "x86_64", False),
    ],
)
def test_seal_is_required_only_where_it_has_a_wheel(python, system, machine, has_wheel):
    listed = tomllib.loads((SHIPPED / "pyproject.toml").read_text())["project"]["dependencies"]
    (seal,) = (one for one in map(Requirement, listed) if one.name == "seal-python")
    implementation, version = python.split()
    platform = {"platform_python_implementation": implementation, "python_version": version}
    platform |= {"sys_platform": system, "platform_machine": machine}
    assert seal.marker.evaluate(platform) == has_wheel


def test_without_its_package_seal_is_unavailable_with_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setenv("HEGAUGE_CACHE", str(tmp_path))
    monkeypatch.setitem(sys.modules, "seal", None)
    record = bench("seal", "chain")
    assert record.status == "unavailable"
    assert "`pip install seal-python` (if there is no wheel for Python 3." in record.reason


def test_a_study_runs_from_the_wheel(wheel, tmp_path):
    hegauge = installed(wheel, tmp_path, "--system-site-packages")
    (tmp_path / "s.yaml").write_text(
        "sweeps: {driver: [clear, seal], workload: chain}\nmeasure: {processes: 1}"
    )
    assert [
        record["status"] for record in json.loads(hegauge("run", "s.yaml", "--json"))["records"]
    ] == ["ok", "ok"]
    assert (tmp_path / "plots" / "s" / "evaluate.png").exists()


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_clean_environment_runs_estimates_and_chooses(source, wheel, tmp_path, monkeypatch):
    monkeypatch.setenv("HEGAUGE_CACHE", str(wheel.with_name("cache")))
    hegauge = installed(wheel if source == "wheel" else f"git+{SHIPPED.as_uri()}", tmp_path)

    def answer(command, **options):
        return json.loads(hegauge(*command.split(), "--json", **options))

    bare = answer("run quick", path="")
    missing = [record for record in bare["records"] if record["status"] == "unavailable"]
    assert {record["driver"] for record in missing} == {"bgn-f-cf", "two-level"}
    assert all("install" in record["reason"] for record in missing)
    result = answer("run quick")
    assert (len(result["records"]), result["failures"], result["unexpected"]) == (24, [], [])
    assert answer("estimate lwe --n 8192 --log-q 218 --secret ternary --stddev 3.19")["bits"] > 120
    assert answer("choose chain:depth=2 --driver seal")["best"]["driver"] == "seal"
