"""From a workload and a target to n, t and the primes of q."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from hegauge.circuits.circuit import Circuit
from hegauge.drivers.process import Limits
from hegauge.errors import PointFailed
from hegauge.families.family import Family, Params, Proposal
from hegauge.families.rlwe import work
from hegauge.families.rlwe.chain import PrimeChain
from hegauge.families.rlwe.memory import least_memory
from hegauge.families.rlwe.settings import (
    LEAST_MARGIN_BITS,
    MARGIN_BITS,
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
_USUAL_SPARE = 4
"""Bits of budget that a run leaves beyond the margin, until one has shown how many."""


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
        file = self.manifest.ring.sizing
        kind = sizing_in(self.manifest.folder / file) if file else PrimeChain
        sizing, programs = kind(self.manifest, params, pinned), _Programs(self, workload)
        pinned_bits = pinned.log_q or sum(pinned.prime_bits or ())
        degrees = [pinned.n] if pinned.n else RING_DEGREES
        for n in degrees:
            secure = (
                _largest_log_q(n, target, secret=params["secret"], stddev=params["stddev"]) or 0
            )
            if pinned_bits > secure and n != degrees[-1]:
                continue
            fitted, circuit, layout, program = programs.at(sizing, n)
            if pinned_bits:
                modulus = sizing.of_size(program, n, pinned_bits)
            else:
                modulus = sizing.smallest(program, n, secure)
                if modulus is None and pinned.n:
                    modulus = sizing.smallest(program, n, MAX_PRIMES * 64)
            if modulus:
                params |= {"n": n, "t": layout.modulus, "batching": layout.slots > 1} | modulus
                _check_memory(program, params)
                return Proposal(fitted, circuit, layout, params)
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
        """The model is cautious, so less margin than it asks for may save a prime or halve n.

        Half the ring has less noise, so it may do with less than this run had to spare.
        """
        yield from super().changes(record)
        params, margin = record.params, record.settings.get("margin_bits", MARGIN_BITS)
        spare = _USUAL_SPARE if record.noise_bits is None else record.noise_bits - MARGIN_BITS
        for less in sorted({spare / 2, *(spare + more for more in range(-2, 10, 2)), -8}):
            yield {"margin_bits": max(margin - math.floor(less), LEAST_MARGIN_BITS)}
        if params["n"] < RING_DEGREES[-1]:
            yield {"n": 2 * params["n"]}
        for step in (-1, 1) if params.get("special_primes") else ():
            yield {"n": params["n"], "special_primes": max(params["special_primes"] + step, 1)}

    def weight(self, kind: str, params: Params, keys: int, spent: float) -> float:
        return work.weight(kind, params, _log_q(params), keys, spent)

    def log2_failure(self, proposal: Proposal) -> float | None:
        return -40


class _Programs:
    """A workload's program at each ring degree. Degrees with the same slots share the work."""

    def __init__(self, family: Family, workload: Workload) -> None:
        self._fit = cache(lambda slots: family.fit(workload, slots))
        self._lower = cache(worst_case)
        self._fixed = type(workload).fitted is Workload.fitted

    def at(self, sizing: Sizing, n: int) -> tuple[Workload, Circuit, Layout, Program]:
        """A workload may size itself by the slots, which in turn depend on its circuit."""
        layout = sizing.layout(self._fit(1 if self._fixed else n)[1], n)
        fitted, circuit = self._fit(1 if self._fixed else layout.slots)
        return fitted, circuit, layout, self._lower(circuit, layout)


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
