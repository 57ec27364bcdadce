"""From a study to its jobs. The name of each output changes with anything that shapes it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

import hegauge_estimators
from hegauge.attacks import sweep
from hegauge.attacks.catalog import ATTACKS
from hegauge.choosing.probe import SHIPPED_COSTS
from hegauge.crosscheck import sage
from hegauge.drivers.build import Build
from hegauge.files import PACKAGE, SHIPPED, digest, digest_files
from hegauge.measuring.identity import job_digest
from hegauge.measuring.point import Method, Plan
from hegauge.records.machine import this_machine
from hegauge.reports.tidy import tidy
from hegauge.studies import orders
from hegauge.studies.attempts import findings_output, group_output
from hegauge.studies.folders import FIGURE_FORMATS, TABLE_FORMATS, Folders
from hegauge.studies.needs import Needs, group_needs
from hegauge.studies.outdated import note_views
from hegauge.studies.study import Study

_STEPS = ("build", "measure", "attack", "crosscheck", "aggregate", "plot", "page", "verdict")
_CALCULATIONS = [PACKAGE / "reports", Path(hegauge_estimators.__file__).parent]
_PRESENTATION = [PACKAGE / "attacks", PACKAGE / "studies", SHIPPED / "params" / "published"]
_SEARCH = [PACKAGE / "choosing", PACKAGE / "families", SHIPPED_COSTS]


class Job(BaseModel, frozen=True):
    orders: str
    inputs: list[str]
    outputs: list[str]
    needs: Needs


class Jobs:
    """Those of a study and of its parts."""

    def __init__(self, study: Study, driver_path: list[Path]) -> None:
        self.by_step: dict[str, dict[str, Job]] = {step: {} for step in _STEPS}
        self._driver_path = driver_path
        self._builds: dict[tuple[Path, str | None], Build] = {}
        self._rehearsed: dict[str, str] = {}
        self._code = digest_files([*_CALCULATIONS, *_PRESENTATION])
        self._search = digest_files(_SEARCH)
        page = self._study(study, [path for part in study.parts for path in self._study(part, [])])
        folders = Folders.of(study.name)
        verdict = orders.ResultsOrder(results=folders.results)
        self._add("verdict", study.name, verdict, page, [folders.work / "passed"])
        for build in self._builds.values():
            if build.current() is None:
                build.receipt_path.unlink(missing_ok=True)

    def _add(
        self,
        step: str,
        name: str,
        order: BaseModel,
        inputs: Iterable[Path],
        outputs: list[Path],
        needs: Needs | None = None,
    ) -> list[Path]:
        self.by_step[step][name] = Job(
            orders=order.model_dump_json(),
            inputs=list(map(str, inputs)),
            outputs=list(map(str, outputs)),
            needs=needs or Needs(),
        )
        return outputs

    def _study(self, study: Study, of_parts: list[Path]) -> list[Path]:
        """Add its jobs, and return all that they write for a reader."""
        folders = Folders.of(study.name)
        study.check_stored(folders.results)
        note_views(study, folders)
        groups = [
            path for each in (study, study.extra) if each for path in self._groups(each, folders)
        ]
        findings = list(self._experiments(study, folders))
        inputs = [*groups, *findings, *of_parts]
        stored = [record.model_dump_json() for record in study.stored]
        version = digest(self._code, digest_files([study.path]), stored, list(map(str, inputs)))
        order = orders.GatherOrder(
            study=study.path,
            driver_path=self._driver_path,
            full=any(each.extra for each in [study, *study.parts]),
            groups=groups,
            findings=findings,
        )
        tables = [folders.table(t.name, form) for t in study.tables for form in TABLE_FORMATS]
        figures = [folders.figure(f.name, form) for f in study.figures for form in FIGURE_FORMATS]
        written = list(inputs)
        for step, files in (
            ("aggregate", [folders.tidy, folders.summary, *tables]),
            ("plot", figures),
        ):
            if files:
                stamp = folders.stamp(step, version)
                written += self._add(step, study.name, order, inputs, [stamp, *files])
        page = orders.ResultsOrder(results=folders.results)
        return written + self._add("page", study.name, page, written, [folders.page])

    def _groups(self, study: Study, folders: Folders) -> Iterator[Path]:
        grouped: dict[tuple[Any, ...], list[Plan]] = defaultdict(list)
        for point in study.points:
            planned = study.plan(point)
            row = tidy(planned.record)
            grouped[tuple(row[axis] for axis in study.file.group_by)].append(planned)
        method = study.file.measure
        for key, plans in grouped.items():
            receipts = sorted({self._receipt(planned) for planned in plans if planned.proposal})
            words = re.sub(r"[^A-Za-z0-9]+", "-", " ".join(map(str, key))).strip("-")[:60]
            name = f"{words or 'group'}-{self._content(plans, method, receipts)}"
            runnable = {p.record.id for p in plans if p.proposal or p.point.tune}
            output = group_output(folders.work / "measure" / f"{name}.json", runnable)
            points = [planned.point for planned in plans]
            order = orders.MeasureOrder(points=points, method=method, output=output)
            name, needs = f"{folders.results.name}/{output.stem}", group_needs(plans, method)
            yield from self._add("measure", name, order, receipts, [output], needs)

    def _content(self, plans: list[Plan], method: Method, receipts: list[Path]) -> str:
        members = [
            (
                p.point.model_dump_json(),
                p.record.model_dump_json(exclude={"security"}),
                job_digest(p, method, self._rehearsed),
            )
            for p in plans
        ]
        setting = method.model_dump_json(), list(map(str, receipts)), str(this_machine())
        return digest(members, setting, any(p.point.tune for p in plans) and self._search)

    def _receipt(self, planned: Plan) -> Path:
        manifest = planned.point.manifest
        build = self._builds.setdefault((manifest.folder, planned.build.variant), planned.build)
        if build is planned.build:
            order = orders.BuildOrder(
                driver=manifest.name,
                folder=manifest.folder,
                variant=build.variant,
                receipt=build.receipt_path,
            )
            self._add("build", build.folder.name, order, [], [build.receipt_path])
        return build.receipt_path

    def _experiments(self, study: Study, folders: Folders) -> Iterator[Path]:
        for entry in study.file.attacks:
            key = digest(entry.model_dump(), sweep.setting(ATTACKS[entry.attack]))
            output = findings_output(folders.work / "attack" / f"{entry.attack}-{key}.json")
            attack = orders.AttackOrder(plan=entry, output=output)
            yield from self._add("attack", f"{study.name}/{output.stem}", attack, [], [output])
        if checks := study.file.crosscheck:
            key = digest(checks, sage.setting(), digest_files(_CALCULATIONS))
            output = findings_output(folders.work / "crosscheck" / f"{key}.json")
            check = orders.CrosscheckOrder(checks=checks, output=output)
            yield from self._add("crosscheck", f"{study.name}/{output.stem}", check, [], [output])
