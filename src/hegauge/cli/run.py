"""hegauge run"""

from pathlib import Path
from typing import Annotated

import typer

import hegauge
from hegauge.cli.display import print_json, print_table
from hegauge.cli.options import DriverPath, Json


def run(
    study: Annotated[str, typer.Argument(help="A shipped name, such as quick, or a YAML file.")],
    snakemake_args: Annotated[
        list[str] | None, typer.Argument(help="After --, passed to Snakemake.")
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where results/ and plots/ go.")
    ] = Path(),
    full: Annotated[bool, typer.Option("--full", help="Also the study's costly points.")] = False,
    profile: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="For Snakemake: default, slurm, or your own.")
    ] = "default",
    cores: Annotated[int | None, typer.Option(min=1, help="For Snakemake; by default all.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would run.")] = False,
    driver_path: DriverPath = None,
    as_json: Json = False,
) -> None:
    """Run a study: build, measure, and write its tables, figures and report."""
    if snakemake_args and not snakemake_args[0].startswith("-"):
        raise hegauge.InputError(
            f"unexpected {snakemake_args[0]!r}: give one study, and Snakemake's options after --"
        )
    result = hegauge.run(
        study,
        out=out,
        full=full,
        profile=profile,
        cores=cores,
        dry_run=dry_run,
        driver_path=driver_path or (),
        snakemake_args=snakemake_args or (),
    )
    if as_json:
        print_json(
            {
                "study": result.study,
                "results": str(result.results),
                "plots": str(result.plots),
                "findings": result.findings,
                "failures": result.failures,
                "unexpected": result.unexpected,
                "records": [record.model_dump(mode="json") for record in result.records],
            }
        )
    else:
        for table in result.tables:
            print_table(table)
        for line in result.findings:
            typer.echo(line)
    for line in result.unexpected:
        typer.echo(f"empty: {line}", err=True)
    for line in result.failures:
        typer.echo(f"failed: {line}", err=True)
    if result.records or result.tables:
        figures = f", figures in {result.plots}" * result.plots.exists()
        typer.echo(f"Records, tables and report.html are in {result.results}{figures}", err=True)
    raise typer.Exit(1 if result.failures else 0)
