"""A job whose output lacks a verdict gets a new output, so that the next run tries it again."""

import itertools
from collections.abc import Callable, Collection
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from hegauge.errors import Status
from hegauge.records.record import NO_VERDICT
from hegauge.studies.findings import Findings


class _Cell(BaseModel):
    """As much of a record as matters here."""

    id: str
    status: Status
    build: object = None


_CELLS = TypeAdapter(list[_Cell])


def group_output(first: Path, runnable: Collection[str]) -> Path:
    """`runnable` has the ids of the points that were not refused in planning.

    A missing toolchain needs no new attempt, since its build's receipt is an input of the job.
    """

    def is_open(output: bytes) -> bool:
        return any(
            cell.id in runnable and (cell.build or cell.status != "unavailable")
            for cell in _CELLS.validate_json(output)
            if cell.status in NO_VERDICT
        )

    return _latest(first, is_open)


def findings_output(first: Path) -> Path:
    """An attack that uses up its budget of CPU time has a verdict."""

    def is_open(output: bytes) -> bool:
        findings = Findings.model_validate_json(output)
        attacks = {m.status for swept in findings.attacks for m in swept.measurements}
        opinions = {opinion.status for opinion in findings.crosscheck}
        return any(s in NO_VERDICT and s != "unavailable" for s in attacks - {"timeout"} | opinions)

    return _latest(first, is_open)


def _latest(first: Path, is_open: Callable[[bytes], bool]) -> Path:
    output = first
    for attempt in itertools.count(2):
        try:
            if not is_open(output.read_bytes()):
                break
        except (FileNotFoundError, ValidationError):  # The step that reads it reports damage.
            break
        output = first.with_stem(f"{first.stem}-attempt-{attempt}")
    return output
