"""The table that one of a study's tables or figures shows."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from hegauge.errors import one_of
from hegauge.files import digest
from hegauge.records.record import Record
from hegauge.reports import sources
from hegauge.reports.ratios import with_ratios
from hegauge.reports.table import Column, Row, Table
from hegauge.reports.tidy import matches, records_table, tidy
from hegauge.studies.findings import Findings
from hegauge.studies.schema import TableSpec, View
from hegauge.studies.study import Study
from hegauge.studies.summary import Summary

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Views:
    """All that a study has to show."""

    study: Study
    records: list[Record]
    findings: Findings = field(default_factory=Findings)
    parts: Sequence[Summary] = ()

    @cached_property
    def stored(self) -> dict[str, Record]:
        """Each under a name of its own, since several machines may have run one point."""
        renewed = {point.id for point in self.study.extra.points} if self.study.extra else set()
        return {
            f"stored/{record.id}-{digest(record.model_dump_json())[:6]}": record.reassessed()
            for record in self.study.stored
            if record.id not in renewed
        }

    def table(self, spec: TableSpec) -> Table:
        table = self.arranged(spec, spec.rows, spec.columns)
        return table if spec.source else with_ratios(table, self._by_name, spec.compare)

    def arranged(self, view: View, labels: Sequence[str], columns: Sequence[str]) -> Table:
        """With these labels and columns; where none are named, the table's own."""
        if view.source is None:
            rows = [row for row in self._rows if matches(row, view.where)]
            table = records_table(rows, labels, columns)
        else:
            table = self._source(view.source)
            known = {column.key: column for column in table.labels + table.columns}
            what = f"column of {view.source} (in {view.name} of {self.study.path.name})"
            where = {one_of(what, key, known): values for key, values in view.where.items()}
            table = replace(
                table,
                rows=[row for row in table.rows if matches(row, where)],
                labels=[known[one_of(what, key, known)] for key in labels] or table.labels,
                columns=[known[one_of(what, key, known)] for key in columns] or table.columns,
            )
            table = self._marked(table)
        blank = [c.key for c in table.columns if all(row.get(c.key) is None for row in table.rows)]
        if blank:
            cause = f"no row has {', '.join(blank)}" if table.rows else "`where` matches no row"
            log.warning("%s: %s: %s", self.study.path.name, view.name, cause)
        return replace(table, title=view.title or table.title or view.name)

    @cached_property
    def _by_name(self) -> dict[str, Record]:
        """A stored record has its name for an id here, so that rows lead to it."""
        stored = {name: r.model_copy(update={"id": name}) for name, r in self.stored.items()}
        return {record.id: record for record in self.records} | stored

    @cached_property
    def _rows(self) -> list[Row]:
        return [
            tidy(record, "stored" if name in self.stored else "measured")
            for name, record in self._by_name.items()
        ]

    def _source(self, source: str) -> Table:
        key, _, name = source.partition(".")
        if key == "parts":
            return _stacked({p.study: p.tables[name] for p in self.parts if name in p.tables})
        return self.findings.table(source) or sources.calculate(source, self._one_a_point())

    def _one_a_point(self) -> list[Record]:
        """The first that is ok, and so a stored one only where this run has no figures."""
        chosen = {record.id: record for record in self.records}
        for name, record in self.stored.items():
            if record.id not in chosen or record.status == "ok" != chosen[record.id].status:
                chosen[record.id] = self._by_name[name]
        return list(chosen.values())

    def _marked(self, table: Table) -> Table:
        """A calculated table, with what comes from stored records marked so."""
        rows, used = [], []
        for row in map(dict, table.rows):
            if row.get("record") in self.stored:
                row["origin"] = "stored"
                used.append(row["record"])
            for key in (column.key for column in table.columns):
                if row.get(f"{key}_record") in self.stored and row.get("origin") != "stored":
                    row[f"{key}_mark"] = ", ".join(filter(None, [row.get(f"{key}_mark"), "stored"]))
                    used.append(row[f"{key}_record"])
            rows.append(row)
        machines = dict.fromkeys(
            str(self.stored[n].machine) for n in used if self.stored[n].machine
        )
        notes = [f"Stored records were measured on {'; '.join(machines)}."] * bool(machines)
        return replace(table, rows=rows, notes=table.notes + notes)


def _stacked(tables: dict[str, Table]) -> Table:
    """The parts' tables of one name, one below the other."""
    labels = {column.key: column for table in tables.values() for column in table.labels}
    columns = {column.key: column for table in tables.values() for column in table.columns}
    return Table(
        next(iter(tables.values())).title,
        [Column("part", "Study"), *labels.values()],
        list(columns.values()),
        [row | {"part": part} for part, table in tables.items() for row in table.rows],
        list(dict.fromkeys(note for table in tables.values() for note in table.notes)),
    )
