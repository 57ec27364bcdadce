"""One process: its job, and the check of its answer (rule 1: no time without a right answer)."""

import copy
import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from hegauge.circuits.circuit import Circuit, Values
from hegauge.circuits.cleartext import evaluate
from hegauge.circuits.ranges import output_ranges
from hegauge.circuits.shape import mul_depths
from hegauge.drivers.process import Ended, ask
from hegauge.errors import PointFailed
from hegauge.families.family import Proposal
from hegauge.layout.builder import lengths
from hegauge.layout.lower import lower
from hegauge.measuring.point import Method, Plan
from hegauge.protocol import Job, Result, Timing
from hegauge.records.record import Sample
from hegauge.workloads.client import Client
from hegauge.workloads.delegation import Delegation, Delegator

SEEDS_APART = 2**20
"""Between the first processes of two seeds of a method."""
_VOUCHED = -20
"""log2 of a failure probability too small to explain a wrong answer."""
_NOISE_SETTINGS = ("log_q", "prime_bits", "margin_bits", "failure_bits")


class Trial:
    """The `number`th process of a plan. Each has its own seed, so its own keys and inputs."""

    def __init__(self, plan: Plan, proposal: Proposal, method: Method, number: int) -> None:
        self.plan, self.proposal, self.method = plan, proposal, method
        self.seed = method.seed * SEEDS_APART + number
        workload, run = proposal.workload, (proposal.circuit, self.seed, plan.inputs)
        self.client = (
            Delegator(workload, *run)
            if isinstance(workload, Delegation)
            else Client(workload, *run)
        )

    def run(self) -> tuple[Sample, Result, Values]:
        """The sample, the driver's result and the workload's answer, if that is right."""
        started = datetime.now(UTC).isoformat(timespec="milliseconds")
        result, ended = self._ask(self.proposal.circuit)
        self._check_params(result)
        if mistakes := self._mistakes(self.proposal.circuit, result):
            raise PointFailed("wrong", next(iter(mistakes.values())) + self._diagnosis(result))
        seconds = result.seconds.model_dump()
        claimed = sum(map(sum, [*seconds.values(), *result.operations.values()]))
        if claimed > ended.seconds:
            raise PointFailed(
                "wrong",
                f"the driver reports {claimed:.3g} s in a process of {ended.seconds:.3g} s; "
                "samples are wall-clock seconds",
            )
        answer = self._answer(result)
        if isinstance(self.client, Delegator):
            seconds |= self.client.aside
        sizes = result.bytes
        totals = {"upload": sum(sizes.inputs.values()), "download": sum(sizes.outputs.values())}
        if result.operations:
            totals |= {f"input {name}": size for name, size in sizes.inputs.items()}
            totals |= {f"output {name}": size for name, size in sizes.outputs.items()}
        sample = Sample(
            seed=self.seed,
            started=started,
            wall_seconds=ended.seconds,
            seconds=seconds | {"client": [self.client.seconds]},
            operations=result.operations,
            bytes=sizes.keys | totals,
            peak_memory_bytes=ended.peak_memory_bytes,
            noise_bits=result.noise_bits,
        )
        return sample, result, answer

    def job(self, circuit: Circuit | None = None) -> Job:
        """For the workload's circuit, or for another one with the same inputs."""
        return Job(
            protocol=1,
            task="run",
            params=self.proposal.params,
            seed=self.seed,
            threads=self.plan.point.threads,
            timing=Timing(seconds=self.method.seconds, max_samples=self.method.max_samples),
            circuit=lower(
                circuit or self.proposal.circuit, self.proposal.layout, self.client.circuit_inputs
            ),
        )

    def _ask(self, circuit: Circuit) -> tuple[Result, Ended]:
        job, limits = self.job(circuit), self.method.limits
        program, counts = job.circuit, lengths(job.circuit)
        digits = sum(
            counts[out.wire] * program.slots * (len(str(max(-out.low, out.high))) + 16)
            for out in program.outputs
        )
        limits = replace(limits, output_bytes=limits.output_bytes + digits)
        return ask(self.plan.build.command(job.threads), job, Result, limits)

    def _check_params(self, result: Result) -> None:
        for key, asked in self.proposal.params.items():
            if _as_numbers(result.params.get(key)) != _as_numbers(asked):
                used = repr(result.params[key])[:60] if key in result.params else "no value for it"
                raise PointFailed(
                    "wrong",
                    f"the driver ignored the parameter {key}: asked for {asked!r}, "
                    f"it reports {used}",
                )

    def _mistakes(self, circuit: Circuit, result: Result) -> dict[str, str]:
        """What is wrong with each output. Every slot that holds a value counts, copies too."""
        layout, mistakes = self.proposal.layout, {}
        for name, values in evaluate(circuit, self.client.circuit_inputs, layout.modulus).items():
            right, got = layout.pack(values), result.outputs.get(name, [])
            if len(got) != len(right):
                mistakes[name] = f"output {name!r} has {len(got)} slots, not {len(right)}"
            elif got != right:
                used = [i for i, mark in enumerate(layout.pack([1] * len(values))) if mark]
                if bad := [i for i in used if got[i] != right[i]]:
                    mistakes[name] = (
                        f"output {name!r} is wrong in {len(bad)} of {len(used)} slots "
                        f"(slot {bad[0]} is {got[bad[0]]!s:.40}, not {right[bad[0]]!s:.40})"
                    )
        return mistakes

    def _diagnosis(self, result: Result) -> str:
        """For a scheme with noise, run again with an output at every depth to see where it ends."""
        if result.noise_bits is None:
            return "; the driver has a fault, and `hegauge check` may narrow it down"
        advice = self._blame()
        probe = copy.copy(self.proposal.circuit)
        at_depth = {
            depth: i for i, depth in enumerate(mul_depths(probe)) if probe.nodes[i].encrypted
        }
        if len(at_depth) == 1:
            return advice
        probe.outputs, probe.operations = {str(depth): i for depth, i in at_depth.items()}, {}
        try:
            failing = self._mistakes(probe, self._ask(probe)[0])
        except PointFailed as failure:
            return f"{advice} (a run to find the depth ended as {failure.status})"
        last = min(map(int, failing), default=0) - 1
        return f"; the last depth that works is {last}{advice}" if last >= 0 else advice

    def _blame(self) -> str:
        """Noise is to blame only where the family's bound does not vouch for the parameters."""
        point = self.plan.point
        failure = point.family.log2_failure(self.proposal)
        if failure is not None and failure <= _VOUCHED:
            whose = "hegauge" if point.manifest.is_shipped else "hegauge or of the driver"
            return f"; these parameters should decrypt, so this is a fault of {whose}: report it"
        pinned = [key for key in _NOISE_SETTINGS if key in point.settings]
        return "; the likely cause is noise" + "".join(
            f", so raise {key} or leave it out" for key in pinned[:1]
        )

    def _answer(self, result: Result) -> Values:
        circuit, layout = self.proposal.circuit, self.proposal.layout
        ranges = output_ranges(circuit) if layout.modulus != circuit.modulus else None
        outputs = {}
        for name, index in circuit.outputs.items():
            values = result.outputs[name][: circuit.nodes[index].length]
            values = layout.lift(values, ranges[name]) if ranges else values
            outputs[name] = [v % circuit.modulus for v in values] if circuit.modulus else values
        answer, expected = self.client.answer(outputs), self.client.expected()
        for name in answer | expected:
            if answer.get(name) != expected.get(name):
                raise PointFailed(
                    "wrong",
                    f"the driver ran the circuit correctly, but {name!r} differs from the "
                    f"workload's expected answer ({answer.get(name)!s:.60} against "
                    f"{expected.get(name)!s:.60}); mend the workload {self.proposal.workload.name}",
                )
        return answer


def _as_numbers(value: Any) -> Any:
    """The protocol lets an integer travel as a string."""
    if isinstance(value, list):
        return list(map(_as_numbers, value))
    return (
        int(value) if isinstance(value, str) and re.fullmatch("-?[0-9]{1,4000}", value) else value
    )
