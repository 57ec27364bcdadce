"""Signs of life from long work. They are logged, so a caller sees them only if it asks to."""

import logging
import time

QUIET_SECONDS = 3.0
"""Work that ends sooner says nothing."""
_LONGEST_GAP_SECONDS = 10.0


class Progress:
    """Tell it of every step. It passes one on every few seconds."""

    def __init__(self, log: logging.Logger) -> None:
        self._log, self._gap = log, QUIET_SECONDS
        self._due = time.monotonic() + self._gap

    def report(self, message: str) -> None:
        if (now := time.monotonic()) >= self._due:
            self._log.info(message)
            self._gap = min(2 * self._gap, _LONGEST_GAP_SECONDS)
            self._due = now + self._gap
