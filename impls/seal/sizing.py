"""The sizes of SEAL's keys and ciphertexts."""

from hegauge.families.family import Params, Traffic
from hegauge.families.rlwe.chain import Chain, PrimeChain
from hegauge.families.rlwe.traffic import primes_kept, traffic_of
from hegauge.protocol import Program

_HEADER = 113


class SealSizing(PrimeChain):
    def traffic(self, program: Program, params: Params) -> Traffic:
        n, chain = params["n"], Chain.of(params)

        def pair(primes: int) -> int:
            return _HEADER + 2 * 8 * int(n) * primes

        key, rotates = pair(len(params["prime_bits"])), {"rotate", "swap_rows"}
        kept = primes_kept(chain.primes, (8 * params["t"] * n).bit_length() + 1)
        finished = self.noise(program, n).output_primes(chain.modulus(n))
        return traffic_of(
            program,
            # Rotation keys come in a table with a word for every automorphism.
            keys=key + 8 * n * any(gate.op in rotates for gate in program.gates),
            switching_key=len(chain.primes) * key,
            fresh=pair(len(chain.primes)),
            outputs=[pair(min(kept, primes)) for primes in finished],
        )
