"""From a workload and a target to n, t and the primes of q."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from hegauge.circuits.circuit import Circuit
from hegauge.drivers.process import Limits
from hegauge.errors import PointFailed
from hegauge.families.family import Family, Params, Proposal, Traffic
from hegauge.families.rlwe import work
from hegauge.families.rlwe.chain import PrimeChain
from hegauge.families.rlwe.memory import least_memory
from hegauge.families.rlwe.plaintext import UnsuitableModulus
from hegauge.families.rlwe.settings import (
    FAILURE_BITS,
    MAX_FAILURE_BITS,
    MAX_PRIMES,
    RING_DEGREES,
    RlweSettings,
)
from hegauge.families.rlwe.sizing import Sizing, sizing_in
from hegauge.families.worst_case import worst_case
from hegauge.forms import MistakeAt
from hegauge.layout.layout import Layout
from hegauge.protocol import Program
from hegauge.records.record import Record
from hegauge.security import Problems, described
from hegauge.workloads.workload import Workload
from hegauge_estimators import Lwe, largest_log_q

_largest_log_q = cache(largest_log_q)


class Rlwe(Family):
    Settings = RlweSettings
    KINDS = ("scheme",)
    PROBE = (65537, 4)

    def keys(self) -> list[str]:
        ring = self.manifest.ring
        absent = ["special_primes"] * (not ring.hybrid)
        absent += ["level_primes", "rescale"] * (not ring.levels)
        return [key for key in super().keys() if key not in absent]  # noqa: SIM118

    def parse(self, given: Mapping[str, Any]) -> Params:
        settings, widest = super().parse(given), self.manifest.ring.prime_bits
        if max(settings.get("prime_bits") or [0]) > widest:
            raise MistakeAt(["prime_bits"], f"{self.manifest.name} takes up to {widest} a prime")
        return settings

    def propose(self, workload: Workload, settings: Params, target: float) -> Proposal:
        """The smallest ring in which a modulus both holds the noise and reaches the target."""
        pinned = RlweSettings(
            **{k: v for k, v in settings.items() if k in RlweSettings.model_fields}
        )
        params = {"scheme": "bfv", "secret": "ternary", "stddev": 3.19}
        params |= self.driver_params(settings)
        sizing = self._sizing(params, pinned)
        pinned_bits = pinned.log_q or sum(pinned.prime_bits or ())
        degrees = [pinned.n] if pinned.n else RING_DEGREES

        def modulus_for(circuit: Circuit, layout: Layout, n: int) -> Params | None:
            program = worst_case(circuit, layout)
            if pinned_bits:
                return sizing.of_size(program, n, pinned_bits)
            modulus = sizing.smallest(program, n, _secure_bits(n, target, params))
            return modulus or (sizing.smallest(program, n, MAX_PRIMES * 64) if pinned.n else None)

        for n in degrees:
            if n != degrees[-1] and pinned_bits > _secure_bits(n, target, params):
                continue
            try:
                fitted, circuit, layout = self._laid_out(workload, sizing, n)
            except UnsuitableModulus as error:
                # Its advice holds only in a ring that is large enough for the circuit.
                if n == degrees[-1] or modulus_for(error.circuit, error.advised, n):
                    raise
                continue
            if modulus := modulus_for(circuit, layout, n):
                params |= {"n": n, "t": layout.modulus, "batching": layout.slots > 1} | modulus
                proposal = Proposal(fitted, circuit, layout, params)
                _check_memory(proposal.worst_program, params)
                return proposal
        if pinned_bits:
            raise PointFailed(
                "infeasible",
                f"no primes that {self.manifest.name} takes make up {pinned_bits} bits; "
                "change log_q",
            )
        raise PointFailed(
            "infeasible",
            f"up to n = {degrees[-1]}, no modulus that {self.manifest.name} takes holds this "
            f"circuit's noise at {target:g} bits; lower the depth or the plaintext modulus",
        )

    def problems(self, params: Params) -> Problems:
        """Key-switching primes count: the evaluation keys are samples modulo all of q."""
        return [described(Lwe(params["n"], _log_q(params), params["secret"], params["stddev"]))]

    def starts(self, pinned: Params) -> Iterator[Params]:
        """Each scheme, with slots where they come by themselves, with them, and without."""
        scheme = self.manifest.settings.get("scheme")
        names: list[Any] = (scheme.choices if scheme else None) or [None]
        for name in names:
            for batching in (None, True, False):
                start = {"scheme": name, "batching": batching}
                yield {k: v for k, v in start.items() if v is not None and k not in pinned}

    def changes(self, record: Record) -> Iterator[Params]:
        """A larger ring has more slots, and room for faster key switching."""
        yield from super().changes(record)
        params = record.params
        if params["n"] < RING_DEGREES[-1]:
            yield {"n": 2 * params["n"]}
        for step in (-1, 1) if params.get("special_primes") else ():
            yield {"n": params["n"], "special_primes": max(params["special_primes"] + step, 1)}

    def weight(self, kind: str, params: Params, keys: int, spent: float) -> float:
        return work.weight(kind, params, _log_q(params), keys, spent)

    def traffic(self, proposal: Proposal) -> Traffic | None:
        return self._sizing(proposal.params).traffic(proposal.worst_program, proposal.params)

    def settings_for_failure(self, bits: int) -> Params:
        return {} if bits == FAILURE_BITS else {"failure_bits": min(bits, MAX_FAILURE_BITS)}

    def log2_failure(self, proposal: Proposal) -> float:
        """The least probability at which the bound on the noise still fits the modulus."""
        margin = self._margins(proposal)
        if margin is None:
            return 0
        return -bisect_left(range(1, MAX_FAILURE_BITS + 1), True, key=lambda bits: margin(bits) < 0)

    def least_noise_bits(self, proposal: Proposal) -> float | None:
        margin = self._margins(proposal)
        return margin(FAILURE_BITS) if margin else None

    def _margins(self, proposal: Proposal) -> Callable[[int], float] | None:
        """No bound knows an operation of the driver's own."""
        program, params = proposal.worst_program, proposal.params
        if any(gate.op == "extra" for gate in program.gates):
            return None
        return self._sizing(params).margins(program, params)

    def _sizing(self, params: Params, pinned: RlweSettings | None = None) -> Sizing:
        file = self.manifest.ring.sizing
        kind = sizing_in(self.manifest.folder / file) if file else PrimeChain
        return kind(self.manifest, params, pinned or RlweSettings())

    def _laid_out(
        self, workload: Workload, sizing: Sizing, n: int
    ) -> tuple[Workload, Circuit, Layout]:
        """A workload may size itself by the slots, which in turn depend on its circuit."""
        layout = sizing.layout(self.fit(workload, n)[1], n)
        return *self.fit(workload, layout.slots), layout


def _secure_bits(n: int, target: float, params: Params) -> int:
    return _largest_log_q(n, target, secret=params["secret"], stddev=params["stddev"]) or 0


def _log_q(params: Params) -> int:
    """What the driver reports, or else what it was asked for."""
    if "primes" in params or "log_q" in params:
        product = math.prod(map(int, params.get("primes", ())))
        return max(product.bit_length(), int(params.get("log_q", 0)))
    return sum(params["prime_bits"]) if "prime_bits" in params else int(params["max_log_q"])


def _check_memory(program: Program, params: Params) -> None:
    needed = least_memory(program, params, _log_q(params))
    if needed > Limits.memory_bytes:
        raise PointFailed(
            "out_of_memory",
            f"at n = {params['n']} and log q = {_log_q(params)}, inputs and keys alone take "
            f"{needed / 1e9:.1f} GB, and {Limits.memory_bytes / 1e9:.1f} GB may be used here; "
            "use a larger machine or a smaller workload",
        )
