"""A lower bound on a driver's memory, to refuse a point before it is run."""

from hegauge.families.family import Params
from hegauge.families.rlwe.work import shape_of
from hegauge.layout.builder import evaluation_keys, lengths
from hegauge.protocol import Program


def least_memory(program: Program, params: Params, log_q: int) -> int:
    """The bytes of the inputs and the evaluation keys, at a word a coefficient a prime."""
    primes, special = shape_of(params, log_q)
    digits = -(-primes // max(special, 1)) if "prime_bits" in params else 1
    keys = evaluation_keys(program)
    inputs = sum(lengths(program)[: len(program.inputs)])
    n: int = params["n"]
    return 2 * 8 * n * (inputs * primes + keys * digits * (primes + special))
