"""The driver protocol for Python: subclass `Scheme`, then call `serve`.

Standard library only, Python 3.10 or later. The harness puts this folder on PYTHONPATH.
"""

import json
import os
import platform
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial, reduce
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

PROTOCOL = 1

C = TypeVar("C")
T = TypeVar("T")
Json = dict[str, Any]
Step = Callable[[list[list[C]]], list[C]]
"""A gate: from the wires so far to the next."""


class Refusal(Exception):
    """Raise it when the job cannot be done. The reason should name the way out."""

    def __init__(
        self, status: Literal["unsupported", "infeasible", "unavailable"], reason: str
    ) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Job:
    """What a scheme may want to know before it makes keys."""

    params: Json
    seed: int
    threads: int
    modulus: int | None
    slots: int
    gates: list[Json]

    def uses(self, op: str) -> bool:
        return any(gate["op"] == op for gate in self.gates)

    @property
    def rotations(self) -> list[int]:
        """The steps by which rows are rotated."""
        return sorted({gate["steps"] for gate in self.gates if gate["op"] == "rotate"})


class Scheme(ABC, Generic[C]):
    """A scheme with ciphertexts of type C. Constructing it is the phase `setup`.

    A plaintext is a list of `slots` values. The public operand of a gate may also be a list of
    one value, which stands for that value in every slot.
    """

    library: str
    version: str
    encoding: str
    """How keys and ciphertexts are serialised."""

    def __init__(self, job: Job) -> None:
        self.job = job

    @abstractmethod
    def effective_params(self) -> Json:
        """The parameters in effect, read back from the library."""

    @abstractmethod
    def keygen(self) -> None:
        """Make and keep all the keys that the job needs."""

    @abstractmethod
    def encrypt(self, values: list[int]) -> C: ...

    @abstractmethod
    def add(self, a: C, b: C) -> C: ...

    @abstractmethod
    def neg(self, a: C) -> C: ...

    def sub(self, a: C, b: C) -> C:
        return self.add(a, self.neg(b))

    def mul(self, a: C, b: C) -> C:
        """A scheme of degree 1 leaves this out."""
        raise Refusal("unsupported", f"{self.library} has no mul; write it, or declare degree: 1")

    @abstractmethod
    def add_plain(self, a: C, values: list[int]) -> C: ...

    @abstractmethod
    def mul_plain(self, a: C, values: list[int]) -> C: ...

    def mul_alone(self, a: C, b: C) -> C:
        """A product that no sum reads, so that nothing is gained by putting work off."""
        return self.mul(a, b)

    def operand(self, values: list[int]) -> Any:
        """A public operand in the container that the library takes. Untimed, so do not encode."""
        return values

    def rotate(self, a: C, steps: int) -> C:
        raise Refusal("unsupported", f"{self.library} cannot rotate slots; use one slot")

    def swap_rows(self, a: C) -> C:
        raise Refusal("unsupported", f"{self.library} cannot swap rows; use one slot")

    def extra(self, a: C, name: str) -> C:
        raise Refusal("unsupported", f"{self.library} has no operation {name}; leave it out")

    def finish(self, a: C) -> C:
        """Do any work that was put off, such as relinearisation."""
        return a

    def release(self, a: C) -> C:
        """Make a finished output ready to send."""
        return a

    @abstractmethod
    def decrypt(self, a: C) -> list[int]: ...

    def noise_bits(self, a: C) -> float | None:
        """The noise budget left in a finished output, before `release`, if the scheme has one."""
        return None

    @abstractmethod
    def serialise(self, a: C) -> bytes: ...

    @abstractmethod
    def serialise_keys(self) -> dict[str, bytes]:
        """By kind: public_key, secret_key, relin_keys, rotation_keys, ..."""


def serve(scheme: type[Scheme[Any]]) -> None:
    """Answer the job on standard input. Whatever the library prints goes to standard error."""
    with os.fdopen(os.dup(1), "w") as answers:
        os.dup2(2, 1)
        json.dump(answer(scheme, json.load(sys.stdin.buffer)), answers)


def answer(scheme: type[Scheme[Any]], job: Json) -> Json:
    try:
        if job["protocol"] != PROTOCOL:
            raise Refusal("unsupported", f"this driver speaks protocol {PROTOCOL}; update its kit")
        result = _describe(scheme) if job["task"] == "describe" else _run(scheme, job)
    except Refusal as refusal:
        result = {"status": refusal.status, "reason": str(refusal)}
    except MemoryError:
        result = {"status": "out_of_memory", "reason": "an allocation failed; use a smaller size"}
    return {"protocol": PROTOCOL, "status": "ok"} | result


