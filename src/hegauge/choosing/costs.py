"""What a whole job costs, whether measured or predicted."""

import math
from typing import Self

from pydantic import BaseModel, computed_field

from hegauge.errors import folded
from hegauge.records.record import Record

_PER_RUN = ("client_seconds", "server_seconds", "upload", "download")


class Costs(BaseModel, frozen=True):
    """Of one run of the workload, until `for_job` makes a job of it."""

    key_seconds: float
    """Once: set-up and key generation."""
    key_bytes: float
    """Once: every key but the secret one."""
    client_seconds: float
    server_seconds: float
    upload: float
    download: float
    memory: float
    slots: int
    """Of a ciphertext."""
    length: int
    """The slots in use, in one run."""
    post_quantum: bool
    log2_failure: float | None
    """An upper bound, which is 0 if no better one is known. None if decryption is exact."""
    rows: int | None = None
    runs: int = 1

    @computed_field  # type: ignore[prop-decorator]
    @property
    def time(self) -> float:
        """A single run's latency is taken once the keys exist; a job pays for them."""
        return self.client_seconds + self.server_seconds + self.key_seconds * bool(self.rows)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def time_per_slot(self) -> float:
        return self.time / (self.rows or self.length)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def bytes(self) -> float:
        return self.key_bytes + self.upload + self.download

    @property
    def failure(self) -> str:
        if self.log2_failure is None:
            return "0"
        if self.is_unbounded:
            return "not bounded"
        return f"at most 2^{max(math.ceil(self.log2_failure), -256)}"

    @property
    def is_unbounded(self) -> bool:
        """No limit on the probability of failure admits it."""
        return self.log2_failure is not None and self.log2_failure > -1

    @classmethod
    def of(cls, record: Record, log2_failure: float | None) -> Self:
        seconds = record.seconds
        return cls(
            key_seconds=seconds["setup"] + seconds["keygen"],
            key_bytes=record.key_bytes,
            client_seconds=seconds["client"] + seconds["encrypt"] + seconds["decrypt"],
            server_seconds=seconds["evaluate"],
            upload=record.bytes["upload"],
            download=record.bytes["download"],
            memory=record.peak_memory_bytes or 0,
            slots=record.slots or 1,
            length=record.length or 1,
            post_quantum=is_post_quantum(record),
            log2_failure=log2_failure,
        )

    def for_job(self, rows: int | None, runs: int) -> Self:
        """Of so many independent runs under one key, which hold `rows`."""
        update = {name: getattr(self, name) * runs for name in _PER_RUN}
        update |= {"rows": rows, "runs": runs}
        if self.log2_failure is not None:
            update["log2_failure"] = min(self.log2_failure + math.log2(runs), 0)
        return self.model_copy(update=update)

    def corrected(self, predicted: "Costs", measured: "Costs") -> Self:
        """This prediction, scaled as another of its kind should have been."""
        amounts = (*_PER_RUN, "key_seconds", "key_bytes", "memory")
        return self.model_copy(
            update={
                name: getattr(self, name) * getattr(measured, name) / getattr(predicted, name)
                for name in amounts
                if getattr(predicted, name)
            }
        )


def is_post_quantum(record: Record) -> bool:
    """Shor's algorithm solves every other problem here; for approximate GCD it factors x0."""
    return all(folded(problem["kind"]) == "lwe" for problem in record.problems or ())
