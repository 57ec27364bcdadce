"""The quantities that vary from process to process: times and memory."""

import math
from collections.abc import Collection, Sequence

from hegauge.errors import one_of
from hegauge.gating.findings import Finding, Outcome, found
from hegauge.records.record import Record, Sample
from hegauge.reports.units import Unit, quantity
from hegauge.studies.schema import GATED_PHASES

_FLOORS = {"memory": 2**20, "setup": 1e-3}
_TIMER_FLOOR = 1e-7
"""Added to both sides of a ratio, so that a page or a tick of the clock is no large effect."""


def figures(sample: Sample) -> dict[str, float]:
    """A load can only add time, so a process counts with its fastest repetition.

    The clear steps are left out: they are the harness's own, and run once.
    """
    times = {phase: min(sample.seconds[phase]) for phase in GATED_PHASES}
    times |= {f"operations.{name}": min(runs) for name, runs in sample.operations.items()}
    return times | {"memory": sample.peak_memory_bytes}


def logarithm(metric: str, value: float) -> float:
    return math.log(value + _FLOORS.get(metric, _TIMER_FLOOR))


def timed(base: Record, candidate: Record, metric: str, outcome: Outcome, ratio: float) -> Finding:
    was, now = (min(figures(s)[metric] for s in r.samples) for r in (base, candidate))
    unit: Unit = "bytes" if metric == "memory" else "seconds"
    detail = (
        f"{ratio - 1:+.1%} in {len(candidate.samples)} processes, "
        f"at best {quantity(was, unit)} to {quantity(now, unit)}"
    )
    return found(candidate, metric, outcome, detail, ratio)


def shared_metrics(base: Record, candidate: Record) -> list[str]:
    theirs = figures(base.samples[0])
    return [metric for metric in figures(candidate.samples[0]) if metric in theirs]


def chosen_metrics(asked: Sequence[str], measured: Collection[str]) -> set[str]:
    """Those of `measured` that a study asks for. A misspelt operation must not pass unseen."""
    operations = {name for name in measured if name.startswith("operations.")}
    named = [name for name in asked if name != "operations.*"]
    chosen = {one_of("metric under gate.metrics", name, sorted(measured)) for name in named}
    return chosen | (operations if "operations.*" in asked else set())


def lost_metrics(base: Record, candidate: Record) -> list[Finding]:
    return [
        found(candidate, metric, "regression", "no longer measured")
        for metric in figures(base.samples[0])
        if metric not in figures(candidate.samples[0])
    ]
