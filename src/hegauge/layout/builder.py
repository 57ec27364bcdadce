"""A program under construction."""

from collections.abc import Mapping
from typing import Any

from hegauge.protocol import Gate, Input, Op, Operation, Output, Program


class Builder:
    """Collects gates after the inputs, and keeps track of which ones make up each operation."""

    def __init__(self, inputs: list[Input]) -> None:
        self.inputs = inputs
        self.gates: list[Gate] = []
        self._first_gate: list[int] = []

    def emit(self, op: Op, a: int, **fields: Any) -> int:
        """Append a gate and return its wire."""
        self.gates.append(Gate.model_construct(op=op, a=a, **fields))
        return len(self.inputs) + len(self.gates) - 1

    def next_source(self) -> None:
        """Call before emitting the gates for each step of what is being translated."""
        self._first_gate.append(len(self.gates))

    def program(
        self, modulus: int | None, slots: int, outputs: list[Output], spans: Mapping[str, range]
    ) -> Program:
        """`spans` are the operations, as steps of the source. One with no gates is left out."""
        first = [*self._first_gate, len(self.gates)]
        operations = [
            Operation(name=name, first=first[span.start], end=first[span.stop])
            for name, span in spans.items()
            if first[span.start] < first[span.stop]
        ]
        return Program.model_construct(
            modulus=modulus,
            slots=slots,
            inputs=self.inputs,
            gates=self.gates,
            outputs=outputs,
            operations=operations,
        )

    def rewrite(self, source: Program, wires: Mapping[int, int]) -> Program:
        """The program that replaces `source`, whose output wires have become `wires`."""
        outputs = [out.model_copy(update={"wire": wires[out.wire]}) for out in source.outputs]
        spans = {op.name: range(op.first, op.end) for op in source.operations}
        return self.program(source.modulus, source.slots, outputs, spans)

    def copy(self, gate: Gate, *operands: int) -> int:
        """Append `gate` with other operands and return its wire."""
        fields = {name: getattr(gate, name) for name in gate.model_fields_set - {"op", "a", "b"}}
        return self.emit(gate.op, **dict(zip("ab", operands, strict=False)), **fields)


def operands(gate: Gate) -> tuple[int, ...]:
    return (gate.a,) if gate.b is None else (gate.a, gate.b)


def lengths(program: Program) -> list[int]:
    """The number of ciphertexts on each wire."""
    counts = [len(entry.values) // program.slots for entry in program.inputs]
    for gate in program.gates:
        if gate.op == "sum":
            counts.append(1)
        elif gate.order is not None:
            counts.append(len(gate.order))
        else:
            plain = len(gate.values or ()) // program.slots
            counts.append(max(plain, *(counts[wire] for wire in operands(gate))))
    return counts


def mul_depths(program: Program) -> list[int]:
    """The most products on a path to each wire."""
    depths = [0] * len(program.inputs)
    for gate in program.gates:
        depths.append((gate.op == "mul") + max(depths[wire] for wire in operands(gate)))
    return depths


def evaluation_keys(program: Program) -> int:
    """One for relinearisation, and one for each distinct turn of the slots."""
    return len({(g.op, g.steps) for g in program.gates if g.op in ("mul", "rotate", "swap_rows")})
