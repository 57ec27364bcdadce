"""A model of noise growth in BFV and BGV. docs/families.md derives it.

All sizes are base-2 logarithms of a ciphertext's largest noise coefficient.
"""

import math
from collections import Counter
from dataclasses import dataclass, replace

from hegauge.drivers.manifest import Ring
from hegauge.families.rlwe.modulus import Modulus
from hegauge.families.rlwe.settings import MARGIN_BITS
from hegauge.layout.builder import evaluation_keys, lengths, mul_depths, operands
from hegauge.protocol import Gate, Program

_STDDEV = 3.2
_UNBOUNDED = 1e9
"""Noise that keeps squaring stops here, long before a float overflows."""


class NoiseModel:
    """One program, in one ring, under one library's rules."""

    def __init__(
        self, program: Program, n: int, bgv: bool, ring: Ring, wanted: int = MARGIN_BITS
    ) -> None:
        self.program, self.n, self.bgv, self.ring = program, n, bgv, ring
        self.wanted = wanted
        """The margin that a modulus is to leave."""
        self.t = program.modulus or 2
        self.log_t, self.root_n = math.log2(self.t), math.log2(n) / 2
        self.unit = self.log_t if bgv else 0.0
        """BGV's noise is a multiple of t; BFV's sits below the scaled message."""
        self.rounding = self.unit + self.root_n + math.log2(2.1 if bgv else 1.5)
        self.lengths = lengths(program)
        self.readers = Counter(wire for gate in program.gates for wire in operands(gate))
        self.readers.update(output.wire for output in program.outputs)
        self.plain_sizes = [self._plain_size(gate) for gate in program.gates]
        self.switches_keys = evaluation_keys(program) > 0

    @property
    def depth(self) -> int:
        """Products on the path to an output that has most."""
        depths = mul_depths(self.program)
        return max(depths[output.wire] for output in self.program.outputs)

    def margin(self, modulus: Modulus) -> float:
        """The bits of noise budget left in the worst output."""
        excess = max(modulus.digits) - sum(modulus.special) + math.log2(len(modulus.digits)) / 2
        walk = _Walk(self, len(modulus.levels), excess, bool(modulus.special), modulus.lazy)
        walk.bits = modulus.levels
        return min(sum(modulus.levels[: a.levels]) - self._room(a) for a in walk.outputs())

    def demands(self, drops: int, excess: float, lazy: bool = False) -> list[float]:
        """The bits that each level needs, from the bottom one, for a margin of zero.

        BGV has `drops` levels above the bottom, each just large enough to bring noise back to
        twice the rounding; a smaller or a larger one would make the modulus grow. `excess` is
        how many bits a digit of key switching has beyond the special primes.
        """
        walk = _Walk(self, drops + 1, excess, self.switches_keys, lazy)
        outputs = walk.outputs()
        above = walk.demands[1:]
        return [max(self._room(a) - sum(above[: a.levels - 1]) for a in outputs), *above]

    def _room(self, a: "_Noise") -> float:
        return 1 + a.size + self.log_t - self.unit

    def _plain_size(self, gate: Gate) -> float:
        """One value is a constant polynomial; a vector encodes to random-looking coefficients."""
        if gate.op != "mul_plain":
            return 0
        values = set(gate.values or ())
        if len(values) > 1 and self.program.slots > 1:
            return self.log_t + self.root_n + (0.5 if self.bgv else -1)
        return math.log2(max(1, *(min(value, self.t - value) for value in values)))


@dataclass(slots=True)
class _Noise:
    size: float
    levels: int
    due: bool = False
    """A product that has yet to be relinearised, and under BGV to lose its level."""
    scale: int = 0
    """BGV: stands for the factor, mod t, that dropped primes have left on the plaintext."""