def _describe(scheme: type[Scheme[Any]]) -> Json:
    mappings = (line.split(maxsplit=5) for line in Path("/proc/self/maps").read_text().splitlines())
    code = {fields[-1] for fields in mappings if "x" in fields[1]}
    modules = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    return {
        "library": scheme.library,
        "version": scheme.version,
        "debug": hasattr(sys, "gettotalrefcount"),
        "flags": f"{platform.python_implementation()} {platform.python_version()}",
        "files": sorted(path for path in code | modules if Path(path).is_file()),
    }


def read_job(request: Json) -> Job:
    """Also replaces the `values` of each input and gate by `plains`, a list for each ciphertext."""
    circuit = request["circuit"]
    slots, gates, modulus = circuit["slots"], circuit["gates"], circuit["modulus"]
    for entry in [*circuit["inputs"], *gates]:
        if "values" in entry:
            values = list(map(int, entry.pop("values")))
            entry["plains"] = [values[i : i + slots] for i in range(0, len(values), slots)]
    params, seed, threads = request["params"], request["seed"], request["threads"]
    return Job(params, seed, threads, modulus and int(modulus), slots, gates)


def _run(kind: type[Scheme[C]], request: Json) -> Json:
    job, circuit, timed = read_job(request), request["circuit"], partial(_repeat, request["timing"])
    start = time.perf_counter()
    scheme = kind(job)
    seconds = {"setup": [time.perf_counter() - start]}

    def encrypt(entry: Json) -> list[C]:
        return [scheme.encrypt(plain) for plain in entry["plains"]]

    def decrypt(wire: list[C]) -> list[int]:
        return [value for ciphertext in wire for value in scheme.decrypt(ciphertext)]

    def size(wire: list[C]) -> int:
        return sum(len(scheme.serialise(ciphertext)) for ciphertext in wire)

    _, seconds["keygen"] = timed(scheme.keygen)
    inputs, seconds["encrypt"] = timed(lambda: [encrypt(entry) for entry in circuit["inputs"]])
    upload = {entry["name"]: size(inputs[i]) for i, entry in enumerate(circuit["inputs"])}
    walk, noise = Walk(scheme, circuit), _Noise(scheme)
    outputs, seconds["evaluate"] = timed(partial(walk.evaluate, inputs, noise.read), noise.clock)
    answers, seconds["decrypt"] = timed(lambda: {n: decrypt(w) for n, w in outputs.items()})

    operations = {}
    if circuit.get("operations"):
        for entry in circuit["inputs"]:
            operations[f"encrypt {entry['name']}"] = timed(partial(encrypt, entry))[1]
        wires = list(inputs)
        for step in walk.steps:
            wires.append([scheme.finish(c) for c in step(wires)])
        for span in circuit["operations"]:
            before = wires[: len(inputs) + span["first"]]
            inside = walk.steps[span["first"] : span["end"]]
            operations[span["name"]] = timed(partial(_operation, scheme, inside, before))[1]
        for name, wire in outputs.items():
            operations[f"decrypt {name}"] = timed(partial(decrypt, wire))[1]

    return {
        "params": _exact(scheme.effective_params()),
        "outputs": _exact(answers),
        "seconds": seconds,
        "operations": operations,
        "noise_bits": noise.bits,
        "bytes": {
            "encoding": scheme.encoding,
            "keys": {name: len(key) for name, key in scheme.serialise_keys().items()},
            "inputs": upload,
            "outputs": {name: size(wire) for name, wire in outputs.items()},
        },
    }


