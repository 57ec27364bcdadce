"""What a stored verdict depends on, so that a change to any of it is checked again."""

from functools import cache

from hegauge.errors import InputError
from hegauge.files import PACKAGE, digest, digest_files
from hegauge.measuring.point import Method, Plan
from hegauge.measuring.trial import Trial
from hegauge.workloads.catalog import shipped_workloads


def job_digest(plan: Plan, method: Method) -> str:
    """Names all that the harness decides about a plan's processes."""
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
    try:  # A user's code may import or read anything, so only a job itself can name it.
        job = Trial(plan, proposal, method, 0).job().model_dump_json()
    except InputError as error:  # the workload's fault, which its record will report
        job = str(error)
    return digest(job, plan.point.code)


@cache
def _job_sources() -> str:
    parts = ("protocol.py", "circuits", "layout", "workloads")
    return digest_files(PACKAGE / part for part in parts)
