"""One attack at several sizes, within a budget. Each measurement is stored at once."""

import itertools
import logging
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ValidationError, model_validator

from hegauge.attacks.attack import Sizes
from hegauge.attacks.catalog import ATTACKS, AnyAttack
from hegauge.attacks.trial import Measurement, Seconds, attempt, libraries, refuse_if_hopeless
from hegauge.files import digest, digest_files, write_atomically
from hegauge.forms import Form, MistakeAt, OneOrMany, choice
from hegauge.records.machine import this_machine
from hegauge_estimators import agcd, cycles, lwe

log = logging.getLogger(__name__)

HELD_OUT_TIMES = 30
"""The held-out instance takes at least this many times as long as any fitted one."""
LEAST_FITTED = 4
_AIM = 52
"""The multiple of the formula's cost at which it is sought, since large instances run better."""
_FITTED_SHARE = 1 / 200
"""The ladder ends with the first instance that takes this share of the budget. The rest
leaves room for a second held-out instance, should the first prove too short."""


class AttackSweep(Form):
    """An entry under `attacks` in a study."""

    attack: Annotated[str, choice("attack", ATTACKS)]
    sizes: OneOrMany[Sizes] = []
    """The instances to break. With none, sizes grow to suit the budget, and the cost is fitted."""
    seconds: Seconds = 60
    """The budget of CPU time for all of them."""
    seed: int = 1

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        attack = ATTACKS[self.attack]
        if not self.sizes and attack.rung(0) is None:
            raise MistakeAt(["sizes"], f"{self.attack} has no cost to fit, so it needs sizes")
        for number, sizes in enumerate(self.sizes):
            try:
                refuse_if_hopeless(attack, sizes, self.seconds)
            except ValueError as error:
                raise MistakeAt(["sizes", number], str(error)) from error
        return self


class Swept(BaseModel):
    """What a sweep measured."""

    attack: str
    listed: list[Measurement] = []
    fitted: list[Measurement] = []
    held_out: list[Measurement] = []
    """The last is the test of the fit. Any before it proved too short."""

    @property
    def measurements(self) -> list[Measurement]:
        return self.listed + self.fitted + self.held_out


def setting(attack: AnyAttack) -> str:
    """A name for all that a measurement depends on, besides its instance."""
    code = [p for p in Path(__file__).parent.glob("*.py") if p.stem not in ("fit", "tables")]
    # The estimators give each attack its formula, and a lattice its dimension.
    code += [p for package in (agcd, lwe) for p in Path(package.__path__[0]).rglob("*.py")]
    code.append(Path(cycles.__file__))
    return digest(digest_files(code), libraries(attack), str(this_machine()))


def sweep(plan: AttackSweep, store: Path) -> Swept:
    """Run again, it takes the same steps, and finds in `store` those that it has finished."""
    budget = _Budget(plan, store)
    if plan.sizes:
        return Swept(attack=plan.attack, listed=[budget.spend(sizes) for sizes in plan.sizes])

    attack, swept = ATTACKS[plan.attack], Swept(attack=plan.attack)
    rungs = filter(None, map(attack.rung, itertools.count()))
    for sizes in rungs:
        swept.fitted.append(top := budget.spend(sizes))
        if top.status != "ok":
            return swept
        if len(swept.fitted) >= LEAST_FITTED and top.seconds >= _FITTED_SHARE * plan.seconds:
            break
    longest = max(measurement.seconds for measurement in swept.fitted)
    for sizes in rungs:
        growth = 2 ** (attack.log2_cycles(attack.problem(sizes)) - top.formula_log2_cycles)
        if growth * top.seconds >= _AIM * longest:
            swept.held_out.append(last := budget.spend(sizes))
            if last.status != "ok" or last.seconds >= HELD_OUT_TIMES * longest:
                break
    return swept


class _Budget:
    def __init__(self, plan: AttackSweep, store: Path) -> None:
        self._attack = ATTACKS[plan.attack]
        self._seed = plan.seed
        self._left = plan.seconds
        self._store = store

    def spend(self, sizes: Sizes) -> Measurement:
        key = digest(setting(self._attack), sizes.model_dump(), self._seed)
        path = self._store / f"{self._attack.name}-{key}.json"
        limit = max(self._left, 1e-3)
        result = _stored(path)
        if (
            result is None
            or result.status in ("crashed", "out_of_memory")
            or (result.status == "timeout" and result.seconds < limit)
        ):
            result = attempt(self._attack, sizes, self._seed, limit)
            write_atomically(path, result.model_dump_json() + "\n")
            log.info(
                "%s on %s: %s, %.3g s",
                result.attack,
                result.instance,
                result.status,
                result.seconds,
            )
        self._left -= result.seconds + result.instance_seconds
        return result


def _stored(path: Path) -> Measurement | None:
    try:
        return Measurement.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
