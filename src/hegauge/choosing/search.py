"""Best first by prediction; each run corrects the predictions of its kind."""

import logging
import math
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from hegauge.choosing.candidates import Candidate, neighbours, starting_plans
from hegauge.choosing.costs import Costs
from hegauge.choosing.goal import Goal
from hegauge.choosing.prediction import predict
from hegauge.choosing.probe import key_of, operation_costs
from hegauge.errors import PointFailed
from hegauge.measuring.group import measure
from hegauge.measuring.point import Method, Plan, Point
from hegauge.records.record import Record

log = logging.getLogger(__name__)

_DOUBT = 1.6
"""How far too high a prediction may be. A candidate beyond this of the best is not run."""
_DOUBT_ONCE_RUN = 1.15
"""The same, once a candidate of its kind has run."""
_DOUBT_OF_ONE_PROCESS = 1.5
"""A busy machine slows a whole process by this much, so a finalist may seem that far behind."""
_REFINED = 1.5
"""Neighbours may gain this much, so they are looked at within this of the best."""
_FINALISTS = 5
_PATIENCE = 30
"""A process is stopped after this many times the longest that the best one took."""
_TRADE_OFFS = ("time", "bytes", "memory")


class Search:
    """Without a store nothing runs, and every figure is a prediction."""

    def __init__(
        self, bases: Sequence[Point], goal: Goal, store: Path | None, method: Method | None = None
    ) -> None:
        self.goal, self.store = goal, store
        self.candidates: list[Candidate] = []
        self.cut_short = False
        self._bases = {base.driver: base for base in bases}
        self._method = (method or Method()).model_copy(update={"seconds": 0.02, "max_samples": 10})
        self._deadline = time.monotonic() + (goal.budget or math.inf)
        self._seen: set[str] = set()
        self._lessons: dict[str, tuple[Costs, Costs]] = {}

    def best(self) -> Candidate | None:
        for base in self._bases.values():
            self._add(starting_plans(base, self.goal), is_start=True)
        while self._step():
            pass
        return self._confirmed() if self.store else next(iter(self.ranked()), None)

    def frontier(self) -> list[Candidate]:
        """What no other fitting candidate beats in time, bytes and memory together."""
        best = self.ranked()[:1]
        for candidate in _unbeaten([c for c in self.candidates if self._may_fit(c)]):
            slow = best and _time(candidate) > _PATIENCE * max(_time(best[0]), 0.03)
            if self.store and not candidate.measured and not slow:
                self.run([candidate], 1)
        return sorted(_unbeaten(self.ranked()), key=_time)

    def ranked(self) -> list[Candidate]:
        """Those that meet the constraints, the best first."""
        known = [c for c in self.candidates if c.measured or not self.store]
        fitting = [c for c in known if c.costs and not self.goal.breaches(c.costs)]
        return sorted(fitting, key=self._hope)

    def run(self, candidates: Sequence[Candidate], keys: int) -> None:
        """Interleaved, and for no longer than the budget allows."""
        left = (self._deadline - time.monotonic()) / (keys * len(candidates))
        if left <= 0:
            self.cut_short = True
            return
        walls = [s.wall_seconds for best in self.ranked()[:1] for s in best.record.samples]
        timed = self.goal.minimize.startswith("time") and walls
        patience = min(left, _PATIENCE * max(walls) + 5 if timed else math.inf)
        log.info("running %s", ", ".join(dict.fromkeys(key_of(c.plan) for c in candidates)))
        method = self._method.model_copy(update={"processes": keys})
        records = measure([c.plan for c in candidates], method, self.store, patience)
        for candidate, record in zip(candidates, records, strict=True):
            stopped = record.status == "timeout" and patience == left
            self.cut_short |= stopped
            if not (stopped and candidate.measured):
                self._note(candidate, record)

    def _step(self) -> bool:
        """Run the most promising candidate, or else look round a good one."""
        if time.monotonic() > self._deadline:
            self.cut_short = True
            return False
        ranked = self.ranked()
        bar = self._hope(ranked[0]) if ranked else math.inf
        open_ = sorted(filter(self._may_fit, self.candidates), key=self._hope)
        for candidate in open_:
            doubt = _DOUBT_ONCE_RUN if key_of(candidate.plan) in self._lessons else _DOUBT
            if self.store and not candidate.measured and self._hope(candidate) < doubt * bar:
                self.run([candidate], 1)
                return not self.cut_short
        # What misses a constraint may have a neighbour that meets it.
        for candidate in sorted((c for c in self.candidates if c.costs), key=self._hope):
            is_near = candidate.is_start and self._hope(candidate) < _REFINED * bar
            leads = candidate.measured and candidate in ranked[:1]
            if (is_near or leads) and not candidate.refined:
                candidate.refined = True
                base = self._bases[candidate.record.driver]
                self._add(neighbours(base, candidate, self.goal))
                return True
        return False

    def _confirmed(self) -> Candidate | None:
        """The finalists run under more keys, side by side. One that fails leaves its place."""
        while ranked := self.ranked():
            tie = _DOUBT_OF_ONE_PROCESS if self.goal.minimize.startswith("time") else 1
            close = [c for c in ranked if self._hope(c) <= tie * self._hope(ranked[0])]
            finalists = close[: 1 if self.cut_short else _FINALISTS]
            # The budget bounds the search, but nothing is recommended on one key.
            deadline, self._deadline = self._deadline, math.inf
            self.run(finalists, 2 if self.cut_short else self.goal.keys)
            self._deadline = deadline
            if winner := next((c for c in self.ranked() if c in finalists), None):
                return winner
            while self._step():
                pass
        return None

    def _add(self, plans: Iterable[Plan], is_start: bool = False) -> None:
        for planned in plans:
            candidate = Candidate(planned, planned.record, is_start=is_start)
            if candidate.identity in self._seen:
                continue
            self._seen.add(candidate.identity)
            self.candidates.append(candidate)
            try:
                if planned.proposal:
                    self._check_at_hand(planned)
                    costs = operation_costs(planned, self.store)
                    predicted = predict(planned, planned.proposal, costs)
                    candidate.predicted = predicted.for_rows(self.goal.rows)
            except PointFailed as failure:
                candidate.record = candidate.record.failed(failure)

    def _check_at_hand(self, planned: Plan) -> None:
        planned.build.check_toolchain()
        recipe = planned.point.manifest.build
        takes_long = (recipe.command or recipe.environment) and not planned.build.current()
        if self.goal.budget and self.store and takes_long and len(self._bases) > 1:
            raise PointFailed(
                "unavailable",
                "it is not built yet, and a budget allows no builds; leave it out once",
            )

    def _note(self, candidate: Candidate, record: Record) -> None:
        candidate.record, candidate.measured = record, None
        planned = candidate.plan
        if record.status == "ok" and planned.proposal and candidate.predicted:
            margins = [s.noise_bits for s in record.samples if s.noise_bits is not None]
            failure = planned.point.family.log2_failure(planned.proposal)
            candidate.measured = Costs.of(record, failure).for_rows(self.goal.rows)
            self._lessons.setdefault(key_of(planned), (candidate.predicted, candidate.measured))

    def expected(self, candidate: Candidate) -> Costs:
        """As measured, or else as predicted in the light of what has run."""
        assert candidate.predicted
        lesson = self._lessons.get(key_of(candidate.plan))
        guess = candidate.predicted.corrected(*lesson) if lesson else candidate.predicted
        return candidate.measured or guess

    def _hope(self, candidate: Candidate) -> float:
        return self.goal.score(self.expected(candidate))

    def _may_fit(self, candidate: Candidate) -> bool:
        if candidate.costs is None:
            return False
        if candidate.measured or not self.store:
            return not self.goal.breaches(candidate.costs)
        # The model of noise is cautious, so only a run can tell how likely a failure is.
        breaches = self.goal.breaches(self.expected(candidate), _DOUBT)
        return all(breach.key == "max_failure" for breach in breaches)


def _time(candidate: Candidate) -> float:
    return candidate.costs.time if candidate.costs else math.inf


def _unbeaten(candidates: list[Candidate]) -> list[Candidate]:
    """Differences of a few percent are noise, and count for nothing."""
    kept: list[tuple[Candidate, list[float]]] = []
    for candidate in sorted(candidates, key=_time):
        own = [getattr(candidate.costs, name) for name in _TRADE_OFFS]
        if not any(all(a <= 1.05 * b for a, b in zip(o, own, strict=True)) for _, o in kept):
            kept.append((candidate, own))
    return [candidate for candidate, _ in kept]
