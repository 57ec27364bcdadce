"""The sizes of keys and ciphertexts, whose residues are packed to their primes' bit lengths."""

import math

from hegauge.families.family import Params, Traffic
from hegauge.families.rlwe.chain import Chain, PrimeChain
from hegauge.families.rlwe.traffic import primes_kept, traffic_of
from hegauge.protocol import Program

_HEADER, _SEED = 6, 32
_RELEASE_BITS = 6
"""As in src/scheme/evaluation.rs."""


class BgvSizing(PrimeChain):
    def traffic(self, program: Program, params: Params) -> Traffic:
        n, chain = params["n"], Chain.of(params)
        modulus = chain.modulus(n)

        def pair(primes: int) -> float:
            return _HEADER + 2 * int(n) * sum(chain.primes[:primes]) / 8

        kept = primes_kept(modulus.primes, math.log2(params["t"] * math.isqrt(n)) + _RELEASE_BITS)
        digits = math.ceil(len(chain.primes) / max(len(chain.special), 1))
        finished = self.noise(program, n).output_primes(modulus)
        return traffic_of(
            program,
            keys=_SEED + n * sum(chain.primes + chain.special[:1]) / 8,
            switching_key=digits * (_SEED + n * chain.bits / 8),
            fresh=pair(len(chain.primes)),
            outputs=[pair(min(kept, primes)) for primes in finished],
        )
