"""Watching the number of gates while a circuit is traced."""

import logging

from hegauge.errors import InputError
from hegauge_estimators.progress import Progress

log = logging.getLogger(__name__)

_STRIDE = 2**16


class Outgrown(InputError):
    """The circuit has more gates than were allowed."""


class Growth:
    """Its owner calls `reached` when the count of gates is `due`, so most gates cost nothing."""

    def __init__(self, limit: int, activity: str) -> None:
        self.limit, self.due = limit, 0
        self._activity, self._progress = activity, Progress(log)

    def reached(self, count: int) -> None:
        if count >= self.limit:
            raise Outgrown(
                f"the circuit outgrows the limit of {self.limit:,} gates; "
                "use a smaller size, or a smaller batch"
            )
        self._progress.report(f"{self._activity}: {count:,} gates so far")
        self.due = min(count + _STRIDE, self.limit)
