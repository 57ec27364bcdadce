"""Best first by prediction; each run corrects the predictions of its kind."""

import logging
import math
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from hegauge.choosing.candidates import Candidate
from hegauge.choosing.costs import Costs
from hegauge.choosing.goal import Goal
from hegauge.choosing.planner import Planner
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
    """Without a store nothing runs, and every figure is a prediction.

    Nothing starts once the budget is spent, so it is overrun by one process at most.
    """

    def __init__(
        self, bases: Sequence[Point], goal: Goal, store: Path | None, method: Method | None = None
    ) -> None:
        self.goal, self.store = goal, store
        self.candidates: list[Candidate] = []
        self.cut_short = False
        self._method = (method or Method()).model_copy(update={"seconds": 0.02, "max_samples": 10})
        self._deadline = time.monotonic() + (goal.budget or math.inf)
        self._planner = Planner(bases, goal)
        self._seen: set[str] = set()
        self._lessons: dict[str, tuple[Costs, Costs]] = {}

    def best(self) -> Candidate | None:
        for candidate in self._planner.defaults():
            self._add(candidate)
            if self.store and not self._has_time():  # to time a user's driver takes a run
                break
        self._add_while_there_is_time(self._planner.starts())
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
        return sorted(fitting, key=lambda c: (self._hope(c), self.expected(c).bytes))

    def run(self, candidates: Sequence[Candidate], keys: int) -> None:
        """Interleaved, and for no longer than the budget allows."""
        if not self._has_time():
            return
        walls = [s.wall_seconds for best in self.ranked()[:1] for s in best.record.samples]
        timed = self.goal.minimize.startswith("time") and walls
        # Until there is an answer, a process may overrun the budget by as much again.
        allowed = self._left + (0 if walls else self.goal.budget or 0)
        patience = min(allowed, _PATIENCE * max(walls) + 5 if timed else math.inf)
        log.info("running %s", ", ".join(dict.fromkeys(key_of(c.plan) for c in candidates)))
        method = self._method.model_copy(update={"processes": keys})
        start = time.monotonic()
        records = measure([c.plan for c in candidates], method, self.store, patience)
        for candidate, record in zip(candidates, records, strict=True):
            stopped = record.status == "timeout" and patience == allowed
            self.cut_short |= stopped
            if not stopped:
                self._note(candidate, record)
            if keys == 1:
                # What a store already holds takes no time, but the next key would.
                own = (sample.wall_seconds for sample in record.samples)
                candidate.seconds_a_key = max(time.monotonic() - start, *own, 0)

    def expected(self, candidate: Candidate) -> Costs:
        """As measured, or else as predicted in the light of what has run."""
        assert candidate.predicted
        lesson = self._lessons.get(key_of(candidate.plan))
        guess = candidate.predicted.corrected(*lesson) if lesson else candidate.predicted
        return candidate.measured or guess

    @property
    def _left(self) -> float:
        return self._deadline - time.monotonic()

    def _has_time(self, reserved: float = 0) -> bool:
        enough = self._left > reserved
        self.cut_short |= not enough
        return enough

    def _step(self) -> bool:
        """Run the most promising candidate, or else look round a good one."""
        ranked = self.ranked()
        # The best so far is to run under a second key.
        if not self._has_time(ranked[0].seconds_a_key if ranked else 0):
            return False
        bar = self._hope(ranked[0]) if ranked else math.inf
        for candidate in sorted(filter(self._may_fit, self.candidates), key=self._hope):
            doubt = _DOUBT_ONCE_RUN if key_of(candidate.plan) in self._lessons else _DOUBT
            doubt = _DOUBT if candidate.is_default else doubt
            if self.store and not candidate.measured and self._hope(candidate) < doubt * bar:
                self.run([candidate], 1)
                return bool(candidate.measured or not candidate.costs)
        # What misses a constraint may have a neighbour that meets it.
        for candidate in sorted((c for c in self.candidates if c.costs), key=self._hope):
            lacks_slots = 1 < (candidate.record.slots or 1) < (self.goal.min_slots or 0)
            is_near = (candidate.is_start or lacks_slots) and self._hope(candidate) < _REFINED * bar
            leads = candidate.measured and candidate in ranked[:1]
            if (is_near or leads) and not candidate.refined:
                candidate.refined = True
                self._add_while_there_is_time(self._planner.neighbours(candidate))
                return True
        return False

    def _confirmed(self) -> Candidate | None:
        """The finalists run under more keys, side by side. If all fail, the search goes on."""
        while ranked := self.ranked():
            tie = _DOUBT_OF_ONE_PROCESS if self.goal.minimize.startswith("time") else 1
            close = [c for c in ranked if self._hope(c) <= tie * self._hope(ranked[0])]
            finalists = [c for i, c in enumerate(close) if i < _FINALISTS or c.is_default]
            if self._has_time(2 * self.goal.keys * sum(c.seconds_a_key for c in finalists)):
                self.run(finalists, self.goal.keys)
            else:
                finalists = ranked[:1]
                for keys in range(2, self.goal.keys + 1):
                    if finalists[0] in self.ranked():
                        self.run(finalists, keys)
            if winner := next((c for c in self.ranked() if c in finalists), None):
                return winner
            while self._step():
                pass
        return None

    def _add_while_there_is_time(self, candidates: Iterable[Candidate]) -> None:
        """Half of the budget is kept for runs, until one has given an answer."""
        unproved = self.store and not self.ranked()
        reserved = (self.goal.budget or 0) / 2 if unproved else 0
        pending = iter(candidates)
        while self._has_time(reserved) and (candidate := next(pending, None)):
            self._add(candidate)

    def _add(self, candidate: Candidate) -> None:
        if candidate.identity in self._seen:
            return
        self._seen.add(candidate.identity)
        self.candidates.append(candidate)
        planned = candidate.plan
        try:
            if planned.proposal:
                self._check_at_hand(planned)
                costs = operation_costs(planned, self.store)
                predicted = predict(planned, planned.proposal, costs)
                candidate.predicted = predicted.for_job(self.goal.rows, candidate.runs)
        except PointFailed as failure:
            candidate.record = candidate.record.failed(failure)

    def _check_at_hand(self, planned: Plan) -> None:
        """A build does not count against the budget, so only a lone driver gets one."""
        planned.build.check_toolchain()
        recipe = planned.point.manifest.build
        is_limited = self.goal.budget and self.store
        if not (is_limited and (recipe.command or recipe.environment)) or planned.build.current():
            return
        if len(self._planner.bases) > 1:
            raise PointFailed(
                "unavailable",
                "it is not built yet, and a budget allows no builds; leave it out once",
            )
        start = time.monotonic()
        planned.build.ensure()
        self._deadline += time.monotonic() - start

    def _note(self, candidate: Candidate, record: Record) -> None:
        """Runs can refute a bound on the failure probability, but never improve it."""
        candidate.record, candidate.measured = record, None
        if record.status == "ok" and candidate.predicted:
            candidate.refutation = _refutation(candidate.plan, record, candidate.predicted)
            failure = 0 if candidate.refutation else candidate.predicted.log2_failure
            measured = Costs.of(record, None).for_job(self.goal.rows, candidate.runs)
            candidate.measured = measured.model_copy(update={"log2_failure": failure})
            lesson = candidate.predicted, candidate.measured
            self._lessons.setdefault(key_of(candidate.plan), lesson)

    def _hope(self, candidate: Candidate) -> float:
        return self.goal.score(self.expected(candidate))

    def _may_fit(self, candidate: Candidate) -> bool:
        if candidate.costs is None:
            return False
        doubt = 1 if candidate.measured or not self.store else _DOUBT
        return not self.goal.breaches(self.expected(candidate), doubt)


def _refutation(planned: Plan, record: Record, predicted: Costs) -> str | None:
    assert planned.proposal
    if record.noise_bits is None:
        return None
    if predicted.log2_failure is None:
        return "it has noise, and its manifest states no log2_failure"
    promised = planned.point.family.least_noise_bits(planned.proposal)
    # Libraries report whole bits.
    if promised is None or record.noise_bits + 1 >= promised:
        return None
    return (
        f"a run left {record.noise_bits:.0f} bits of noise budget, where the bound promises "
        f"{promised:.0f}, so the bound does not describe this driver"
    )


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
