"""The step of choosing parameters that depends on the library: from a program to a modulus."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from hegauge.circuits.circuit import Circuit
from hegauge.drivers.manifest import Manifest
from hegauge.errors import InputError
from hegauge.families.family import Params, Traffic
from hegauge.families.rlwe.noise import NoiseModel
from hegauge.families.rlwe.plaintext import plaintext_space
from hegauge.families.rlwe.schedule import OrdinarySchedule, Schedule
from hegauge.families.rlwe.settings import RlweSettings
from hegauge.files import load_module
from hegauge.layout.layout import Layout
from hegauge.protocol import Program


class Sizing(ABC):
    """The family tries ring degrees in rising order, and takes the first that gets a modulus.

    A modulus is the job's parameters that describe it. They hold `prime_bits`, or else
    `max_log_q`, which the driver must not exceed with all its primes together.
    """

    model: type[NoiseModel] = NoiseModel
    schedule: type[Schedule] = Schedule
    """What the driver does."""
    ordinary_schedule: type[Schedule] = OrdinarySchedule
    """What it does under `calls: ordinary`."""

    def __init__(self, manifest: Manifest, params: Params, pinned: RlweSettings) -> None:
        self.manifest = manifest
        self.params = params
        """`scheme`, `secret`, `stddev` and the driver's own settings."""
        self.pinned = pinned
        self.is_ordinary = params.get("calls") == "ordinary"

    def layout(self, circuit: Circuit, n: int) -> Layout:
        """The plaintext modulus and the slots. Raises `PointFailed` if there are none."""
        return plaintext_space(circuit, n, self.pinned, self.manifest, signed=self.is_ordinary)

    @abstractmethod
    def smallest(self, program: Program, n: int, most_bits: int) -> Params | None:
        """The fastest modulus of at most `most_bits` in all under which `program` decrypts."""

    @abstractmethod
    def of_size(self, program: Program, n: int, log_q: int) -> Params | None:
        """The modulus nearest to `log_q` bits in all, whether or not it holds the noise."""

    def margins(self, program: Program, params: Params) -> Callable[[int], float] | None:
        """For k, the noise budget that a job leaves but with probability 2^-k. None if unknown."""
        return None

    def traffic(self, program: Program, params: Params) -> Traffic | None:
        """The bytes that a job sends. None if they must be scaled from a run."""
        return None

    def noise(self, program: Program, n: int) -> NoiseModel:
        return self.model(
            program,
            n,
            self.params["scheme"] == "bgv",
            self.manifest.ring,
            schedule=self.ordinary_schedule if self.is_ordinary else self.schedule,
            failure_bits=self.pinned.failure_bits,
            wanted=self.pinned.margin_bits,
        )


def sizing_in(path: Path) -> type[Sizing]:
    module = load_module(path)
    kinds = [
        kind
        for _, kind in inspect.getmembers(module, inspect.isclass)
        if issubclass(kind, Sizing) and kind.__module__ == module.__name__
    ]
    if len(kinds) != 1:
        raise InputError(f"{path}: expected one subclass of Sizing, found {len(kinds)}")
    return kinds[0]