class _Walk:
    """Follows what the drivers do: see "What a driver must do" in docs/families.md."""

    def __init__(
        self, model: NoiseModel, levels: int, excess: float, special: bool, lazy: bool
    ) -> None:
        self.model, self.lazy, self.aligned = model, lazy, model.ring.levels
        self.bits: list[int] | None = None
        """Of each level. Without them, each is as large as `demands` comes to say."""
        self.demands = [0.0] * levels
        error = model.unit + model.root_n + math.log2(_STDDEV)
        # Encrypting with a special prime and dropping it leaves only the rounding.
        self.fresh = _Noise(model.rounding if special else error + math.log2(7), levels)
        self.key_switch = _plus(excess + error + 2, model.rounding)
        log_n = 2 * model.root_n
        if not model.bgv:
            self.growth = model.log_t + log_n + math.log2(math.log(model.n) / 18) / 2
        else:
            self.growth = model.root_n + 2 if model.ring.centred else log_n - 1
        self.growth += model.ring.extra_noise_bits

    def outputs(self) -> list[_Noise]:
        model = self.model
        wires = [self.fresh for _ in model.program.inputs]
        for gate, plain_size in zip(model.program.gates, model.plain_sizes, strict=True):
            result = self._apply(gate, wires, plain_size)
            # The Rust kit fuses a product only into its one reader.
            shared = self.aligned and not self.lazy and model.readers[len(wires)] > 1
            wires.append(self._settled(result) if shared else result)
        return [self._settled(wires[output.wire]) for output in model.program.outputs]

    def _apply(self, gate: Gate, wires: list[_Noise], plain_size: float) -> _Noise:
        a = wires[gate.a]
        if gate.b is not None:
            return (self._product if gate.op == "mul" else self._sum)(a, wires[gate.b])
        if gate.op == "gather":
            return a
        if gate.op == "sum":
            return replace(a, size=a.size + math.log2(self.model.lengths[gate.a]))
        if gate.op in ("rotate", "swap_rows"):
            a = self._settled(a)
            return replace(a, size=_plus(a.size, self.key_switch))
        a = a if self.lazy else self._settled(a)
        size = _plus(a.size, self.model.unit) if gate.op == "add_plain" else a.size + plain_size
        return _Noise(size, a.levels, a.due, a.scale)

    def _product(self, a: _Noise, b: _Noise) -> _Noise:
        a, b = self._met(self._settled(a), self._settled(b))
        size = self.growth + (a.size + b.size if self.model.bgv else _plus(a.size, b.size))
        if self.lazy:
            size = _plus(size, self.key_switch)
        return _Noise(min(size, _UNBOUNDED), a.levels, True, a.scale + b.scale)

    def _sum(self, a: _Noise, b: _Noise) -> _Noise:
        if self.lazy:
            a, b = sorted((a, b), key=lambda wire: (wire.levels, not wire.due))
            if a.levels < b.levels:
                _, b = self._met(a, self._settled(b))
            # A term takes on the product's factor, which is 1 at the top level.
            is_top = a.levels == len(self.demands)
            raised = self.model.log_t if a.due and not b.due and not is_top else 0
            return _Noise(_plus(a.size, b.size + raised), a.levels, a.due)
        if not (a.due and b.due and a.levels == b.levels):
            a, b = self._met(self._settled(a), self._settled(b))
        size = _plus(a.size, b.size)
        if a.scale == b.scale or self.aligned:
            return _Noise(size, a.levels, a.due, a.scale)
        # Unequal factors are first evened out, by multipliers below t.
        return _Noise(size + math.log2(self.model.t - 1), a.levels, a.due, hash((a.scale, b.scale)))

    def _met(self, a: _Noise, b: _Noise) -> tuple[_Noise, _Noise]:
        levels = min(a.levels, b.levels)
        return self._lowered(a, levels), self._lowered(b, levels)

    def _lowered(self, a: _Noise, levels: int) -> _Noise:
        if self.aligned and a.levels > levels:
            a = _Noise(a.size + math.log2(self.model.t // 2), a.levels)
        while a.levels > levels:
            a = self._dropped(a)
        return a

    def _settled(self, a: _Noise) -> _Noise:
        """An eager driver does this in place, so that later readers find it done."""
        if not a.due:
            return a
        size = a.size if self.lazy else _plus(a.size, self.key_switch)
        done = _Noise(size, a.levels, scale=a.scale)
        if self.model.bgv and a.levels > 1:
            done = self._dropped(done)
        if not self.lazy:
            a.size, a.levels, a.due, a.scale = done.size, done.levels, False, done.scale
        return done

    def _dropped(self, a: _Noise) -> _Noise:
        top, rounding, ring = a.levels - 1, self.model.rounding, self.model.ring
        if self.bits is None:
            bits = min(a.size - rounding, _UNBOUNDED if ring.levels else ring.prime_bits)
            self.demands[top] = max(self.demands[top], bits)
        else:
            bits = self.bits[top]
        return _Noise(_plus(a.size - bits, rounding), top, scale=a.scale + hash((a.levels,)))


def _plus(a: float, b: float) -> float:
    """log2(2^a + 2^b)."""
    return max(a, b) + math.log2(1 + math.exp2(-abs(a - b)))
