"""hegauge new"""

from typing import Annotated

import typer

from hegauge.cli.display import print_json
from hegauge.cli.options import Json
from hegauge.scaffold import scaffold


def new(
    kind: Annotated[str, typer.Argument(help="driver, study, workload or program.")],
    name: Annotated[str, typer.Argument(help="Of the folder or file, in the current folder.")],
    as_json: Json = False,
) -> None:
    """Write a working example of a driver, a study, a workload or a program."""
    paths = scaffold(kind, name)
    if as_json:
        print_json({"files": [str(path) for path in paths]})
    else:
        typer.echo(
            f"Wrote {' and '.join(map(str, paths))}. The top of {paths[0]} says how to run it."
        )
