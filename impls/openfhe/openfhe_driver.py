"""OpenFHE's BFV and BGV."""

import math
import re
import struct
from dataclasses import dataclass
from typing import Any

import openfhe
from openfhe import BINARY, Ciphertext

from hegauge_kit import Job, Refusal, Scheme, serve


@dataclass(slots=True)
class Held:
    """A ciphertext and its state. To ask the wheel for that would cost a tenth of an addition."""

    text: Ciphertext
    level: int = 0
    """How many primes are gone."""
    pending: bool = False
    """A product, or a sum of them, that has yet to be relinearised."""


class OpenFhe(Scheme[Held]):
    """Products are relinearised lazily: a sum of them costs one key switch.

    BGV drops one prime after each relinearisation. The rlwe family's noise model assumes both.
    Under `calls: ordinary`, products are plain EvalMult, and the library manages the levels.
    """

    library = "OpenFHE"
    version = openfhe.__version__
    encoding = "OpenFHE's own binary: 8 bytes a coefficient a prime, and the context"

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.bgv = job.params["scheme"] == "bgv"
        self.ordinary = job.params.get("calls") == "ordinary"
        self.n, self.t = int(job.params["n"]), int(job.params["t"])
        self.primes = len(job.params["prime_bits"]) - job.params["special_primes"]
        chosen = self.chosen = openfhe.CCParamsBGVRNS() if self.bgv else openfhe.CCParamsBFVRNS()
        # The harness computes security, so OpenFHE's own table must not veto parameters.
        chosen.SetSecurityLevel(openfhe.HEStd_NotSet)
        chosen.SetRingDim(self.n)
        chosen.SetPlaintextModulus(self.t)
        chosen.SetMultiplicativeDepth(job.params["multiplicative_depth"])
        chosen.SetKeySwitchTechnique(openfhe.HYBRID if job.params["large_digits"] else openfhe.BV)
        chosen.SetNumLargeDigits(job.params["large_digits"])
        if self.bgv and self.ordinary:
            chosen.SetScalingTechnique(openfhe.FIXEDAUTO)
            chosen.SetEvalAddCount(job.params["add_count"])
            chosen.SetKeySwitchCount(0)
        else:
            chosen.SetScalingModSize(job.params["scaling_mod_size"])
        if self.bgv and not self.ordinary:
            chosen.SetScalingTechnique(openfhe.FIXEDMANUAL)
            chosen.SetFirstModSize(job.params["prime_bits"][0])
        if self.ordinary and not job.params["large_digits"]:
            chosen.SetMultiplicationTechnique(openfhe.HPSPOVERQ)  # see mul_alone
        try:
            self.context = openfhe.GenCryptoContext(chosen)
        except RuntimeError as error:
            cause = str(error).rpartition("(): ")[2]
            raise Refusal("infeasible", f"OpenFHE: {cause}; change n, t or log_q") from error
        for feature in (openfhe.PKE, openfhe.KEYSWITCH, openfhe.LEVELEDSHE):
            self.context.Enable(feature)
        self.automorphisms = [self._automorphism(steps) for steps in job.rotations]
        self.automorphisms += [2 * self.n - 1] * job.uses("swap_rows")

    def effective_params(self) -> dict[str, Any]:
        """The wheel has no call that lists the primes, but the keys hold them."""
        ring = re.escape(struct.pack("<II", 2 * self.n, self.n)) + rb"(?:\0{4})?(.{8})"
        keys = list(self.serialise_keys().values())
        if self.job.params["large_digits"] and len(keys) == 2:
            # The context has key-switching primes, which count even if no key uses them yet.
            self.context.EvalMultKeyGen(self.keys.secretKey)
            keys.append(openfhe.SerializeEvalMultKeyString(BINARY))
        words = (word for key in keys for word in re.findall(ring, key, re.S))
        numbers = dict.fromkeys(int.from_bytes(word, "little") for word in words)
        primes = [number for number in numbers if number > 1 and number % (2 * self.n) == 1]
        q = self.context.GetElementParams().GetModulus()
        optional = {
            "calls": self.job.params.get("calls"),
            "add_count": self.chosen.GetEvalAddCount(),
            "scaling_mod_size": self.chosen.GetScalingModSize(),
        }
        return {key: value for key, value in optional.items() if key in self.job.params} | {
            "scheme": self.context.getSchemeId().name[:3].lower(),
            "n": self.context.GetRingDimension(),
            "log_q": math.prod(primes).bit_length(),
            "t": self.context.GetPlaintextModulus(),
            "batching": self.job.slots > 1,
            "prime_bits": [prime.bit_length() for prime in primes],
            "primes": [str(prime) for prime in primes],
            "special_primes": sum(int(q) % prime > 0 for prime in primes),
            "multiplicative_depth": self.chosen.GetMultiplicativeDepth(),
            "large_digits": self.chosen.GetNumLargeDigits(),
            "secret": self.chosen.GetSecretKeyDist().name.removeprefix("UNIFORM_").lower(),
            "stddev": round(self.chosen.GetStandardDeviation(), 4),
        }

    def keygen(self) -> None:
        # The library keeps evaluation keys in tables of its own, which would grow with each sample.
        openfhe.ClearEvalMultKeys()
        self.context.ClearEvalAutomorphismKeys()
        self.keys = self.context.KeyGen()
        if self.job.uses("mul"):
            self.context.EvalMultKeyGen(self.keys.secretKey)
        if self.automorphisms:
            generate = self.context.EvalAutomorphismKeyGen
            self.rotation_keys = generate(self.keys.secretKey, self.automorphisms)

    def encrypt(self, values: list[int]) -> Held:
        return Held(self.context.Encrypt(self.keys.publicKey, self._encode(values, 0)))

    def add(self, a: Held, b: Held) -> Held:
        if a.level != b.level or a.pending != b.pending:
            a, b = self._aligned(a, b)
        return Held(self.context.EvalAdd(a.text, b.text), a.level, a.pending)

    def sub(self, a: Held, b: Held) -> Held:
        if a.level != b.level or a.pending != b.pending:
            a, b = self._aligned(a, b)
        return Held(self.context.EvalSub(a.text, b.text), a.level, a.pending)

    def neg(self, a: Held) -> Held:
        return Held(self.context.EvalNegate(self.finish(a).text), a.level)

    def mul(self, a: Held, b: Held) -> Held:
        if self.ordinary:
            return Held(self.context.EvalMult(a.text, b.text))
        a, b = self._aligned(a, b)
        return Held(self.context.EvalMultNoRelin(a.text, b.text), a.level, pending=True)

    def mul_alone(self, a: Held, b: Held) -> Held:
        """Under BFV, only these calls switch keys modulo fewer primes as the noise grows.

        With BV, that multiplies a digit's noise by the primes left out, and costs a prime more.
        """
        if self.ordinary or not (self.bgv or self.job.params["large_digits"]):
            return self.mul(a, b)
        a, b = self._aligned(a, b)
        text = self.context.EvalSquare(a.text) if a is b else self.context.EvalMult(a.text, b.text)
        return self._reduced(Held(text, a.level))

    def add_plain(self, a: Held, values: list[int]) -> Held:
        plain = self._encode(values, self.finish(a).level)
        return Held(self.context.EvalAdd(a.text, plain), a.level)

    def mul_plain(self, a: Held, values: list[int]) -> Held:
        if len(values) == 1 and 2 * values[0] > self.t and not self.ordinary:
            # OpenFHE does not centre a constant, so -1 would multiply the noise by t - 1.
            return self.neg(self.mul_plain(a, [self.t - values[0]]))
        plain = self._encode(values, self.finish(a).level)
        return Held(self.context.EvalMult(a.text, plain), a.level)

    def rotate(self, a: Held, steps: int) -> Held:
        return self._mapped(self.finish(a), self._automorphism(steps))

    def swap_rows(self, a: Held) -> Held:
        return self._mapped(self.finish(a), 2 * self.n - 1)

    def finish(self, a: Held) -> Held:
        if a.pending:
            self.context.RelinearizeInPlace(a.text)
            self._reduced(a).pending = False
        return a

    def release(self, a: Held) -> Held:
        """Keep one prime if it has room for the rounding, which is less than t n / 2.

        More are no use: OpenFHE decrypts a ciphertext that has lost a prime modulo the first.
        """
        if self.bgv:
            return a if self.ordinary else self._lowered(a, self.primes - 1)
        has_room = self.job.params["prime_bits"][0] > (8 * self.t * self.n).bit_length()
        if has_room and self.primes > 1:
            return Held(self.context.Compress(a.text, 1), self.primes - 1)
        return a

    def decrypt(self, a: Held) -> list[int]:
        return self._decrypted(a.text, self.job.slots)

    def noise_bits(self, a: Held) -> float:
        """The library has no meter, so count the doublings after which `a` still decrypts."""
        text, message, bits = a.text, self._decrypted(a.text, self.n), 0
        for step in (16, 8, 4, 2, 1):
            while bits + step < sum(self.job.params["prime_bits"]):
                doubled, factor = text, pow(2, bits + step, self.t)
                for _ in range(step):
                    doubled = self.context.EvalAdd(doubled, doubled)
                if self._decrypted(doubled, self.n) != [m * factor % self.t for m in message]:
                    break
                text, bits = doubled, bits + step
        return bits

    def serialise(self, a: Held) -> bytes:
        return bytes(openfhe.Serialize(a.text, BINARY))

    def serialise_keys(self) -> dict[str, bytes]:
        keys = {
            "secret_key": openfhe.Serialize(self.keys.secretKey, BINARY),
            "public_key": openfhe.Serialize(self.keys.publicKey, BINARY),
        }
        if self.job.uses("mul"):
            keys["relin_keys"] = openfhe.SerializeEvalMultKeyString(BINARY)
        if self.automorphisms:
            keys["rotation_keys"] = openfhe.Serialize(self.rotation_keys, BINARY)
        return keys

    def _encode(self, values: list[int], level: int) -> openfhe.Plaintext:
        if self.job.slots > 1:
            slots = values if len(values) > 1 else values * self.n
            return self.context.MakePackedPlaintext(slots, 1, level)
        centred = values[0] - self.t * (2 * values[0] > self.t)
        return self.context.MakeCoefPackedPlaintext([centred], 1, level)

    def _decrypted(self, text: Ciphertext, length: int) -> list[int]:
        plain = self.context.Decrypt(self.keys.secretKey, text)
        plain.SetLength(length)
        values = plain.GetPackedValue() if self.job.slots > 1 else plain.GetCoefPackedValue()
        return [value % self.t for value in values]

    def _automorphism(self, steps: int) -> int:
        return pow(5, steps, 2 * self.n)

    def _mapped(self, a: Held, automorphism: int) -> Held:
        text = self.context.EvalAutomorphism(a.text, automorphism, self.rotation_keys)
        return Held(text, a.level)

    def _reduced(self, product: Held) -> Held:
        if self.bgv and product.level < self.primes - 1:
            self.context.ModReduceInPlace(product.text)
            product.level += 1
        return product

    def _lowered(self, a: Held, level: int) -> Held:
        while a.level < level:
            a = Held(self.context.ModReduce(a.text), a.level + 1)
        return a

    def _aligned(self, a: Held, b: Held) -> tuple[Held, Held]:
        level = max(self.finish(a).level, self.finish(b).level)
        return self._lowered(a, level), self._lowered(b, level)


if __name__ == "__main__":
    serve(OpenFhe)
