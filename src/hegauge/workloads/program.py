"""A workload written with encrypted integers."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

from hegauge.circuits.circuit import Circuit, Values
from hegauge.circuits.growth import Outgrown
from hegauge.circuits.limits import MAX_PORTS, check_ports
from hegauge.circuits.shape import shape
from hegauge.errors import InputError
from hegauge.forms import choice
from hegauge.integers.arithmetic import Arithmetic
from hegauge.integers.array import Array
from hegauge.integers.boolean import Boolean
from hegauge.integers.depth import Depth
from hegauge.integers.forecast import Forecast, Undecided
from hegauge.integers.integer import Integer, type_of, word_of
from hegauge.integers.paper import Paper
from hegauge.integers.plain import Plain
from hegauge.integers.size import Size
from hegauge.workloads.on_bits import OnBits, bit_names, by_case, item_names

STYLES: dict[str, Callable[[int], Boolean[Any]]] = {"paper": Paper, "size": Size, "depth": Depth}

_SMALL = 2**18
"""A program with more gates than this is sized before the rest of it is traced."""


class Program(OnBits):
    """Subclass it with `inputs` and `compute`. Fields are its parameters, as in any workload."""

    style: Annotated[str, choice("style", STYLES)] = "depth"
    """Of the arithmetic: as in Fau et al., with few ANDs, or with little AND depth."""

    @abstractmethod
    def compute(self, *args: Any, **inputs: Any) -> Any:
        """From an `Integer` or `Array` for each input, a dict of integers and lists of them.

        Anything but a dict is the one output `result`.
        """

    def trace(self) -> Circuit:
        style = STYLES[self.style](self.batch)
        limit = style.gates.growth.limit
        style.gates.growth.limit = min(limit, _SMALL)
        try:
            circuit = self._circuit(style)
        except Outgrown:
            if limit <= _SMALL:
                raise
            self._forecast(Forecast(limit))
            style = STYLES[self.style](self.batch)
            circuit = self._circuit(style)
        if other := style.second_try():
            return min(circuit, self._circuit(other), key=lambda made: shape(made).mul)
        return circuit

    def expected(self, inputs: Values) -> Values:
        """The same source, run on Python's integers."""
        words = {
            item: inputs[name][number :: len(items)]
            for name, _, items in self.declared()
            for number, item in enumerate(items)
        }
        results = self._run(Plain(self.batch), words)
        return by_case({item: value.word for item, value in results.items()})

    def _forecast(self, forecast: Forecast) -> None:
        declared = ((item, kind) for _, kind, items in self.declared() for item in items)
        with suppress(Undecided):
            self._run(forecast, {item: forecast.input(item, kind) for item, kind in declared})

    def _circuit(self, style: Boolean[Any]) -> Circuit:
        words = {
            item: list(map(style.gates.input, bit_names(item, kind)))
            for _, kind, items in self.declared()
            for item in items
        }
        bits: dict[str, int] = {}
        for item, value in self._run(style, words).items():
            bits.update(zip(bit_names(item, value.type), value.word, strict=True))
        circuit: Circuit = style.gates.circuit(bits)
        return circuit

    def _run(self, arithmetic: Arithmetic[Any], words: Mapping[str, Any]) -> dict[str, Integer]:
        """Each integer of the outputs, from the word of each integer of the inputs."""
        arguments: dict[str, Integer | Array] = {}
        for name, kind, items in self.declared():
            values = [Integer(arithmetic, words[item], kind) for item in items]
            arguments[name] = values[0] if items == [name] else Array(values)
        returned = self.compute(**arguments)
        outputs = returned if isinstance(returned, Mapping) else {"result": returned}
        if returned is None or not outputs:
            raise InputError("compute() must return an integer, a list of them, or a dict of these")
        results, bits = {}, 0
        for name, output in outputs.items():
            is_array = isinstance(output, Iterable)
            if not (listed := list(islice(output, MAX_PORTS + 1)) if is_array else [output]):
                raise InputError(f"output {name!r} is empty")
            bits += sum(type_of(value).bits for value in listed)
            check_ports("outputs", bits, bits * self.batch)
            items = item_names(name, len(listed) if is_array else None)
            for item, value in zip(items, listed, strict=True):
                kind = type_of(value)
                results[item] = Integer(arithmetic, word_of(value, kind, arithmetic), kind)
        return results
