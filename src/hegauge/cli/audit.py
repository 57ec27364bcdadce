"""hegauge audit"""

from pathlib import Path
from typing import Annotated

import typer

import hegauge
from hegauge.cli.display import pairs, print_json, print_rows
from hegauge.cli.options import Json
from hegauge.measuring.point import DEFAULT_TARGET
from hegauge.reports.units import quantity


def audit(
    file: Annotated[Path, typer.Argument(help="Parameter sets, as CSV, YAML or JSON.")],
    security: Annotated[
        float, typer.Option(metavar="BITS", help="The target of rows that have none.")
    ] = DEFAULT_TARGET,
    as_json: Json = False,
) -> None:
    """Estimate parameters that you already have. Exits 1 if any is below its target."""
    findings = hegauge.audit(file, security)
    failed = sum(not finding.passed for finding in findings)
    if as_json:
        print_json({"passed": not failed, "sets": [finding.model_dump() for finding in findings]})
    else:
        headings = ["Name", "Understood as", "Bits", "Model", "Target", "Verdict"]
        print_rows(headings, list(map(_row, findings)))
        typer.echo(f"\n{len(findings) - failed} of {len(findings)} reach their target.")
    raise typer.Exit(1 if failed else 0)


def _row(finding: hegauge.Finding) -> list[str]:
    security = finding.security
    fault = "below target" if security.status == "ok" else f"{security.status}: {security.note}"
    return [
        finding.name,
        pairs(finding.problem),
        quantity(security.bits, "bits"),
        security.model,
        f"{finding.target:g}",
        "ok" if finding.passed else fault,
    ]
