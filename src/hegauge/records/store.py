"""The store of measurements: one file each, named by content, never removed by a run."""

import json
import logging
import math
import re
from pathlib import Path

from pydantic import ValidationError

from hegauge.errors import InputError
from hegauge.files import write_atomically
from hegauge.records.consistency import contradictions
from hegauge.records.record import FORMAT_VERSION, Record

log = logging.getLogger(__name__)

_STUDY_S_NAME = re.compile(r"[0-9a-f]{16}(-[0-9a-f]{6})?")


class DamagedRecord(InputError):
    """A file that is not a record of any version."""


def read_record(path: Path) -> Record:
    try:
        data = json.loads(path.read_bytes(), parse_constant=_finite, parse_float=_finite)
        is_newer = data["format_version"] > FORMAT_VERSION
        record = None if is_newer else Record.model_validate(data)
    except ValidationError as error:
        raise _damaged(path, first_cause(error)) from error
    except (KeyError, TypeError) as error:
        raise _damaged(path, "it has no format_version") from error
    except (ValueError, RecursionError) as error:
        raise _damaged(path, f"not valid JSON: {error}") from error
    if record is None:
        raise InputError(
            f"{path}: format version {data['format_version']} is newer than this hegauge; "
            "upgrade it"
        )
    if cause := next(contradictions(record), None):
        raise _damaged(path, cause)
    return record


def read_measurement(path: Path) -> Record:
    """The record of a run. A prediction of `choose` is `ok` without samples, and is refused."""
    record = read_record(path)
    if record.status == "ok" and not record.samples:
        raise _damaged(path, "its status is ok, but it has no samples")
    return record


def records_in(path: Path) -> list[Record]:
    """Those of a study's results, of a folder of records, or of one file."""
    paths = _record_files(path / "records") or _record_files(path)
    if not (paths or path.is_file()):
        raise InputError(f"{path}: no records here; give a folder such as results/quick")
    return [read_measurement(file) for file in paths or [path]]


def written_by_a_study(folder: Path) -> list[Path]:
    """The files that are named as a study names its records. Any other is the user's."""
    return [file for file in sorted(folder.glob("*.json")) if _STUDY_S_NAME.fullmatch(file.stem)]


def _record_files(folder: Path) -> list[Path]:
    """A hidden file is an editor's or an archiver's, as `._NAME.json` is from macOS."""
    if folder.name == "records" and (folder.parent / "summary.json").is_file():
        return written_by_a_study(folder)
    return [f for f in sorted(folder.glob("*.json")) if f.is_file() and not f.name.startswith(".")]


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text:.40} is not a finite number")
    return number


def first_cause(error: ValidationError) -> str:
    first = error.errors()[0]
    where = ".".join(map(str, first["loc"]))
    return ": ".join(filter(None, [where, first["msg"].removeprefix("Value error, ")]))


def _damaged(path: Path, cause: str) -> DamagedRecord:
    return DamagedRecord(f"{path}: not a readable record ({cause})")


def write_record(path: Path, record: Record) -> None:
    write_atomically(path, record.model_dump_json() + "\n")


class Store:
    """A point's samples are valid beside those of its group alone, so both name its file."""

    def __init__(self, folder: Path, group: str) -> None:
        self._folder = folder
        self._group = group

    def load(self, point: str) -> Record | None:
        path = self._path(point)
        try:
            return read_measurement(path) if path.exists() else None
        except DamagedRecord as error:
            kept = path.replace(path.with_suffix(".damaged"))
            log.warning("%s; kept as %s, and measured again", error, kept.name)
            return None

    def save(self, point: str, record: Record) -> None:
        write_record(self._path(point), record)

    def _path(self, point: str) -> Path:
        return self._folder / f"{point}-{self._group}.json"
