"""The record of a point. docs/records.md describes each field."""

from collections.abc import Callable
from statistics import median
from typing import Annotated, Any, Final, Self

from pydantic import BaseModel, PlainSerializer

from hegauge.errors import PointFailed, Status
from hegauge.protocol import Integer, Params, portable
from hegauge.records.machine import Machine
from hegauge.records.statistics import Interval, median_interval
from hegauge.security import Problems, Security, assess

FORMAT_VERSION: Final = 1
NO_VERDICT: Final = ("timeout", "out_of_memory", "crashed", "unavailable")
"""The statuses of a process that another try may change. They are never kept in a store."""


class Provenance(BaseModel, frozen=True):
    """The build of a driver."""

    fingerprint: str
    """Of the contents of its binary and of the libraries that it loads."""
    variant: str | None
    library: str
    version: str
    flags: str
    idle_memory_bytes: int


class Sample(BaseModel, frozen=True):
    """One process, whose answer was right."""

    seed: int
    started: str
    wall_seconds: float
    seconds: dict[str, list[float]]
    operations: dict[str, list[float]] = {}
    bytes: dict[str, int]
    peak_memory_bytes: int
    noise_bits: float | None = None
    out_of_turn: bool = False
    """Others of its group had run this round in an earlier run, so it did not alternate."""

    @property
    def total(self) -> float:
        """Seconds from the client's inputs to its answer, once the keys exist."""
        phases = ("client", "encrypt", "evaluate", "decrypt")
        return sum(median(self.seconds[phase]) for phase in phases)


class Record(BaseModel, frozen=True):
    """What running a point gave. It has times, sizes and memory only if its status is `ok`."""

    format_version: int = FORMAT_VERSION
    hegauge_version: str
    id: str
    """Names the point as it was asked for."""
    driver: str
    workload: str
    workload_params: Params = {}
    settings: Params = {}
    """The parameters that were asked for by name."""
    tune: Params | None = None
    """The goal, if a search found the other parameters."""
    target: float
    threads: int
    status: Status
    reason: str | None = None
    params: Params = {}
    problems: Annotated[Problems, PlainSerializer(portable, when_used="json")] | None = None
    security: Security | None = None
    below_target: bool = False
    length: int | None = None
    """Of the workload's longest encrypted vector: the slots in use."""
    slots: int | None = None
    """Of one ciphertext."""
    circuit: dict[str, int] = {}
    """Its gates by kind, its depth and its multiplicative depth."""
    seconds: dict[str, float] = {}
    intervals: dict[str, Interval] = {}
    operations: dict[str, float] = {}
    operation_intervals: dict[str, Interval] = {}
    bytes: dict[str, int] = {}
    encoding: str | None = None
    peak_memory_bytes: int | None = None
    idle_memory_bytes: int | None = None
    noise_bits: float | None = None
    outputs: dict[str, list[Integer]] | None = None
    build: Provenance | None = None
    machine: Machine | None = None
    samples: list[Sample] = []

    @property
    def security_bits(self) -> float:
        """0 where there is no estimate."""
        return (self.security and self.security.bits) or 0.0

    @property
    def key_bytes(self) -> int:
        """Of every key but the secret one."""
        others = ("secret_key", "upload", "download", "input ", "output ")
        return sum(size for name, size in self.bytes.items() if not name.startswith(others))

    @property
    def sent_bytes(self) -> int:
        return self.key_bytes + self.bytes["upload"] + self.bytes["download"]

    def with_samples(self, samples: list[Sample]) -> Self:
        """Each process gives one figure, the median of its repetitions; these are summarised."""

        def summary(of: Callable[[Sample], dict[str, list[float]]]) -> list[dict[str, Any]]:
            figures = {key: [median(of(s)[key]) for s in samples] for key in of(samples[0])}
            intervals = {key: median_interval(values) for key, values in figures.items()}
            return [
                {key: median(values) for key, values in figures.items()},
                {key: interval for key, interval in intervals.items() if interval},
            ]

        seconds, intervals = summary(lambda sample: sample.seconds | {"total": [sample.total]})
        operations, operation_intervals = summary(lambda sample: sample.operations)
        noise = [sample.noise_bits for sample in samples if sample.noise_bits is not None]
        return self.model_copy(
            update={
                "samples": samples,
                "seconds": seconds,
                "intervals": intervals,
                "operations": operations,
                "operation_intervals": operation_intervals,
                "bytes": {key: max(s.bytes[key] for s in samples) for key in samples[0].bytes},
                "peak_memory_bytes": round(median(s.peak_memory_bytes for s in samples)),
                "idle_memory_bytes": self.build.idle_memory_bytes if self.build else None,
                "noise_bits": min(noise, default=None),
            }
        )

    def failed(self, failure: PointFailed) -> Self:
        """This record with another status, and none of its figures."""
        figures = {
            name: field.get_default()
            for name, field in Record.model_fields.items()
            if name in _FIGURES
        }
        return self.model_copy(
            update=figures | {"status": failure.status, "reason": failure.reason}
        )

    def reassessed(self) -> Self:
        """With its security by today's estimators, from the stored problems."""
        if self.problems is None:
            return self
        security = assess(self.problems)
        below = not security.reaches(self.target)
        return self.model_copy(update={"security": security, "below_target": below})


_FIGURES = {
    "samples", "seconds", "intervals", "operations", "operation_intervals", "bytes",
    "peak_memory_bytes", "idle_memory_bytes", "outputs",
}  # fmt: skip
