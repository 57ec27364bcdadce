"""One exchange with a driver process, and every way in which it can go wrong."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from hegauge.drivers.crash import last_words, uncaught
from hegauge.errors import PointFailed
from hegauge.files import check_room
from hegauge.protocol import Refusal
from hegauge.records.machine import PHYSICAL_MEMORY

M = TypeVar("M", bound=BaseModel)
Stream = IO[bytes] | int

_WARDEN = Path(__file__).with_name("warden.py")


@dataclass(frozen=True)
class Limits:
    seconds: float = 600
    memory_bytes: int = PHYSICAL_MEMORY * 8 // 10
    output_bytes: int = 32 * 2**20
    """Of standard output, and of standard error."""


class Ended(NamedTuple):
    why: str
    code: int
    peak_memory_bytes: int
    seconds: float


class Command(NamedTuple):
    """How to start a process."""

    argv: Sequence[str]
    folder: Path
    env: Mapping[str, str]


def supervise(
    command: Command,
    limits: Limits | None = None,
    *,
    stdin: Stream = subprocess.DEVNULL,
    stdout: Stream,
    stderr: Stream,
) -> Ended:
    """Run a command under the warden: nothing that it starts outlives it, or this process."""
    numbers = (limits.seconds, limits.memory_bytes, limits.output_bytes) if limits else (0, 0, 0)
    ours, theirs = socket.socketpair()
    with theirs:
        warden = subprocess.Popen(
            [
                sys.executable,
                "-I",
                "-S",
                _WARDEN,
                *map(str, (theirs.fileno(), *numbers)),
                *command.argv,
            ],
            cwd=command.folder,
            env=command.env,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
        )
    with warden, ours:
        report = ours.recv(1024).split()
    if not report:
        return Ended("exit", warden.returncode or 1, 0, 0)
    return Ended(report[0].decode(), int(report[1]), int(report[2]), float(report[3]))


def ask(command: Command, job: BaseModel, answer: type[M], limits: Limits) -> tuple[M, Ended]:
    """Send a job and return the answer, or raise the status that the process has earned."""
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(job.model_dump_json(exclude_unset=True).encode())
        stdin.seek(0)
        ended = supervise(command, limits, stdin=stdin, stdout=stdout, stderr=stderr)
        if max(os.fstat(file.fileno()).st_size for file in (stdout, stderr)) > limits.output_bytes:
            ended = ended._replace(why="output")
        try:
            _check_ending(ended, limits, stderr, command.folder)
            stdout.seek(0)
            return _parse(stdout.read(), answer), ended
        except PointFailed:
            check_room(Path(tempfile.gettempdir()))  # which would be no fault of the driver's
            raise


def _check_ending(ended: Ended, limits: Limits, stderr: IO[bytes], folder: Path) -> None:
    if ended.why == "timeout":
        raise PointFailed("timeout", f"no answer in {limits.seconds:g} s; raise `timeout`")
    if ended.why == "output":
        raise PointFailed(
            "crashed", f"the driver wrote over {limits.output_bytes // 2**20} MiB; make it log less"
        )
    if ended.why == "memory" or ended.peak_memory_bytes > limits.memory_bytes:
        raise PointFailed(
            "out_of_memory",
            f"over {limits.memory_bytes / 1e9:.3g} GB; raise `memory_gb` or use a smaller size",
        )
    if ended.code == -signal.SIGKILL:
        raise PointFailed(
            "out_of_memory",
            "killed, as the kernel does when memory runs out; use a smaller size, "
            "or on a cluster set `memory_gb`",
        )
    if ended.code:
        how = (
            f"signal {signal.strsignal(-ended.code)}"
            if ended.code < 0
            else f"exit code {ended.code}"
        )
        if cause := uncaught(stderr, folder):
            raise PointFailed("crashed", f"{cause}; the driver ended with {how}")
        raise PointFailed("crashed", f"{how}; the driver's last words: {last_words(stderr)}")


def _parse(text: bytes, answer: type[M]) -> M:
    try:
        data = json.loads(text)
        if isinstance(data, dict) and data.get("status") != "ok":
            refusal = Refusal.model_validate(data)
            raise PointFailed(refusal.status, refusal.reason[:1000])
        return answer.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        cause = f"the driver's answer breaks the protocol at {where or 'the top'}: {first['msg']}"
        raise PointFailed("crashed", cause) from error
    except (ValueError, RecursionError) as error:
        cause = f"the driver's output is not one JSON document (logs go to stderr): {text[:80]!r}"
        raise PointFailed("crashed", cause) from error
