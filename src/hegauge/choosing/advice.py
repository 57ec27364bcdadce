"""Why each driver lost, and what to ask for when nothing fits."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from hegauge.choosing.candidates import Candidate, varied
from hegauge.choosing.goal import OBJECTIVES
from hegauge.choosing.search import Search
from hegauge.errors import InputError, Status
from hegauge.measuring.point import Point
from hegauge.protocol import Params
from hegauge.reports.units import quantity
from hegauge.workloads.catalog import spec_of

_LEVELS = (256, 192, 128, 112, 100, 80)


class Rejection(BaseModel, frozen=True):
    """A driver that was not chosen, by its best candidate; or a candidate that failed its runs."""

    driver: str
    status: Status
    reason: str
    params: Params = {}


class Nearest(BaseModel, frozen=True):
    """What stands in the way of a request."""

    constraint: str
    request: dict[str, Any]
    """The options to change, with values that work. Empty if none was found."""
    reason: str


def rejections(search: Search, best: Candidate | None) -> list[Rejection]:
    by_driver: dict[str, list[Candidate]] = {}
    for candidate in search.candidates:
        by_driver.setdefault(candidate.record.driver, []).append(candidate)
    return [
        _rejection(search, candidates, best)
        for driver, candidates in by_driver.items()
        if not best or driver != best.record.driver
    ]


def faults(search: Search) -> list[Rejection]:
    """Every candidate that decrypted wrongly, crashed, or had more noise than its bound."""
    return [
        _as_it_ended(candidate)
        for candidate in search.candidates
        if candidate.refutation or candidate.record.status in ("wrong", "crashed")
    ]


def nearest(search: Search, bases: Sequence[Point]) -> Nearest:
    if search.cut_short:
        return Nearest(constraint="budget", request={}, reason="nothing fitted when it ran out")
    return _nearest_constraints(search) or _nearest_task(search, bases)


def _rejection(search: Search, candidates: list[Candidate], best: Candidate | None) -> Rejection:
    goal, costed = search.goal, [c for c in candidates if c.costs and not c.refutation]
    if not costed:
        return _as_it_ended(max(candidates, key=lambda c: c.plan.proposal is not None))
    own = min(costed, key=lambda c: (_miss(search, c), goal.score(search.expected(c))))
    costs = search.expected(own)
    if breaches := goal.breaches(costs):
        reason = ", and ".join(breach.reason for breach in breaches)
    else:
        score = goal.score(costs)
        reason = f"its {goal.minimize.replace('_', ' ')} is "
        reason += quantity(score, OBJECTIVES[goal.minimize])
        if best and best.costs:
            reason += f", {quantity(score / goal.score(best.costs), 'ratio')} the best"
    reason += " (measured)" if own.measured else " (predicted, not run)"
    return Rejection(driver=own.record.driver, status="ok", reason=reason, params=own.record.params)


def _as_it_ended(candidate: Candidate) -> Rejection:
    record = candidate.record
    reason = candidate.refutation or record.reason or ""
    return Rejection(
        driver=record.driver, status=record.status, reason=reason, params=record.params
    )


def _miss(search: Search, candidate: Candidate) -> float:
    return math.prod(b.factor for b in search.goal.breaches(search.expected(candidate)))


def _nearest_constraints(search: Search) -> Nearest | None:
    """The candidate that misses by least is run, so that the advice is known to work."""
    for _ in range(len(search.candidates) + 1):
        costed = [c for c in search.candidates if c.costs and not c.costs.is_unbounded]
        if not costed:
            break
        closest = min(costed, key=lambda candidate: _miss(search, candidate))
        if search.store and not closest.measured and not search.cut_short:
            search.run([closest], 1)
        elif breaches := search.goal.breaches(search.expected(closest)):
            worst = max(breaches, key=lambda breach: breach.factor)
            return Nearest(
                constraint=worst.key,
                request={breach.key: breach.relaxed for breach in breaches},
                reason=f"{closest.record.driver} comes nearest, but {worst.reason}",
            )
    return None


def _nearest_task(search: Search, bases: Sequence[Point]) -> Nearest:
    """No driver has parameters at all: try less security, then less depth. Nothing is run."""

    def server(points: Sequence[Point]) -> str | None:
        """One that meets the rest of the request, as far as predictions can tell."""
        other = Search(points, search.goal.model_copy(update={"budget": None}), None)
        best = other.best()
        untimed = (
            candidate
            for candidate in other.candidates
            if candidate.plan.proposal and not candidate.plan.point.manifest.is_shipped
        )
        found = best or next(untimed, None)
        return found.record.driver if found else None

    def at_depth(depth: int) -> str | None:
        try:
            return server([varied(base, {}, {"depth": depth}) for base in bases])
        except InputError:
            return None

    if any(candidate.costs for candidate in search.candidates):
        reason = "no driver that has parameters has a bound on its failure probability with them"
        return Nearest(constraint="max_failure", request={}, reason=reason)
    if any(candidate.plan.proposal for candidate in search.candidates):
        reason = "each driver that has parameters is unavailable or failed; see its reason"
        return Nearest(constraint="driver", request={}, reason=reason)
    target, task = bases[0].target, bases[0].task
    for level in (level for level in _LEVELS if level < target):
        if driver := server([base.changed(target=level) for base in bases]):
            reason = f"no driver has parameters for {target:g} bits, and {driver} has for {level}"
            return Nearest(constraint="security", request={"security": level}, reason=reason)
    if isinstance(asked := getattr(task, "depth", None), int):
        depth = bisect_left(range(1, asked), True, key=lambda depth: not at_depth(depth))
        if depth and (driver := at_depth(depth)):
            workload = spec_of(varied(bases[0], {}, {"depth": depth}).task, bases[0].workload)
            reason = f"no driver reaches depth {asked}, and {driver} reaches {depth}"
            return Nearest(constraint="depth", request={"workload": workload}, reason=reason)
    reason = "no driver meets the request, even at 80 bits; see each one's reason"
    return Nearest(constraint="workload", request={}, reason=reason)
