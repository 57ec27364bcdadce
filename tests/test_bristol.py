"""Bristol Fashion files, read as workloads and written from circuits."""

import json
import operator
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hegauge
from hegauge import Circuit, InputError, load_workload, shape
from hegauge.circuits.bristol.read import read_bristol
from hegauge.circuits.bristol.write import to_bristol
from hegauge.circuits.cleartext import evaluate
from hegauge.studies.study import load_study
from hegauge.workloads.bristol import bristol_workload
from programs import in_the_clear

# With a and b of two bits: out0 = a & b, and out1 has the bits not (a0 + b0), 1, a1.
EVERY_GATE = """7 12
2 2 2
2 2 3

4 2 0 1 2 3 7 8 MAND
2 1 0 2 4 XOR
1 1 4 9 INV
1 1 1 5 EQ
1 1 0 6 EQ
2 1 5 5 10 AND
1 1 1 11 EQW
"""
INPUTS = {"in0": [a for a in range(4) for _ in range(4)], "in1": list(range(4)) * 4}
PAIRS = list(zip(*INPUTS.values(), strict=True))
OUTPUTS = {
    "out0": [a & b for a, b in PAIRS],
    "out1": [(~(a ^ b) & 1) + 2 + 4 * (a >> 1) for a, b in PAIRS],
}


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("bristol") / "gates.txt"

    def load(text, batch=1):
        path.write_bytes(text.encode())
        return bristol_workload(path)(batch=batch)

    return load


@pytest.mark.parametrize(
    "text",
    [
        EVERY_GATE,
        "\ufeff" + EVERY_GATE.replace("\n", " \r\n"),
        "\n" + EVERY_GATE.replace("\n", "\n\n").replace(" ", "\t ").lower(),
        EVERY_GATE.replace("\n\n", "\n").replace("INV", "NOT").strip(),
    ],
)
def test_every_gate_has_its_known_answer_however_the_file_is_saved(load, text):
    workload = load(text, 16)
    assert in_the_clear(workload, INPUTS) == workload.expected(INPUTS) == OUTPUTS
    found = shape(workload.trace())
    assert (found.add, found.mul, found.mul_depth) == (2, 3, 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (EVERY_GATE, "", ":1: the file ends before the numbers"),
        ("7 12", "import os", ":1: a Bristol Fashion file starts with"),
        ("7 12", "7 99999999999", ":1: more than the limit"),
        ("7 12", "8 12", ":11: the file ends before gate 8 of 8"),
        ("7 12", "6 12", ":11: the first line declares 6 gates"),
        ("7 12", "7 13", ":3: .*no gate sets wire 12"),
        ("7 12", "7 3", ":2: 4 input bits do not fit"),
        ("2 2 2\n2 2 3", "2 2 50", ":2: 50 output bits do not fit"),
        ("2 2 2\n2 2 3", "1 4", ":4: expected the number of outputs"),
        ("2 2 2\n", "3 2 2\n", ":2: expected the number of inputs"),
        ("2 2 2\n", "2 0 0\n", ":2: .*1 to 4096 bits"),
        ("2 2 2\n", "65" + " 4096" * 65 + "\n", ":2: more than the limit"),
        ("XOR", "XNOR", ":6: unknown gate 'XNOR'; the nearest is 'XOR'"),
        ("2 1 0 2 4", "2 1 0 4", ":6: expected 2 1, two wires in"),
        ("2 1 0 2 4", "2 1 0 -2 4", ":6: expected a number, not '-2'"),
        ("2 1 0 2 4", "2 1 0 9 4", ":6: wire 9 is neither an input nor set"),
        ("2 1 0 2 4", "2 1 0 2 3", ":6: wire 3 already has a value"),
        ("2 1 0 2 4", "2 1 0 2 12", ":6: wire 12 is outside 0 to 11"),
        ("4 2 0 1", "3 2 0 1", ":5: expected 2n n"),
        ("1 1 1 5 EQ", "1 1 2 5 EQ", ":8: EQ sets a wire to 0 or 1"),
    ],
)
def test_a_mistake_is_named_with_its_line(load, old, new, message):
    with pytest.raises(InputError, match=f"gates.txt{message}"):
        load(EVERY_GATE.replace(old, new))


WORDS = ["", "\n", "0", "1", "2", "4", "11", "-1", "9" * 30, "1.0", "٣", "AND", "MAND", "EQ", "\0"]


@given(st.lists(st.tuples(st.integers(0, 45), st.sampled_from(WORDS)), min_size=1, max_size=2))
def test_any_damaged_file_runs_or_is_refused(load, edits):
    words = EVERY_GATE.replace("\n", " \n").split(" ")
    for place, word in edits:
        words[place] = "\n" * words[place].startswith("\n") + word
    try:
        workload = load(" ".join(words), 4)
    except InputError as error:
        assert "gates.txt:" in str(error)
    else:
        inputs = workload.sample(random.Random(0))
        assert in_the_clear(workload, inputs) == workload.expected(inputs)


