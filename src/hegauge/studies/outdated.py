"""The files of a study's earlier run that its next one removes. A user's own files stay."""

from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from hegauge.attacks.fit import calibration_file
from hegauge.files import write_atomically
from hegauge.records.store import DamagedRecord, written_by_a_study
from hegauge.studies.findings import Findings
from hegauge.studies.folders import FIGURE_FORMATS, TABLE_FORMATS, Folders
from hegauge.studies.study import Study
from hegauge.studies.summary import read_summary

_NAMES = TypeAdapter(tuple[list[str], list[str]])
"""Of tables, and of figures."""


def note_views(study: Study, folders: Folders) -> None:
    """Keep the names in the earlier summary, which Snakemake deletes before it is remade."""
    with suppress(FileNotFoundError, DamagedRecord):
        summary = read_summary(folders.summary)
        names = list(summary.tables), list(summary.figures)
        write_atomically(_note(study), _NAMES.dump_json(names).decode())


def remove_outdated(study: Study, folders: Folders) -> None:
    """All its records and findings, and the tables and figures that it no longer has."""
    files = [*written_by_a_study(folders.records), *written_by_a_study(folders.records / "stored")]
    for file in [*files, *_dropped_views(study, folders), *_findings(folders)]:
        file.unlink(missing_ok=True)
    _note(study).unlink(missing_ok=True)
    for folder in (folders.records / "stored", folders.records):
        if folder.is_dir() and not folder.is_symlink() and not any(folder.iterdir()):
            folder.rmdir()


def _note(study: Study) -> Path:
    return Path(".snakemake", "hegauge", "views", f"{study.name}.json")


def _dropped_views(study: Study, folders: Folders) -> list[Path]:
    try:
        tables, figures = map(set, _NAMES.validate_json(_note(study).read_bytes()))
    except (FileNotFoundError, ValidationError):
        return []
    tables -= {spec.name for spec in study.tables}
    figures -= {spec.name for spec in study.figures}
    return [
        *(folders.table(Path(name).name, form) for name in tables for form in TABLE_FORMATS),
        *(folders.figure(Path(name).name, form) for name in figures for form in FIGURE_FORMATS),
    ]


def _findings(folders: Folders) -> list[Path]:
    try:
        findings = Findings.model_validate_json(folders.findings.read_bytes())
    except (FileNotFoundError, ValidationError):
        return []
    if findings == Findings():
        return []
    return [folders.findings, *[folders.calibration] * bool(calibration_file(findings.attacks))]
