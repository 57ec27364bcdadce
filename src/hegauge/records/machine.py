"""The machine on which a record was measured."""

import os
import platform
from functools import cache
from pathlib import Path

from pydantic import BaseModel

PHYSICAL_MEMORY = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


class Machine(BaseModel, frozen=True):
    """Timings are comparable only within one of these. It holds no host or user name."""

    cpu: str
    cores: int
    memory_gib: int
    system: str

    def __str__(self) -> str:
        return f"{self.cpu}, {self.cores} cores, {self.memory_gib} GiB, {self.system}"


@cache
def this_machine() -> Machine:
    cpu = _cpuinfo()
    name = cpu.get("model name", platform.machine())
    return Machine(
        cpu=f"{name} (family {cpu['cpu family']}, model {cpu['model']})"
        if "cpu family" in cpu
        else name,
        cores=os.cpu_count() or 1,
        memory_gib=round(PHYSICAL_MEMORY / 2**30),
        system=f"{platform.system()} {platform.machine()}",
    )


def processor() -> list[str]:
    """What a compiled binary may depend on: the architecture and its instruction sets."""
    cpu = _cpuinfo()
    return [platform.machine(), cpu.get("flags") or cpu.get("Features", "")]


@cache
def _cpuinfo() -> dict[str, str]:
    first = Path("/proc/cpuinfo").read_text().partition("\n\n")[0]
    pairs = (line.partition(":") for line in first.splitlines())
    return {key.strip(): value.strip() for key, _, value in pairs}
