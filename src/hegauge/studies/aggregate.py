"""Write a study's records, their tidy CSV, its findings, its tables and its summary."""

from collections.abc import Iterator

from hegauge.attacks.fit import calibration_file
from hegauge.errors import Status
from hegauge.files import digest, write_atomically
from hegauge.records.store import write_record
from hegauge.reports.commands import command_for
from hegauge.reports.latex import to_latex
from hegauge.reports.markdown import to_markdown
from hegauge.reports.spreadsheet import rows_to_csv, table_to_csv
from hegauge.reports.table import Table, render
from hegauge.reports.tidy import matches, tidy
from hegauge.studies.findings import Findings
from hegauge.studies.folders import Folders
from hegauge.studies.names import claim
from hegauge.studies.outdated import remove_outdated
from hegauge.studies.summary import Summary
from hegauge.studies.views import Views


def aggregate(views: Views, folders: Folders) -> None:
    study, findings = views.study, views.findings
    claim(folders, study.path)
    remove_outdated(study, folders)
    for name, record in ({record.id: record for record in views.records} | views.stored).items():
        write_record(folders.record(name), record)
    write_atomically(folders.tidy, rows_to_csv([tidy(record) for record in views.records]))
    optional = {
        folders.findings: findings != Findings() and findings.model_dump_json() + "\n",
        folders.calibration: calibration_file(findings.attacks),
    }
    for path, text in optional.items():
        if text:
            write_atomically(path, text)
    tables = {spec.name: views.table(spec).trimmed() for spec in study.tables}
    label = study.name if study.name.isascii() else digest(study.name)
    for name, table in tables.items():
        rendered = render(table)
        texts = {
            "md": to_markdown(rendered),
            "csv": table_to_csv(table),
            "tex": to_latex(rendered, f"{label}-{name}"),
        }
        for form, text in texts.items():
            write_atomically(folders.table(name, form), text)
    write_atomically(folders.summary, _summary(views, tables).model_dump_json() + "\n")


def _summary(views: Views, tables: dict[str, Table]) -> Summary:
    study = views.study
    failures: list[str] = []
    unexpected: list[str] = []
    for status, line in _surprises(views):
        (failures if status in ("wrong", "crashed") else unexpected).append(line)
    statuses = [r.status for r in views.records] + [status for status, _ in views.findings.cells()]
    failures += ["no cell is ok"] * (bool(statuses) and "ok" not in statuses)
    failures += dict.fromkeys(line for table in tables.values() for line in table.failures)
    for part in views.parts:
        failures += [f"{part.study}: {line}" for line in part.failures]
        unexpected += [f"{part.study}: {line}" for line in part.unexpected]
    asked = {
        point.id: (point, each.file.measure)
        for each in (study.extra, study)
        if each
        for point in each.points
    }
    return Summary(
        study=study.name,
        title=study.file.title or study.name,
        parts=[part.study for part in views.parts],
        records=[record.id for record in views.records],
        commands={record.id: command_for(record, *asked[record.id]) for record in views.records},
        failures=failures,
        unexpected=unexpected,
        tables=tables,
        shown=[spec.name for spec in study.tables if spec.show],
        figures={spec.name: spec.title or spec.name for spec in study.figures},
    )


def _surprises(views: Views) -> Iterator[tuple[Status, str]]:
    """The empty cells that the study did not ask for, each with a line that describes it."""
    studies = [each for each in (views.study, views.study.extra) if each]
    for record in (record for record in views.records if record.status != "ok"):
        row = tidy(record)
        if record.status in ("wrong", "crashed"):
            is_expected = any(record.id in each.probes for each in studies)
        else:
            is_expected = any(matches(row, s) for each in studies for s in each.expect_empty)
        if not is_expected:
            who = " ".join(filter(None, [record.driver, row["settings"]]))
            cell = f"{who} on {record.workload} at {record.target:g} bits"
            yield record.status, f"{cell}: {record.status}: {record.reason}"
    yield from (cell for cell in views.findings.cells() if cell[0] != "ok")
