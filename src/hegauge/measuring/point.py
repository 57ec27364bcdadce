"""A point as it is asked for, and the plan that its family makes of it."""

from dataclasses import asdict, dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from hegauge.circuits.circuit import Values
from hegauge.circuits.shape import shape
from hegauge.drivers.build import Build
from hegauge.drivers.catalog import find_driver
from hegauge.drivers.manifest import Manifest
from hegauge.drivers.process import Limits
from hegauge.errors import PointFailed
from hegauge.families import FAMILIES
from hegauge.families.family import Family, Proposal
from hegauge.files import digest, digest_files
from hegauge.forms import Form
from hegauge.records.record import Record
from hegauge.workloads.catalog import is_workload_file, make_workload, source_files, spec_of
from hegauge.workloads.workload import Workload

DEFAULT_TARGET = 128
MAX_SECONDS = 10**9
"""Every kit's clock can count this many, in 64 bits of nanoseconds."""
Target = Annotated[float, Field(ge=1, le=512)]
Threads = Annotated[int, Field(ge=1, le=1024)]


class Method(Form):
    """How points are measured: the key `measure` of a study."""

    processes: int = Field(default=6, ge=1, le=1000)
    """Fresh processes a point. Six is the fewest that give a 95% interval."""
    seconds: float = Field(default=0.1, ge=0, le=MAX_SECONDS)
    """How long a process repeats each phase."""
    max_samples: int = Field(default=50, ge=1, le=100_000)
    timeout: float = Field(default=600, gt=0, le=MAX_SECONDS)
    """Seconds a process."""
    memory_gb: float | None = Field(default=None, gt=0, le=10**6)
    """By default, 80% of the machine's."""
    seed: int = Field(default=1, ge=0, lt=2**32)

    @property
    def limits(self) -> Limits:
        memory = round(self.memory_gb * 1e9) if self.memory_gb else Limits.memory_bytes
        return Limits(seconds=self.timeout, memory_bytes=memory)


class Point(BaseModel, frozen=True):
    """One driver, one workload, one target and one thread count, with any pinned parameters."""

    driver: str
    driver_folder: Path
    workload: str
    """A shipped name, or the path of a file."""
    workload_params: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    target: Target = DEFAULT_TARGET
    threads: Threads = 1
    allow_below_target: bool = False
    libraries: dict[str, Path] = {}
    """Copies to use in place of the installed ones."""
    tune: dict[str, Any] | None = None
    """A goal, if what `settings` leave open is to be found by a search."""

    def changed(self, **fields: Any) -> "Point":
        """Unlike `model_copy`, this forgets what was derived from the old fields."""
        return Point(**self.model_dump() | fields)

    @cached_property
    def manifest(self) -> Manifest:
        return find_driver(self.driver, [self.driver_folder]).with_copies(self.libraries)

    @cached_property
    def family(self) -> Family:
        return FAMILIES[self.manifest.family](self.manifest)

    @cached_property
    def task(self) -> Workload:
        return make_workload(self.workload, self.workload_params)

    @cached_property
    def id(self) -> str:
        """The same on every machine and in every folder."""
        asked = self.driver, spec_of(self.task), self.settings, float(self.target), self.threads
        return digest(*asked, *[self.tune] * (self.tune is not None))

    @cached_property
    def code(self) -> str:
        """Names the workload's sources, if it is a file of the user's."""
        if not is_workload_file(self.workload):
            return self.workload
        return digest([digest_files([path]) for path in source_files(self.workload)])

    def blank_record(self) -> Record:
        return Record(
            hegauge_version=version("hegauge"),
            id=self.id,
            driver=self.driver,
            workload=spec_of(self.task),
            workload_params=self.task.model_dump(mode="json"),
            settings=self.settings,
            tune=self.tune,
            target=self.target,
            threads=self.threads,
            status="ok",
        )

    def enforce_target(self, record: Record) -> Record:
        """Rule 2: below its target, a point has figures only where that was asked for."""
        security = record.security
        is_baseline = record.problems == []
        if (
            record.status != "ok"
            or not record.below_target
            or self.allow_below_target
            or is_baseline
            or not security
        ):
            return record
        found = (
            f"give {int(security.bits * 10) / 10} bits"
            if security.bits and security.status != "incomplete"
            else "have no complete estimate"
        )
        return record.failed(
            PointFailed(
                "infeasible",
                f"the nearest parameters {found} ({security.model}), and the target is "
                f"{self.target:g}; lower it or pin fewer parameters (`bench` and studies can also "
                "allow points below it)",
            )
        )


@dataclass(frozen=True)
class Plan:
    """A point with its parameters. Without a proposal, `record` says why it cannot run."""

    point: Point
    record: Record
    proposal: Proposal | None = None
    inputs: Values | None = None
    """The user's own, in place of seeded ones."""

    @cached_property
    def build(self) -> Build:
        manifest = self.point.manifest
        return Build(manifest, manifest.variant(self.record.params))


def plan(point: Point, inputs: Values | None = None, workload: Workload | None = None) -> Plan:
    """Choose the point's parameters. `workload`, if given, replaces the one that it names."""
    record = point.blank_record()
    try:
        if point.threads > 1 and not point.manifest.limits.threads:
            raise PointFailed("unsupported", f"{point.driver} runs on one thread; set threads to 1")
        proposal = point.family.propose(workload or point.task, point.settings, point.target)
    except PointFailed as failure:
        return Plan(point, record.failed(failure))
    counts = asdict(shape(proposal.circuit))
    del counts["degree"]
    known = {
        "params": proposal.params,
        "problems": point.family.problems(proposal.params),
        "length": counts.pop("length"),
        "circuit": counts,
        "slots": proposal.layout.slots,
    }
    record = point.enforce_target(record.model_copy(update=known).reassessed())
    return Plan(point, record, proposal if record.status == "ok" else None, inputs)
