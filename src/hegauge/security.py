"""The security of a point: the least cost over all of its problems and all attacks on them."""

import json
import math
from dataclasses import asdict
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, PositiveFloat

import hegauge_estimators as estimators
from hegauge.documents import Typed, plain
from hegauge.errors import InputError, one_of
from hegauge.forms import Form, fill


def _settled(problem: Any) -> Any:
    """In a manifest, a problem's words stay as they were typed."""
    if not isinstance(problem, dict):
        return problem
    words = {key for key in problem if str(key).lower() in ("source", "reason")}
    return {
        key: value.text if key in words and isinstance(value, Typed) else plain(value)
        for key, value in problem.items()
    }


Problems = list[Annotated[dict[str, Any], BeforeValidator(_settled)]]
"""Each has a `kind` (`lwe`, `pairing`, ..., `claim` or `unmodelled`) beside its own fields."""


class AttackCost(BaseModel, frozen=True):
    name: str
    bits: float | None
    details: dict[str, Any] = {}


class Security(BaseModel, frozen=True):
    """An estimate, as `hegauge estimate --json` prints it."""

    bits: float | None
    status: Literal["ok", "broken", "incomplete", "claimed"]
    model: str
    attacks: list[AttackCost] = []
    note: str = ""

    @property
    def cheapest(self) -> AttackCost:
        return min(self.attacks, key=lambda attack: attack.bits or math.inf)

    def reaches(self, target: float) -> bool:
        return self.status in ("ok", "claimed") and self.bits is not None and self.bits >= target


class _Claim(Form):
    bits: PositiveFloat
    source: str


class _Unmodelled(Form):
    reason: str


def described(problem: estimators.Problem) -> dict[str, Any]:
    """A problem as data, which is how records and manifests hold it."""
    (kind,) = (name for name, kind in estimators.PROBLEMS.items() if isinstance(problem, kind))
    fields = {key: value for key, value in asdict(problem).items() if value is not None}
    return {"kind": kind} | fields


def assess(problems: Problems) -> Security:
    """Today's estimate for the easiest of `problems`. With none, nothing is hidden."""
    if not problems:
        return Security(bits=0, status="broken", model="none", note="nothing is encrypted")
    parts = [_assess_one(json.dumps(problem, sort_keys=True)) for problem in problems]
    worst = min(parts, key=lambda p: ("broken", "incomplete", "claimed", "ok").index(p.status))
    return Security(
        bits=min((part.bits for part in parts if part.bits is not None), default=None),
        status=worst.status,
        model=" + ".join(dict.fromkeys(part.model for part in parts)),
        attacks=[attack for part in parts for attack in part.attacks],
        note=worst.note,
    )


def from_estimate(estimate: estimators.Estimate) -> Security:
    return Security.model_validate(asdict(estimate))


@cache
def _assess_one(text: str) -> Security:
    fields = json.loads(text)
    kinds = [*estimators.PROBLEMS, "claim", "unmodelled"]
    kind = one_of("kind of problem", fields.pop("kind", None), kinds)
    if kind == "unmodelled":
        reason = fill(_Unmodelled, fields).reason
        return Security(bits=None, status="incomplete", model="no model", note=reason)
    if kind == "claim":
        claim = fill(_Claim, fields)
        return Security(bits=claim.bits, status="claimed", model="claimed", note=claim.source)
    try:
        if isinstance(fields.get("seed"), str):
            fields["seed"] = int(fields["seed"])
        return from_estimate(estimators.estimate(estimators.PROBLEMS[kind](**fields)))
    except (estimators.ProblemError, TypeError, ValueError) as error:
        raise InputError(f"problem {kind}: {error}") from error
