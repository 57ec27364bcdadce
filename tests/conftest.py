import json
import shutil
import subprocess
import sys
from pathlib import Path

import hypothesis
import pytest
import yaml

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

FAKES = Path(__file__).parent / "fakes"


class Fakes:
    """A folder of fake drivers, and the journal of the jobs that they were given."""

    def __init__(self, root):
        self.folder = root / "drivers"
        self.journal = root / "journal"
        self.journal.touch()

    def add(self, name, behaviour="honest", **manifest):
        folder = self.folder / name
        shutil.copytree(FAKES, folder, dirs_exist_ok=True)
        start = ["{python}", "fake_driver.py", behaviour, str(self.journal)]
        content = {"name": name, "family": "clear", "start": start} | manifest
        (folder / "driver.yaml").write_text(yaml.safe_dump(content))
        return name

    def jobs(self):
        return [json.loads(line) for line in self.journal.read_text().splitlines()]

    def survivors(self):
        return [job["pid"] for job in self.jobs() if Path(f"/proc/{job['pid']}").exists()]


@pytest.fixture
def fakes(tmp_path, monkeypatch):
    monkeypatch.setenv("HEGAUGE_CACHE", str(tmp_path / "cache"))
    return Fakes(tmp_path)


@pytest.fixture
def cli(tmp_path):
    """Runs the command in an empty folder."""

    def run(*arguments, code=0):
        command = [sys.executable, "-m", "hegauge", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        assert done.returncode == code, done.stderr
        return done

    return run


@pytest.fixture
def study(tmp_path, fakes):
    """Writes a study of the fake drivers, named s."""

    def write(*sweeps, processes=2, **rest):
        measure = {"processes": processes, "seconds": 0}
        content = {
            "driver_path": "drivers",
            "sweeps": list(sweeps),
            "measure": measure,
            "figures": [],
        }
        path = tmp_path / "it's a $tudy.yaml"
        path.write_text(yaml.safe_dump({"name": "s"} | content | rest))
        return path

    return write
