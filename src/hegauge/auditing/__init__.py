"""Check parameters that a user already has against a target."""

from collections import Counter
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from hegauge.auditing.problems import understood
from hegauge.auditing.sets import read_sets
from hegauge.errors import InputError
from hegauge.security import Security, assess
from hegauge_estimators import ProblemError

MAX_ROWS = 10_000


class Finding(BaseModel, frozen=True):
    """One row of the file."""

    name: str
    problem: dict[str, Any]
    """As it was understood."""
    target: float
    security: Security
    passed: bool


def audit(path: Path, security: float = 128) -> list[Finding]:
    """Estimate each parameter set in a YAML, JSON or CSV file. A row may have its own target."""
    rows = read_sets(path)
    if not 1 <= len(rows) <= MAX_ROWS:
        raise InputError(f"{path}: 1 to {MAX_ROWS:,} parameter sets are needed, not {len(rows):,}")
    checked = []
    for where, row in rows:
        try:
            checked.append((where, understood(row, security)))
        except (InputError, ProblemError) as error:
            raise InputError(f"{path}: {where}: {error}") from error
    uses = Counter(one.name or where for where, one in checked)
    findings = []
    for where, (name, problem, target) in checked:
        estimate = assess([problem])
        findings.append(
            Finding(
                name=f"{name} ({where})" if uses[name] > 1 else name or where,
                problem=problem,
                target=target,
                security=estimate,
                passed=estimate.reaches(target),
            )
        )
    return findings
