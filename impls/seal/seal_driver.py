"""Microsoft SEAL's BFV and BGV."""

from collections.abc import Callable
from typing import Any

import numpy
import seal
from seal import Ciphertext

from hegauge_kit import Job, Refusal, Scheme, serve


class Seal(Scheme[Ciphertext]):
    """Products are relinearised lazily: a sum of them costs one key switch.

    BGV drops one prime after each relinearisation. The rlwe family's noise model assumes both.
    Under `calls: ordinary`, each product is relinearised at once and no constant is centred.
    """

    library = "SEAL"
    version = seal.__version__
    encoding = "SEAL's own, uncompressed: 8 bytes a coefficient a prime"

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.bgv = job.params["scheme"] == "bgv"
        self.ordinary = job.params.get("calls") == "ordinary"
        self.n, self.t = job.params["n"], int(job.params["t"])
        parms = seal.EncryptionParameters(getattr(seal.scheme_type, job.params["scheme"]))
        try:
            parms.set_poly_modulus_degree(self.n)
            parms.set_coeff_modulus(seal.CoeffModulus.Create(self.n, job.params["prime_bits"]))
            parms.set_plain_modulus(self.t)
        except (ValueError, RuntimeError) as error:
            raise Refusal("infeasible", f"SEAL: {error}; change n, t or log_q") from error
        # The harness computes security, so SEAL's own table must not veto parameters.
        self.context = seal.SEALContext(parms, True, seal.sec_level_type.none)
        if not self.context.parameters_set():
            cause = self.context.parameter_error_message()
            raise Refusal("infeasible", f"SEAL: {cause}; change n, t or log_q")
        self.galois_steps = job.rotations + [0] * job.uses("swap_rows")
        if (job.uses("mul") or self.galois_steps) and not self.context.using_keyswitching():
            raise Refusal(
                "unsupported", "SEAL has no key switching with one prime; use two or more"
            )
        self.encoder = seal.BatchEncoder(self.context) if job.slots > 1 else None
        self.evaluator = seal.Evaluator(self.context)

    def effective_params(self) -> dict[str, Any]:
        data = self.context.key_context_data()
        parms = data.parms()
        return {
            "scheme": parms.scheme().name,
            "n": parms.poly_modulus_degree(),
            "log_q": data.total_coeff_modulus_bit_count(),
            "t": parms.plain_modulus().value(),
            "batching": self.encoder is not None,
            "prime_bits": [prime.bit_count() for prime in parms.coeff_modulus()],
            "primes": [prime.value() for prime in parms.coeff_modulus()],
            "secret": "ternary",
            "stddev": 3.2,
        } | {key: value for key, value in self.job.params.items() if key == "calls"}

    def key_generator(self) -> seal.KeyGenerator:
        return seal.KeyGenerator(self.context)

    def keygen(self) -> None:
        generator = self.key_generator()
        self.keys: dict[str, Any] = {
            "secret_key": generator.secret_key(),
            "public_key": generator.create_public_key(),
        }
        if self.job.uses("mul"):
            self.keys["relin_keys"] = generator.create_relin_keys()
        if self.galois_steps:
            self.keys["rotation_keys"] = seal.GaloisKeys()
            generator.create_galois_keys(self.galois_steps, self.keys["rotation_keys"])
        self.encryptor = seal.Encryptor(self.context, self.keys["public_key"])
        self.decryptor = seal.Decryptor(self.context, self.keys["secret_key"])

    def encrypt(self, values: list[int]) -> Ciphertext:
        return self.encryptor.encrypt(self._encode(values))

    def add(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        return self._sum("add", a, b)

    def sub(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        return self._sum("sub", a, b)

    def neg(self, a: Ciphertext) -> Ciphertext:
        return self._new("negate", self.finish(a))

    def mul(self, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        if a is b:
            product = self._new("square", self.finish(a))
        else:
            product = self._new("multiply", *self._aligned(a, b))
        return self.finish(product) if self.ordinary else product

    def add_plain(self, a: Ciphertext, values: list[int]) -> Ciphertext:
        return self._new("add_plain", self.finish(a), self._encode(values))

    def mul_plain(self, a: Ciphertext, values: list[int]) -> Ciphertext:
        if len(values) == 1 and 2 * values[0] > self.t and not self.ordinary:
            # SEAL does not centre a constant, so -1 would multiply the noise by t - 1.
            return self.neg(self.mul_plain(a, [self.t - values[0]]))
        return self._new("multiply_plain", self.finish(a), self._encode(values))

    def operand(self, values: list[int]) -> Any:
        return numpy.array(values, dtype=numpy.uint64) if len(values) > 1 else values

    def rotate(self, a: Ciphertext, steps: int) -> Ciphertext:
        keys = self.keys["rotation_keys"]
        return self._new("rotate_rows", self.finish(a), steps, keys)

    def swap_rows(self, a: Ciphertext) -> Ciphertext:
        keys = self.keys["rotation_keys"]
        return self._new("rotate_columns", self.finish(a), keys)

    def finish(self, a: Ciphertext) -> Ciphertext:
        if a.size() > 2:
            _in_place(self.evaluator.relinearize_inplace, a, self.keys["relin_keys"])
            if self.bgv and a.coeff_modulus_size() > 1:
                _in_place(self.evaluator.mod_switch_to_next_inplace, a)
        return a

    def release(self, a: Ciphertext) -> Ciphertext:
        """Drop the primes that decryption can spare: rounding adds less than t n / 2 of noise."""
        sizes, needed = self.job.params["prime_bits"], (8 * self.t * self.n).bit_length()
        enough = (count for count in range(1, len(sizes)) if sum(sizes[:count]) > needed)
        return self._lowered(a, next(enough, len(sizes)))

    def decrypt(self, a: Ciphertext) -> list[int]:
        plain = self.decryptor.decrypt(a)
        if self.encoder:
            slots: list[int] = self.encoder.decode_uint64(plain).tolist()
            return slots
        constant_term = plain.to_string().rpartition(" ")[2]
        return [0 if "x" in constant_term else int(constant_term, 16)]

    def noise_bits(self, a: Ciphertext) -> float:
        return float(self.decryptor.invariant_noise_budget(a))

    def serialise(self, a: Ciphertext) -> bytes:
        return bytes(a.to_string())

    def serialise_keys(self) -> dict[str, bytes]:
        return {kind: key.to_string() for kind, key in self.keys.items()}

    def _encode(self, values: list[int]) -> seal.Plaintext:
        if self.encoder and len(values) > 1:
            return self.encoder.encode(numpy.asarray(values, dtype=numpy.uint64))
        return seal.Plaintext(f"{values[0]:X}")

    def _new(self, operation: str, a: Ciphertext, *arguments: Any) -> Ciphertext:
        try:
            return getattr(self.evaluator, operation)(a, *arguments)
        except RuntimeError:  # which loses the result; see _in_place
            again = getattr(self.evaluator, f"{operation}_inplace")
            return _in_place(again, Ciphertext(a), *arguments)

    def _lowered(self, a: Ciphertext, primes: int) -> Ciphertext:
        while a.coeff_modulus_size() > primes:
            a = self._new("mod_switch_to_next", a)
        return a

    def _aligned(self, a: Ciphertext, b: Ciphertext) -> tuple[Ciphertext, Ciphertext]:
        primes = min(self.finish(a).coeff_modulus_size(), self.finish(b).coeff_modulus_size())
        return self._lowered(a, primes), self._lowered(b, primes)

    def _sum(self, operation: str, a: Ciphertext, b: Ciphertext) -> Ciphertext:
        if a.size() != b.size() or a.coeff_modulus_size() != b.coeff_modulus_size():
            a, b = self._aligned(a, b)
        return self._new(operation, a, b)


def _in_place(operation: Callable[..., None], a: Ciphertext, *arguments: Any) -> Ciphertext:
    """SEAL finishes a result whose mask has cancelled, as in x - x, and then objects to it.

    The circuit alone gives such a value away, so there is nothing to protect.
    """
    try:
        operation(a, *arguments)
    except RuntimeError as error:
        if "transparent" not in str(error):
            raise
    return a


if __name__ == "__main__":
    serve(Seal)
