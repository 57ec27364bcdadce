"""The two ways in which work stops early: bad input, and a point that gives no figure."""

import difflib
from collections.abc import Iterable
from typing import Literal

Status = Literal[
    "ok", "wrong", "unsupported", "infeasible", "unavailable", "timeout", "out_of_memory", "crashed"
]


class InputError(ValueError):
    """A mistake in what the user wrote. The message names the cause."""


class PointFailed(Exception):
    """Why one point has no figures. It becomes a record, and the study goes on."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(f"{status}: {reason}")
        self.status: Status = status
        self.reason = reason


def one_of(what: str, given: object, valid: Iterable[str]) -> str:
    """The valid name that `given` spells, in any case and with - for _; else name the nearest."""
    names = list(valid)
    if given in names:
        return str(given)
    spellings, typed = {folded(name): name for name in names}, folded(str(given))
    if typed in spellings:
        return spellings[typed]
    if not spellings:
        raise InputError(f"unknown {what} {given!r}: there are none")
    nearest = spellings[difflib.get_close_matches(typed, spellings, n=1, cutoff=0)[0]]
    raise InputError(
        f"unknown {what} {given!r}; the nearest is {nearest!r} (of {', '.join(spellings.values())})"
    )


def folded(name: str) -> str:
    """What two spellings of a name have in common."""
    return name.strip().lower().replace("_", "-")
