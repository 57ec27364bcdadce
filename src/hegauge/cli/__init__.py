"""The command line: a module for each verb."""

import errno
import io
import logging
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from hegauge.cli import (
    attack,
    audit,
    bench,
    check,
    choose,
    circuit,
    estimate,
    gate,
    history,
    listings,
    new,
    report,
    run,
    slots,
)
from hegauge.errors import InputError
from hegauge.files import cache_folder
from hegauge_estimators import ProblemError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    run.run,
    report.report,
    bench.bench,
    attack.attack,
    choose.choose,
    audit.audit,
    gate.gate,
    gate.compare,
    history.trend,
    history.export,
    circuit.circuit,
    check.check,
    new.new,
    listings.drivers,
    listings.workloads,
    slots.slots,
):
    app.command()(command)
app.add_typer(estimate.app, name="estimate")


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"hegauge {version('hegauge')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """At equal security, what does a computation cost under each homomorphic encryption scheme?"""


def main() -> None:
    """Bad input exits 2 with its cause; a point or a study that fails exits 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    log = logging.getLogger("hegauge")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    try:
        app()
    except (InputError, ProblemError, OSError) as error:
        typer.echo(f"hegauge: {_about_the_cache(error) or error}", err=True)
        sys.exit(2)


def _about_the_cache(error: Exception) -> str | None:
    """The cause and the remedy, if the cache or a folder above it could not be written."""
    refusals = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTDIR, errno.EEXIST, errno.ENOENT)
    if not (isinstance(error, OSError) and error.errno in refusals and error.filename):
        return None
    path, cache = Path(os.fsdecode(error.filename)), cache_folder()
    if error.errno == errno.ENOENT and cache.is_dir():
        return None
    if not (path.is_relative_to(cache) or cache.is_relative_to(path)):
        return None
    return (
        f"cannot write the cache {cache} ({error.strerror}: {path}); set HEGAUGE_CACHE to a folder "
        "that you can write in"
    )
