"""From a study's sweeps to its points."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from hegauge.drivers.manifest import Manifest
from hegauge.errors import InputError, one_of
from hegauge.families import FAMILIES
from hegauge.forms import Location, MistakeAt
from hegauge.measuring.point import Point
from hegauge.studies.schema import Sweep
from hegauge.workloads.catalog import is_workload_file, make_workload
from hegauge.workloads.client import rehearse

MAX_POINTS = 100_000


class Expanded(NamedTuple):
    points: list[Point]
    probes: set[str]
    places: dict[str, Location]


def expand(sweeps: Sequence[Sweep], drivers: Mapping[str, Manifest], folder: Path) -> Expanded:
    """Each distinct point once, as `Study` holds them. Files are relative to `folder`.

    A shipped workload is not traced here: that may be slow, and may depend on the driver's slots.
    """
    count = sum(map(_size, sweeps))
    if count > MAX_POINTS:
        raise MistakeAt(["sweeps"], f"{count:,} points are over the limit of {MAX_POINTS:,}")
    points: dict[str, Point] = {}
    probes: set[str] = set()
    places: dict[str, Location] = {}
    for number, sweep in enumerate(sweeps):
        with at("sweeps", number):
            for entry, point in _points(sweep, drivers, folder):
                places.setdefault(point.id, ("sweeps", number, "workload", entry))
                if points.setdefault(point.id, point).workload != point.workload:
                    raise InputError(f"two workloads are named {point.task.name}; rename one")
                if point.allow_below_target:
                    points[point.id] = point
                if sweep.probe:
                    probes.add(point.id)
    return Expanded(list(points.values()), probes, places)


@contextmanager
def at(*location: str | int) -> Iterator[None]:
    """Place any mistake made inside the block under this key."""
    try:
        yield
    except MistakeAt as mistake:
        raise MistakeAt([*location, *mistake.location], mistake.cause) from mistake
    except ValueError as error:  # Not InputError alone: a path with a NUL in it raises this.
        raise MistakeAt(location, str(error)) from error


def _size(sweep: Sweep) -> int:
    def combinations(entries: list[dict[str, Any]]) -> int:
        return sum(math.prod(len(_listed(value)) for value in entry.values()) for entry in entries)

    return (
        combinations(sweep.driver)
        * combinations(sweep.workload)
        * len(sweep.security)
        * len(sweep.threads)
    )


def _points(
    sweep: Sweep, drivers: Mapping[str, Manifest], folder: Path
) -> Iterator[tuple[int, Point]]:
    """Each after the number of its workload's entry."""
    axes = _workloads(sweep, folder), sweep.security, _drivers(sweep, drivers), sweep.threads
    for (entry, workload, params), target, (manifest, settings), threads in itertools.product(
        *axes
    ):
        point = Point(
            driver=manifest.name,
            driver_folder=manifest.folder,
            workload=workload,
            workload_params=params,
            settings=settings,
            target=target,
            threads=threads,
            allow_below_target=sweep.allow_below_target,
            tune=sweep.tune and sweep.tune.model_dump(exclude_none=True),
        )
        yield entry, point


def _workloads(sweep: Sweep, folder: Path) -> Iterator[tuple[int, str, dict[str, Any]]]:
    for number, entry in enumerate(sweep.workload):
        with at("workload", number):
            for params in _combinations(entry):
                name = str(_take(params, "name"))
                name = str((folder / name).resolve()) if is_workload_file(name) else name
                workload = make_workload(name, params)
                if is_workload_file(name):
                    rehearse(workload)
                yield (
                    number,
                    name if is_workload_file(name) else workload.name,
                    workload.model_dump(mode="json", exclude_unset=True),
                )


def _drivers(
    sweep: Sweep, drivers: Mapping[str, Manifest]
) -> Iterator[tuple[Manifest, dict[str, Any]]]:
    for number, entry in enumerate(sweep.driver):
        with at("driver", number):
            for settings in _combinations(entry):
                if "family" in settings:
                    family = one_of("family", settings.pop("family"), FAMILIES)
                    chosen = [
                        manifest for manifest in drivers.values() if manifest.family == family
                    ]
                else:
                    chosen = [drivers[one_of("driver", _take(settings, "name"), drivers)]]
                for manifest in chosen:
                    yield manifest, _parsed(settings, manifest)


def _parsed(given: dict[str, Any], manifest: Manifest) -> dict[str, Any]:
    family = FAMILIES[manifest.family](manifest)
    settings, seen = dict(given), set()
    for typed, value in given.items():
        with at(typed):
            key = one_of(f"parameter of {manifest.name}", typed, family.keys())
            if key in seen:
                raise InputError("given twice")
        seen.add(key)
        if key in manifest.settings:
            settings[typed] = manifest.settings[key].settled(value)
    return family.parse(settings)


def _combinations(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for key, value in entry.items():
        if value == []:
            raise MistakeAt([key], "an empty list gives no points")
    keys = [key.lower() if key.lower() in ("name", "family") else key for key in entry]
    for key in ("name", "family"):
        if keys.count(key) > 1:
            raise MistakeAt([key], "given twice")
    for values in itertools.product(*map(_listed, entry.values())):
        yield {key: value for key, value in zip(keys, values, strict=True) if value is not None}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _take(entry: dict[str, Any], key: str) -> Any:
    if key not in entry:
        raise MistakeAt([key], "this key is required, as in {name: chain, depth: [1, 2]}")
    return entry.pop(key)
