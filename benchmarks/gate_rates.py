"""How often the gate raises a false alarm, and how often it catches a 10% slowdown.

An argument, `idle` or `under load`, keeps to those rows.
"""

import contextlib
import multiprocessing
import os
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from statistics import median

import numpy

import hegauge
from gate_repository import SLOWDOWN, commit, repository
from hegauge.records.machine import this_machine

RUNS = {"10% slower": 20, "identical": 50}
BASES = {"identical": "HEAD", "10% slower": "HEAD~"}
RULES = hegauge.Rules(budget=25)
LOADS = {"idle": 0, "under load": os.cpu_count() or 1}
SLOWED = "operations.rotate"


def compete(seed: int) -> None:
    """Work through 64 MB, and rest, each for up to three seconds at a time."""
    rng, block = random.Random(seed), numpy.ones(2**23)
    while True:
        end = time.monotonic() + rng.uniform(0.1, 3)
        while time.monotonic() < end:
            block *= 1
        time.sleep(rng.uniform(0.1, 3))


@contextlib.contextmanager
def load(processes: int) -> Iterator[None]:
    with multiprocessing.Pool(max(processes, 1)) as pool:
        pool.map_async(compete, range(processes), chunksize=1)
        yield


def row(machine: str, candidate: str) -> str:
    """A failure counts as a catch only if it names the operation that was slowed."""
    verdicts: Counter[str] = Counter()
    seconds, ratios, metrics = [], [], 0
    for _ in range(RUNS[candidate]):
        start = time.monotonic()
        comparison = hegauge.gate("study.yaml", BASES[candidate], rules=RULES)
        seconds.append(time.monotonic() - start)
        timed = [f for f in comparison.findings if "processes" in f.detail]
        metrics = len(timed)
        (slowed,) = (f for f in timed if f.metric == SLOWED)
        ratios.append(slowed.ratio or 1)
        verdict: str = comparison.verdict
        if candidate != "identical":
            verdict = "pass" if slowed.outcome == "same" else slowed.outcome
        verdicts[verdict] += 1
        print(machine, candidate, dict(verdicts), file=sys.stderr)
    counts = [verdicts[verdict] for verdict in ("regression", "inconclusive", "pass")]
    medians = f"{median(ratios) - 1:+.1%}", f"{median(seconds):.0f} s"
    cells = [machine, candidate, RUNS[candidate], *counts, metrics, *medians]
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    print(
        "| Machine | Candidate | Runs | Failed | Inconclusive | Passed | Metrics "
        "| Median change of the rotation | Median gate |"
    )
    print("|---|---|--:|--:|--:|--:|--:|--:|--:|")
    with repository(n=1024):
        commit(SLOWDOWN)
        for base in BASES.values():  # to build every side
            hegauge.gate("study.yaml", base, rules=hegauge.Rules(exact=True))
        for name in sys.argv[1:] or LOADS:
            with load(LOADS[name]):
                for candidate in RUNS:
                    print(row(name, candidate), flush=True)
    print(f"\nMeasured on {this_machine()}.")
