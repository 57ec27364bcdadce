"""The memory and time of characterising the 32-bit FFT with `hegauge circuit`, as Markdown."""

import json
import os
import subprocess
import sys
from typing import NamedTuple

from hegauge.records.machine import this_machine
from hegauge.reports.markdown import to_markdown
from hegauge.reports.table import Column, Row, Table, render
from hegauge.workloads.program import STYLES

COUNTS = (32, 256)


class Cost(NamedTuple):
    gates: int
    seconds: float
    memory: int


def characterise(spec: str) -> Cost:
    """In a process of its own, whose time and peak memory the kernel reports."""
    command = [sys.executable, "-m", "hegauge", "circuit", spec, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        found = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    seconds = usage.ru_utime + usage.ru_stime
    return Cost(found["add"] + found["mul"], seconds, usage.ru_maxrss * 1024)


def rows_of(style: str, start: Cost) -> list[Row]:
    rows: list[Row] = []
    for count in COUNTS:
        gates, seconds, memory = characterise(f"fft:count={count},bits=32,style={style}")
        rows.append(
            {
                "style": style,
                "count": count,
                "gates": gates,
                "seconds": seconds - start.seconds,
                "memory": memory,
                "gate_seconds": (seconds - start.seconds) / gates,
                "gate_memory": (memory - start.memory) / gates,
            }
        )
    smallest, largest = rows
    for cost in ("seconds", "memory"):
        largest[f"{cost}_growth"] = largest[f"gate_{cost}"] / smallest[f"gate_{cost}"]
    return rows


def main() -> None:
    start = characterise("fft:count=1,bits=1")
    rows = [row for style in STYLES for row in rows_of(style, start)]
    columns = [
        Column("gates", "Gates", "number"),
        Column("seconds", "Time", "seconds"),
        Column("memory", "Peak memory (target: under 2 GB)", "bytes"),
        Column("gate_seconds", "Time a gate", "seconds"),
        Column("seconds_growth", "Its growth (linear: 1)", "ratio"),
        Column("gate_memory", "Memory a gate", "bytes"),
        Column("memory_growth", "Its growth (linear: 1)", "ratio"),
    ]
    notes = [
        f"Times are CPU time, less {start.seconds:.1f} s for starting Python. Peak memory includes "
        f"the {start.memory / 1e6:.0f} MB that it takes to start, and memory a gate does not. "
        f"Growth is the cost a gate at {COUNTS[1]} points over that at {COUNTS[0]}.",
        f"Measured on {this_machine()}.",
    ]
    labels = [Column("style", "Style"), Column("count", "Points", "number")]
    table = Table("Characterising the 32-bit FFT", labels, columns, rows, notes)
    print(to_markdown(render(table)), end="")


if __name__ == "__main__":
    main()
