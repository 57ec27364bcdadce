"""Both sides of each point, one process after the other, until every metric is decided."""

import logging
import random
import time
from collections.abc import Mapping, Sequence

from hegauge.errors import PointFailed
from hegauge.gating.exact import changed_parameters, exact_findings
from hegauge.gating.findings import Comparison, Finding
from hegauge.gating.metrics import (
    chosen_metrics,
    figures,
    logarithm,
    lost_metrics,
    shared_metrics,
    timed,
)
from hegauge.gating.rules import Rules
from hegauge.gating.sequential import SequentialTest
from hegauge.measuring.group import Member
from hegauge.measuring.point import Method, Point, plan
from hegauge.records.record import Record

log = logging.getLogger(__name__)

FIRST_ROUNDS = 3
"""Enough for a median of the noise budget."""
_SUSPECT_SHARE = 4


class _Runner:
    """One side of one point."""

    def __init__(self, point: Point, method: Method) -> None:
        self._plan, self._member = plan(point), None
        self._record = self._plan.record
        try:
            if self._plan.proposal:
                self._member = Member(self._plan, self._plan.proposal, method)
        except PointFailed as failure:
            self._record = self._record.failed(failure)

    @property
    def record(self) -> Record:
        member = self._member
        return self._plan.point.enforce_target(member.record) if member else self._record

    def sample(self) -> None:
        if self._member and self._member.record.status == "ok":
            self._member.sample(len(self._member.record.samples))


class _Pair:
    def __init__(self, base: Point | None, candidate: Point | None, method: Method) -> None:
        self.base, self.candidate = (_Runner(p, method) if p else None for p in (base, candidate))
        self.tests: dict[str, SequentialTest] = {}
        self.seconds = 0.0

    @property
    def records(self) -> tuple[Record, Record] | None:
        """If both sides have figures."""
        both = tuple(side.record for side in (self.base, self.candidate) if side)
        return both if len(both) == 2 and all(record.samples for record in both) else None

    @property
    def is_open(self) -> bool:
        return bool(self.records) and any(t.outcome == "inconclusive" for t in self.tests.values())

    @property
    def share(self) -> int:
        """A failure takes more evidence than a pass, so it gets more of the time."""
        return _SUSPECT_SHARE if any(test.is_suspect for test in self.tests.values()) else 1

    def sample(self, coin: random.Random) -> None:
        """A coin says which side goes first. That alone makes identical builds symmetric."""
        start = time.monotonic()
        sides = [side for side in (self.base, self.candidate) if side]
        coin.shuffle(sides)
        for side in sides:
            side.sample()
        self.seconds += time.monotonic() - start

    def judge(self, number: int) -> None:
        if self.records:
            was, now = (figures(record.samples[number]) for record in self.records)
            for metric, test in self.tests.items():
                test.add(logarithm(metric, now[metric]) - logarithm(metric, was[metric]))

    def findings(self, rules: Rules) -> list[Finding]:
        base, candidate = (side.record if side else None for side in (self.base, self.candidate))
        findings = exact_findings(base, candidate, rules)
        if both := self.records:
            findings += lost_metrics(*both)
            findings += [timed(*both, name, t.outcome, t.ratio) for name, t in self.tests.items()]
        return findings


def interleaved(
    bases: Mapping[str, Point],
    candidates: Mapping[str, Point],
    method: Method,
    rules: Rules,
    asked: Sequence[str] | None = None,
) -> Comparison:
    """Points are by name. All builds come first, and do not count against the budget.

    `asked` names the times and memory to compare; by default, all that both sides have.
    """
    pairs = [_Pair(bases.get(n), candidates.get(n), method) for n in {**bases, **candidates}]
    coin, start = random.Random(), time.monotonic()
    for _ in range(FIRST_ROUNDS):
        for pair in pairs:
            pair.sample(coin)
    metrics = {
        pair: shared_metrics(*both)
        for pair in pairs
        if (both := pair.records) and not rules.exact and not changed_parameters(*both)
    }
    notes = []
    if asked is not None and metrics:
        sides = [side.record for pair in pairs for side in (pair.base, pair.candidate) if side]
        measured = {name for r in sides for sample in r.samples[:1] for name in figures(sample)}
        chosen = chosen_metrics(asked, measured)
        metrics = {pair: [n for n in names if n in chosen] for pair, names in metrics.items()}
        if left_out := ", ".join(sorted(measured - chosen)):
            notes.append(f"The study's gate.metrics leaves out {left_out}.")
    comparisons = sum(map(len, metrics.values()))
    for pair, names in metrics.items():
        pair.tests = {name: SequentialTest(rules, comparisons) for name in names}
        for number in range(FIRST_ROUNDS):
            pair.judge(number)
    log.info("%d points, with %d times and memories to decide", len(pairs), comparisons)
    # Open points share the time and not the pairs, so a slow one cannot starve the others.
    while time.monotonic() - start < rules.budget and (open_ := [p for p in pairs if p.is_open]):
        pair = min(open_, key=lambda pair: pair.seconds / pair.share)
        pair.sample(coin)
        pair.judge(-1)
    findings = [finding for pair in pairs for finding in pair.findings(rules)]
    notes.append(f"Measured for {time.monotonic() - start:.0f} s.")
    return Comparison(findings=findings, notes=notes)
