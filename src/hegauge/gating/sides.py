"""The points of a study, as each side has them."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hegauge.drivers.catalog import MANIFEST
from hegauge.drivers.manifest import read_manifest
from hegauge.errors import InputError, one_of
from hegauge.files import SHIPPED
from hegauge.measuring.point import Point
from hegauge.studies.study import Study, load_study
from hegauge.workloads.catalog import is_workload_file

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Side:
    """What is under `root` in the user's folders is under `tree` for this side."""

    root: Path
    tree: Path
    by_name: bool = False
    """The tree is a folder that the user named, so its drivers may be anywhere in it."""

    def own(self, path: Path) -> Path:
        """What lies outside the root is the same for both sides."""
        path = path.resolve()
        if path.is_relative_to(self.tree) or not path.is_relative_to(self.root):
            return path
        return self.tree / path.relative_to(self.root)

    def points(
        self, study: Study, driver_path: Sequence[Path], libraries: Mapping[str, Path]
    ) -> dict[str, Point]:
        """Those of this side's own version of the study, whose driver and workload it has."""
        shipped, own = self._existing([SHIPPED / "impls"]), self.own(study.path)
        try:
            study = load_study(own, self._existing(driver_path), shipped) if own.exists() else study
        except InputError as error:  # A base may be older than a driver in the study.
            _log.warning("Using the working tree's study for %s, because %s", self.tree.name, error)
        points = {}
        for point in study.points:
            folder = self._named.get(point.driver) or self.own(point.driver_folder)
            file = self.own(Path(point.workload)) if is_workload_file(point.workload) else None
            if (folder / MANIFEST).exists() and (file is None or file.exists()):
                workload = str(file or point.workload)
                points[point.id] = point.changed(
                    driver_folder=folder, workload=workload, libraries=libraries
                )
        return points

    def _existing(self, folders: Sequence[Path]) -> list[Path]:
        return [*filter(Path.exists, map(self.own, folders))]

    @cached_property
    def _named(self) -> dict[str, Path]:
        """The drivers of which the tree has one alone."""
        folders: dict[str, list[Path]] = {}
        for path in self.tree.rglob(MANIFEST) if self.by_name else ():
            with suppress(InputError):  # It is not one of ours, or loading it will say why.
                folders.setdefault(read_manifest(path).name, []).append(path.parent)
        return {name: found[0] for name, found in folders.items() if len(found) == 1}


def library_names(study: Study, given: Mapping[str, Path]) -> dict[str, Path]:
    """`given` by the names that the study's drivers have for their libraries."""
    recipes = [point.manifest.build for point in study.points]
    known = {name for recipe in recipes for name in [*recipe.libraries, *recipe.python_modules]}
    what = "library (of `libraries` or `python_modules` in the drivers' manifests)"
    return {one_of(what, name, sorted(known)): path for name, path in given.items()}
