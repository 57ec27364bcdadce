"""The delegation protocol of Aguilar-Melchor, Deneuville, Gaborit, Lepoint and Ricosset."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Self

from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import Field, model_validator

from hegauge.circuits.circuit import Circuit, Domain, Values, Wire
from hegauge.errors import PointFailed
from hegauge.forms import MistakeAt
from hegauge.workloads.delegation import Delegation
from hegauge.workloads.elliptic import curve, formulas
from hegauge.workloads.elliptic.table import SCALAR_BITS, stored_table, summands

WINDOWS = (8, 16, 32)
MAX_SCALARS = 2**17


def depths(window: int) -> range:
    """Where the server may stop. At the last, it has added all the points."""
    layers = (SCALAR_BITS // window).bit_length() - 1
    return range(formulas.DEPTH, formulas.DEPTH * layers + 1, formulas.DEPTH)


class P256(Delegation):
    """The points (x, y) = kG of the curve P-256, for a batch of secret scalars k.

    The client looks up a point for each `window` bits of k. The server adds these in a tree as far
    as `depth`, and the client adds what is left. By default, `length` fills the slots.
    """

    name = "p256"

    window: int = 16
    depth: int = 2
    length: int | None = Field(default=None, ge=1, le=MAX_SCALARS)

    @model_validator(mode="after")
    def _within_the_tree(self) -> Self:
        if self.window not in WINDOWS:
            raise MistakeAt(["window"], f"one of {WINDOWS}, not {self.window}")
        if self.depth not in (valid := tuple(depths(self.window))):
            raise MistakeAt(["depth"], f"one of {valid} at window {self.window}, not {self.depth}")
        return self

    @property
    def points_sent(self) -> int:
        return SCALAR_BITS // self.window

    @property
    def points_returned(self) -> int:
        return self.points_sent >> self.depth // formulas.DEPTH

    def fitted(self, slots: int, operations: Sequence[str]) -> Self:
        return self.model_copy(update={"length": self.length or min(slots, MAX_SCALARS)})

    def domains(self) -> dict[str, Domain]:
        return {"k": Domain(self.length or 1, 1, curve.ORDER - 1)}

    def precompute(self) -> float:
        return stored_table(self.window).seconds

    def before(self, inputs: Values) -> Values:
        coordinates: Values = {}
        for j, points in enumerate(summands(inputs["k"], self.window)):
            coordinates |= _coordinates(points, str(j))
        return coordinates

    def trace(self) -> Circuit:
        circuit, length = Circuit(curve.P), self.length or 1

        def sent(j: int) -> tuple[Wire, Wire]:
            return circuit.input(f"x{j}", length), circuit.input(f"y{j}", length)

        def total(first: int, count: int) -> formulas.Projective:
            """Depth first, so that at most one finished sum waits in each layer."""
            if count == 2:
                return formulas.add_affine(sent(first), sent(first + 1))
            half = count // 2
            return formulas.add(total(first, half), total(first + half, half))

        count = self.points_sent // self.points_returned
        for i in range(self.points_returned):
            for axis, wire in zip("XYZ", total(i * count, count), strict=True):
                circuit.output(f"{axis}{i}", wire)
        return circuit

    def after(self, inputs: Values, outputs: Values) -> Values:
        partial_sums = (
            curve.normalised(*(outputs[f"{axis}{i}"] for axis in "XYZ"))
            for i in range(self.points_returned)
        )
        points = reduce(curve.add, partial_sums)
        for number, point in enumerate(points, 1):
            if not curve.is_on_curve(point):
                raise PointFailed("wrong", f"result {number} is not a point of the curve")
        return _coordinates(points)

    def local(self, inputs: Values) -> Values:
        return _coordinates(reduce(curve.add, summands(inputs["k"], self.window)))

    def expected(self, inputs: Values) -> Values:
        keys = (ec.derive_private_key(k, ec.SECP256R1()).public_key() for k in inputs["k"])
        return _coordinates((n.x, n.y) for n in (key.public_numbers() for key in keys))


def _coordinates(points: Iterable[curve.Affine], suffix: str = "") -> Values:
    xs, ys = zip(*points, strict=True)
    return {f"x{suffix}": list(xs), f"y{suffix}": list(ys)}
