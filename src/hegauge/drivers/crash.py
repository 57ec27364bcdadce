"""What a process that failed has to say, on one line."""

import os
import re
from pathlib import Path
from typing import IO

_LINE_BYTES = 400
_TRACE_BYTES = 2**16

_PYTHON_FRAME = re.compile(r'^  File "(.+)", line (\d+).*\n(?:    .*\n|  \[.*\n)*', re.MULTILINE)
_PANICS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        # Rust
        r"^thread .* panicked at (?P<place>\S+?:\d+)\S*\n(?P<cause>.+(?:\n(?!note: |stack ).+)*)",
        # Go
        r"^(?P<cause>(?:panic|fatal error): .+)",
        # Node
        r"^(?P<cause>\w*Error\b.*)\n\s+at (?:.*[ (])?(?P<place>\S+?:\d+):\d+",
    )
]


def last_words(log: IO[bytes]) -> str:
    """The end of a log."""
    return _one_line(_tail(log, _LINE_BYTES)) or "(nothing)"


def uncaught(log: IO[bytes], folder: Path) -> str | None:
    """The exception or panic that ended a process, without the stack that would bury it.

    Of a Python traceback's lines it names the innermost in `folder`.
    """
    text = _tail(log, _TRACE_BYTES)
    if frames := list(_PYTHON_FRAME.finditer(text.rpartition("Traceback (most recent")[2])):
        own = [frame for frame in frames if Path(folder, frame[1]).is_relative_to(folder)]
        file, line = (own or frames)[-1].groups()
        if cause := frames[-1].string[frames[-1].end() :].strip():
            return _located(cause, f"{file}:{line}")
    for pattern in _PANICS:
        if found := pattern.search(text):
            return _located(found["cause"], found.groupdict().get("place"))
    return None


def _located(cause: str, place: str | None) -> str:
    return _one_line(cause[:_LINE_BYTES] + (f" (at {Path(place).name})" if place else ""))


def _tail(log: IO[bytes], size: int) -> str:
    log.seek(max(os.fstat(log.fileno()).st_size - size, 0))
    return log.read().decode(errors="replace")


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
