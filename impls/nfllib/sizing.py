"""FV-NFLlib's number of 62-bit primes, and its digits. docs/cpp-libraries.md has the reasons."""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.shape import moves_slots
from hegauge.errors import PointFailed
from hegauge.families.family import Params, Traffic
from hegauge.families.rlwe import tails
from hegauge.families.rlwe.magnitudes import Bgv, Magnitudes, Noise
from hegauge.families.rlwe.modulus import Modulus
from hegauge.families.rlwe.noise import LARGEST_STDDEV, NoiseModel
from hegauge.families.rlwe.plaintext import plaintext_space
from hegauge.families.rlwe.schedule import Ciphertext, Schedule
from hegauge.families.rlwe.sizing import Sizing
from hegauge.families.rlwe.traffic import traffic_of
from hegauge.layout.builder import lengths
from hegauge.layout.layout import Layout
from hegauge.protocol import Program

WORD_BITS = 62
MAX_WORDS = 48
"""NFLlib's tables are static data, of which a program can have 2 GB."""
_LEAST_DIGIT_BITS = 16
_SPARE_BITS = 4
"""Beyond the bound. The library has no releases, and a user's copy may round otherwise."""


class _Magnitudes(Bgv):
    """Of t (c0 + c1 s) mod q. As under BGV, each source is bounded on its own.

    FV-NFLlib lifts a ciphertext to [0, q) to multiply it. The mean q / 2 in every coefficient
    peaks at the root of X^n + 1 nearest to 1, so each product multiplies the noise there by about
    t n / pi times the secret's embedding. Noise that gathers in one place gains little from the
    averaging on which the family's bound for BFV rests.
    """

    def __init__(self, n: int, t: int, slots: int, risk_bits: float) -> None:
        super().__init__(n, t, tails.growth(n, 0, 1, risk_bits), tails.embeddings(n, risk_bits))
        self.secret, self._slots = math.log2(1 + LARGEST_STDDEV * math.sqrt(n)), slots
        # t (c0 + c1 s) / q, which is one operand's plaintext and carries, but for its noise.
        self._lifted = self.rounding(centred=False).plus(self.any_element(-1))
        secret_peak = self.secret + tails.embeddings(n, risk_bits).single_peak
        self._rounded = self.any_element(self.log_t + 2 * secret_peak)

    def message(self) -> Noise:
        """It is scaled by q // t, which leaves q mod t times it."""
        bits = 2 * self.log_t
        return self.any_element(bits) if self._slots > 1 else Noise(bits, bits, bits).times(-1)

    def product(self, a: Noise, b: Noise, error: float) -> Noise:
        return a.plus(b).times_element(self._lifted).plus(self._rounded)


class _Model(NoiseModel):
    @property
    def magnitudes(self) -> Magnitudes:
        risk_bits = self.failure_bits + math.log2(self._sources)
        return _Magnitudes(self.n, self.t, self.program.slots, risk_bits)

    @cached_property
    def _sources(self) -> int:
        """A product lifts two operands and has digits, and its result may be decrypted."""
        return 4 * sum(lengths(self.program))


class _Schedule(Schedule):
    """Every product is relinearised at once."""

    def product(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        return self.finished(super().product(a, b))


class Nfllib(Sizing):
    model = _Model
    schedule = _Schedule

    def layout(self, circuit: Circuit, n: int) -> Layout:
        """The library cannot move slots, so sums and rotations take a ciphertext a value."""
        if not moves_slots(circuit):
            return super().layout(circuit, n)
        if self.pinned.batching:
            raise PointFailed(
                "unsupported", "FV-NFLlib cannot rotate or sum slots; leave batching out"
            )
        unbatched = self.pinned.model_copy(update={"batching": False})
        return plaintext_space(circuit, n, unbatched, self.manifest)

    def smallest(self, program: Program, n: int, most_bits: int) -> Params | None:
        noise = self.noise(program, n)
        choices = range(1, min(most_bits // WORD_BITS, MAX_WORDS) + 1)
        least = bisect_left(
            choices, True, key=lambda words: _holds(noise, words, self._digits(words)[-1])
        )
        return self._with_fewest_digits(noise, choices[least]) if least < len(choices) else None

    def of_size(self, program: Program, n: int, log_q: int) -> Params | None:
        words = log_q // WORD_BITS
        if not 1 <= words <= MAX_WORDS:
            return None
        return self._with_fewest_digits(self.noise(program, n), words)

    def margins(self, program: Program, params: Params) -> Callable[[int], float]:
        modulus = _in_digits(params["words"], params["digit_bits"])
        return self.noise(program, params["n"]).margins(modulus)

    def traffic(self, program: Program, params: Params) -> Traffic:
        """The library makes a relinearisation key whether or not there is a product."""
        pair = 2 * 8 * params["n"] * params["words"]
        digits = params["words"] * WORD_BITS // params["digit_bits"] + 1
        outputs = [pair] * len(program.outputs)
        keys = pair * (1 + digits)
        return traffic_of(program, keys=keys, switching_key=0, fresh=pair, outputs=outputs)

    def _with_fewest_digits(self, noise: NoiseModel, words: int) -> Params:
        """Or with the most, if none hold the noise."""
        widths = self._digits(words)
        first = bisect_left(widths[:-1], True, key=lambda bits: _holds(noise, words, bits))
        return {"words": words, "digit_bits": widths[first], "max_log_q": words * WORD_BITS}

    def _digits(self, words: int) -> list[int]:
        """The narrowest digit for each number of digits, the fewest first."""
        if "digit_bits" in self.params:
            return [self.params["digit_bits"]]
        log_q = words * WORD_BITS
        return [log_q // count + 1 for count in range(1, log_q // _LEAST_DIGIT_BITS + 1)]


def _holds(noise: NoiseModel, words: int, digit_bits: int) -> bool:
    return noise.margin(_in_digits(words, digit_bits)) >= noise.wanted + _SPARE_BITS


def _in_digits(words: int, digit_bits: int) -> Modulus:
    """Under BFV, the family needs no more of a modulus than its size and its digits."""
    log_q = words * WORD_BITS
    return Modulus(tuple(min(digit_bits, log_q - low) for low in range(0, log_q, digit_bits)))
