"""From a circuit mod 2 to a Bristol Fashion file."""

import io
import re
from array import array
from collections.abc import Iterable
from functools import cache

from hegauge.circuits.bristol.netlist import Netlist
from hegauge.circuits.circuit import Circuit
from hegauge.errors import InputError


def to_bristol(circuit: Circuit) -> str:
    """The gates of one slot. Wires named NAME.0, NAME.1, ... make up one value.

    The gates are XOR, AND and INV alone, since other readers skip or misread EQ and EQW.
    """
    netlist = _netlist(circuit)
    first, count = netlist.input_bits, len(netlist.outputs)
    written_in_place = {wire: i for i, wire in enumerate(netlist.outputs)}
    total = first + len(netlist)
    numbers, inner = array("i", range(first)), iter(range(first, total))
    text = io.StringIO()
    text.write(f"{total - first} {total}\n")
    for widths in (netlist.input_widths, netlist.output_widths):
        print(len(widths), *widths, file=text)
    text.write("\n")
    for wire, (op, a, b) in enumerate(netlist, first):
        out = total - count + written_in_place[wire] if wire in written_in_place else next(inner)
        numbers.append(out)
        if op in ("XOR", "AND"):
            text.write(f"2 1 {numbers[a]} {numbers[b]} {out} {op}\n")
        else:
            text.write(f"1 1 {numbers[a]} {out} {op}\n")
    return text.getvalue()


def _netlist(circuit: Circuit) -> Netlist:
    _check(circuit)
    fixed = {name: d.low % 2 for name, d in circuit.inputs.items() if d.low == d.high}
    inputs = _values(name for name in circuit.inputs if name not in fixed)
    if not inputs:
        raise InputError("Bristol Fashion needs an input, and every input here has one value")
    outputs = _values(circuit.outputs)
    netlist = Netlist(list(map(len, inputs)), list(map(len, outputs)))
    input_wires = {name: i for i, name in enumerate(name for value in inputs for name in value)}
    wires = array("i")
    """Of each node. A public 0 or 1 is -1 or -2, and gets a wire only if a gate needs one."""

    @cache
    def constant(bit: int) -> int:
        return netlist.add("INV", constant(0)) if bit else netlist.add("XOR", 0, 0)

    def wire(node: int) -> int:
        return wires[node] if wires[node] >= 0 else constant(~wires[node])

    for op, operands, _, _, name, numbers in circuit.nodes:
        if op == "input":
            wires.append(constant(fixed[name]) if name in fixed else input_wires[name])
        elif op == "constant":
            wires.append(~(numbers[0] % 2))
        elif len(operands) == 1:
            wires.append(wires[operands[0]])
        elif op != "mul" and ~1 in (wires[operands[0]], wires[operands[1]]):
            wires.append(netlist.add("INV", wire(operands[wires[operands[0]] == ~1])))
        else:
            wires.append(netlist.add("AND" if op == "mul" else "XOR", *map(wire, operands)))
    taken = set(range(netlist.input_bits))
    for name in (name for value in outputs for name in value):
        result = wire(circuit.outputs[name])
        if result in taken:  # Each output bit is a gate of its own, so this one is copied.
            result = netlist.add("XOR", result, constant(0))
        taken.add(result)
        netlist.outputs.append(result)
    return netlist


def _check(circuit: Circuit) -> None:
    if circuit.modulus != 2:
        ring = f"mod {circuit.modulus}" if circuit.modulus else "over the integers"
        raise InputError(f"Bristol Fashion is for circuits mod 2, and this one is {ring}; use dot")
    for node in circuit.nodes.patterns:
        if node.op in ("rotate", "sum") or len({number % 2 for number in node.numbers}) > 1:
            raise InputError(
                f"Bristol Fashion has no slots, and this circuit has a {node.op} that tells them "
                "apart; use dot"
            )


def _values(names: Iterable[str]) -> list[list[str]]:
    values: dict[str, list[str]] = {}
    for name in names:
        values.setdefault(re.sub(r"\.([0-9]+|sign)$", "", name), []).append(name)
    return list(values.values())
