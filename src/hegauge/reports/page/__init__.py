"""Tables, figures and their records as one HTML page, which loads nothing else."""

import base64
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import jinja2

from hegauge.records.record import Record
from hegauge.reports.table import Column, Row, Table, render
from hegauge.reports.units import is_number, quantity


@dataclass(frozen=True)
class Section:
    """What one folder of results has to show."""

    folder: Path
    title: str
    findings: list[str]
    tables: list[Table]
    records: Mapping[str, Record]
    """By the names that its rows use."""
    commands: Mapping[str, str]
    parts: Sequence[str] = ()
    failures: Sequence[str] = ()
    unexpected: Sequence[str] = ()
    figures: list[tuple[str, bytes]] = field(default_factory=list)
    """The title and the PNG of each."""


class _Cell(NamedTuple):
    text: str
    number: float | None
    """To sort by."""
    records: list[int]


def to_html(title: str, sections: Sequence[Section]) -> str:
    places = [(section, name) for section in sections for name in section.records]
    numbers = {(section.folder, name): n for n, (section, name) in enumerate(places)}
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, "."),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters["base64"] = lambda data: base64.b64encode(data).decode()
    return templates.get_template("page.html").render(
        title=title,
        sections=sections,
        laid_out=lambda section, table: _laid_out(table, section.folder, numbers),
        records=[_details(section.records[n], section.commands[n]) for section, n in places],
    )


def _laid_out(table: Table, folder: Path, numbers: Mapping[tuple[Path, str], int]) -> Any:
    """Every row has all its labels, since rows may be sorted and hidden."""
    rendered, rows = render(table), []
    first = ""
    for row, texts, starts in zip(table.rows, rendered.rows, rendered.starts, strict=True):
        first = texts[0] if starts or rendered.labels <= 1 else first
        home = folder.with_name(row["part"]) if "part" in row else folder
        cells = []
        for column, text in zip(table.labels + table.columns, [first, *texts[1:]], strict=True):
            found = (numbers.get((home, name)) for name in _records_of(row, column))
            value = row.get(column.key)
            number = value if is_number(value) else None
            cells.append(_Cell(text, number, [n for n in found if n is not None and text]))
        rows.append(cells)
    return rendered, rows


def _records_of(row: Row, column: Column) -> Iterator[str]:
    own = row.get(f"{column.key}_record") or row.get("record")
    yield from filter(None, [own, row.get(f"{column.key}_against")])


def _details(record: Record, command: str) -> dict[str, Any]:
    """Of each process, the medians. The raw repetitions are in the record's file."""
    facts = {
        "Status": ": ".join(filter(None, [record.status, record.reason])),
        "Security": record.security
        and f"{quantity(record.security.bits, 'bits') or 'unknown'} bits ({record.security.model})",
        "Library": record.build and f"{record.build.library} {record.build.version}",
        "Machine": record.machine and str(record.machine),
        "Record": record.id,
    }
    samples = [
        {"seed": str(sample.seed), "started": sample.started[:19]}
        | {
            name: f"{quantity(median(times), 'seconds')} ({len(times)})"
            for name, times in (sample.seconds | sample.operations).items()
        }
        | {"memory": quantity(sample.peak_memory_bytes, "bytes")}
        for sample in record.samples
    ]
    return {
        "title": f"{record.driver} on {record.workload}",
        "facts": [pair for pair in facts.items() if pair[1]],
        "command": command,
        "samples": [list(line) for line in zip(*_with_names(samples), strict=True)],
        "record": json.loads(record.model_dump_json(exclude={"samples"})),
    }


def _with_names(samples: list[dict[str, str]]) -> list[list[str]]:
    names = list(samples[0]) if samples else []
    return [names, *([sample[name] for name in names] for sample in samples)]
