"""`choose` against an exhaustive sweep. docs/choosing.md has the method."""

import itertools
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from choose_workloads import WORKLOADS, latency, side_by_side

import hegauge
from hegauge.choosing.candidates import starting_plans, varied
from hegauge.drivers.catalog import find_drivers
from hegauge.families.failure import log2_failure
from hegauge.measuring.bench import point_for
from hegauge.measuring.group import measure
from hegauge.measuring.point import Method, Plan, plan
from hegauge.records.machine import this_machine
from hegauge.reports.units import quantity

SWEEP = Method(processes=1, seconds=0.02, max_samples=10, timeout=0.6)
"""A point that takes longer cannot be the best on these workloads."""
MARGINS = (12, 4, 0, -4, -8, -14)


def every_plan(workload: str) -> list[Plan]:
    """Each start of each driver, with every combination of the values of its settings."""

    def around(first: Plan) -> Iterator[Plan]:
        values: dict[str, set[object]] = {}
        for change in first.point.family.changes(first.record):
            for key, value in change.items():
                values.setdefault(key, {None}).add(value)
        if "margin_bits" in values:
            values["margin_bits"] = set(MARGINS)
        for chosen in itertools.product(*values.values()):
            settings = {k: v for k, v in zip(values, chosen, strict=True) if v is not None}
            yield plan(varied(first.point, settings, {}))

    bases = [point_for(manifest, workload, 128, {}, 1) for manifest in find_drivers().values()]
    starts = [p for base in bases for p in starting_plans(base, hegauge.Goal()) if p.proposal]
    plans = [p for start in starts for p in around(start) if p.proposal and p.record.problems]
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

    safe = [
        (latency(record), number)
        for number, record in enumerate(records)
        if record.status == "ok"
        and (record.noise_bits is None or log2_failure([record.noise_bits]) <= -40)
    ]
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
        "| Workload | Choice | Security (bits) | Under new keys | Latency over the best's (at most "
        "1.10) | Search | Points in the sweep | Search over sweep (at most 0.10) |"
    )
    print("|---|---|--:|---|--:|--:|--:|--:|")
    for workload in sys.argv[1:] or WORKLOADS:
        print(f"| {' | '.join(map(str, row(workload)))} |", flush=True)
    print(f"\nMeasured on {this_machine()}.")
