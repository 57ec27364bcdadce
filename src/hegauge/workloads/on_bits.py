"""The base of the workloads whose client has whole integers, and whose circuit has their bits."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping

from hegauge.circuits.circuit import Circuit, Domain, Values
from hegauge.circuits.limits import check_ports
from hegauge.errors import InputError
from hegauge.integers.gates import CONSTANTS
from hegauge.integers.types import ArrayType, Type
from hegauge.workloads.workload import Length, Workload

_SIGN = "sign"


class OnBits(Workload):
    """Bit 2 of `a` is the wire `a.2`, and of an array's item `x[5].2`. A sign bit is `a.sign`.

    A batch lists one case after another: all of an array's first case, then all of its second.
    """

    batch: Length = 1
    """Independent cases, each in a slot of every wire."""

    @abstractmethod
    def inputs(self) -> Mapping[str, Type | ArrayType]:
        """The type of each input, such as `unsigned(8)` or `signed(16).array(10)`."""

    def declared(self) -> Iterator[tuple[str, Type, list[str]]]:
        """Each input's name and type, with the names of the integers in it."""
        inputs = self.inputs()
        if not isinstance(inputs, Mapping) or not inputs:
            raise InputError('inputs() must give names with types, such as {"a": unsigned(8)}')
        kinds: dict[str, tuple[Type, int | None]] = {}
        for name, kind in inputs.items():
            if isinstance(kind, ArrayType):
                kinds[name] = kind.item, kind.length
            elif isinstance(kind, Type):
                kinds[name] = kind, None
            else:
                raise InputError(
                    f"input {name!r} must be unsigned(bits) or signed(bits), with .array(count) "
                    f"for several, and not {kind!r:.40}"
                )
        bits = sum(item.bits * (count or 1) for item, count in kinds.values())
        check_ports("inputs", bits, bits * self.batch)
        for name, (item, count) in kinds.items():
            yield name, item, item_names(name, count)

    def domains(self) -> dict[str, Domain]:
        return {
            name: Domain(len(items) * self.batch, kind.low, kind.high)
            for name, kind, items in self.declared()
        }

    def ports(self, circuit: Circuit) -> tuple[dict[str, Domain], dict[str, Domain]]:
        """Whole integers. The least has only its sign bit set, and the greatest all the others."""
        signs = {wire: wire.endswith(f".{_SIGN}") for wire in circuit.outputs}
        least = self.after({}, {wire: [sign] for wire, sign in signs.items()})
        greatest = self.after({}, {wire: [not sign] for wire, sign in signs.items()})
        return self.domains(), {
            name: Domain(len(lows) * self.batch, min(lows), max(greatest[name]))
            for name, lows in least.items()
        }

    def sizes_for(self, inputs: Values) -> dict[str, int]:
        """A single integer's values are a batch. An array's set `count`, or else are a batch."""
        cases = {name: len(inputs[name]) // len(items) for name, _, items in self.declared()}
        arrays = [name for name, kind in self.inputs().items() if isinstance(kind, ArrayType)]
        counted = arrays if self.leaves_open("count") else []
        found = max((n for name, n in cases.items() if name not in counted), default=1)
        sizes = {"batch": found} if self.leaves_open("batch") and found > 1 else {}
        if counted:
            longest = max(len(inputs[name]) for name in counted)
            sizes["count"] = max(longest // sizes.get("batch", self.batch), 1)
        return sizes

    def before(self, inputs: Values) -> Values:
        bits = {name: [value] * self.batch for value, name in enumerate(CONSTANTS)}
        for name, kind, items in self.declared():
            for number, item in enumerate(items):
                cases = inputs[name][number :: len(items)]
                for place, wire in enumerate(bit_names(item, kind)):
                    bits[wire] = [value >> place & 1 for value in cases]
        return bits

    def after(self, inputs: Values, outputs: Values) -> Values:
        weighted: dict[str, list[list[int]]] = {}
        for wire, bits in outputs.items():
            item, _, place = wire.rpartition(".")
            lower = weighted.setdefault(item, [])
            weight = (-1 if place == _SIGN else 1) << len(lower)
            lower.append([bit * weight for bit in bits])
        return by_case(
            {item: list(map(sum, zip(*rows, strict=True))) for item, rows in weighted.items()}
        )


def item_names(name: str, count: int | None) -> list[str]:
    """Of the integers in an array, or of a single one."""
    if not (isinstance(name, str) and name.isidentifier()):
        raise InputError(
            f"{name!r:.40} is no name for an input or output: use letters, digits and _"
        )
    return [name] if count is None else [f"{name}[{number}]" for number in range(count)]


def bit_names(item: str, kind: Type) -> list[str]:
    places = [*range(kind.bits - 1), _SIGN if kind.signed else kind.bits - 1]
    return [f"{item}.{place}" for place in places]


def by_case(items: Values) -> Values:
    """From the cases of each integer to the values of each array."""
    arrays: dict[str, list[list[int]]] = {}
    for item, cases in items.items():
        arrays.setdefault(item.partition("[")[0], []).append(cases)
    return {
        name: [value for case in zip(*array, strict=True) for value in case]
        for name, array in arrays.items()
    }
