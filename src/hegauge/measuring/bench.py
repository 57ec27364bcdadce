"""Measure one point."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hegauge.drivers.catalog import find_driver
from hegauge.drivers.manifest import Manifest
from hegauge.families import FAMILIES
from hegauge.forms import Form, fill
from hegauge.measuring.group import measure
from hegauge.measuring.point import DEFAULT_TARGET, Method, Point, Target, Threads, plan
from hegauge.records.record import Record
from hegauge.workloads.catalog import is_workload_file, make_workload, split_spec
from hegauge.workloads.client import rehearse
from hegauge.workloads.given import check_inputs, read_inputs


class _Request(Form):
    security: Target = DEFAULT_TARGET
    threads: Threads = 1


def bench(
    driver: str,
    workload: str,
    *,
    security: float | None = None,
    settings: Mapping[str, Any] | None = None,
    inputs: Mapping[str, Sequence[int]] | Path | None = None,
    threads: int = 1,
    allow_below_target: bool = False,
    method: Method | None = None,
    driver_path: Sequence[Path] = (),
) -> Record:
    """Run `workload` under `driver`, check its answer, and return the record.

    Whatever `settings` leave open is chosen for `security` bits, and a point below that is
    `infeasible`, unless `allow_below_target` lets it run and be marked. Without `security`, the
    target is 128 bits and that is allowed. `inputs` replace the seeded ones, and give the record
    `outputs`. Bad input raises `InputError`; any other failure is the record's status.
    """
    point = point_for(find_driver(driver, driver_path), workload, security, settings or {}, threads)
    point = point.changed(allow_below_target=True) if allow_below_target else point
    task, values = point.task, None
    if inputs is not None:
        task, values = (
            read_inputs(inputs, task) if isinstance(inputs, Path) else check_inputs(inputs, task)
        )
        point = point.changed(workload_params=task.model_dump(exclude_unset=True))
    if is_workload_file(point.workload):
        rehearse(task, values)
    return measure([plan(point, values)], method or Method())[0]


def point_for(
    manifest: Manifest,
    workload: str,
    security: float | None,
    settings: Mapping[str, Any],
    threads: int,
) -> Point:
    """From what a user typed. Without `security`, the point may be below the default target."""
    request = fill(_Request, {"security": security, "threads": threads})
    name, params = split_spec(workload)
    return Point(
        driver=manifest.name,
        driver_folder=manifest.folder,
        workload=name,
        workload_params=make_workload(name, params).model_dump(exclude_unset=True),
        settings=FAMILIES[manifest.family](manifest).parse(settings),
        target=request.security,
        threads=request.threads,
        allow_below_target=security is None,
    )
