"""A quick count of the gates that a program needs at least, with no gate made.

A product of wide integers is millions of gates and one step here. So a program that is far too
large is refused in seconds, where tracing would take minutes and gigabytes to find that out.
"""

import logging
from collections.abc import Hashable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from hegauge.errors import InputError
from hegauge.integers.arithmetic import Arithmetic, Logic
from hegauge.integers.types import Type
from hegauge_estimators.progress import Progress

log = logging.getLogger(__name__)

_MOST_STEPS = 2**20
_FULL_ADDER = 5
_ADDER = 3
"""For each bit that a sum absorbs: some gates are shared, and the top column needs no carry."""


class Undecided(Exception):
    """The program has so many small steps that tracing it is no slower."""


class Sketch(NamedTuple):
    """A word. Equal sketches would share their gates."""

    source: int
    """Names the step that computed it. Shifts and conversions keep it."""
    mask: int
    """The bits that are taken to be encrypted. Carries and copies of a sign are left out."""
    shift: int = 0
    value: int | None = None
    """Of a constant."""


class Forecast(Arithmetic[Sketch]):
    """It counts low: constants fold, and a repeated step is free, as in the thriftiest style."""

    def __init__(self, limit: int) -> None:
        self.gates = 0
        self._limit, self._steps = limit, 0
        self._seen: set[int] = set()
        self._progress = Progress(log)

    def input(self, name: str, kind: Type) -> Sketch:
        return Sketch(hash(name), _ones(kind))

    def constant(self, value: int, kind: Type) -> Sketch:
        return Sketch(hash(value), 0, value=value & _ones(kind))

    def convert(self, a: Sketch, source: Type, kind: Type) -> Sketch:
        return a._replace(mask=a.mask & _ones(kind))

    def add(self, words: Sequence[Sketch], kind: Type) -> Sketch:
        mask = reduce(or_, (word.mask for word in words))
        absorbed = sum(word.mask.bit_count() for word in set(words)) - mask.bit_count()
        return self._step(("add", frozenset(words)), mask, _ADDER * absorbed)

    def subtract(self, a: Sketch, b: Sketch, kind: Type) -> Sketch:
        mask = a.mask | b.mask if a != b else 0
        return self._step(("sub", a, b), mask, _ADDER * (a.mask & b.mask & mask).bit_count())

    def negate(self, a: Sketch, kind: Type) -> Sketch:
        return self._step(("neg", a), a.mask, 0)

    def multiply(self, a: Sketch, b: Sketch, kind: Type) -> Sketch:
        """Each bit or signed digit of b adds a shifted copy of a."""
        a, b = (b, a) if a.value is not None else (a, b)
        digits = b.mask if b.value is None else (3 * b.value ^ b.value) >> 1 & _ones(kind)
        places = (place for place in range(digits.bit_length()) if digits >> place & 1)
        rows = [a.mask << place & _ones(kind) for place in places]
        mask, terms = reduce(or_, rows, 0), sum(row.bit_count() for row in rows)
        if a.source == b.source:
            terms //= 2
        gates = terms * (b.value is None) + _ADDER * max(terms - mask.bit_count(), 0)
        return self._step(("mul", frozenset((a, b))), mask, gates)

    def logic(self, op: Logic, a: Sketch, b: Sketch) -> Sketch:
        both, fixed = a.mask & b.mask if a != b else 0, a.value or b.value or 0
        either = a.mask | b.mask if a != b else 0
        mask = {"and": both | either & fixed, "or": either & ~fixed, "xor": either}[op]
        return self._step((op, frozenset((a, b))), mask, both.bit_count())

    def shift_left(self, a: Sketch, places: int, kind: Type) -> Sketch:
        return Sketch(a.source, a.mask << places & _ones(kind), a.shift + places)

    def shift_right(self, a: Sketch, places: int, kind: Type) -> Sketch:
        return Sketch(a.source, a.mask >> places, a.shift - places)

    def less(self, a: Sketch, b: Sketch, kind: Type) -> Sketch:
        return self._flag("less", a, b, _FULL_ADDER)

    def equal(self, a: Sketch, b: Sketch) -> Sketch:
        return self._flag("equal", a, b, 1)

    def select(self, flag: Sketch, a: Sketch, b: Sketch) -> Sketch:
        mask = a.mask | b.mask if flag.mask and a != b else 0
        return self._step(("select", flag, a, b), mask, mask.bit_count())

    def pick(self, index: Sketch, words: Sequence[Sketch], otherwise: Sketch) -> Sketch:
        """The shifts of one word count as one, since they may become a barrel shifter."""
        reached = words[: index.mask + 1] if index.mask else []
        masks = {word.source: word.mask for word in reached}.values()
        gates = sum(mask.bit_count() for mask in masks)
        return self._step(("pick", index, *reached), reduce(or_, masks, 0), gates)

    def _flag(self, op: str, a: Sketch, b: Sketch, each: int) -> Sketch:
        columns = (a.mask & b.mask).bit_count() if a != b else 0
        is_open = a != b and bool(a.mask | b.mask)
        return self._step((op, frozenset((a, b))), int(is_open), each * max(columns - 1, 0))

    def _step(self, operation: Hashable, mask: int, gates: int) -> Sketch:
        source = hash(operation)
        if source not in self._seen:
            self._seen.add(source)
            self.gates += gates
        if self.gates > self._limit:
            raise InputError(
                f"the circuit would outgrow the limit of {self._limit:,} gates; "
                "use fewer or narrower integers, or a smaller batch"
            )
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Undecided
        if self._steps % 1024 == 0:
            self._progress.report(f"sizing the program: over {self.gates:,} gates so far")
        return Sketch(source, mask)


def _ones(kind: Type) -> int:
    return (1 << kind.bits) - 1
