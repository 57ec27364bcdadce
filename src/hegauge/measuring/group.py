"""Measure the points that are compared with each other, one process at a time in turn."""

import logging
import math
from collections.abc import Sequence
from pathlib import Path

from hegauge.drivers.process import Limits
from hegauge.errors import InputError, PointFailed
from hegauge.families.family import Params, Proposal
from hegauge.files import digest
from hegauge.measuring.identity import job_digest
from hegauge.measuring.point import Method, Plan
from hegauge.measuring.trial import Trial
from hegauge.records.machine import this_machine
from hegauge.records.record import NO_VERDICT, Record
from hegauge.records.store import Store
from hegauge.security import Problems

log = logging.getLogger(__name__)

_AS_ASKED = ("id", "workload", "workload_params", "settings", "tune", "target")


def measure(
    plans: Sequence[Plan],
    method: Method,
    store_folder: Path | None = None,
    patience: float = math.inf,
) -> list[Record]:
    """A record for each plan. With a store, every sample is kept at once and none is repeated.

    The store forgets a process that gave no verdict, so the next call tries it again.
    `patience` shortens the timeout for this call alone.
    """
    hurried = method.model_copy(update={"timeout": min(method.timeout, patience)})
    members: dict[str, Member] = {}
    outcomes: list[Member | Record] = []
    rehearsed: dict[str, str] = {}
    for plan in plans:
        try:
            member = Member(plan, plan.proposal, hurried) if plan.proposal else None
        except PointFailed as failure:
            outcomes.append(plan.record.failed(failure))
            continue
        # Two targets may lead to the same parameters, which are then measured once.
        key = member.key(rehearsed) if member and (store_folder or len(plans) > 1) else ""
        outcomes.append(members.setdefault(key, member) if member else plan.record)

    store = store_folder and Store(store_folder, digest(sorted(members)))
    for key, member in members.items():
        member.record = (store and store.load(key)) or member.record
    for number in range(method.processes):
        running = {key: m for key, m in members.items() if m.record.status == "ok"}
        waiting = [key for key, m in running.items() if not m.has_sample(number, method.limits)]
        if waiting and (store or method.processes > 1):
            label = " and ".join(dict.fromkeys(members[key].record.workload for key in waiting))
            log.info("%.80s: round %d of %d", label, number + 1, method.processes)
        # Each round starts with another member, so that none always follows the same one.
        first = number % max(len(waiting), 1)
        for key in waiting[first:] + waiting[:first]:
            member = members[key]
            member.sample(number, out_of_turn=len(waiting) < len(running))
            if store and member.record.status not in NO_VERDICT:
                store.save(key, member.record)
            if store and member.record.status != "ok":
                log.info("%s: %s", member.record.driver, member.record.status)

    return [
        outcome if isinstance(outcome, Record) else outcome.record_for(plan)
        for plan, outcome in zip(plans, outcomes, strict=True)
    ]


class Member:
    """A distinct thing to measure: a job for one build on this machine."""

    def __init__(self, plan: Plan, proposal: Proposal, method: Method) -> None:
        self.plan, self.proposal, self.method = plan, proposal, method
        receipt = plan.build.ensure()
        if receipt.provenance is None:
            raise PointFailed(receipt.status, receipt.reason or "")
        self._fingerprint = receipt.provenance.fingerprint
        self.record = plan.record.model_copy(
            update={"build": receipt.provenance, "machine": this_machine()}
        )

    def key(self, rehearsed: dict[str, str]) -> str:
        """Its name in a store. The limits on time and memory are no part of it."""
        job = job_digest(self.plan, self.method, rehearsed)
        return digest(self.plan.point.driver, job, self._fingerprint, str(this_machine()))

    def has_sample(self, number: int, limits: Limits) -> bool:
        """One that today's limits would have stopped does not count."""
        return any(
            kept.wall_seconds <= limits.seconds and kept.peak_memory_bytes <= limits.memory_bytes
            for kept in self.record.samples[number : number + 1]
        )

    def sample(self, number: int, out_of_turn: bool = False) -> None:
        """Run the `number`th process. A failure takes the point's earlier figures with it."""
        try:
            sample, result, answer = Trial(self.plan, self.proposal, self.method, number).run()
            samples = list(self.record.samples)
            samples[number : number + 1] = [sample.model_copy(update={"out_of_turn": out_of_turn})]
            if len({(frozenset(s.operations), frozenset(s.bytes)) for s in samples}) > 1:
                raise PointFailed("crashed", "its processes report different operations or keys")
            effective = self.record.model_copy(
                update={
                    "params": result.params,
                    "problems": self._problems(result.params),
                    "encoding": result.bytes.encoding,
                    "outputs": answer if self.plan.inputs else None,
                }
            ).reassessed()
            # Keys may differ in strength from process to process; the weakest stands.
            if self.record.samples and self.record.security_bits < effective.security_bits:
                effective = self.record
            self.record = effective.with_samples(samples)
        except PointFailed as failure:
            self.record = self.record.failed(failure)
        except InputError as error:
            self.record = self.record.failed(PointFailed("crashed", str(error)))

    def _problems(self, params: Params) -> Problems:
        try:
            return self.plan.point.family.problems(params)
        except (TypeError, ValueError) as error:
            raise PointFailed(
                "crashed", f"its effective parameters are unusable: {error}"
            ) from error

    def record_for(self, plan: Plan) -> Record:
        asked = {field: getattr(plan.record, field) for field in _AS_ASKED}
        problems = plan.point.family.problems(self.record.params)
        record = self.record.model_copy(update=asked | {"problems": problems})
        if record.samples:
            record = record.with_samples(record.samples[: self.method.processes])
        return plan.point.enforce_target(record.reassessed())
