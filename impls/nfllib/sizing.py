"""FV-NFLlib's number of 62-bit primes, and its digits. docs/cpp-libraries.md has the reasons."""

import math

import numpy as np
from numpy.typing import NDArray

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.shape import moves_slots
from hegauge.errors import PointFailed
from hegauge.families.family import Params
from hegauge.families.rlwe.plaintext import plaintext_space
from hegauge.families.rlwe.sizing import Sizing
from hegauge.families.worst_case import public_operand
from hegauge.layout.builder import lengths
from hegauge.layout.layout import Layout
from hegauge.protocol import Program

WORD_BITS = 62
MAX_WORDS = 48
"""NFLlib's tables are static data, of which a program can have 2 GB."""
_LEAST_DIGIT_BITS = 16

Bits = NDArray[np.float64]


class Nfllib(Sizing):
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
        noise = _Noise(program, n, self.params["stddev"])
        for words in range(1, min(most_bits // WORD_BITS, MAX_WORDS) + 1):
            for digit_bits in self._digits(words):
                if noise.margin(words * WORD_BITS, digit_bits) >= self.pinned.margin_bits + 4:
                    return _modulus(words, digit_bits)
        return None

    def of_size(self, program: Program, n: int, log_q: int) -> Params | None:
        words = log_q // WORD_BITS
        if not 1 <= words <= MAX_WORDS:
            return None
        noise, digits = _Noise(program, n, self.params["stddev"]), self._digits(words)
        holding = (
            d for d in digits if noise.margin(words * WORD_BITS, d) >= self.pinned.margin_bits + 4
        )
        return _modulus(words, next(holding, digits[-1]))

    def _digits(self, words: int) -> list[int]:
        """The narrowest digit for each number of digits, the fewest first."""
        if "digit_bits" in self.params:
            return [self.params["digit_bits"]]
        log_q = words * WORD_BITS
        return [log_q // count + 1 for count in range(1, log_q // _LEAST_DIGIT_BITS + 1)]


def _modulus(words: int, digit_bits: int) -> Params:
    return {"words": words, "digit_bits": digit_bits, "max_log_q": words * WORD_BITS}


class _Noise:
    """FV-NFLlib lifts a ciphertext to [0, q) to multiply it, where the usual bounds assume
    [-q/2, q/2). The mean q/2 in every coefficient peaks at the root of X^n + 1 nearest to 1, so
    each product multiplies the noise there by about n / pi times the secret's value.

    Noise is linear in its sources. A wire's is a 2 x 2 array of base-2 logarithms: its rows are
    the value at that root and the largest coefficient elsewhere; its columns are what comes from
    encryption, and what comes from relinearisation for digits of size 1.
    """

    def __init__(self, program: Program, n: int, stddev: float) -> None:
        self.t = t = program.modulus or 0
        gaussian, plain = 3 * stddev * math.sqrt(n), 3 * t * math.sqrt(n / 12)
        encoded = _bits(plain if program.slots > 1 else t, t)
        fresh = np.logaddexp2(_bits(gaussian**2, 9 * stddev**2 * math.sqrt(n)), encoded)
        relinearised = _bits(gaussian * n / math.pi, gaussian)[:, ::-1]
        growth = np.log2([[t * gaussian * n / math.pi], [t * gaussian * math.sqrt(n / 12)]])
        wires, counts = [fresh] * len(program.inputs), lengths(program)
        for gate in program.gates:
            noise = wires[gate.a]
            if gate.b is not None:
                noise = np.logaddexp2(noise, wires[gate.b])
            if gate.op == "mul":
                noise = np.logaddexp2(noise + growth, relinearised)
            elif gate.op == "sum":
                noise = noise + math.log2(counts[gate.a])
            elif gate.op == "add_plain":
                noise = np.logaddexp2(noise, encoded)
            elif gate.op == "mul_plain" and gate.values:
                largest = max(1, public_operand(gate).magnitude(t))
                is_vector = len(gate.values) >= program.slots > 1
                noise = noise + math.log2(plain if is_vector else largest)
            wires.append(noise)
        peak, elsewhere = np.max([wires[output.wire] for output in program.outputs], axis=0)
        self.encrypting, self.relinearising = np.logaddexp2(peak + math.log2(2 / n), elsewhere)

    def margin(self, log_q: int, digit_bits: int) -> float:
        digits = digit_bits + math.log2(log_q // digit_bits + 1) / 2
        noise = np.logaddexp2(self.encrypting, self.relinearising + digits)
        return float(log_q - 1 - math.log2(self.t) - noise)


def _bits(peak: float, elsewhere: float) -> Bits:
    return np.array([[math.log2(peak), -math.inf], [math.log2(elsewhere), -math.inf]])
