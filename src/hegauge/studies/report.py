"""The verb `report`: from folders of results to the sections of a page."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hegauge.errors import InputError
from hegauge.files import write_atomically
from hegauge.records.record import Record
from hegauge.records.store import read_measurement, records_in, written_by_a_study
from hegauge.reports.commands import command_for
from hegauge.reports.page import Section, to_html
from hegauge.reports.ratios import with_ratios
from hegauge.reports.table import Table
from hegauge.reports.tidy import records_table, tidy
from hegauge.studies.folders import Folders
from hegauge.studies.study import DEFAULT_TABLES
from hegauge.studies.summary import read_summary

log = logging.getLogger(__name__)


def report(results: Sequence[Path], out: Path = Path("report.html")) -> None:
    """Write one page that needs no other file.

    Each of `results` is a study's results, a folder of those, or a folder of records. Points that
    several machines have run are also set side by side, without a ratio between machines.
    """
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{out}: the page's name must end in .html")
    paths = dict.fromkeys(found.resolve() for path in results for found in _studies_in(Path(path)))
    sections = [_section(path) for path in paths]
    is_one_study = len(sections) == 1 + len(sections[0].parts)
    title = sections[0].title if is_one_study else "hegauge report"
    write_atomically(out, to_html(title, [*sections, *_across_machines(sections)]))


def _studies_in(path: Path) -> list[Path]:
    """A study comes before its parts."""
    own = Folders(path).summary
    found = [own] if own.is_file() else sorted(path.glob("[!.]*/summary.json"))
    summaries = sorted(((read_summary(f).parts, f.parent) for f in found), key=lambda s: not s[0])
    return [
        folder
        for parts, study in summaries
        for folder in [study, *(study.resolve().with_name(part) for part in parts)]
    ] or [path]


def _section(path: Path) -> Section:
    folders = Folders(path)
    if not folders.summary.exists():
        records = {record.id: record.reassessed() for record in records_in(path)}
        return _of_records(path, path.name, records)
    summary = read_summary(folders.summary)
    stored = written_by_a_study(folders.records / "stored")
    names = [*summary.records, *(f"stored/{file.stem}" for file in stored)]
    records = {name: read_measurement(folders.record(name)) for name in names}
    figures = {name: folders.figure(name, "png") for name in summary.figures}
    for missing in (file for file in figures.values() if not file.exists()):
        log.warning("there is no %s, so the page lacks that figure", missing)
    return Section(
        folder=path,
        title=summary.title,
        parts=summary.parts,
        findings=[*_tally([records[name] for name in summary.records]), *summary.findings],
        failures=summary.failures,
        unexpected=summary.unexpected,
        tables=list(summary.tables.values()),
        figures=[(summary.figures[n], f.read_bytes()) for n, f in figures.items() if f.exists()],
        records=records,
        commands={n: summary.commands.get(n) or command_for(r) for n, r in records.items()},
    )


def _across_machines(sections: list[Section]) -> Iterator[Section]:
    runs: dict[str, dict[str, tuple[Record, str]]] = {}
    for section in sections:
        for name, record in section.records.items():
            if record.samples and name == record.id:
                on = runs.setdefault(record.id, {})
                on.setdefault(str(record.machine), (record, section.commands[name]))
    shared = [run for on in runs.values() if len(on) > 1 for run in on.values()]
    if shared:
        named = {f"{record.id}-{number}": record for number, (record, _) in enumerate(shared)}
        section = _of_records(Path("machines"), "The same points on several machines", named)
        yield replace(section, commands=dict(zip(named, (c for _, c in shared), strict=True)))


def _of_records(folder: Path, title: str, records: dict[str, Record]) -> Section:
    """With the tables that a study has by default."""
    named = {name: record.model_copy(update={"id": name}) for name, record in records.items()}
    rows = list(map(tidy, named.values()))
    tables: list[Table] = [
        with_ratios(replace(records_table(rows, [], spec.columns), title=spec.title), named, None)
        for spec in DEFAULT_TABLES
    ]
    return Section(
        folder=folder,
        title=title,
        findings=[*_tally(list(records.values())), *(f for t in tables for f in t.findings)],
        tables=tables,
        records=records,
        commands={name: command_for(record) for name, record in records.items()},
    )


def _tally(records: list[Record]) -> list[str]:
    counts = Counter(record.status for record in records)
    statuses = ", ".join(f"{status} {count:,}" for status, count in counts.most_common())
    return [f"Points by status: {statuses}."] * bool(records)
