"""The points that a search looks at: a few for each driver, and the neighbours of a good one."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from hegauge.choosing.costs import Costs
from hegauge.choosing.goal import Goal
from hegauge.files import digest
from hegauge.measuring.point import Plan, Point, plan
from hegauge.records.record import Record

_STYLES = ("size", "depth")
_SIZE_KEYS = ("length", "batch")
"""The parameters by which workloads say how long their vectors are."""


@dataclass(eq=False)
class Candidate:
    plan: Plan
    record: Record
    """As planned, and then as measured."""
    predicted: Costs | None = None
    measured: Costs | None = None
    is_start: bool = False
    refined: bool = False
    """Whether its neighbours have been added."""

    @property
    def costs(self) -> Costs | None:
        return self.measured or self.predicted if self.record.status == "ok" else None

    @property
    def identity(self) -> str:
        """Settings that differ may still come to the same job."""
        record = self.plan.record
        return digest(record.driver, record.workload, record.params, record.reason)


def starting_plans(base: Point, goal: Goal) -> Iterator[Plan]:
    """Every style of arithmetic with every choice that the family makes first."""
    has_style = "style" in type(base.task).model_fields and "style" not in base.workload_params
    styles: list[dict[str, Any]] = [{"style": s} for s in _STYLES] if has_style else [{}]
    for style, settings in itertools.product(styles, base.family.starts(base.settings)):
        yield _filled(varied(base, settings, style), goal)


def neighbours(base: Point, near: Candidate, goal: Goal) -> Iterator[Plan]:
    """What `base` pins stays as it is.

    Of changes that the family finds to be equal work, only bytes or safety can tell one from
    another, so the first will do.
    """
    point, family = near.plan.point, near.plan.point.family
    fits = near.costs and not goal.breaches(near.costs)

    def work(planned: Plan) -> float:
        return sum(family.weight(kind, planned.record.params, 1, 0) for kind in ("finish", "add"))

    works = {work(near.plan)}
    for change in family.changes(near.record):
        if change.keys() & base.settings.keys():
            continue
        planned = _filled(varied(point, change, {}), goal)
        weighed = change.keys() <= family.Settings.model_fields.keys() and planned.proposal
        if weighed and fits and goal.minimize != "bytes":
            if work(planned) in works:
                continue
            works.add(work(planned))
        yield planned


def varied(point: Point, settings: dict[str, Any], workload: dict[str, Any]) -> Point:
    return point.changed(
        settings=point.settings | settings, workload_params=point.workload_params | workload
    )


def _filled(point: Point, goal: Goal) -> Plan:
    """For throughput, a workload is as long as its slots, which may in turn ask for more."""
    planned = plan(point)
    key = next((key for key in _SIZE_KEYS if key in type(point.task).model_fields), None)
    for _ in range(3 if key and goal.fills_slots else 0):
        slots, length = planned.record.slots or 1, planned.record.length or 1
        wanted = min(slots if slots > 1 else length, goal.rows or slots * length)
        if planned.proposal is None or wanted == length:
            break
        longer = plan(varied(point, {}, {key or "": wanted}))
        if longer.proposal is None:
            break
        planned = longer
    return planned