def _exact(value: Any) -> Any:
    """With a string for each integer that a JSON reader could round."""
    if isinstance(value, dict):
        return {key: _exact(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_exact(item) for item in value]
    return str(value) if isinstance(value, int) and abs(value) >= 2**53 else value


def _repeat(
    timing: Json, work: Callable[[], T], clock: Callable[[], float] = time.perf_counter
) -> tuple[T, list[float]]:
    samples: list[float] = []
    while True:
        start = clock()
        result = work()
        samples.append(clock() - start)
        if sum(samples) >= timing["seconds"] or len(samples) >= timing["max_samples"]:
            return result, samples
        del result  # or two results would count in the peak memory


class _Noise(Generic[C]):
    """The least budget in the outputs of the first evaluation, read while `clock` stands still."""

    def __init__(self, scheme: Scheme[C]) -> None:
        self.scheme, self.is_read, self.paused = scheme, False, 0.0
        self.bits: float | None = None

    def clock(self) -> float:
        return time.perf_counter() - self.paused

    def read(self, outputs: Iterable[list[C]]) -> None:
        if not self.is_read:
            start = time.perf_counter()
            budgets = (self.scheme.noise_bits(c) for wire in outputs for c in wire)
            self.bits = min((bits for bits in budgets if bits is not None), default=None)
            self.is_read, self.paused = True, time.perf_counter() - start


class Walk(Generic[C]):
    """A circuit's gates, looked up beforehand so that a sample times little but the library."""

    def __init__(self, scheme: Scheme[C], circuit: Json) -> None:
        gates, self.scheme = circuit["gates"], scheme
        self.outputs = {output["name"]: output["wire"] for output in circuit["outputs"]}
        sums = (gate for gate in gates if gate["op"] in ("add", "sub", "sum", "gather"))
        summed = {gate[key] for gate in sums for key in "ab" if key in gate}
        self.steps = [
            _step(scheme, gate, wire in summed)
            for wire, gate in enumerate(gates, len(circuit["inputs"]))
        ]
        last_use = {gate[key]: j for j, gate in enumerate(gates) for key in "ab" if key in gate}
        for wire in self.outputs.values():
            last_use.pop(wire, None)
        self.spent: list[list[int]] = [[] for _ in gates]
        for wire, j in last_use.items():
            self.spent[j].append(wire)

    def evaluate(
        self,
        inputs: list[list[C]],
        inspect: Callable[[Iterable[list[C]]], None] = lambda _: None,
    ) -> dict[str, list[C]]:
        """The outputs, ready to send. Each wire is dropped after its last use.

        `inspect` sees the outputs when they are finished and not yet released.
        """
        wires = list(inputs)
        for step, spent in zip(self.steps, self.spent, strict=True):
            wires.append(step(wires))
            for wire in spent:
                wires[wire] = []
        outputs = {name: list(wires[wire]) for name, wire in self.outputs.items()}
        wires.clear()
        _replace(outputs.values(), self.scheme.finish)
        inspect(outputs.values())
        _replace(outputs.values(), self.scheme.release)
        return outputs


def _replace(wires: Iterable[list[C]], change: Callable[[C], C]) -> None:
    """One ciphertext at a time, so that no wire is in memory twice."""
    for wire in wires:
        for i, ciphertext in enumerate(wire):
            wire[i] = change(ciphertext)


def _operation(scheme: Scheme[C], steps: list[Step[C]], before: list[list[C]]) -> list[C]:
    wires = list(before)
    for step in steps:
        wires.append(step(wires))
    return [scheme.finish(c) for c in wires[-1]]


def _step(scheme: Scheme[C], gate: Json, summed: bool) -> Step[C]:
    op, a = gate["op"], gate["a"]
    if op == "sum":
        return lambda wires: [reduce(scheme.add, wires[a])]
    if op == "gather":
        return lambda wires: [wires[a][i] for i in gate["order"]]
    if op in ("add", "sub", "mul"):
        method = scheme.mul_alone if op == "mul" and not summed else getattr(scheme, op)
        b = gate["b"]
        return lambda wires: _pairwise(method, wires[a], wires[b])
    if op in ("add_plain", "mul_plain"):
        method, plains = getattr(scheme, op), list(map(scheme.operand, gate["plains"]))
        return lambda wires: _pairwise(method, wires[a], plains)
    if op in ("neg", "rotate", "swap_rows", "extra"):
        method, arguments = getattr(scheme, op), [gate[k] for k in ("steps", "name") if k in gate]
        return lambda wires: [method(c, *arguments) for c in wires[a]]
    raise Refusal("unsupported", f"this kit has no gate {op}; update it")


def _pairwise(method: Callable[[C, T], C], a: list[C], b: list[T]) -> list[C]:
    if len(a) == len(b) == 1:
        return [method(a[0], b[0])]
    length = max(len(a), len(b))
    return list(map(method, a * (length // len(a)), b * (length // len(b))))
