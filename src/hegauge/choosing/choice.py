"""The verb `choose`, and its answer."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hegauge.choosing.advice import Nearest, Rejection, faults, nearest, rejections
from hegauge.choosing.candidates import Candidate, varied
from hegauge.choosing.goal import Goal
from hegauge.choosing.search import Search
from hegauge.drivers.catalog import find_driver, find_drivers
from hegauge.drivers.manifest import Manifest
from hegauge.errors import InputError, PointFailed
from hegauge.files import cache_folder
from hegauge.measuring.bench import point_for
from hegauge.measuring.point import DEFAULT_TARGET, Method, Plan, Point, plan
from hegauge.records.record import Record
from hegauge.workloads.catalog import is_workload_file
from hegauge.workloads.client import rehearse

log = logging.getLogger(__name__)

NOT_CONSIDERED = {
    "CKKS": "approximate arithmetic on real numbers",
    "Paillier": "sums, and products by public values, alone",
}
EXPERIMENTAL = "it is experimental; name it, or give --include-experimental"
WARNING = (
    "Security here is IND-CPA. Do not show the server a decryption, or whether one failed: "
    "that can give the key away."
)


def warning_about(candidate: Candidate | None) -> str:
    """What to know before using a recommendation."""
    if candidate and candidate.plan.point.manifest.experimental:
        return f"{experimental_warning([candidate.record.driver])} {WARNING}"
    return WARNING


def experimental_warning(drivers: Sequence[str]) -> str:
    names, verb = ", ".join(drivers), "is" if len(drivers) == 1 else "are"
    return f"{names} {verb} experimental: not hardened or audited, and not for real data."


@dataclass(frozen=True)
class Choice:
    """Each candidate has its `record`, and its `predicted` and `measured` costs."""

    goal: Goal
    ran: bool
    """If not, every figure is a prediction, and no record has samples."""
    cut_short: bool
    """Whether the budget ran out."""
    winner: Candidate | None
    trade_offs: list[Candidate]
    rejected: list[Rejection]
    """Each driver that lost, and then each of `faults`."""
    faults: list[Rejection]
    """Candidates that decrypted wrongly, crashed, or had more noise than their bound."""
    nearest: Nearest | None
    candidates: list[Candidate]

    @property
    def best(self) -> Record | None:
        return self.winner.record if self.winner else None

    @property
    def log2_failure(self) -> float | None:
        """The bound that the best was held to. None if it decrypts exactly, or there is none."""
        return self.winner.costs.log2_failure if self.winner and self.winner.costs else None

    @property
    def frontier(self) -> list[Record]:
        return [candidate.record for candidate in self.trade_offs]


def choose(
    workload: str,
    *,
    security: float = DEFAULT_TARGET,
    goal: Goal | None = None,
    drivers: Sequence[str] = (),
    settings: Mapping[str, Any] | None = None,
    threads: int = 1,
    run: bool = True,
    store: Path | None = None,
    driver_path: Sequence[Path] = (),
    include_experimental: bool = False,
    ordinary_calls: bool = False,
) -> Choice:
    """The best parameters for `workload` at `security` bits, among `drivers`.

    By default those are all that are not experimental. `settings` pin parameters of the named
    ones. With `ordinary_calls`, the parameters must work with the calls that a library's tutorial
    makes, and not only with its adapter's. Measurements are kept in `store`, by default in the
    cache, and used again. Bad input raises `InputError`.
    """
    if settings and not drivers:
        raise InputError("parameters belong to a driver, so name it with --driver")
    manifests = [find_driver(name, driver_path) for name in drivers]
    manifests = manifests or list(find_drivers(driver_path).values())
    goal, bases, refused = goal or Goal(), [], []
    for manifest in {manifest.name: manifest for manifest in manifests}.values():
        if reason := _left_out(manifest, include_experimental or bool(drivers)):
            refused.append(Rejection(driver=manifest.name, status="unsupported", reason=reason))
            continue
        base = point_for(manifest, workload, security, settings or {}, threads)
        bases.append(_with_ordinary_calls(base) if ordinary_calls else base)
    if not bases:
        raise InputError(f"{refused[0].driver} is never recommended: {refused[0].reason}")
    if experimental := [base.driver for base in bases if base.manifest.experimental]:
        log.warning("%s", experimental_warning(experimental))
    # Under a budget, the first run shows a fault in the workload's code just as soon.
    if run and not goal.budget and is_workload_file(bases[0].workload):
        rehearse(bases[0].task)
    search = Search(bases, goal, (store or cache_folder() / "store") if run else None)
    winner = search.best()
    trade_offs = search.frontier() if winner else []
    if winner and winner not in trade_offs:
        trade_offs.insert(0, winner)
    advice = None if winner else nearest(search, bases)
    lost, failed = rejections(search, winner) + refused, faults(search)
    return Choice(
        goal=search.goal,
        ran=run,
        cut_short=search.cut_short,
        winner=winner,
        trade_offs=trade_offs,
        rejected=lost + [fault for fault in failed if fault not in lost],
        faults=failed,
        nearest=advice,
        candidates=search.candidates,
    )


def tuned(point: Point, store: Path, method: Method) -> Plan:
    """The plan of a study's point with its driver's best parameters, under the point's own name."""
    untuned = plan(point)
    if point.tune is None or _left_out(point.manifest, experimental=True):
        return untuned
    search = Search([point.changed(tune=None)], Goal(**point.tune), store, method)
    if winner := search.best():
        asked = {
            key: getattr(untuned.record, key) for key in ("id", "workload", "settings", "tune")
        }
        return replace(winner.plan, record=winner.plan.record.model_copy(update=asked))
    (lost,) = rejections(search, None)
    status = "infeasible" if lost.status == "ok" else lost.status
    return Plan(point, untuned.record.failed(PointFailed(status, lost.reason)))


def _left_out(manifest: Manifest, experimental: bool) -> str | None:
    if manifest.family == "clear":
        return "it encrypts nothing"
    if any(one.is_claimed for one in manifest.parameter_sets):
        return "its security is claimed, not computed"
    return EXPERIMENTAL if manifest.experimental and not experimental else None


def _with_ordinary_calls(base: Point) -> Point:
    """A driver without the setting `calls` has no other way to run."""
    if base.settings.get("calls", "ordinary") != "ordinary":
        raise InputError("an emitted set-up is for ordinary calls; leave the setting calls out")
    return varied(base, {"calls": "ordinary"}, {}) if "calls" in base.manifest.settings else base
