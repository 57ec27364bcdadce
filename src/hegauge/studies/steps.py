"""What the workflow's jobs run: `python -P -m hegauge.studies.steps STEP LOG`, orders on stdin."""

import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from hegauge.attacks.sweep import sweep
from hegauge.choosing.choice import tuned
from hegauge.crosscheck.sage import second_opinion
from hegauge.drivers.build import Build
from hegauge.drivers.catalog import find_driver
from hegauge.errors import InputError
from hegauge.files import write_atomically
from hegauge.measuring.group import measure
from hegauge.records.record import Record
from hegauge.studies import orders
from hegauge.studies.findings import Findings
from hegauge.studies.folders import STORE, Folders
from hegauge.studies.report import report
from hegauge.studies.study import load_study
from hegauge.studies.summary import Summary, read_results, read_summary
from hegauge.studies.views import Views

log = logging.getLogger("hegauge")

T = TypeVar("T")
_RECORDS = TypeAdapter(list[Record])


def build_step(given: bytes) -> None:
    order = orders.BuildOrder.model_validate_json(given)
    build = Build(find_driver(order.driver, [order.folder]), order.variant)
    if build.receipt_path != order.receipt:
        raise InputError(
            f"the toolchain or a file in {order.folder} changed during the run; run it again"
        )
    receipt = build.ensure()
    if receipt.reason:
        log.warning("%s: %s: %s", order.driver, receipt.status, receipt.reason)


def measure_step(given: bytes) -> None:
    order = orders.MeasureOrder.model_validate_json(given)
    plans = [tuned(point, STORE, order.method) for point in order.points]
    records = measure(plans, order.method, STORE)
    write_atomically(order.output, _RECORDS.dump_json(records).decode())


def attack_step(given: bytes) -> None:
    order = orders.AttackOrder.model_validate_json(given)
    findings = Findings(attacks=[sweep(order.plan, STORE / "attacks")])
    write_atomically(order.output, findings.model_dump_json())


def crosscheck_step(given: bytes) -> None:
    order = orders.CrosscheckOrder.model_validate_json(given)
    findings = Findings(crosscheck=second_opinion(order.checks))
    write_atomically(order.output, findings.model_dump_json())


def aggregate_step(given: bytes) -> None:
    from hegauge.studies.aggregate import aggregate  # pandas would slow every other step

    aggregate(*_gathered("aggregate", given))


def plot_step(given: bytes) -> None:
    from hegauge.studies.plot import plot  # and so would matplotlib

    plot(*_gathered("plot", given))


def page_step(given: bytes) -> None:
    folders = Folders(orders.ResultsOrder.model_validate_json(given).results)
    read_results(folders)  # to have any damaged file remade
    report([folders.results], folders.page)


def verdict_step(given: bytes) -> None:
    folders = Folders(orders.ResultsOrder.model_validate_json(given).results)
    if failures := read_summary(folders.summary).failures:
        sys.exit("\n".join(failures))


def _gathered(step: str, given: bytes) -> tuple[Views, Folders]:
    """The study's records in its own order, with security as estimated today."""
    order = orders.GatherOrder.model_validate_json(given)
    study = load_study(order.study, order.driver_path, full=order.full)
    folders = Folders.of(study.name)
    by_id = {r.id: r for path in order.groups[::-1] for r in _read(path, _RECORDS.validate_json)}
    records = [point.enforce_target(by_id[point.id].reassessed()) for point in study.all_points]
    found = [_read(path, Findings.model_validate_json) for path in order.findings]
    findings = Findings(
        attacks=[swept for each in found for swept in each.attacks],
        crosscheck=[opinion for each in found for opinion in each.crosscheck],
    )
    parts = [
        _read(folders.sibling(part.name).summary, Summary.model_validate_json)
        for part in study.parts
    ]
    for outdated in folders.work.glob(folders.stamp(step, "*").name):
        outdated.unlink()
    return Views(study, records, findings, parts), folders


def _read(path: Path, parse: Callable[[bytes], T]) -> T:
    """An earlier job's output. If it is damaged it goes, so that the job runs again."""
    try:
        return parse(path.read_bytes())
    except ValidationError as error:
        path.unlink(missing_ok=True)
        raise InputError(f"{path} was damaged; run again, to remake it from the store") from error


_STEPS: dict[str, Callable[[bytes], None]] = {
    "build": build_step,
    "measure": measure_step,
    "attack": attack_step,
    "crosscheck": crosscheck_step,
    "aggregate": aggregate_step,
    "plot": plot_step,
    "page": page_step,
    "verdict": verdict_step,
}

if __name__ == "__main__":
    step, log_file = sys.argv[1:]
    os.environ.pop("PYTHONSAFEPATH", None)  # A driver may import from its own folder.
    logging.raiseExceptions = False  # On a full disk, the step's own message says so.
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    try:
        log.addHandler(logging.FileHandler(log_file, "w", encoding="utf-8"))
        _STEPS[step](sys.stdin.buffer.read())
    except (InputError, OSError) as error:
        log.error("%s: %s", step, error)
        sys.exit(1)
