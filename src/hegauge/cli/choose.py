"""hegauge choose"""

import logging
import math
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

import hegauge
from hegauge.choosing.advice import Nearest, Rejection
from hegauge.choosing.candidates import Candidate
from hegauge.choosing.choice import EXPERIMENTAL, NOT_CONSIDERED, Choice, warning_about
from hegauge.choosing.emit import as_code, as_study
from hegauge.choosing.tables import costs_table, frontier_table
from hegauge.cli.display import print_json, print_rows, print_table
from hegauge.cli.options import (
    DriverPath,
    Json,
    Settings,
    WorkloadSpec,
    flag,
    from_options,
    parse_settings,
)
from hegauge.measuring.point import DEFAULT_TARGET
from hegauge.reports.table import render
from hegauge.reports.units import quantity


def _limit(metavar: str, example: str) -> Any:
    return typer.Option(metavar=metavar, help=f"Such as {example}.")


def choose(
    workload: WorkloadSpec,
    security: Annotated[
        float, typer.Option(metavar="BITS", help="The least security.")
    ] = DEFAULT_TARGET,
    minimize: Annotated[
        str, typer.Option(help="time (the latency), time-per-slot, bytes or memory.")
    ] = "time",
    driver: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="By default all deployable ones. May be repeated."),
    ] = None,
    include_experimental: Annotated[
        bool,
        typer.Option("--include-experimental", help="Also drivers that are not for real data."),
    ] = False,
    settings: Settings = None,
    max_time: Annotated[str | None, _limit("TIME", "50ms")] = None,
    max_time_per_slot: Annotated[str | None, _limit("TIME", "2us")] = None,
    max_bytes: Annotated[str | None, _limit("SIZE", "10MB: keys, upload and download")] = None,
    max_memory: Annotated[str | None, _limit("SIZE", "2GiB")] = None,
    min_slots: Annotated[int | None, typer.Option(help="Of a ciphertext.")] = None,
    max_failure: Annotated[str | None, _limit("P", "2^-40, the default, for the whole job")] = None,
    post_quantum: Annotated[bool, typer.Option("--post-quantum", help="Lattices only.")] = False,
    rows: Annotated[int | None, typer.Option(help="Cost a job of this many rows.")] = None,
    keys: Annotated[int | None, typer.Option(help="To run the best under; by default 5.")] = None,
    threads: Annotated[int, typer.Option(help="Threads that the driver may use.")] = 1,
    budget: Annotated[str | None, _limit("TIME", "30s: then return the best so far")] = None,
    no_run: Annotated[bool, typer.Option("--no-run", help="Only predict.")] = False,
    emit: Annotated[
        bool, typer.Option("--emit", help="Print set-up code for the library's ordinary calls.")
    ] = False,
    emit_study: Annotated[bool, typer.Option("--emit-study", help="Print a study file.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where plots/ goes; by default, here.")
    ] = None,
    driver_path: DriverPath = None,
    as_json: Json = False,
) -> None:
    """Find the best driver and parameters for a workload, and check them by running them."""
    goal = from_options(hegauge.Goal, locals())
    logging.getLogger("hegauge.measuring").setLevel(logging.WARNING)
    choice = hegauge.choose(
        workload,
        security=security,
        goal=goal,
        drivers=driver or (),
        settings=parse_settings(settings),
        threads=threads,
        run=not no_run,
        driver_path=driver_path or (),
        include_experimental=include_experimental,
        ordinary_calls=emit and not emit_study,
    )
    emitted = None
    if choice.winner and (emit or emit_study):
        emitted = (as_study if emit_study else as_code)(choice.winner)
    if as_json:
        print_json(_document(choice) | ({"emitted": emitted} if emitted else {}))
    elif emit or emit_study:
        typer.echo(emitted, nl=False)
        for fault in choice.faults:
            typer.echo(f"Failed its runs: {_named(fault)}: {fault.reason}", err=True)
        if choice.nearest:
            typer.echo(_advice(choice.nearest), err=True)
    else:
        _print(choice)
        if choice.winner and (out or choice.ran):
            _draw(choice, (out or Path()) / "plots" / "choose")
    raise typer.Exit(0 if choice.winner else 1)


