"""Lattigo's plaintext moduli, what its ordinary calls do to noise, and the sizes of its keys."""

import math

from hegauge.circuits.circuit import Circuit
from hegauge.errors import PointFailed
from hegauge.families.family import Params, Traffic
from hegauge.families.rlwe.chain import Chain, PrimeChain
from hegauge.families.rlwe.plaintext import output_span
from hegauge.families.rlwe.primes import batches, batching_primes
from hegauge.families.rlwe.schedule import Ciphertext, OrdinarySchedule
from hegauge.families.rlwe.traffic import primes_kept, traffic_of
from hegauge.layout.layout import Layout
from hegauge.protocol import Gate, Program

_LEAST_SLOTS = 8
"""Lattigo's encoder needs a subring of this degree with an NTT mod t."""
_METADATA = 300
"""Bytes before a ciphertext."""


class _Ordinary(OrdinarySchedule):
    """Plaintexts have the default scale, and the evaluator aligns operands by itself."""

    def apply(self, gate: Gate, wires: list[Ciphertext]) -> Ciphertext:
        """There is no call that negates, and to add a plaintext of another scale evens both out."""
        if gate.op == "neg":
            return self.plain_product(wires[gate.a], gate)
        result = super().apply(gate, wires)
        if gate.op != "add_plain" or not result.factor:
            return result
        noise = self.times(result.noise, self.t - 1)
        return Ciphertext(noise, result.level, factor=hash((result.factor, 0)))

    def product(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        """Under BFV, a product divides the scale by -Q."""
        product = super().product(a, b)
        product.factor += not self.bgv
        return product

    def lowered(self, a: Ciphertext, level: int) -> Ciphertext:
        """Primes are cut off, which leaves the noise as it is."""
        return Ciphertext(a.noise, level, factor=a.factor)

    def plain_product(self, a: Ciphertext, gate: Gate) -> Ciphertext:
        """Even a lone value is encoded into a slot."""
        return Ciphertext(self.step("vector", a.noise), a.level, factor=a.factor)


class LattigoSizing(PrimeChain):
    ordinary_schedule = _Ordinary

    def layout(self, circuit: Circuit, n: int) -> Layout:
        """Lattigo takes a prime that is 1 mod 16, and our adapter t = 2 as well.

        Under any other t, the circuit runs over the integers if its outputs allow.
        """
        layout = super().layout(circuit, n)
        t = layout.modulus or 2
        if (t == 2 and not self.is_ordinary) or batches(_LEAST_SLOTS, t):
            return layout
        span = output_span(circuit, signed=self.is_ordinary)
        if span and not self.pinned.t and span < 2 ** (self.manifest.ring.prime_bits - 2):
            return Layout(next(batching_primes(_LEAST_SLOTS, span)))
        takes = "Lattigo's ordinary calls take" if self.is_ordinary else "lattigo takes t = 2 or"
        raise PointFailed(
            "unsupported",
            f"{takes} a prime that is 1 mod 16, not {t}; "
            f"the next is {next(batching_primes(_LEAST_SLOTS, t))}",
        )

    def traffic(self, program: Program, params: Params) -> Traffic:
        n, chain = params["n"], Chain.of(params)
        modulus = chain.modulus(n)

        def pair(primes: int) -> int:
            return 2 * 8 * (int(n) + 1) * primes

        key = pair(len(params["prime_bits"]))
        kept = primes_kept(modulus.primes, (8 * params["t"] * n).bit_length())
        finished = self.noise(program, n).output_primes(modulus)
        return traffic_of(
            program,
            keys=key,
            switching_key=key * math.ceil(len(chain.primes) / max(len(chain.special), 1)),
            fresh=_METADATA + pair(len(chain.primes)),
            outputs=[_METADATA + pair(min(kept, primes)) for primes in finished],
        )
