"""Studies from end to end, through Snakemake, on fake drivers."""

import csv
import json
import shlex
import shutil
import subprocess
import sys

import hegauge
from hegauge.files import SHIPPED

HOSTILE = "=1+1 <b>50%</b> a_b | c"


def written(folder):
    return {
        path: path.stat().st_mtime_ns
        for top in ("results", "plots")
        for path in (folder / top).rglob("*.*")
    }


def test_a_second_run_does_nothing_and_a_changed_driver_reruns_its_groups(
    cli, fakes, study, tmp_path
):
    path = study(
        {"driver": [fakes.add("a"), fakes.add("b")], "workload": "chain"},
        {
            "driver": ["a", fakes.add("c")],
            "workload": "inner-product:length=3",
            "security": [100, 128],
        },
        figures=[{"name": "f", "x": "workload", "y": ["evaluate", "upload"]}],
    )
    assert "measure" in cli("run", path, "--dry-run").stderr
    assert (fakes.jobs(), written(tmp_path)) == ([], {})

    first = cli("run", path)
    assert "round 2 of 2" in first.stderr
    assert "Time by phase" in first.stdout
    assert len(fakes.jobs()) == 8, "two targets that give the same parameters are measured once"
    rows = list(csv.DictReader((tmp_path / "results/s/records.csv").read_text().splitlines()))
    assert [row["status"] for row in rows] == ["ok"] * 6
    for row in rows:
        record = json.loads((tmp_path / f"results/s/records/{row['record']}.json").read_text())
        assert record["seconds"]["evaluate"] == float(row["evaluate"])
    assert {p.name for p in (tmp_path / "results/s/tables").glob("time.*")} == {
        "time.md",
        "time.csv",
        "time.tex",
    }
    assert (tmp_path / "plots/s/f.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "plots/s/f.png").read_bytes().startswith(b"\x89PNG")

    before = written(tmp_path)
    assert cli("run", path).stdout == first.stdout
    assert (written(tmp_path), len(fakes.jobs())) == (before, 8)

    (fakes.folder / "c" / "more.py").touch()
    cli("run", path)
    assert sorted(job["driver"] for job in fakes.jobs()[8:]) == ["a", "a", "c", "c"]

    path.write_text(path.read_text() + "tables: [{name: time, title: Renamed}]\n")
    assert "Renamed" in cli("run", path).stdout
    assert len(fakes.jobs()) == 12


def test_a_failure_costs_one_cell_and_the_exit_code(cli, fakes, study, tmp_path):
    drivers = [
        fakes.add("good"),
        fakes.add("liar", "short-output"),
        fakes.add("dies", "exits"),
        fakes.add("no", "refuses"),
    ]
    out = tmp_path / "out put"
    path = study({"driver": drivers, "workload": f"lowercase:text={HOSTILE}'; touch {{hacked}}"})
    result = json.loads(cli("run", path, "--json", "--out", out, code=1).stdout)
    assert [record["status"] for record in result["records"]] == [
        "ok",
        "wrong",
        "crashed",
        "infeasible",
    ]
    assert (len(result["failures"]), len(result["unexpected"])) == (2, 1)
    assert "exit code 1" in (out / "results/s/tables/time.md").read_text()
    assert not list(tmp_path.rglob("{hacked}"))


WEIGHTED = """
from hegauge import Circuit, Workload
from weights import COUNT

class Weighted(Workload):
    fragile: bool = False

    def trace(self):
        print("tracing")
        circuit = Circuit(7)
        circuit.output("y", -circuit.input("x", COUNT))
        return circuit

    def sample(self, rng):
        assert not self.fragile or rng.random() == type(rng)(0).random()
        return super().sample(rng)

    def expected(self, inputs):
        return {"y": [-x % 7 for x in inputs["x"]]}
"""


def test_a_changed_circuit_is_noticed_without_snakemake_s_notes(cli, fakes, study, tmp_path):
    (tmp_path / "w.py").write_text(WEIGHTED)
    path = study(
        {"driver": fakes.add("a"), "workload": {"name": "w.py", "fragile": [False, True]}},
        processes=1,
    )
    for count in (3, 100, 3):
        (tmp_path / "weights.py").write_text(f"COUNT = {count}")
        sound, fragile = json.loads(cli("run", path, "--json", code=1).stdout)["records"]
        assert (sound["length"], sound["status"], fragile["status"]) == (count, "ok", "crashed")
        assert "w.py:15: AssertionError" in fragile["reason"]
        shutil.rmtree(tmp_path / ".snakemake")
    assert len(fakes.jobs()) == 2

    path.write_text(path.read_text() + "stored: results/s\n")
    assert "own output" in cli("run", path, code=2).stderr


def test_a_probe_may_find_a_limit_but_some_cell_must_be_ok(cli, fakes, study):
    probe = {"driver": fakes.add("liar", "short-output"), "workload": "chain", "probe": True}
    assert "no cell is ok" in cli("run", study(probe), code=1).stderr
    cli("run", study(probe, {"driver": fakes.add("good"), "workload": "chain"}))


def test_snakemake_alone_runs_a_study_and_stored_records_are_marked(cli, fakes, study, tmp_path):
    path = study({"driver": fakes.add("a"), "workload": "chain"}, name="old")
    snakemake = [
        sys.executable,
        "-m",
        "snakemake",
        "-s",
        SHIPPED / "Snakefile",
        "--config",
        f"study={path}",
    ]
    assert subprocess.run(snakemake, cwd=tmp_path).returncode == 0
    shown = cli(
        "run", study({"driver": fakes.add("b"), "workload": "chain"}, stored="results/old")
    ).stdout
    assert "a (stored)" in shown
    assert "Stored records were measured on" in shown

    study({"driver": fakes.add("liar", "short-output"), "workload": "chain"})
    assert subprocess.run(snakemake, cwd=tmp_path).returncode == 1


def test_the_workflow_is_a_module_of_another(fakes, study, tmp_path):
    path = study({"driver": fakes.add("a"), "workload": "chain"})
    (tmp_path / "Snakefile").write_text(
        f"""
import hegauge

module measured:
    snakefile: hegauge.SNAKEFILE
    config: {{"study": {str(path)!r}}}

use rule * from measured as hegauge_*

rule paper:
    input: "results/s/tables/time.tex"
    output: "paper.tex"
    shell: "cp {{input}} {{output}}"
"""
    )
    command = [sys.executable, "-m", "snakemake", "--cores", "1", "paper"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert "tabular" in (tmp_path / "paper.tex").read_text()


def test_parts_run_together_and_full_adds_the_costly_points(cli, fakes, study, tmp_path):
    def part(name, depth, **rest):
        sweep = {"driver": "a", "workload": f"chain:depth={depth}"}
        study(sweep, name=name, processes=1, **rest).rename(tmp_path / f"{name}.yaml")
        return f"{name}.yaml"

    fakes.add("a")
    parts = [part("one", 1), part("two", 2, full=part("costly", 3))]
    path = study(parts=parts, tables=[{"name": "all", "source": "parts.time"}])
    for options, depths in (([], [1, 2]), (["--full"], [1, 2, 3]), ([], [1, 2])):
        records = json.loads(cli("run", path, "--json", *options).stdout)["records"]
        assert [r["workload"] for r in records] == [f"chain:depth={d}" for d in depths]
        rows = csv.DictReader((tmp_path / "results/s/tables/all.csv").read_text().splitlines())
        assert [row["part"] for row in rows] == ["one", "two", "two"][: len(depths)]
    assert len(fakes.jobs()) == 3
    assert "leave out --full" in cli("run", "one.yaml", "--full", code=2).stderr

    fakes.add("a", "short-output")
    assert "two: a on chain:depth=2" in cli("run", path, code=1).stderr


def test_the_command_beside_a_record_repeats_it(cli, fakes, study, tmp_path):
    fakes.add("a")
    path = study({"driver": "a", "workload": f"lowercase:text={HOSTILE}", "security": 100})
    (record,) = hegauge.run(path, out=tmp_path).records
    command = json.loads((tmp_path / "results/s/summary.json").read_text())["commands"][record.id]
    again = json.loads(cli(*shlex.split(command)[1:], "--json").stdout)
    assert (again["id"], again["params"]) == (record.id, record.params)
    assert [s["seed"] for s in again["samples"]] == [s.seed for s in record.samples]
