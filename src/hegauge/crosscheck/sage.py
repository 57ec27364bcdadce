"""Finding or making SageMath's environment, and asking it."""

import json
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from hegauge.crosscheck.claims import Claim, Value, claims_of
from hegauge.drivers import conda
from hegauge.drivers.crash import last_words
from hegauge.drivers.process import Command, Limits, supervise
from hegauge.errors import PointFailed, Status
from hegauge.files import SHIPPED, digest, digest_files

_SCRIPTS = SHIPPED / "workflows" / "sage"
_ENVIRONMENT = SHIPPED / "workflows" / "envs" / "sage.yaml"
_VARIABLE = "HEGAUGE_SAGE"


class Opinion(BaseModel):
    """What Sage found for one claim."""

    check: str
    subject: str
    status: Status
    """`wrong` if it disagrees."""
    reason: str | None = None
    ours: dict[str, Value] = {}
    theirs: dict[str, Value] = {}
    tolerance: dict[str, float] = {}
    sage: str | None = None
    """Its version."""


class _Answer(BaseModel):
    version: str
    values: list[dict[str, Value]]


def setting() -> str:
    """A name for the checks' code, and for where Sage would come from."""
    code = digest_files([Path(__file__).parent, _SCRIPTS, _ENVIRONMENT])
    return digest(code, str(_prefix()), _python().exists() or bool(conda.tool()))


def second_opinion(checks: Sequence[str]) -> list[Opinion]:
    try:
        _ensure_environment()
        claims = [(check, claim) for check in checks for claim in claims_of(check)]
        answer = _ask([{"check": check, "given": claim.given} for check, claim in claims])
    except PointFailed as failure:
        status, reason = failure.status, failure.reason
        return [Opinion(check=name, subject="all", status=status, reason=reason) for name in checks]
    return [
        judged(check, claim, theirs, answer.version)
        for (check, claim), theirs in zip(claims, answer.values, strict=True)
    ]


def judged(check: str, claim: Claim, theirs: dict[str, Value], version: str) -> Opinion:
    differences = [
        f"{name}: we have {ours}, and Sage {theirs.get(name, 'nothing')}"
        for name, ours in claim.ours.items()
        if name not in theirs or not abs(ours - theirs[name]) <= claim.tolerance.get(name, 0)
    ]
    return Opinion(
        check=check,
        status="wrong" if differences else "ok",
        reason="; ".join(differences) or None,
        theirs=theirs,
        sage=version,
        **claim.model_dump(exclude={"given"}),
    )


def _prefix() -> Path:
    return Path(os.environ.get(_VARIABLE) or conda.prefix_of(_ENVIRONMENT))


def _python() -> Path:
    return _prefix() / "bin" / "python"


def _ensure_environment() -> None:
    if not os.environ.get(_VARIABLE):
        conda.ensure(
            _ENVIRONMENT,
            lambda argv: _run("making Sage's environment", argv, b"", None),
            f"SageMath is not here: {conda.INSTALL} (5 GB), or set {_VARIABLE} to the folder of "
            "an environment that has it",
        )
    elif not _python().exists():
        raise PointFailed("unavailable", f"{_VARIABLE} names {_prefix()}, which has no bin/python")


def _ask(questions: list[dict[str, object]]) -> _Answer:
    # -E keeps our own packages off its path, and -B leaves no file among the scripts.
    argv = [str(_python()), "-E", "-s", "-B", str(_SCRIPTS / "answer.py")]
    output = _run("Sage", argv, json.dumps(questions).encode(), Limits(seconds=1800))
    with suppress(ValidationError):
        answer = _Answer.model_validate_json(output)
        if len(answer.values) == len(questions):
            return answer
    raise PointFailed("crashed", f"Sage did not give one answer for each claim: {output[:200]!r}")


def _run(what: str, argv: list[str], given: bytes, limits: Limits | None) -> bytes:
    path = os.pathsep.join([str(_python().parent), os.environ.get("PATH", os.defpath)])
    command = Command(argv, Path(), os.environ | {"PATH": path})
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(given)
        stdin.seek(0)
        if supervise(command, limits, stdin=stdin, stdout=stdout, stderr=stderr).code:
            raise PointFailed("crashed", f"{what} failed: ...{last_words(stderr)}")
        stdout.seek(0)
        return stdout.read()
