"""hegauge check"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

import typer

import hegauge
from hegauge.cli.display import print_json, print_rows
from hegauge.cli.options import Driver, DriverPath, Json, Settings, parse_settings
from hegauge.conformance import Check


def check(
    driver: Driver, settings: Settings = None, driver_path: DriverPath = None, as_json: Json = False
) -> None:
    """Run the conformance suite that every driver must pass."""
    checks = hegauge.check(driver, settings=parse_settings(settings), driver_path=driver_path or ())
    counts = Counter(one.outcome for one in checks)
    totals = {outcome: counts[outcome] for outcome in ("passed", "failed", "skipped")}
    if as_json:
        print_json({"driver": driver} | totals | {"checks": [asdict(one) for one in checks]})
    else:
        print_rows(["Case", "Outcome", "Reason"], _rows(checks))
        typer.echo(", ".join(f"{count} {outcome}" for outcome, count in totals.items()))
    raise typer.Exit(1 if counts["failed"] else 0)


def _rows(checks: Sequence[Check]) -> list[tuple[str, str, str]]:
    """Failures come last, and those with one cause share a row."""
    alike = Counter(one.same_as for one in checks)
    return [
        (one.name + f", and {alike[one.name]} more" * (one.name in alike), one.outcome, one.reason)
        for one in sorted(checks, key=lambda one: one.outcome == "failed")
        if one.same_as is None
    ]
