"""The search behind the inverses for pairings, factoring and approximate GCD."""

import logging
from bisect import bisect_left
from collections.abc import Callable

from hegauge_estimators.cost import ProblemError
from hegauge_estimators.progress import Progress

_log = logging.getLogger(__name__)


def least(reaches: Callable[[int], bool], low: int, high: int) -> int:
    """The least size from `low` to `high` that reaches a target, if larger ones reach it too.

    The search doubles upwards before it bisects, since large sizes are the slowest to estimate.
    """
    progress, top = Progress(_log), low

    def tried(size: int) -> bool:
        progress.report(f"searching for the least size that reaches the target: trying {size:,}")
        return reaches(size)

    while not tried(top):
        if top >= high:
            raise ProblemError("no size within the range of the estimator reaches that target")
        low, top = top + 1, min(2 * top, high)
    return low + bisect_left(range(low, top), True, key=tried)
