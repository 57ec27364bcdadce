"""The workloads on which `choose` is judged, and how two answers are compared."""

from collections.abc import Sequence

from hegauge.measuring.group import measure
from hegauge.measuring.point import Method, Plan
from hegauge.records.record import Record

WORKLOADS = [
    "chain:depth=1",
    "chain:depth=2",
    "chain:depth=4",
    "chain:depth=7",
    "chain:depth=3,modulus=257,length=1",
    "inner-product:length=2,bits=4",
    "inner-product:length=1000,bits=8",
    "variance",
    "product:degree=8,length=64",
    "lowercase:degree=3",
    "sum:bits=4,count=2",
    "threshold:bits=3,count=2",
]


def side_by_side(plans: Sequence[Plan]) -> list[Record]:
    """Interleaved, and under keys that no search has seen."""
    return measure(plans, Method(processes=15, seconds=0.02, max_samples=10, seed=2))


def latency(record: Record) -> float:
    """Of its fastest process. Load can only add time, and would hide a difference of a tenth."""
    return min(sample.total for sample in record.samples)
