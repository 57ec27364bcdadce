"""The candidates of a search: a few for each driver, and the neighbours of a good one."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from hegauge.choosing.candidates import Candidate, varied
from hegauge.choosing.goal import Goal
from hegauge.choosing.rows import is_one_run, size_key, too_many
from hegauge.errors import InputError
from hegauge.families.tracing import fitted_and_traced
from hegauge.measuring.point import Plan, Point, plan
from hegauge.workloads.workload import Workload

_STYLES = ("size", "depth")


class Planner:
    """`bases` are one workload under each driver. What they pin stays as it is."""

    def __init__(self, bases: Sequence[Point], goal: Goal) -> None:
        self.goal, self._key = goal, size_key(bases[0])
        self._tasks: dict[str, Workload] = {}
        self._is_one_run = bool(goal.rows and is_one_run(bases[0], goal.rows))
        if goal.rows and self._key and self._is_one_run:
            typed = bases[0]
            try:
                bases = [varied(base, {}, {self._key: goal.rows}) for base in bases]
                fitted_and_traced(self._task(bases[0]), 1, bases[0].manifest.operations)
            except InputError as error:
                raise too_many(typed, goal.rows, error) from error
        self.bases = {base.driver: base for base in bases}

    def defaults(self) -> Iterator[Candidate]:
        for base in self.bases.values():
            candidate = self._candidate(base)
            candidate.is_start = candidate.is_default = True
            yield candidate

    def starts(self) -> Iterator[Candidate]:
        """Every style of arithmetic with every choice that a family makes first.

        The drivers take turns, in case the budget runs out.
        """
        turns = itertools.zip_longest(*map(_starting_points, self.bases.values()))
        for point in filter(None, itertools.chain.from_iterable(turns)):
            candidate = self._candidate(point)
            candidate.is_start = True
            yield candidate

    def neighbours(self, near: Candidate) -> Iterator[Candidate]:
        point = near.plan.point
        for change in point.family.changes(near.record):
            if not change.keys() & self.bases[point.driver].settings.keys():
                yield self._candidate(varied(point, change, {}))

    def _candidate(self, point: Point) -> Candidate:
        """Sized so that all the runs of the job together keep to the limit on failure."""
        planned = self._filled(self._sized(point, 1))
        runs = self._runs(planned)
        if runs > 1:
            planned = self._plan(self._sized(planned.point, runs))
        return Candidate(planned, planned.record, self._runs(planned))

    def _runs(self, planned: Plan) -> int:
        rows = None if self._is_one_run else self.goal.rows
        return -(-(rows or 1) // (planned.record.length or 1))

    def _sized(self, point: Point, runs: int) -> Point:
        bits = math.ceil(math.log2(runs) - math.log2(self.goal.max_failure))
        settings = point.family.settings_for_failure(bits)
        return (
            varied(point, settings | self.bases[point.driver].settings, {}) if settings else point
        )

    def _filled(self, point: Point) -> Plan:
        """For throughput, a workload is as long as its slots, which may in turn ask for more."""
        planned = self._plan(point)
        if not (self._key and self.goal.fills_slots) or self._is_one_run:
            return planned
        for _ in range(3):
            slots, length = planned.record.slots or 1, planned.record.length or 1
            wanted = min(slots if slots > 1 else length, self.goal.rows or slots * length)
            if planned.proposal is None or wanted == length:
                break
            try:
                longer = self._plan(varied(point, {}, {self._key: wanted}))
            except InputError:  # the workload takes no such size
                break
            if longer.proposal is None:
                break
            planned = longer
        return planned

    def _plan(self, point: Point) -> Plan:
        return plan(point, workload=self._task(point))

    def _task(self, point: Point) -> Workload:
        """Candidates share their workload, and so its circuit."""
        return self._tasks.setdefault(repr(point.workload_params), point.task)


def _starting_points(base: Point) -> Iterator[Point]:
    has_style = "style" in type(base.task).model_fields and "style" not in base.workload_params
    styles: list[dict[str, Any]] = [{"style": s} for s in _STYLES] if has_style else [{}]
    for style, settings in itertools.product(styles, base.family.starts(base.settings)):
        yield varied(base, settings, style)
