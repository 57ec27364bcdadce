"""The messages between the harness and a driver. docs/protocol.md is the prose version."""

import json
import sys
from typing import Annotated, Any, Final, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PlainSerializer,
    PositiveInt,
    StrictInt,
    TypeAdapter,
    WithJsonSchema,
)

VERSION: Final = 1

_EXACT_IN_DOUBLE = 2**53


def portable(value: Any) -> Any:
    """`value`, with each integer that a JavaScript number would round written as a string."""
    if isinstance(value, list):
        return [portable(item) for item in value]
    if isinstance(value, dict):
        return {key: portable(item) for key, item in value.items()}
    return str(value) if isinstance(value, int) and abs(value) >= _EXACT_IN_DOUBLE else value


Integer = Annotated[
    StrictInt,
    BeforeValidator(lambda value: int(value) if isinstance(value, str) else value),
    PlainSerializer(portable, when_used="json"),
    WithJsonSchema({"type": ["integer", "string"], "pattern": "^-?[0-9]+$"}),
]
Params = Annotated[dict[str, Any], PlainSerializer(portable, when_used="json")]
Samples = Annotated[list[Annotated[float, Field(ge=0, allow_inf_nan=False)]], Field(min_length=1)]
Group = Literal["g1", "g2"]
Op = Literal[
    "add", "sub", "neg", "mul", "add_plain", "mul_plain",
    "sum", "gather", "rotate", "swap_rows", "extra",
]  # fmt: skip


class Message(BaseModel):
    """Readers ignore fields that they do not know, so that the protocol can grow."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Input(Message):
    """A list of ciphertexts to encrypt. Input i is wire i."""

    name: str
    values: list[Integer]
    """`slots` values for each ciphertext, one ciphertext after another."""
    low: Integer
    high: Integer
    group: Group | None = None
    """Pairing schemes only: the source group to encrypt in."""


class Gate(Message):
    """Gate j defines wire len(inputs) + j from earlier wires."""

    op: Op
    a: NonNegativeInt
    b: NonNegativeInt | None = None
    """add, sub, mul: the second wire."""
    values: list[Integer] | None = None
    """add_plain, mul_plain: the public operand, laid out as an input's, or one value for all."""
    order: list[NonNegativeInt] | None = None
    """gather: the indices of the ciphertexts to take."""
    steps: PositiveInt | None = None
    """rotate: how far each row of slots turns to the left."""
    name: str | None = None
    """extra: one of the manifest's `operations`. The plaintext does not change."""


class Output(Message):
    """A wire to decrypt, with bounds on each of its values."""

    name: str
    wire: NonNegativeInt
    low: Integer
    high: Integer


class Operation(Message):
    """The gates first to end - 1, to be timed on their own."""

    name: str
    first: NonNegativeInt
    end: PositiveInt


class Program(Message):
    """A circuit after layout: every wire is a list of ciphertexts of `slots` values each."""

    modulus: Integer | None
    """The plaintext modulus, or null for arithmetic over the integers."""
    slots: PositiveInt
    inputs: list[Input]
    gates: list[Gate]
    outputs: list[Output]
    operations: list[Operation] = []


class Timing(Message):
    """Each phase runs once, then again until `seconds` are spent or it has `max_samples`."""

    seconds: Annotated[float, Field(ge=0)]
    max_samples: PositiveInt


class Describe(Message):
    """Asks a driver what it is built on. Its memory while answering is its idle footprint."""

    protocol: Literal[1] = VERSION
    task: Literal["describe"] = "describe"


class Job(Message):
    """Asks a driver to run a program. It never holds the expected answer."""

    protocol: Literal[1] = VERSION
    task: Literal["run"] = "run"
    params: Params
    seed: Annotated[int, Field(ge=0, lt=_EXACT_IN_DOUBLE)]
    threads: PositiveInt
    timing: Timing
    circuit: Program


class Refusal(Message):
    """The answer to either task when the driver cannot do it."""

    protocol: Literal[1]
    status: Literal["unsupported", "infeasible", "unavailable", "out_of_memory"]
    reason: str
    """The cause, and the way out."""


class Description(Message):
    """The answer to `describe`."""

    protocol: Literal[1]
    status: Literal["ok"]
    library: str
    version: str
    debug: bool
    """True for a build without optimisation, which the harness refuses to time."""
    flags: str = ""
    """The compiler or runtime, and the options that affect speed."""
    files: list[str] = []
    """The executable and the libraries that it has loaded. Their contents identify the build."""


class Seconds(Message):
    """Wall-clock samples of each phase."""

    setup: Samples
    keygen: Samples
    encrypt: Samples
    evaluate: Samples
    decrypt: Samples


class Sizes(Message):
    """Bytes really written by the library's serialisation."""

    encoding: str
    keys: dict[str, NonNegativeInt]
    """By kind: public_key, secret_key, relin_keys, rotation_keys, ..."""
    inputs: dict[str, NonNegativeInt]
    outputs: dict[str, NonNegativeInt]


class Result(Message):
    """The answer to `run`."""

    protocol: Literal[1]
    status: Literal["ok"]
    params: Params
    """The parameters in effect, read back from the library. Every key of the job's is here."""
    outputs: dict[str, list[Integer]]
    seconds: Seconds
    bytes: Sizes
    operations: dict[str, Samples] = {}
    """If the circuit has operations: each of them, `encrypt INPUT` and `decrypt OUTPUT`."""
    noise_bits: Annotated[float, Field(allow_inf_nan=False)] | None = None
    """The least noise budget left in any output, before it is shrunk for download."""


def schemas() -> dict[str, dict[str, Any]]:
    """The JSON Schema of what a driver reads and of what it writes, by file name."""
    draft = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        "job.schema.json": draft | TypeAdapter(Describe | Job).json_schema(),
        "result.schema.json": draft | TypeAdapter(Description | Result | Refusal).json_schema(),
    }


if __name__ == "__main__":
    sys.stdout.write(json.dumps(schemas()[sys.argv[1]], indent=1) + "\n")
