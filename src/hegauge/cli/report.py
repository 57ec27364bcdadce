"""hegauge report"""

from pathlib import Path
from typing import Annotated

import typer

import hegauge
from hegauge.cli.display import print_json
from hegauge.cli.options import Json


def report(
    results: Annotated[
        list[Path] | None,
        typer.Argument(help="Folders such as results/quick. By default, all under results/."),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The page.")] = Path("report.html"),
    as_json: Json = False,
) -> None:
    """Write stored results, of one machine or several, as one page that works offline."""
    hegauge.report(results or [Path("results")], out)
    if as_json:
        print_json({"report": str(out)})
    else:
        typer.echo(f"The report is {out}", err=True)