def _document(choice: Choice) -> dict[str, Any]:
    def entry(candidate: Candidate) -> dict[str, Any]:
        assert candidate.costs
        sides = {"predicted": candidate.predicted, "measured": candidate.measured}
        return (
            candidate.record.model_dump(mode="json", exclude={"outputs"})
            | {"log2_failure": candidate.costs.log2_failure}
            | {"experimental": candidate.plan.point.manifest.experimental}
            | {side: costs and costs.model_dump() for side, costs in sides.items()}
        )

    return {
        "best": choice.winner and entry(choice.winner),
        "frontier": list(map(entry, choice.trade_offs)),
        "rejected": [rejection.model_dump(mode="json") for rejection in choice.rejected],
        "nearest": choice.nearest and choice.nearest.model_dump(),
        "prediction_only": not choice.ran,
        "budget_spent": choice.cut_short,
        "not_considered": NOT_CONSIDERED,
        "warning": warning_about(choice.winner),
    }


def _print(choice: Choice) -> None:
    if choice.winner:
        print_rows(["", ""], _summary(choice, choice.winner))
        typer.echo()
        print_table(render(costs_table(choice.winner)))
        print_table(render(frontier_table(choice)))
    elif choice.nearest:
        typer.echo(f"{_advice(choice.nearest)}\n")
    if choice.faults:
        print_rows(["Failed its runs", "Why"], [(_named(f), f.reason) for f in choice.faults])
        typer.echo()
    experimental = [r.driver for r in choice.rejected if r.reason == EXPERIMENTAL]
    lost = [r for r in choice.rejected if r not in choice.faults and r.reason != EXPERIMENTAL]
    if lost:
        print_rows(["Not chosen", "Why"], [(r.driver, r.reason) for r in lost])
        typer.echo()
    others = "; ".join(f"{name} ({use})" for name, use in NOT_CONSIDERED.items())
    notes = [("Not considered", others), ("Warning", warning_about(choice.winner))]
    if experimental:
        notes.insert(0, ("Experimental", f"{', '.join(experimental)}: see --include-experimental"))
    print_rows(["", ""], notes)


def _draw(choice: Choice, plots: Path) -> None:
    from hegauge.choosing.plot import draw_frontier  # matplotlib would slow every verb

    try:
        draw_frontier(choice, [plots / "frontier.png", plots / "frontier.pdf"])
        typer.echo(f"The frontier's figure is in {plots}", err=True)
    except OSError as error:
        cause = error.strerror or error
        typer.echo(f"No figure is in {plots} ({cause}); give another folder with --out", err=True)


def _summary(choice: Choice, winner: Candidate) -> list[tuple[str, str]]:
    record = winner.record
    assert record.security and winner.costs
    keys = len(record.samples)
    runs = f"right under {keys} key{'s' * (keys > 1)}"
    if record.noise_bits is not None:
        runs += f", with at least {record.noise_bits:.0f} bits of noise budget left"
    failure = f"probability {winner.costs.failure}"
    if "calls" in winner.plan.point.manifest.settings and record.params.get("calls") != "ordinary":
        failure += " with our adapter's schedule; --emit gives parameters for ordinary calls"
    return [
        ("Best so far" if choice.cut_short else "Best", f"{record.driver} on {record.workload}"),
        ("Parameters", _parameters(record.params)),
        ("Security", f"{quantity(record.security.bits, 'bits')} bits ({record.security.model})"),
        ("Failure", failure),
        ("Runs", runs if choice.ran else "none: this is a prediction"),
    ]


def _parameters(params: Mapping[str, Any]) -> str:
    short = {key: value for key, value in params.items() if len(str(value)) < 200}
    return ", ".join(f"{k}={v}" for k, v in short.items() if k not in ("primes", "p", "r"))


def _named(rejection: Rejection) -> str:
    return f"{rejection.driver} ({_parameters(rejection.params)})"


def _advice(nearest: Nearest) -> str:
    options = []
    for key, value in nearest.request.items():
        if key == "workload":
            options.append(shlex.quote(value))
        elif value is False:
            options.append(f"no {flag(key)}")
        else:
            text = f"2^{math.log2(value):.0f}" if key == "max_failure" else f"{value:.10g}"
            options.append(f"{flag(key)} {text}")
    works = f"\nThe nearest request that works has {' and '.join(options)}." * bool(options)
    constraint = nearest.constraint.replace("_", "-")
    return f"Nothing fits. The binding constraint is {constraint}: {nearest.reason}.{works}"
