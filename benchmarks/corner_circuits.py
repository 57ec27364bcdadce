"""Seeded circuits that reach the corners of a lattice scheme."""

import random
from dataclasses import dataclass

from hegauge import Circuit, Workload
from hegauge.circuits.circuit import Values, Wire
from hegauge.circuits.cleartext import evaluate

_LINEAR = ("add", "sub", "neg", "add_plain")
_PLAIN = ("scalar", "vector", "public")
_MOVES = ("rotate", "sum")
_ALL = (*_LINEAR, *_PLAIN, *_MOVES, "mul", "mul", "mul")
_SMALL_MODULI = (None, None, 2, 3, 16, 17, 257, 12289, 65537, 65537, 786433, 1032193)
_WIDE_MODULI = (None, None, 2**32, 2**31 - 1, 4293918721, 1099510054913, 2**48 + 1, 2**58 - 27)


@dataclass(frozen=True)
class Corner:
    gates: tuple[str, ...] = _ALL
    lengths: tuple[int, ...] = (1, 3, 8, 20, 64)
    moduli: tuple[int | None, ...] = _SMALL_MODULI
    counts: tuple[int, ...] = (1, 2, 4, 8, 12)
    """Of gates."""
    depth: int = 3
    """The most products on a path, those with plaintexts included."""
    bits: tuple[int, ...] = (1, 2, 3)
    """Of inputs over the integers."""
    is_chain: bool = False
    """Whether each gate reads the one before."""


CORNERS = {
    "no products": Corner((*_LINEAR, *_MOVES), counts=(0, 1, 4, 12, 40), is_chain=True),
    "plaintext products": Corner((*_LINEAR, *_PLAIN, *_PLAIN), bits=(2, 7, 10)),
    "wide plaintexts": Corner(moduli=_WIDE_MODULI, counts=(0, 1, 2, 4), depth=1, bits=(16, 22, 27)),
    "one slot": Corner(lengths=(1,), counts=(1, 4, 12, 24), depth=5),
    "many ciphertexts": Corner(lengths=(4097, 9000, 16384), moduli=(None, 65537, 786433), depth=2),
    "no rotations": Corner((*_LINEAR, *_PLAIN, "mul", "mul", "mul"), depth=4),
    "deep chains": Corner(
        ("mul", "mul", "mul", "mul", "add", "add_plain"),
        lengths=(1, 1, 4),
        moduli=(2, 5, 17, 257, 65537),
        counts=(6, 10, 14),
        depth=10,
        is_chain=True,
    ),
    "every gate": Corner(),
}


class CornerCircuit(Workload):
    """The seed picks the corner too."""

    name = "corner"

    seed: int

    @property
    def corner(self) -> str:
        return list(CORNERS)[self.seed % len(CORNERS)]

    def trace(self) -> Circuit:
        return _Generator(CORNERS[self.corner], random.Random(self.seed)).circuit()

    def expected(self, inputs: Values) -> Values:
        circuit = self.trace()
        return evaluate(circuit, inputs, circuit.modulus)


class _Generator:
    def __init__(self, corner: Corner, rng: random.Random) -> None:
        self.corner, self.rng = corner, rng
        self.length, modulus = rng.choice(corner.lengths), rng.choice(corner.moduli)
        self.made = Circuit(modulus)
        self.high = modulus - 1 if modulus else 2 ** rng.choice(corner.bits) - 1
        self.low = 0 if modulus else rng.choice([0, -self.high])

    def circuit(self) -> Circuit:
        rng, corner = self.rng, self.corner
        wires = [(self._input(encrypted=True), 0) for _ in range(rng.randint(1, 3))]
        for _ in range(rng.choice(corner.counts)):
            a, depth = wires[-1] if corner.is_chain else rng.choice(wires[-3:])
            b, other = rng.choice([(a, depth), wires[0], rng.choice(wires)])
            gate = rng.choice(corner.gates)
            depth = max(depth, other * (gate in ("add", "sub", "mul")))
            depth += gate in ("mul", *_PLAIN, "rotate")
            if depth <= corner.depth:
                wires.append((self._gate(gate, a, b), depth))
        for number, (wire, _) in enumerate([wires[-1], *rng.sample(wires, rng.randint(0, 1))]):
            self.made.output(f"y{number}", wire)
        return self.made

    def _input(self, encrypted: bool) -> Wire:
        name, length = f"x{len(self.made.inputs)}", self.rng.choice([1, *[self.length] * 3])
        return self.made.input(name, length, low=self.low, high=self.high, encrypted=encrypted)

    def _gate(self, gate: str, a: Wire, b: Wire) -> Wire:
        rng = self.rng
        scalar = rng.choice([self.low, self.high, self.high // 2, -1, rng.randint(0, self.high)])
        match gate:
            case "add":
                return a + b
            case "sub":
                return a - b
            case "neg":
                return -a
            case "mul":
                return a * b
            case "add_plain":
                return rng.choice([a + scalar, self._input(encrypted=False) - a])
            case "scalar":
                return a * scalar
            case "vector":
                return a * [rng.randint(self.low, self.high) for _ in range(self.length)]
            case "public":
                return a * self._input(encrypted=False)
            case "rotate":
                return a.rotate(rng.randint(-self.length, self.length))
            case _:
                return a.sum()
