"""Where OpenFHE's noise differs from that of the family's model."""

import math
from dataclasses import dataclass

from hegauge.families.rlwe.magnitudes import Noise
from hegauge.families.rlwe.modulus import Modulus
from hegauge.families.rlwe.noise import KeySwitching, NoiseModel
from hegauge.families.rlwe.schedule import Ciphertext, OrdinarySchedule, Schedule
from hegauge.protocol import Gate, Program

_FOR_DOUBLES = math.log2(3 / 2)
"""BFV decrypts in doubles, whose error may take half of the room and not just a quarter."""


@dataclass(frozen=True)
class OpenFheModulus(Modulus):
    @property
    def excess(self) -> float:
        """HYBRID extends a digit approximately, so it may be as many times too large as it has
        primes."""
        return super().excess + math.log2(max(self.digit_primes, 1))


class OpenFheNoise(NoiseModel):
    def fresh(self, special: tuple[float, ...]) -> Noise:
        """It does not encrypt with the special primes."""
        return super().fresh(())

    def key_switch(self, switching: KeySwitching) -> Noise:
        """BV's digits are centred. HYBRID centres neither its digits nor its rounding."""
        if not switching.special:
            return self.digits(switching.excess, centred=True)
        rounding = self.magnitudes.rounding(centred=False, terms=len(switching.special))
        return self.digits(switching.excess, centred=False).plus(rounding)

    def margin(self, modulus: Modulus) -> float:
        """BGV decrypts by dropping all primes but the first, which must hold that rounding."""
        if len(modulus.primes) == 1:
            return super().margin(modulus)
        if not self.bgv:
            return super().margin(modulus) - _FOR_DOUBLES
        return super().margin(modulus) if modulus.primes[0] >= self.least_first_prime else -math.inf

    def scaling_error(self, primes: tuple[float, ...]) -> float:
        """It is computed in doubles, which lose the last bits of a wide prime."""
        return math.log2(sum(1 + 2 ** (bits - 54) for bits in primes) / 2)

    @property
    def least_first_prime(self) -> float:
        return self.magnitudes.room(self.rounding) + 2


class Manual(Schedule):
    """Every prime of BGV is 1 mod t, so dropping one leaves no factor."""

    has_factors = False


class Automatic(OrdinarySchedule):
    """BGV under FIXEDAUTO: any product, with a plaintext too, loses its level before the next.

    `due` means that it has yet to lose it. Levels are otherwise aligned by cutting primes off.
    """

    has_factors = False

    @classmethod
    def levels_used(cls, program: Program) -> int:
        depths = [0] * len(program.inputs)
        for gate in program.gates:
            deepest = max(depths[gate.a], depths[gate.a if gate.b is None else gate.b])
            depths.append(deepest + (gate.op in ("mul", "mul_plain")))
        return max(depths)

    def product(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        a, b = map(self._reduced, self.aligned(a, b))
        return Ciphertext(
            self.step("switch", self.step("product", a.noise, b.noise)), a.level, True
        )

    def plain_product(self, a: Ciphertext, gate: Gate) -> Ciphertext:
        product = super().plain_product(self._reduced(a), gate)
        product.due = True
        return product

    def aligned(self, a: Ciphertext, b: Ciphertext) -> tuple[Ciphertext, Ciphertext]:
        """Only fresh ciphertexts are not due, and they are at the top."""
        level, due = min(a.level, b.level), a.due or b.due
        a, b = (self._reduced(x) if x.level > level else x for x in (a, b))
        return Ciphertext(a.noise, level, due), Ciphertext(b.noise, level, due)

    def finished(self, a: Ciphertext) -> Ciphertext:
        return a

    def _reduced(self, a: Ciphertext) -> Ciphertext:
        return self.dropped(a) if a.due and a.level > 0 else a
