"""What a study gave: all that its page and the terminal show, and its verdict (rule 6)."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from hegauge.errors import InputError
from hegauge.records.record import Record
from hegauge.records.store import DamagedRecord, read_measurement
from hegauge.reports.table import Table
from hegauge.studies.folders import Folders


class Summary(BaseModel):
    """results/STUDY/summary.json"""

    study: str
    title: str
    parts: list[str] = []
    records: list[str] = []
    """The ids of its records, in the study's order."""
    commands: dict[str, str] = {}
    """What repeats each of them."""
    failures: list[str] = []
    """Why the study ends non-zero. A part's count too."""
    unexpected: list[str] = []
    """Empty cells that `expect_empty` does not list."""
    tables: dict[str, Table] = {}
    shown: list[str] = []
    """The tables for the terminal."""
    figures: dict[str, str] = {}
    """The title of each, by its name."""

    @property
    def findings(self) -> list[str]:
        return list(dict.fromkeys(f for table in self.tables.values() for f in table.findings))


def read_summary(path: Path) -> Summary:
    try:
        return Summary.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise DamagedRecord(f"{path}: not a readable summary") from error


def read_results(folders: Folders) -> list[tuple[Summary, list[Record]]]:
    """A study's, then its parts'. Damaged ones lose their summary, so that they are remade."""
    try:
        summary = read_summary(folders.summary)
        records = [read_measurement(folders.record(name)) for name in summary.records]
    except (DamagedRecord, FileNotFoundError) as error:
        folders.summary.unlink(missing_ok=True)
        raise InputError(f"{error}; run again, to remake it from the store") from error
    parts = [found for part in summary.parts for found in read_results(folders.sibling(part))]
    return [(summary, records), *parts]
