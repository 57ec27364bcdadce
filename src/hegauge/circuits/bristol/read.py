"""From a file in Bristol Fashion, or in the older Bristol format, to a netlist."""

import io
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from hegauge.circuits.bristol.netlist import Netlist, Op
from hegauge.circuits.ranges import MAX_BITS
from hegauge.errors import InputError, one_of
from hegauge.files import read_text

MAX_BYTES = 64 * 2**20
MAX_WIRES = 2**22
MAX_VALUE_BITS = 2**18
"""Of all inputs together, and of all outputs."""

_NUMBER = re.compile("[0-9]{1,18}")
_OPERANDS = {"XOR": 2, "AND": 2, "MAND": 2, "INV": 1, "NOT": 1, "EQ": 1, "EQW": 1}
_FORMS = {1: "1 1, a wire in and a wire out", 2: "2 1, two wires in and a wire out"}
_MEANING: dict[str, Op] = {"XOR": "XOR", "AND": "AND", "MAND": "AND", "INV": "INV", "NOT": "INV"}


def read_bristol(path: Path) -> Netlist:
    reader = _Reader(read_text(path, MAX_BYTES))
    try:
        return reader.netlist()
    except InputError as error:
        raise InputError(f"{path}:{reader.line}: {error}") from error


class _Reader:
    def __init__(self, text: str) -> None:
        self.line = 1
        self._rows: Iterator[tuple[int, list[str]]] = (
            (n, row.split()) for n, row in enumerate(io.StringIO(text), 1) if row.strip()
        )
        self._wire_count = 0
        self._wires: dict[int, int] = {}
        """The netlist's number for each of the file's wires that has a value."""

    def netlist(self) -> Netlist:
        gate_count, self._wire_count = self._sizes()
        netlist = Netlist(*self._header())
        outputs = range(self._wire_count - sum(netlist.output_widths), self._wire_count)
        declared_on = self.line
        self._wires = {wire: wire for wire in range(netlist.input_bits)}
        for number in range(1, gate_count + 1):
            self._gate(netlist, self._next(f"gate {number} of {gate_count}"))
        if extra := next(self._rows, None):
            self.line = extra[0]
            raise InputError(f"the first line declares {gate_count} gates, and more follows")
        self.line = declared_on
        for wire in outputs:
            if wire not in self._wires:
                raise InputError(f"the outputs are the last wires, but no gate sets wire {wire}")
            netlist.outputs.append(self._wires[wire])
        return netlist

    def _next(self, what: str) -> list[str]:
        self.line, words = next(self._rows, (self.line, []))
        if not words:
            raise InputError(f"the file ends before {what}")
        return words

    def _sizes(self) -> list[int]:
        words = self._next("the numbers of gates and wires")
        if len(words) != 2 or not all(map(_NUMBER.fullmatch, words)):
            raise InputError(
                "a Bristol Fashion file starts with the numbers of gates and wires, not "
                f"{' '.join(words)!r:.40}; a Python workload's name ends in .py"
            )
        if max(sizes := _numbers(words)) > MAX_WIRES:
            raise InputError(f"more than the limit of {MAX_WIRES:,} gates or wires")
        return sizes

    def _header(self) -> tuple[list[int], list[int]]:
        """The older format has the one line `A B C`, for two inputs and an output, then gates."""
        words = self._next("the widths of the inputs")
        ahead = list(itertools.islice(self._rows, 1))
        self._rows = itertools.chain(ahead, self._rows)
        if len(words) == 3 and ahead and ahead[0][1][-1].upper() in _OPERANDS:
            *inputs, output = _numbers(words)
            return self._widths("input", inputs), self._widths("output", [output])
        inputs = self._counted("input", words)
        return inputs, self._counted("output", self._next("the widths of the outputs"))

    def _counted(self, side: str, words: list[str]) -> list[int]:
        if words[-1].upper() in _OPERANDS or _numbers(words)[0] != len(words) - 1:
            raise InputError(f"expected the number of {side}s and then the width of each")
        return self._widths(side, _numbers(words[1:]))

    def _widths(self, side: str, declared: list[int]) -> list[int]:
        """A width of 0 stands for a party that has no value."""
        widths = list(filter(None, declared))
        if not widths or max(widths) > MAX_BITS:
            raise InputError(f"there must be an {side}, and each must have 1 to {MAX_BITS} bits")
        if sum(widths) > MAX_VALUE_BITS:
            raise InputError(f"more than the limit of {MAX_VALUE_BITS:,} {side} bits")
        if sum(widths) > self._wire_count:
            raise InputError(f"{sum(widths)} {side} bits do not fit {self._wire_count} wires")
        return widths

    def _gate(self, netlist: Netlist, words: list[str]) -> None:
        op = words[-1] if words[-1] in _OPERANDS else one_of("gate", words[-1][:20], _OPERANDS)
        numbers, arity = _numbers(words[:-1]), _OPERANDS[op]
        count = max((len(numbers) - 2) // 3, 1) if op == "MAND" else 1
        if numbers[:2] != [arity * count, count] or len(numbers) != 2 + (arity + 1) * count:
            form = "2n n, then 2n wires in and n out" if op == "MAND" else _FORMS[arity]
            raise InputError(f"expected {form}, before {op}")
        sources, targets = numbers[2:-count], numbers[-count:]
        if op == "EQ":
            if sources[0] > 1:
                raise InputError(f"EQ sets a wire to 0 or 1, not {sources[0]}; EQW copies a wire")
            results = [netlist.add("EQ", sources[0])]
        else:
            results = list(map(self._source, sources))
            if op != "EQW":
                results = [netlist.add(_MEANING[op], *results[i::count]) for i in range(count)]
        for target, result in zip(targets, results, strict=True):
            if target >= self._wire_count:
                raise InputError(f"wire {target} is outside 0 to {self._wire_count - 1}")
            if target in self._wires:
                raise InputError(f"wire {target} already has a value")
            self._wires[target] = result

    def _source(self, wire: int) -> int:
        if wire not in self._wires:
            raise InputError(f"wire {wire} is neither an input nor set by an earlier gate")
        return self._wires[wire]


def _numbers(words: list[str]) -> list[int]:
    for word in words:
        if not _NUMBER.fullmatch(word):
            raise InputError(f"expected a number, not {word!r:.40}")
    return list(map(int, words))
