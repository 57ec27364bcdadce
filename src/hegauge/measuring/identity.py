"""What a stored verdict depends on, so that a change to any of it is checked again."""

from functools import cache

from hegauge.circuits.circuit import Values
from hegauge.errors import InputError, PointFailed
from hegauge.families.family import Proposal
from hegauge.files import PACKAGE, digest, digest_files
from hegauge.measuring.point import Method, Plan
from hegauge.measuring.trial import Trial
from hegauge.workloads.catalog import shipped_workloads


def job_digest(plan: Plan, method: Method, rehearsed: dict[str, str] | None = None) -> str:
    """Names all that the harness decides about a plan's processes, and how it judges them.

    `rehearsed` lets the plans of one workload share its runs in the clear.
    """
    proposal = plan.proposal
    if proposal is None:
        return ""
    workload, circuit = proposal.workload, proposal.circuit
    if type(workload) in shipped_workloads().values():
        # Its jobs follow from these alone, and to make one may take many seconds.
        return digest(
            _job_sources(),
            repr((workload, proposal.layout, circuit.inputs, circuit.outputs)),
            circuit.nodes.fingerprint(),
            proposal.params,
            plan.inputs,
            plan.point.threads,
            method.model_dump(include={"seed", "seconds", "max_samples"}),
        )
    # A user's code may import or read anything, so only what it computes can name it.
    try:
        job = Trial(plan, proposal, method, 0).job().model_dump_json()
    except (InputError, PointFailed) as error:  # the workload's fault, which its record will report
        job = str(error)
    rehearsed = {} if rehearsed is None else rehearsed
    name = digest(
        plan.point.workload,
        repr(workload),
        circuit.nodes.fingerprint(),
        plan.inputs,
        (method.seed, method.processes),
    )
    if name not in rehearsed:
        rehearsed[name] = _rehearsal(plan, proposal, method)
    return digest(job, plan.point.code, rehearsed[name])


def _rehearsal(plan: Plan, proposal: Proposal, method: Method) -> str:
    """Names the first process's answers, and the first fault of the workload's in any process.

    The name of a sound workload therefore does not depend on the number of processes.
    """
    seen: list[object] = []
    for number in range(method.processes):
        try:
            answer, expected = Trial(plan, proposal, method, number).client.in_the_clear()
        except (InputError, PointFailed) as error:
            return digest(seen, number, str(error))
        if answer != expected:
            return digest(seen, number, _in_hex(answer), _in_hex(expected))
        seen = seen or [_in_hex(answer)]
    return digest(seen)


def _in_hex(values: Values) -> list[tuple[str, list[str]]]:
    """Python refuses to write a very long integer in decimal."""
    return [(str(name), list(map(hex, vector))) for name, vector in values.items()]


@cache
def _job_sources() -> str:
    parts = ("protocol.py", "circuits", "layout", "workloads")
    return digest_files(PACKAGE / part for part in parts)
