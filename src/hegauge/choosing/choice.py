"""The verb `choose`, and its answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hegauge.choosing.advice import Nearest, Rejection, nearest, rejections
from hegauge.choosing.candidates import Candidate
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

NOT_CONSIDERED = {
    "CKKS": "approximate arithmetic on real numbers",
    "Paillier": "sums, and products by public values, alone",
}
WARNING = (
    "Security here is IND-CPA. Do not show the server a decryption, or whether one failed: "
    "that can give the key away."
)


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
    nearest: Nearest | None
    candidates: list[Candidate]

    @property
    def best(self) -> Record | None:
        return self.winner.record if self.winner else None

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
) -> Choice:
    """The best parameters for `workload` at `security` bits, among `drivers` or else all.

    `settings` pin parameters of the named drivers. Measurements are kept in `store`, by default
    in the cache, and used again. Bad input raises `InputError`.
    """
    if settings and not drivers:
        raise InputError("parameters belong to a driver, so name it with --driver")
    manifests = [find_driver(name, driver_path) for name in drivers]
    manifests = manifests or list(find_drivers(driver_path).values())
    bases, refused = [], []
    for manifest in {manifest.name: manifest for manifest in manifests}.values():
        point = point_for(manifest, workload, security, settings or {}, threads)
        if reason := _never_recommended(manifest):
            refused.append(Rejection(driver=manifest.name, status="unsupported", reason=reason))
        else:
            bases.append(point)
    if is_workload_file(point.workload):
        rehearse(point.task)
    if not bases:
        raise InputError(f"{refused[0].driver} is never recommended: {refused[0].reason}")
    search = Search(bases, goal or Goal(), (store or cache_folder() / "store") if run else None)
    winner = search.best()
    trade_offs = search.frontier() if winner else []
    if winner and winner not in trade_offs:
        trade_offs.insert(0, winner)
    advice = None if winner else nearest(search, bases)
    return Choice(
        goal=search.goal,
        ran=run,
        cut_short=search.cut_short,
        winner=winner,
        trade_offs=trade_offs,
        rejected=rejections(search, winner) + refused,
        nearest=advice,
        candidates=search.candidates,
    )


def tuned(point: Point, store: Path, method: Method) -> Plan:
    """The plan of a study's point with its driver's best parameters, under the point's own name."""
    untuned = plan(point)
    if point.tune is None or _never_recommended(point.manifest):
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


def _never_recommended(manifest: Manifest) -> str | None:
    if manifest.family == "clear":
        return "it encrypts nothing"
    is_claimed = any(one.is_claimed for one in manifest.parameter_sets)
    return "its security is claimed, not computed" if is_claimed else None
