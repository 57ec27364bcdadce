"""What a study gave: all that its page and the terminal show, and its verdict (rule 6)."""

from pathlib import Path
from typing import Annotated, Self, get_args

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError, model_validator

from hegauge.errors import InputError, Status, one_of
from hegauge.records.record import Record
from hegauge.records.store import DamagedRecord, first_cause, read_measurement
from hegauge.reports.table import Table, render
from hegauge.studies.folders import Folders

_STATUSES = (*get_args(Status), "not run")
_FileName = Annotated[str, Field(pattern=r"^[^./\x00][^/\x00]*$")]
_PARTS, _LINKS = TypeAdapter(list[_FileName]), TypeAdapter(list[str])


def _showable(table: Table) -> Table:
    """Rows are untyped, so only showing them proves them sound."""
    for row in table.rows:
        one_of("status", row.get("status", "ok"), _STATUSES)
        links = [v for k, v in row.items() if k.endswith(("record", "_against")) and v is not None]
        _LINKS.validate_python(links)
        _PARTS.validate_python([row["part"]] if "part" in row else [])
    try:
        render(table)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"a row cannot be shown: {error!r:.80}") from error
    return table


class Summary(BaseModel):
    """results/STUDY/summary.json"""

    study: str
    title: str
    parts: list[_FileName] = []
    records: list[_FileName] = []
    """The ids of its records, in the study's order."""
    commands: dict[str, str] = {}
    """What repeats each of them."""
    failures: list[str] = []
    """Why the study ends non-zero. A part's count too."""
    unexpected: list[str] = []
    """Empty cells that `expect_empty` does not list."""
    tables: dict[str, Annotated[Table, AfterValidator(_showable)]] = {}
    shown: list[str] = []
    """The tables for the terminal."""
    figures: dict[_FileName, str] = {}
    """The title of each, by its name."""

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        for name in self.shown:
            one_of("table under shown", name, self.tables)
        if self.study in self.parts:
            raise ValueError(f"{self.study} is among its own parts")
        return self

    @property
    def findings(self) -> list[str]:
        return list(dict.fromkeys(f for table in self.tables.values() for f in table.findings))


def read_summary(path: Path) -> Summary:
    try:
        return Summary.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise DamagedRecord(f"{path}: not a readable summary ({first_cause(error)})") from error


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
