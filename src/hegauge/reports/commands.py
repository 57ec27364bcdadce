"""The command that repeats a record."""

import shlex
from typing import Any

from hegauge.measuring.point import Method, Point
from hegauge.measuring.trial import SEEDS_APART
from hegauge.records.record import Record
from hegauge.reports.units import quantity
from hegauge.workloads.catalog import spec_of


def command_for(record: Record, point: Point | None = None, method: Method | None = None) -> str:
    """Without its point and its method, as far as the record tells them."""
    workload = spec_of(point.task, point.workload) if point else record.workload
    options: dict[str, Any] = {"security": record.target}
    if record.threads > 1:
        options["threads"] = record.threads
    if point and not point.manifest.is_shipped:
        options["driver_path"] = point.driver_folder
    if record.tune:
        words = ["choose", workload, "--driver", record.driver]
        options |= record.tune
    else:
        words = ["bench", record.driver, workload]
        is_weak = record.below_target and record.status != "infeasible"
        options |= {"allow_below_target": is_weak}
        options |= (method or _method_of(record)).model_dump(exclude_defaults=True)
    for key, value in record.settings.items():
        words += ["--set", f"{key}={_typed(value)}"]
    for key, value in options.items():
        if value is not False:
            words += [f"--{key.replace('_', '-')}", *[_typed(value)] * (value is not True)]
    return shlex.join(["hegauge", *words])


def _method_of(record: Record) -> Method:
    if not record.samples:
        return Method()
    return Method(processes=len(record.samples), seed=record.samples[0].seed // SEEDS_APART)


def _typed(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "+".join(map(str, value)) if isinstance(value, list) else quantity(value, "text")
