"""A lock on work in the cache, which says what it is waiting for."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

log = logging.getLogger(__name__)

_GRACE_SECONDS = 0.2
"""A shorter wait is not worth a line, and the holder needs a moment to leave its note."""


@contextmanager
def exclusively(path: Path, task: str) -> Iterator[None]:
    """Hold the lock beside `path`. Others who want it are told `task`, such as "building bgv"."""
    lock, note = FileLock(path.with_suffix(".lock")), path.with_suffix(".holder")
    try:
        lock.acquire(timeout=_GRACE_SECONDS)
    except Timeout:
        log.info("waiting for %s", _read(note) or f"another process, before {task}")
        lock.acquire()
    try:
        note.write_text(f"process {os.getpid()}, which is {task}", encoding="utf-8")
        yield
    finally:
        note.unlink(missing_ok=True)
        lock.release()


def _read(note: Path) -> str:
    try:
        return note.read_text(encoding="utf-8")
    except FileNotFoundError:
        return ""
