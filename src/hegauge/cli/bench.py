"""hegauge bench"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import hegauge
from hegauge.cli.display import print_json, print_rows
from hegauge.cli.options import (
    Driver,
    DriverPath,
    Json,
    Settings,
    WorkloadSpec,
    from_options,
    parse_settings,
)
from hegauge.reports.table import render
from hegauge.reports.tidy import SIZES, TIMES, records_table, tidy

_DEFAULTS = hegauge.Method()


def bench(
    driver: Driver,
    workload: WorkloadSpec,
    security: Annotated[
        float | None,
        typer.Option(
            metavar="BITS",
            help="The least security. Without it: 128, but pinned parameters run even below.",
        ),
    ] = None,
    allow_below_target: Annotated[
        bool, typer.Option("--allow-below-target", help="Run pinned parameters even below it.")
    ] = False,
    settings: Settings = None,
    inputs: Annotated[
        Path | None, typer.Option(metavar="FILE", help="JSON, or CSV with a column an input.")
    ] = None,
    threads: Annotated[int, typer.Option(help="Threads that the driver may use.")] = 1,
    processes: Annotated[int, typer.Option(help="Fresh processes to time.")] = _DEFAULTS.processes,
    seconds: Annotated[
        float, typer.Option(help="How long a process repeats each phase.")
    ] = _DEFAULTS.seconds,
    max_samples: Annotated[
        int, typer.Option(help="The most repetitions of a phase in a process.")
    ] = _DEFAULTS.max_samples,
    timeout: Annotated[float, typer.Option(help="Seconds a process.")] = _DEFAULTS.timeout,
    memory_gb: Annotated[
        float | None, typer.Option(help="By default, 80% of the machine's.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Of inputs and keys.")] = _DEFAULTS.seed,
    driver_path: DriverPath = None,
    as_json: Json = False,
) -> None:
    """Measure one workload under one driver, and check its answer."""
    method = from_options(hegauge.Method, locals())
    record = hegauge.bench(
        driver,
        workload,
        security=security,
        settings=parse_settings(settings),
        inputs=inputs,
        threads=threads,
        allow_below_target=allow_below_target,
        method=method,
        driver_path=driver_path or (),
    )
    if as_json:
        print_json(record.model_dump(mode="json", exclude=set() if record.outputs else {"outputs"}))
    else:
        _print(record)
    raise typer.Exit(0 if record.status == "ok" else 1)


def _print(record: hegauge.Record) -> None:
    """The record's row of a table, turned on its side."""
    measures = [
        SIZES[0],
        *TIMES,
        *SIZES[1:],
        "slots",
        "noise_bits",
        *["operations.*"] * bool(record.operations),
    ]
    row = tidy(record) | {"status": "ok"}
    table = render(records_table([row], ["driver", "workload"], measures))
    lines = [line for line in zip(table.headings, table.rows[0], strict=True) if line[1]]
    status = f"{record.status}: {record.reason}" if record.reason else record.status
    print_rows(["", ""], [*lines[:2], ("Status", status), *lines[2:], *_outputs(record)])
    for note in table.notes if record.status == "ok" else ():
        typer.echo(note)


def _outputs(record: hegauge.Record) -> Iterator[tuple[str, str]]:
    for name, values in (record.outputs or {}).items():
        more = f" ... ({len(values)} values; --json has all)" if len(values) > 32 else ""
        yield f"Output {name}", " ".join(map(str, values[:32])) + more
