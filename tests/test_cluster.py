"""What jobs ask of a cluster, and a study on a real Slurm."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hegauge.studies.jobs import Jobs
from hegauge.studies.study import load_study


def test_requests_grow_with_the_predicted_cost(study):
    sweep = {"driver": "seal", "workload": {"name": "chain", "depth": [1, 20]}}
    jobs = Jobs(load_study(study(sweep, driver_path=[], processes=30)), []).by_step["measure"]
    small, large = (job.needs for job in jobs.values())
    assert 1000 < small.megabytes < large.megabytes
    assert 10 < small.minutes < large.minutes


@pytest.mark.slow
@pytest.mark.skipif(os.getuid() or not shutil.which("sbatch"), reason="needs root, Slurm and munge")
def test_each_comparison_is_one_exclusive_job(fakes, study, tmp_path):
    drivers = [fakes.add("a", "slow"), fakes.add("b", "slow")]
    path = study({"driver": drivers, "workload": ["chain", "lowercase"]})
    needs = [job.needs for job in Jobs(load_study(path), []).by_step["measure"].values()]
    run = [sys.executable, "-m", "hegauge", "run", path, "--profile", "slurm", "--json", "--"]
    run += ["--slurm-status-command", "squeue"]
    run += ["--slurm-init-seconds-before-status-checks", "5"]
    (tmp_path / "slurm").mkdir()
    script = Path(__file__).with_name("with_slurm.sh")
    printed = subprocess.check_output([script, "slurm", *run], cwd=tmp_path, timeout=600)
    assert [record["status"] for record in json.loads(printed)["records"]] == ["ok"] * 4

    lines = (tmp_path / "slurm/jobs.txt").read_text().splitlines()
    jobs = [dict(word.split("=", 1) for word in line.split() if "=" in word) for line in lines]
    assert [(job["JobState"], job["ProcCnt"]) for job in jobs] == [("COMPLETED", "4")] * 2
    assert jobs[0]["EndTime"] <= jobs[1]["StartTime"]
    assert sorted(int(job["TimeLimit"]) for job in jobs) == sorted(n.minutes for n in needs)
    assert all(f"mem={needs[0].megabytes}M" in job["Tres"] for job in jobs)
