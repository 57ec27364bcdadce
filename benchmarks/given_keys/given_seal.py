"""Runs a job in SEAL under given secret keys. See ../rare_keys.py for what it reads and writes."""

import json
import sys

import seal
from seal_driver import Seal

from hegauge_kit import Walk, read_job


class GivenKey(Seal):
    coefficients: list[int]

    def release(self, a: seal.Ciphertext) -> seal.Ciphertext:
        self.budget = self.noise_bits(a)
        return super().release(a)

    def key_generator(self) -> seal.KeyGenerator:
        """A secret key is a plaintext in NTT form, which ends its serialisation."""
        terms = [f"{c % self.t:X}x^{i}" for i, c in enumerate(self.coefficients) if c]
        plain = seal.Plaintext(" + ".join(reversed(terms)).removesuffix("x^0"))
        self.evaluator.transform_to_ntt_inplace(plain, self.context.key_context_data().parms_id())
        size = 8 * plain.coeff_count()
        other = seal.KeyGenerator(self.context).secret_key().to_string()
        secret = self.context.from_secret_str(other[:-size] + plain.to_bytes()[-size:])
        return seal.KeyGenerator(self.context, secret)


if __name__ == "__main__":
    request = json.loads(next(sys.stdin))
    scheme, circuit = GivenKey(read_job(request)), request["circuit"]
    for line in sys.stdin:
        scheme.coefficients = json.loads(line)
        scheme.keygen()
        inputs = [list(map(scheme.encrypt, entry["plains"])) for entry in circuit["inputs"]]
        ((output,),) = Walk(scheme, circuit).evaluate(inputs).values()
        print(json.dumps({"output": scheme.decrypt(output), "noise_bits": scheme.budget}))
