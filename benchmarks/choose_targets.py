"""`choose` against an exhaustive sweep. docs/choosing.md has the method."""

import itertools
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import hegauge
from choose_workloads import WORKLOADS, latency, side_by_side
from hegauge.choosing.candidates import varied
from hegauge.choosing.planner import Planner
from hegauge.drivers.catalog import find_drivers
from hegauge.measuring.bench import point_for
from hegauge.measuring.group import measure
from hegauge.measuring.point import Method, Plan, plan
from hegauge.records.machine import this_machine
from hegauge.reports.units import quantity

SWEEP = Method(processes=1, seconds=0.02, max_samples=10, timeout=0.6)
"""A point that takes longer cannot be the best on these workloads."""
MARGINS = (12, 4, 0, -2)


def is_safe(planned: Plan) -> bool:
    if planned.proposal is None:
        return False
    failure = planned.point.family.log2_failure(planned.proposal)
    return failure is None or failure <= -40


def every_plan(workload: str) -> list[Plan]:
    """Each start of each deployable driver, with every safe combination of its settings."""

    def around(first: Plan) -> Iterator[Plan]:
        values: dict[str, set[object]] = {}
        for change in first.point.family.changes(first.record):
            for key, value in change.items():
                values.setdefault(key, {None}).add(value)
        if "margin_bits" in first.point.family.keys():  # noqa: SIM118
            values["margin_bits"] = set(MARGINS)
        for chosen in itertools.product(*values.values()):
            settings = {k: v for k, v in zip(values, chosen, strict=True) if v is not None}
            yield plan(varied(first.point, settings, {}))

    manifests = [manifest for manifest in find_drivers().values() if not manifest.experimental]
    planner = Planner([point_for(one, workload, 128, {}, 1) for one in manifests], hegauge.Goal())
    starts = [start.plan for start in planner.starts() if start.plan.proposal]
    plans = [p for start in starts for p in around(start) if is_safe(p)]
    return list(
        {str((p.record.driver, p.record.workload, p.record.params)): p for p in plans}.values()
    )


def row(workload: str) -> list[object]:
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as store:
        winner = hegauge.choose(workload, store=Path(store)).winner
    middle = time.monotonic()
    plans = every_plan(workload)
    records = [record for planned in plans for record in measure([planned], SWEEP)]
    end = time.monotonic()

    safe = [(latency(record), i) for i, record in enumerate(records) if record.status == "ok"]
    assert winner
    ours, *others = side_by_side([winner.plan, *(plans[number] for _, number in sorted(safe)[:3])])
    best = min(latency(record) for record in [ours, *others] if record.status == "ok")
    assert ours.security and ours.security.bits
    return [
        workload,
        f"{ours.driver} n={ours.params['n']}" if "n" in ours.params else ours.driver,
        f"{ours.security.bits:.1f}",
        ours.status,
        f"{latency(ours) / best:.2f}",
        quantity(middle - start, "seconds"),
        len(plans),
        f"{(middle - start) / (end - middle):.2f}",
    ]


if __name__ == "__main__":
    for planned in every_plan("product:length=1"):
        planned.build.ensure()
    print(
        "| Workload | Choice | Security (bits) | Under new keys | Latency over the best's "
        "| Search | Points in the sweep | Search over sweep |"
    )
    print("|---|---|--:|---|--:|--:|--:|--:|")
    for workload in sys.argv[1:] or WORKLOADS:
        print(f"| {' | '.join(map(str, row(workload)))} |", flush=True)
    print(f"\nMeasured on {this_machine()}.")
