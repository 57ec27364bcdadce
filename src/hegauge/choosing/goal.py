"""What a user wants of the parameters: an objective and constraints."""

import math
import re
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt

from hegauge.choosing.costs import Costs
from hegauge.errors import one_of
from hegauge.forms import Form
from hegauge.reports.units import Unit, quantity

OBJECTIVES: dict[str, Unit] = {
    "time": "seconds",
    "time_per_slot": "seconds",
    "bytes": "bytes",
    "memory": "bytes",
}
"""Each is a property of `Costs`."""

_SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600}
_BYTES = {"b": 1} | {
    f"{prefix}{binary}b": (1024 if binary else 1000) ** power
    for power, prefix in enumerate("kmgt", 1)
    for binary in ("", "i")
}


def _with_unit(units: dict[str, float] | dict[str, int]) -> BeforeValidator:
    def convert(given: Any) -> Any:
        match = re.fullmatch(r"\s*([0-9.eE+-]*[0-9.])\s*([^\W\d_]+)\s*", str(given))
        if not match:
            return given
        unit = match[2].replace("\N{MICRO SIGN}", "u")
        return float(match[1]) * units[one_of("unit", unit, units)]

    return BeforeValidator(convert)


def _power_of_two(given: Any) -> Any:
    match = re.fullmatch(r"\s*2\s*(?:\^|\*\*)\s*(-[0-9]{1,3}(?:\.[0-9]+)?)\s*", str(given))
    return 2 ** float(match[1]) if match else given


def _objective(given: Any) -> str:
    name = one_of("objective", given, [*OBJECTIVES, "latency"])
    return "time" if name == "latency" else name


Seconds = Annotated[PositiveFloat, _with_unit(_SECONDS)]
Bytes = Annotated[PositiveFloat, _with_unit(_BYTES)]


class Breach(NamedTuple):
    """A constraint that a candidate does not meet."""

    key: str
    factor: float
    """By how much, to rank near misses."""
    reason: str
    relaxed: float | bool
    """The value of `key` that the candidate would meet."""


class Goal(Form):
    """The options of `hegauge choose`, and the key `tune` of a sweep."""

    minimize: Annotated[str, BeforeValidator(_objective)] = "time"
    max_time: Seconds | None = None
    max_time_per_slot: Seconds | None = None
    max_bytes: Bytes | None = None
    max_memory: Bytes | None = None
    min_slots: PositiveInt | None = None
    max_failure: Annotated[float, Field(gt=0, lt=1), BeforeValidator(_power_of_two)] = 2**-40
    """For the bound on the probability that the whole job decrypts wrongly."""
    post_quantum: bool = False
    rows: int | None = Field(default=None, ge=1, le=10**15)
    """Cost a job of this many rows, with its keys."""
    keys: int = Field(default=5, ge=2, le=100)
    """Under how many keys a recommendation has run."""
    budget: Seconds | None = None
    """For the whole search."""

    @property
    def fills_slots(self) -> bool:
        return bool(self.rows or self.max_time_per_slot or self.minimize == "time_per_slot")

    def score(self, costs: Costs) -> float:
        return float(getattr(costs, self.minimize))

    def breaches(self, costs: Costs, doubt: float = 1) -> list[Breach]:
        """`doubt` is the factor by which times and sizes may be too high."""
        found = []
        for name, unit in OBJECTIVES.items():
            value, limit = getattr(costs, name), getattr(self, f"max_{name}")
            if limit and value > limit * doubt:
                reason = (
                    f"its {name.replace('_', ' ')} is {quantity(value, unit)}, over the limit of "
                    f"{quantity(limit, unit)}"
                )
                found.append(Breach(f"max_{name}", value / limit, reason, _rounded_up(value)))
        if self.min_slots and costs.slots < self.min_slots:
            reason = f"it has {costs.slots} of the {self.min_slots} slots wanted"
            found.append(Breach("min_slots", self.min_slots / costs.slots, reason, costs.slots))
        if self.post_quantum and not costs.post_quantum:
            found.append(Breach("post_quantum", 1e3, "a quantum computer breaks it", False))
        if costs.log2_failure is not None and costs.log2_failure > math.log2(self.max_failure):
            reason = (
                f"its failure probability is {costs.failure}, and the limit is "
                f"2^{math.log2(self.max_failure):.4g}"
            )
            relaxed = 2.0 ** math.ceil(costs.log2_failure)
            found.append(Breach("max_failure", 2e3 + costs.log2_failure, reason, relaxed))
        return found


def _rounded_up(value: float) -> float:
    """To two digits, with a tenth to spare for the next measurement."""
    step = 10.0 ** (math.floor(math.log10(1.1 * value)) - 1)
    return float(f"{math.ceil(1.1 * value / step) * step:.2g}")
