"""A benchmarking and parameter-exploration harness for homomorphic encryption."""

import sys

# `python -m hegauge` puts the current folder first on the module path, where a user's select.py
# would replace Python's. This file is imported before `__main__` is, so that would be too late.
if (
    sys.argv[:1] == ["-m"]
    and sys.orig_argv[-len(sys.argv)].removeprefix("-m") == "hegauge"
    and not sys.flags.safe_path
):
    sys.path.pop(0)

from hegauge.auditing import Finding, audit
from hegauge.choosing.choice import Choice, choose
from hegauge.choosing.goal import Goal
from hegauge.circuits.circuit import Circuit, Domain, Values, Wire
from hegauge.circuits.shape import Shape, shape
from hegauge.conformance import Check, check
from hegauge.errors import InputError
from hegauge.gating.findings import Comparison
from hegauge.gating.gate import gate
from hegauge.gating.rules import Rules
from hegauge.gating.stored import compare
from hegauge.integers.array import Array
from hegauge.integers.integer import Integer, select, total
from hegauge.integers.types import signed, unsigned
from hegauge.measuring.bench import bench
from hegauge.measuring.point import Method
from hegauge.records.record import Record
from hegauge.records.store import read_record
from hegauge.studies.report import report
from hegauge.studies.run import SNAKEFILE, StudyResult, run
from hegauge.workloads.catalog import load_workload
from hegauge.workloads.program import Program
from hegauge.workloads.workload import Workload

__all__ = [
    "SNAKEFILE",
    "Array",
    "Check",
    "Choice",
    "Circuit",
    "Comparison",
    "Domain",
    "Finding",
    "Goal",
    "InputError",
    "Integer",
    "Method",
    "Program",
    "Record",
    "Rules",
    "Shape",
    "StudyResult",
    "Values",
    "Wire",
    "Workload",
    "audit",
    "bench",
    "check",
    "choose",
    "compare",
    "gate",
    "load_workload",
    "read_record",
    "report",
    "run",
    "select",
    "shape",
    "signed",
    "total",
    "unsigned",
]
