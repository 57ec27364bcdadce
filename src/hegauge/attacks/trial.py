"""One attack on one instance, in a process of its own and within a limit of CPU time."""

import ctypes
import importlib
import math
import multiprocessing
import os
import signal
import time
from importlib.metadata import version
from importlib.util import find_spec
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Annotated, Any

from pydantic import BaseModel, Field

from hegauge.attacks.attack import Secret, Sizes
from hegauge.attacks.catalog import AnyAttack
from hegauge.drivers.process import Limits
from hegauge.errors import InputError, Status
from hegauge.records.machine import Machine, this_machine
from hegauge.security import described
from hegauge_estimators.agcd.calibration import SHIPPED

MAX_SECONDS = 10**7
Seconds = Annotated[float, Field(gt=0, le=MAX_SECONDS)]
_PR_SET_PDEATHSIG = 1
_ASSUMED_MHZ = 2400
_SLACK = 3
"""An attack is refused if it is expected to take this many times its limit."""


class Measurement(BaseModel, frozen=True):
    """What `hegauge attack --json` prints."""

    format_version: int = 1
    attack: str
    sizes: dict[str, Any]
    """As they were asked for."""
    problem: dict[str, Any]
    seed: int
    status: Status
    """`ok` means that the recovered secret is the real one."""
    reason: str | None = None
    seconds: float
    """CPU time, without that of making the instance. For a timeout, the limit."""
    instance_seconds: float = 0
    """CPU time to make the instance, which counts towards the limit too."""
    formula_log2_cycles: float
    details: dict[str, int] = {}
    recovered: Secret | None = None
    real: Secret | None = None
    libraries: dict[str, str]
    machine: Machine
    clock_hz: float

    @property
    def instance(self) -> str:
        pairs = self.sizes.items()
        return " ".join(v if isinstance(v, str) else f"{key}={v:.10g}" for key, v in pairs)


def libraries(attack: AnyAttack) -> dict[str, str]:
    """The version of each of its libraries that is installed."""
    return {name: version(name) for name in attack.libraries if find_spec(name)}


def refuse_if_hopeless(attack: AnyAttack, sizes: Sizes, seconds: float) -> None:
    problem = attack.problem(sizes)
    log2_cycles = attack.log2_cycles(problem) + math.log2(SHIPPED.ratios.get(attack.name, 1))
    needed, available = attack.memory_bytes(problem), Limits().memory_bytes
    expected = 2 ** min(log2_cycles, 1000) / _clock_hz()
    if needed > available:
        raise InputError(
            f"{attack.name} would need about {needed / 1e9:.3g} GB, and {available / 1e9:.3g} GB "
            "are allowed here; choose smaller sizes"
        )
    if expected > _SLACK * seconds:
        raise InputError(
            f"{attack.name} would take about {expected:.2g} s (2^{log2_cycles:.1f} cycles), and "
            f"the limit is {seconds:g} s; choose smaller sizes, or allow more seconds"
        )


def attempt(attack: AnyAttack, sizes: Sizes, seed: int, seconds: float) -> Measurement:
    problem, installed = attack.problem(sizes), libraries(attack)
    outcome: dict[str, Any]
    if missing := [name for name in attack.libraries if name not in installed]:
        reason = f"{attack.name} cannot run here: run `pip install {' '.join(missing)}`"
        outcome = {"status": "unavailable", "reason": reason, "seconds": 0}
    else:
        outcome = _supervise(attack, problem, seed, seconds)
    return Measurement(
        attack=attack.name,
        sizes=sizes.model_dump(exclude_none=True),
        problem=described(problem),
        seed=seed,
        formula_log2_cycles=attack.log2_cycles(problem),
        libraries=installed,
        machine=this_machine(),
        clock_hz=_clock_hz(),
        **outcome,
    )


def _supervise(attack: AnyAttack, problem: Any, seed: int, seconds: float) -> dict[str, Any]:
    """GMP and fplll cannot be interrupted, so the kernel ends the process when its time is up."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=_work, args=(attack, problem, seed, seconds, theirs))
    with theirs:
        child.start()
    made: dict[str, Any] = {}
    try:
        made.update(ours.recv())
        return made | dict(ours.recv())
    except EOFError:
        child.join()
        if child.exitcode == -signal.SIGPROF:
            lacking = "no answer" if made else "the instance was not even made"
            reason = f"{lacking} in {seconds:.3g} s of CPU time; allow more seconds"
            return {"status": "timeout", "reason": reason, "seconds": seconds}
        reason = f"the attack ended with code {child.exitcode}; try smaller sizes"
        return {"status": "crashed", "reason": reason, "seconds": 0}
    finally:
        ours.close()
        child.kill()
        child.join()


def _work(attack: AnyAttack, problem: Any, seed: int, seconds: float, parent: Connection) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    os.environ["CYSIGNALS_CRASH_QUIET"] = "1"  # or fpylll starts gdb, and leaves its log here
    for name in attack.libraries:
        importlib.import_module(name)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    start = time.thread_time()
    public, real = attack.generate(problem, Random(f"{seed} {problem}"))
    parent.send({"instance_seconds": time.thread_time() - start})
    start = time.thread_time()
    recovered, details = attack.solve(problem, public)
    outcome = {"seconds": time.thread_time() - start, "details": details}
    signal.setitimer(signal.ITIMER_PROF, 0)
    failure = {"status": "wrong", "reason": "the secret was not recovered; try another seed"}
    verdict = {"status": "ok"} if recovered == real else failure
    parent.send(outcome | verdict | {"recovered": recovered, "real": real})


def _clock_hz() -> float:
    """The first core's, as the kernel gives it. It turns seconds into the estimator's cycles."""
    with Path("/proc/cpuinfo").open() as lines:
        speeds = (float(line.partition(":")[2]) for line in lines if line.startswith("cpu MHz"))
        return 1e6 * next(speeds, _ASSUMED_MHZ)
