"""hegauge drivers, hegauge workloads"""

import inspect

from hegauge.cli.display import print_json, print_rows
from hegauge.cli.options import DriverPath, Json
from hegauge.drivers import toolchain
from hegauge.drivers.catalog import find_drivers
from hegauge.families import FAMILIES
from hegauge.workloads.catalog import shipped_workloads

_LISTED = {"name", "family", "summary", "experimental", "limits", "settings", "operations"}


def drivers(driver_path: DriverPath = None, as_json: Json = False) -> None:
    """List the drivers, their parameters, and what is missing to run them."""
    found = [
        (manifest, FAMILIES[manifest.family](manifest).keys(), toolchain.missing(manifest.build))
        for manifest in find_drivers(driver_path or ()).values()
    ]
    if as_json:
        print_json(
            [
                manifest.model_dump(mode="json", include=_LISTED)
                | {"parameters": keys, "available": not remedy, "reason": remedy or None}
                for manifest, keys, remedy in found
            ]
        )
    else:
        rows = [
            (m.name, m.family, remedy or "yes", "yes" * m.experimental, m.summary, ", ".join(keys))
            for m, keys, remedy in found
        ]
        headings = ["Driver", "Family", "Available", "Experimental", "Summary"]
        print_rows([*headings, "Parameters (--set)"], rows)


def workloads(as_json: Json = False) -> None:
    """List the shipped workloads, with their parameters and defaults."""
    found = [
        (name, (inspect.getdoc(kind) or "").partition("\n")[0], kind().model_dump(mode="json"))
        for name, kind in shipped_workloads().items()
    ]
    if as_json:
        print_json(
            [{"name": n, "summary": summary, "parameters": params} for n, summary, params in found]
        )
    else:
        rows = [
            (
                name,
                summary,
                ", ".join(
                    key if value is None else f"{key}={value}" for key, value in params.items()
                ),
            )
            for name, summary, params in found
        ]
        print_rows(["Workload", "Summary", "Parameters"], rows)
