"""The RLWE parameters that a user may pin."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PositiveInt, field_validator, model_validator

from hegauge.forms import Form, MistakeAt, choice

RING_DEGREES = [2**k for k in range(10, 19)]
MAX_PRIME_BITS = 62
MAX_PRIMES = 128
FAILURE_BITS = 40
MAX_FAILURE_BITS = 256


def _split(value: Any) -> Any:
    """`36,36,37` and `36+36+37` are the same list."""
    if isinstance(value, list):
        return value
    if isinstance(value, int):
        raise ValueError(
            "in a study a list is an axis, so write a chain as 36+36+37; for one prime, set log_q"
        )
    return str(value).strip("[]").replace(",", " ").replace("+", " ").split()


class RlweSettings(Form):
    n: int | None = None
    """The ring degree."""
    log_q: int | None = Field(default=None, ge=14, le=MAX_PRIME_BITS * MAX_PRIMES)
    """Bits of the whole modulus, with the key-switching primes."""
    prime_bits: (
        Annotated[
            Annotated[
                list[Annotated[int, Field(ge=2, le=MAX_PRIME_BITS)]],
                Field(min_length=1, max_length=MAX_PRIMES),
            ],
            BeforeValidator(_split),
        ]
        | None
    ) = None
    """Bits of each prime, from the bottom up. The last are for key switching."""
    special_primes: int | None = Field(default=None, ge=0, lt=MAX_PRIMES)
    """How many primes are for key switching."""
    level_primes: Annotated[list[PositiveInt], BeforeValidator(_split)] | None = None
    """How many of the others each level has, from the bottom up."""
    rescale: Annotated[str, choice("rescale", ["eager", "lazy"])] | None = None
    """Whether a product loses its level at once, or only when it must."""
    failure_bits: int = Field(default=FAILURE_BITS, ge=1, le=MAX_FAILURE_BITS)
    """The modulus is sized so that a run fails with probability 2^-failure_bits at most."""
    margin_bits: int = Field(default=0, ge=-64, le=1000)
    """Noise budget to keep in hand beyond that."""
    t: int | None = Field(default=None, ge=2, lt=2**1024)
    """The plaintext modulus."""
    t_bits: int | None = Field(default=None, ge=2, le=1024)
    """Take for t the largest batching prime of this size."""
    batching: bool | None = None
    """Whether to use slots. By default, where they pay."""

    @field_validator("n")
    @classmethod
    def _is_a_ring_degree(cls, n: int) -> int:
        if n not in RING_DEGREES:
            nearest = min(RING_DEGREES, key=lambda degree: abs(degree - n))
            raise ValueError(
                f"the ring degree is a power of two from {RING_DEGREES[0]} to {RING_DEGREES[-1]}, "
                f"not {n}; the nearest is {nearest}"
            )
        return n

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.t and self.t_bits not in (None, self.t.bit_length()):
            raise MistakeAt(["t_bits"], f"t has {self.t.bit_length()} bits; give only one of them")
        if self.level_primes and not self.prime_bits:
            raise MistakeAt(["level_primes"], "give prime_bits too")
        if self.prime_bits and self.log_q not in (None, sum(self.prime_bits)):
            raise MistakeAt(["log_q"], f"prime_bits add up to {sum(self.prime_bits)}")
        return self
