"""A point that a search looks at, with what is known of it."""

from dataclasses import dataclass
from typing import Any

from hegauge.choosing.costs import Costs
from hegauge.files import digest
from hegauge.measuring.point import Plan, Point
from hegauge.records.record import Record


@dataclass(eq=False)
class Candidate:
    plan: Plan
    record: Record
    """As planned, and then as measured."""
    runs: int = 1
    """How many make up the job."""
    predicted: Costs | None = None
    measured: Costs | None = None
    is_start: bool = False
    is_default: bool = False
    """Whether these are the parameters that `bench` takes."""
    refined: bool = False
    """Whether its neighbours have been added."""
    seconds_a_key: float = 0
    """How long it takes to run and check it once."""
    refutation: str | None = None
    """How a run has shown that its failure probability is not bounded as its family says."""

    @property
    def costs(self) -> Costs | None:
        return self.measured or self.predicted if self.record.status == "ok" else None

    @property
    def identity(self) -> str:
        """Settings that differ may still come to the same job."""
        record = self.plan.record
        return digest(record.driver, record.workload, record.params, record.reason)


def varied(point: Point, settings: dict[str, Any], workload: dict[str, Any]) -> Point:
    return point.changed(
        settings=point.settings | settings, workload_params=point.workload_params | workload
    )
