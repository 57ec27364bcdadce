"""Building a driver into the cache, keyed by its source, the toolchain and the processor."""

import logging
import os
import shutil
import sys
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ValidationError

from hegauge.drivers import conda, libraries, module_path, toolchain
from hegauge.drivers.crash import last_words
from hegauge.drivers.lock import exclusively
from hegauge.drivers.manifest import Manifest, Variant
from hegauge.drivers.process import Command, Limits, ask, supervise
from hegauge.errors import PointFailed, Status
from hegauge.files import SHIPPED, cache_folder, digest, digest_files, write_atomically
from hegauge.protocol import Describe, Description
from hegauge.records.machine import processor
from hegauge.records.record import Provenance

log = logging.getLogger(__name__)


class Receipt(BaseModel):
    """What building gave."""

    status: Status
    reason: str | None = None
    provenance: Provenance | None = None
    watched: dict[str, tuple[int, int] | None] = {}
    """The size and time of each file that the driver loads, to notice an upgraded library."""


class Build:
    """One variant of one driver."""

    def __init__(self, manifest: Manifest, variant: str | None = None) -> None:
        self.manifest = manifest
        self.variant = variant
        self._recipe = manifest.build
        self._options = manifest.build.variants.get(variant or "", Variant(when={}))
        self._sources = [manifest.folder, *map(manifest.folder.joinpath, self._recipe.sources)]
        self._sources += self._recipe.copies.values()
        self._env = self._recipe.env | self._options.env

    @cached_property
    def folder(self) -> Path:
        manifest = self.manifest
        # A driver with nothing to copy runs from its own folder, under this Python.
        places = [manifest.folder, SHIPPED, *self._recipe.copies.values()]
        home = [] if self._recipe.artifacts else [*map(str, places), sys.prefix]
        if home or any("python" in word for word in manifest.start):
            home += map(str, module_path.listed_in(os.environ))
        key = digest(
            digest_files(self._sources), self._machinery, manifest.start, self._recipe.command, home
        )
        return (
            cache_folder() / "builds" / "-".join(filter(None, [manifest.name, self.variant, key]))
        )

    @property
    def receipt_path(self) -> Path:
        return self.folder / "receipt.json"

    def command(self, threads: int = 1) -> Command:
        """How to start the driver once it is built."""
        modules = [*self._recipe.copies.values(), SHIPPED / "impls" / "kit-python"]
        env = self._environment(modules) | {
            "PYTHONDONTWRITEBYTECODE": "1",
            "OMP_NUM_THREADS": str(threads),
            "OPENBLAS_NUM_THREADS": str(threads),
        }
        return Command(self._expand(self.manifest.start), self.manifest.folder, env)

    def current(self) -> Receipt | None:
        """The receipt, unless there is none, a library has changed, or a retry could help."""
        try:
            receipt = Receipt.model_validate_json(self.receipt_path.read_bytes())
        except (FileNotFoundError, ValidationError):
            return None
        if receipt.status != "ok" and not toolchain.missing(self._recipe):
            return None
        return receipt if receipt.watched == _stamps(receipt.watched) else None

    def ensure(self) -> Receipt:
        """The receipt, building first if need be."""
        if receipt := self.current():  # without waiting for a sibling's build
            return receipt
        with exclusively(self._scratch, f"building {self._title}"):
            receipt = self.current()
            if receipt is None:
                try:
                    self._compile()
                    receipt = self._describe()
                except PointFailed as failure:
                    receipt = Receipt(status=failure.status, reason=failure.reason)
                write_atomically(self.receipt_path, receipt.model_dump_json(indent=1))
        return receipt

    def check_toolchain(self) -> None:
        if remedy := toolchain.missing(self._recipe):
            raise PointFailed("unavailable", f"{self.manifest.name} cannot run here: {remedy}")

    def _compile(self) -> None:
        self.check_toolchain()
        self.folder.mkdir(parents=True, exist_ok=True)
        self._scratch.mkdir(parents=True, exist_ok=True)
        if self._recipe.environment:
            # With a module path, pip would take the packages on it as installed.
            bare = module_path.with_entries(self._environment(), [])
            file = self.manifest.folder / self._recipe.environment
            conda.ensure(file, lambda argv: self._run(argv, bare))
        if self._recipe.command:
            log.info("building %s (first use only)", self._title)
            argv = self._expand([*self._recipe.command, *self._options.arguments])
            self._run(argv, self._environment())
        for artifact in map(self.manifest.folder.joinpath, self._expand(self._recipe.artifacts)):
            if artifact.is_dir():
                shutil.copytree(artifact, self.folder / artifact.name, dirs_exist_ok=True)
            elif artifact.is_file():
                shutil.copy2(artifact, self.folder)
            else:
                raise PointFailed("crashed", f"the build made no {artifact}; mend `artifacts`")

    def _run(self, argv: list[str], env: dict[str, str]) -> None:
        with (self.folder / "build.log").open("w+b") as output:
            env = env | libraries.roots(self._recipe) | self._recipe.compiled_in(self.variant)
            command = Command(argv, self.manifest.folder, env)
            if supervise(command, stdout=output, stderr=output).code:
                raise PointFailed(
                    "crashed", f"the build failed, see {output.name}: ...{last_words(output)}"
                )

    def _describe(self) -> Receipt:
        job = Describe(protocol=1, task="describe")
        description, ended = ask(self.command(), job, Description, Limits(seconds=120))
        if description.debug:
            raise PointFailed(
                "unavailable", "a debug build is refused for timing; build with optimisation"
            )
        own = [self.folder / Path(path).name for path in self._expand(self._recipe.artifacts)]
        files = [*(own or self._sources), *map(Path, description.files)]
        provenance = Provenance(
            fingerprint=digest(digest_files(files), self.manifest.start, self._env),
            variant=self.variant,
            library=description.library,
            version=description.version,
            flags=description.flags,
            idle_memory_bytes=ended.peak_memory_bytes,
        )
        return Receipt(
            status="ok",
            provenance=provenance,
            watched=_stamps([*description.files, *map(str, own)]),
        )

    @property
    def _title(self) -> str:
        return self.folder.name.rpartition("-")[0]

    @cached_property
    def _machinery(self) -> str:
        env = self._env | ({"CONDA_PREFIX": self._prefix.name} if self._recipe.environment else {})
        return digest(toolchain.identity(self._recipe), processor(), env, self._options.arguments)

    @cached_property
    def _prefix(self) -> Path:
        """The driver's own environment, or else the harness's."""
        if self._recipe.environment is None:
            return Path(sys.prefix)
        return conda.prefix_of(self.manifest.folder / self._recipe.environment)

    @property
    def _scratch(self) -> Path:
        """Shared by sibling drivers that are built alike, so that a library is compiled once."""
        key = digest(str(self.manifest.folder.parent), self._machinery)
        return cache_folder() / "scratch" / key

    def _environment(self, modules: Iterable[Path] = ()) -> dict[str, str]:
        """Python looks in `modules`, then on the manifest's PYTHONPATH, then on the user's."""
        expanded = dict(zip(self._env, self._expand(self._env.values()), strict=True))
        path = os.pathsep.join([str(self._prefix / "bin"), toolchain.search_path()])
        users = module_path.listed_in(os.environ)
        if users and self._recipe.environment:
            # They may be for another version of Python, so they must hide none of its modules.
            users = module_path.of_environment(self._prefix) + users
        entries = [*modules, *module_path.listed_in(expanded, self.manifest.folder), *users]
        return module_path.with_entries(os.environ | {"PATH": path} | expanded, entries)

    def _expand(self, templates: Iterable[str]) -> list[str]:
        places = {
            "name": self.manifest.name,
            "folder": self.manifest.folder,
            "build": self.folder,
            "scratch": self._scratch,
            "env": self._prefix,
            "python": sys.executable,
        }
        expanded = list(templates)
        for name, value in places.items():
            expanded = [text.replace(f"{{{name}}}", str(value)) for text in expanded]
        return expanded


def _stamps(paths: Iterable[str]) -> dict[str, tuple[int, int] | None]:
    stats = {path: Path(path).stat() if Path(path).exists() else None for path in paths}
    return {path: stat and (stat.st_size, stat.st_mtime_ns) for path, stat in stats.items()}
