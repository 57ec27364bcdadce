"""What every family does, and the limits of a scheme that hold whatever its parameters."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.memo import per_circuit
from hegauge.circuits.ranges import output_ranges
from hegauge.circuits.shape import MAX_DEGREE, shape
from hegauge.drivers.manifest import Manifest
from hegauge.errors import InputError, PointFailed, one_of
from hegauge.families.tracing import fitted_and_traced
from hegauge.families.worst_case import worst_case
from hegauge.forms import Form, MistakeAt, fill
from hegauge.layout.layout import Layout
from hegauge.protocol import Program
from hegauge.records.record import Record
from hegauge.security import Problems
from hegauge.workloads.workload import Workload

Params = dict[str, Any]
_shape = per_circuit(shape)


class Traffic(NamedTuple):
    """The bytes that one run sends."""

    keys: float
    """Every key but the secret one."""
    upload: float
    download: float


@dataclass(frozen=True)
class Proposal:
    """Everything that a job needs but its inputs."""

    workload: Workload
    circuit: Circuit
    layout: Layout
    params: Params

    @cached_property
    def worst_program(self) -> Program:
        return worst_case(self.circuit, self.layout)


class Family(ABC):
    """A family, bound to one of its drivers."""

    Settings: ClassVar[type[Form]] = Form
    """The keys of `--set` that the family itself reads, beside the manifest's."""
    KINDS: ClassVar[tuple[str, ...]] = ()
    """The parameters for each value of which the costs of operations are measured anew."""
    PROBE: ClassVar[tuple[int, int]] = (2, 0)
    """The plaintext modulus and the depth for which they are measured."""
    PROBE_TARGET: ClassVar[float | None] = None
    """A level at which to measure them, where the one asked for would take too long."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest

    @abstractmethod
    def propose(self, workload: Workload, settings: Params, target: float) -> Proposal:
        """The smallest parameters for `target` bits. Those in `settings` are kept as they are."""

    @abstractmethod
    def problems(self, params: Params) -> Problems:
        """What an attacker must solve, from proposed or effective parameters."""

    def starts(self, pinned: Params) -> Iterator[Params]:
        """The settings from which a search for the best parameters sets out."""
        yield {}

    def changes(self, record: Record) -> Iterator[Params]:
        """Settings that may improve on a point, run or not: those that the manifest lists."""
        params = record.params
        for key, setting in self.manifest.settings.items():
            yield from ({key: value} for value in setting.tune if value != params.get(key))

    def weight(self, kind: str, params: Params, keys: int, spent: float) -> float:
        """An operation's relative cost, with `keys` evaluation keys, `spent` of the way down."""
        return 1

    def traffic(self, proposal: Proposal) -> Traffic | None:
        """Calculated from the parameters. None if it must be scaled from a run of the driver."""
        return None

    def log2_failure(self, proposal: Proposal) -> float | None:
        """An upper bound on the probability that one run decrypts wrongly, over keys and noise.

        It is 0 where no better bound is known, and None if decryption is exact.
        """
        return None

    def least_noise_bits(self, proposal: Proposal) -> float | None:
        """The noise budget that the bound promises to all but the rarest runs, if it has one."""
        return None

    def settings_for_failure(self, bits: int) -> Params:
        """Those that keep the probability that a run fails below 2^-bits, if there are any."""
        return {}

    def keys(self) -> list[str]:
        return [*self.Settings.model_fields, *self.manifest.settings]

    def parse(self, given: Mapping[str, Any]) -> Params:
        """Settings as the user typed them, checked and converted."""
        own, parsed = {}, {}
        for typed, value in given.items():
            try:
                key = one_of(f"parameter of {self.manifest.name}", typed, self.keys())
                if key in self.Settings.model_fields:
                    own[key] = value
                else:
                    parsed[key] = self.manifest.settings[key].parse(value)
            except InputError as error:
                raise MistakeAt([typed], str(error)) from error
        return fill(self.Settings, own).model_dump(exclude_unset=True) | parsed

    def driver_params(self, settings: Params) -> Params:
        """The manifest's settings: as given, or else their defaults."""
        chosen = {key: settings.get(key, s.default) for key, s in self.manifest.settings.items()}
        return {key: value for key, value in chosen.items() if value is not None}

    def fit(self, workload: Workload, slots: int) -> tuple[Workload, Circuit]:
        """The workload for this driver and its circuit, if within the scheme's limits."""
        workload, circuit = fitted_and_traced(workload, slots, self.manifest.operations)
        name, limits, form = self.manifest.name, self.manifest.limits, _shape(circuit)
        if limits.degree is not None and form.degree > limits.degree:
            degree = form.degree if form.degree < MAX_DEGREE else "over 2^52"
            raise PointFailed(
                "unsupported",
                f"the circuit has degree {degree} and {name} reaches {limits.degree}; "
                "lower the degree, or use a lattice scheme",
            )
        if limits.depth is not None and form.mul_depth > limits.depth:
            raise PointFailed(
                "unsupported",
                f"the circuit has depth {form.mul_depth} and {name} reaches {limits.depth}; "
                "use a shallower circuit",
            )
        for node in circuit.nodes.patterns:
            if node.op == "extra" and node.name not in self.manifest.operations:
                raise PointFailed(
                    "unsupported", f"{name} has no operation {node.name}; leave it out"
                )
        return workload, circuit

    def without_choice_of_modulus(
        self, workload: Workload, params: Params, slots: int = 1, placed: bool = False
    ) -> Proposal:
        """The proposal for a scheme whose manifest says which plaintexts it has."""
        workload, circuit = self.fit(workload, slots)
        name, plaintexts = self.manifest.name, self.manifest.limits.plaintexts
        if isinstance(plaintexts, list) and circuit.modulus not in plaintexts:
            ring = f"mod {circuit.modulus}" if circuit.modulus else "over the integers"
            moduli = " or ".join(map(str, plaintexts))
            raise PointFailed(
                "unsupported",
                f"the circuit is {ring} and {name} computes mod {moduli}; "
                "write the circuit on bits, or use another scheme",
            )
        modulus = None if plaintexts == "integers" else circuit.modulus
        if modulus is None:
            self._check_reach(circuit, params.get("message_bits"))
        return Proposal(workload, circuit, Layout(modulus, slots, placed), params)

    def _check_reach(self, circuit: Circuit, asked: int | None) -> None:
        ranges, limit = output_ranges(circuit), self.manifest.limits.message_bits
        if ranges is None:
            raise PointFailed(
                "infeasible",
                "over the integers the values grow without bound; use a scheme with a modulus",
            )
        bits = max(bounds.bits for bounds in ranges.values())
        if limit is not None and bits > limit:
            raise PointFailed(
                "infeasible",
                f"over the integers an output takes {bits} bits, and {self.manifest.name} "
                f"decrypts up to {limit}; narrow the inputs",
            )
        if asked is not None and bits > asked:
            raise PointFailed(
                "infeasible",
                f"an output takes {bits} bits, outside a logarithm table of {asked}; "
                f"set message_bits to {bits}, or leave it out",
            )
