"""What a study of 10,000 points costs the harness, against one of 1,000.

Nothing is measured for each point: it gets the samples of one real run of its driver.
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

import hegauge
from hegauge.files import write_atomically
from hegauge.measuring.point import plan
from hegauge.records.machine import this_machine
from hegauge.studies.jobs import Jobs
from hegauge.studies.orders import MeasureOrder
from hegauge.studies.study import load_study

SIZES = (1_000, 10_000)
DRIVERS = ["seal", "two-level"]
TARGETS = [80, 90, 100, 110, 128]
WORKLOAD = {"name": "lowercase", "degree": 2}
COMMANDS = {
    "Planning (`run --dry-run`)": ["run", "s.yaml", "--dry-run"],
    "Planning, tables, figure and page (`run`)": ["run", "s.yaml"],
    "The page (`report`)": ["report"],
}


def write_measured_study(points: int) -> None:
    texts = [f"Text{number:04}" for number in range(points // len(DRIVERS) // len(TARGETS))]
    sweep = {"driver": DRIVERS, "workload": WORKLOAD | {"text": texts}, "security": TARGETS}
    Path("s.yaml").write_text(yaml.safe_dump({"sweeps": sweep}))
    real = {name: hegauge.bench(name, "lowercase:degree=2,length=8") for name in DRIVERS}
    jobs = Jobs(load_study("s.yaml"), []).by_step["measure"].values()
    for order in (MeasureOrder.model_validate_json(job.orders) for job in jobs):
        plans = list(map(plan, order.points))
        for planned in plans:
            planned.build.ensure()
        records = [p.record.with_samples(real[p.record.driver].samples) for p in plans]
        write_atomically(order.output, f"[{','.join(r.model_dump_json() for r in records)}]")


def seconds(arguments: list[str]) -> float:
    start = time.monotonic()
    subprocess.run([sys.executable, "-m", "hegauge", *arguments], check=True, capture_output=True)
    return time.monotonic() - start


if __name__ == "__main__":
    columns = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            write_measured_study(size)
            columns.append([seconds(arguments) for arguments in COMMANDS.values()])
            assert not Path("results/store").exists(), "the run measured something"
    print("| Step | 1,000 points | 10,000 points | Ratio (at most 12) |\n|---|--:|--:|--:|")
    for step, small, large in zip(COMMANDS, *columns, strict=True):
        print(f"| {step} | {small:.1f} s | {large:.1f} s | {large / small:.1f} |")
    print(f"\nMeasured on {this_machine()}.")
