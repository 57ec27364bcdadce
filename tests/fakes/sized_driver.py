"""A driver without encryption whose sizes depend on the circuit, as a real library's do.

Its arguments are the gates that it lacks.
"""

import sys

from reference_schemes import Slots

from hegauge_kit import Refusal, serve


class Values(list):
    """They remember the depth and the degree of their wire."""

    depth, degree, known = 0, 1, False


def made(values, depth, degree):
    result = Values(values)
    result.depth, result.degree = depth, degree
    return result


class Sized(Slots):
    def keygen(self):
        for gate in filter(self.job.uses, sys.argv[1:]):
            raise Refusal("unsupported", f"this library has no {gate}")

    def encrypt(self, values):
        return Values(super().encrypt(values))

    def add(self, a, b):
        b = b if isinstance(b, Values) else Values(b)
        return made(super().add(a, b), max(a.depth, b.depth), max(a.degree, b.degree))

    def neg(self, a):
        return made(super().neg(a), a.depth, a.degree)

    def mul(self, a, b):
        if not isinstance(b, Values):
            return made(super().mul(a, b), a.depth, a.degree)
        return made(super().mul(a, b), max(a.depth, b.depth) + 1, a.degree + b.degree)

    def rotate(self, a, steps):
        return made(super().rotate(a, steps), a.depth, a.degree)

    def swap_rows(self, a):
        return made(super().swap_rows(a), a.depth, a.degree)

    def extra(self, a, name):
        return made(a, 0, 1)

    def serialise(self, a):
        width = self.job.params.get("width", 1) * (self.job.modulus or 1000).bit_length()
        return bytes(width * (a.degree + 1) * (20 - a.depth))

    def serialise_keys(self):
        keys = {gate: bytes(500) for gate in ("mul", "swap_rows", "extra") if self.job.uses(gate)}
        return keys | {"public_key": bytes(100), "rotations": bytes(300 * len(self.job.rotations))}


class Folding(Sized):
    """With `folds`, a product with a known zero is known, and sent in one byte."""

    def add(self, a, b):
        return self._known(super().add(a, b), is_known(a) and is_known(b))

    def mul(self, a, b):
        has_zero = any(is_known(factor) and not any(factor) for factor in (a, b))
        return self._known(super().mul(a, b), has_zero or (is_known(a) and is_known(b)))

    def serialise(self, a):
        return b"c" if a.known else super().serialise(a)

    def _known(self, values, known):
        values.known = known and self.job.params.get("folds", False)
        return values


def is_known(values):
    return not isinstance(values, Values) or values.known


serve(Folding)