@given(st.binary(max_size=40))
def test_arbitrary_bytes_are_refused(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "bytes.txt"
    path.write_bytes(content)
    with pytest.raises(InputError, match=r"bytes\.txt"):
        read_bristol(path)


@pytest.mark.parametrize("header", ["4 0 5", "0 4 5", "2 4 0\n1 5"])
def test_the_older_format_and_a_party_with_no_input_are_read(load, header):
    workload = load(EVERY_GATE.replace("2 2 2\n2 2 3", header), 16)
    found = in_the_clear(workload, {"in0": [a + 4 * b for a, b in PAIRS]})
    assert found == {"out0": [low + 4 * high for low, high in zip(*OUTPUTS.values(), strict=True)]}


def test_older_widths_that_look_like_a_count_and_two_widths(load):
    workload = load(EVERY_GATE.replace("2 2 2\n2 2 3", "2 2 5"))
    assert (workload.netlist.input_widths, workload.netlist.output_widths) == ([2, 2], [5])


def test_the_older_header_of_a_hash_function(load):
    gates = "".join(f"2 1 {i} {i + 352} {512 + i} XOR\n" for i in range(160))
    workload = load(f"160 672\n512 0   160\n\n{gates}")
    assert workload.expected({"in0": [(5 << 352) + 3]}) == {"out0": [6]}


def gates_of(text):
    return {line.split()[-1] for line in text.splitlines()[4:]}


def test_an_export_is_right_for_a_reader_of_three_gates():
    lines = to_bristol(load_workload("discriminant").trace()).splitlines()
    gate_count, wire_count = map(int, lines[0].split())
    wires = dict(enumerate(value >> place & 1 for value in (1, 5, 2) for place in range(8)))
    gates = {"XOR": operator.xor, "AND": operator.and_, "INV": operator.not_}
    for _, _, *sources, target, op in map(str.split, lines[4:]):
        wires[int(target)] = gates[op](*(wires[int(source)] for source in sources))
    assert (len(lines) - 4, len(wires)) == (gate_count, wire_count)
    assert sum(wires[wire_count - 8 + place] << place for place in range(8)) == 17


@pytest.mark.parametrize("style", ["paper", "size", "depth"])
@pytest.mark.parametrize("spec", ["sort:count=3,bits=4", "discriminant:bits=5", "sort:count=1"])
def test_a_program_survives_the_round_trip(load, spec, style):
    original = load_workload(f"{spec},style={style}")
    text = to_bristol(original.trace())
    copy = load(text)
    assert gates_of(text) <= {"XOR", "AND", "INV"}
    before, after = shape(original.trace()), shape(copy.trace())
    assert (after.mul, after.mul_depth) == (before.mul, before.mul_depth)
    assert to_bristol(copy.trace()) == text
    for seed in range(5):
        inputs = original.sample(random.Random(seed))
        patterns = [value % 2**original.bits for values in inputs.values() for value in values]
        found = in_the_clear(copy, {f"in{i}": [value] for i, value in enumerate(patterns)})
        (right,) = original.expected(inputs).values()
        assert list(found.values()) == [[value % 2**original.bits] for value in right]


def test_any_circuit_mod_2_is_exported_slot_by_slot(load):
    circuit = Circuit(2)
    x, y = circuit.input("x", 4), circuit.input("y", 4, encrypted=False)
    both = x * y
    for number, wire in enumerate([both, both, x, 1 - x, -x * 3 + 2, x * 0, (y + 1) * x - y]):
        circuit.output(f"out{number}", wire)
    x, y = [0, 0, 1, 1], [0, 1, 0, 1]
    found = in_the_clear(load(to_bristol(circuit), 4), {"in0": x, "in1": y})
    assert found == evaluate(circuit, {"x": x, "y": y}, 2)
    assert gates_of(to_bristol(circuit)) == {"XOR", "AND", "INV"}


@pytest.mark.parametrize(
    ("modulus", "gate", "message"),
    [
        (3, lambda x: x, "this one is mod 3"),
        (2, lambda x: x.rotate(1), "has a rotate"),
        (2, lambda x: x + [0, 1], "has a constant"),  # noqa: RUF005
    ],
)
def test_what_the_format_cannot_hold_is_refused(modulus, gate, message):
    circuit = Circuit(modulus)
    circuit.output("y", gate(circuit.input("x", 2)))
    with pytest.raises(InputError, match=message):
        to_bristol(circuit)


def test_a_file_is_a_workload_wherever_one_is_named(cli, tmp_path):
    path = tmp_path / "add.bristol"
    path.write_text(cli("circuit", "sum:count=2,bits=3,style=size", "--export", "bristol").stdout)
    assert json.loads(cli("circuit", "add.bristol:batch=2", "--json").stdout)["mul"] == 2
    once = hegauge.Method(processes=1, seconds=0)
    record = hegauge.bench("seal", str(path), inputs={"in0": [3, 7], "in1": [2, 2]}, method=once)
    assert (record.workload, record.outputs) == ("add:batch=2", {"out0": [5, 1]})
    (tmp_path / "study.yaml").write_text("sweeps: {driver: clear, workload: add.bristol}")
    (point,) = load_study(tmp_path / "study.yaml").points
    assert (point.workload, point.task.name) == (str(path), "add")
    assert point.code != point.workload
