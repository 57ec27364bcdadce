import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hegauge
from hegauge import InputError, load_workload
from hegauge.workloads.catalog import shipped_workloads, spec_of
from programs import in_the_clear


@pytest.mark.parametrize(
    "spec", [*shipped_workloads(), "ops:bits=8,length=8", "ops:modulus=17,length=4"]
)
def test_the_circuit_gives_the_expected_answer(spec):
    workload = load_workload(spec)
    for seed in range(3):
        inputs = workload.sample(random.Random(seed))
        assert in_the_clear(workload, inputs) == workload.expected(inputs)


@pytest.mark.parametrize("degree", [2, 3])
def test_lowercase_is_right_on_every_byte(degree):
    answer = in_the_clear(
        load_workload(f"lowercase:degree={degree},length=256"), {"text": list(range(256))}
    )
    assert "".join(chr(c) for c in range(256) if answer["lower"][c]) == string.ascii_lowercase


def test_seeded_inputs_reach_both_ends_of_their_range():
    inputs = load_workload("inner-product:length=4,bits=30").sample(random.Random(1))
    assert all({0, 2**30 - 1} <= set(values) for values in inputs.values())


def test_a_spec_may_be_typed_loosely():
    assert (
        spec_of(load_workload("Inner_Product: Length = 4, BITS=2"))
        == "inner-product:length=4,bits=2"
    )
    assert load_workload("lowercase:text=Hello, world: hi,degree=2").text == "Hello, world: hi"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("chian", "the nearest is 'chain'"),
        ("chain:dept=2", "the nearest is 'depth'"),
        ("chain:depth=x", "depth: .*integer"),
        ("chain:depth=-1", "depth: .*greater than or equal to 0"),
        ("chain:5", "expected key=value"),
        ("chain:depth=1,depth=2", "twice"),
        ("inner-product:length=99999999999", "less than or equal to 4194304"),
        ("lowercase:text=abc,length=9", "either text or length"),
        ("nowhere.py", "no such workload file"),
    ],
)
def test_a_bad_spec_names_its_cause(spec, message):
    with pytest.raises(InputError, match=message):
        load_workload(spec)


@given(st.lists(st.sampled_from(["chain", "ops", "depth", "text", "1e9", "nan", *"7é-:,= \n"])))
def test_any_spec_loads_or_is_refused(parts):
    try:
        workload = load_workload("".join(parts))
    except InputError as error:
        assert str(error)
    else:
        assert load_workload(spec_of(workload)) == workload


def test_two_workload_files_keep_their_own_modules_of_one_name(tmp_path):
    source = """
from hegauge import Circuit, Workload
from sizes import COUNT

class Negation(Workload):
    def trace(self):
        circuit = Circuit(7)
        circuit.output("y", -circuit.input("x", COUNT))
        return circuit

    def expected(self, inputs):
        return {"y": [-x % 7 for x in inputs["x"]]}
"""
    for count in (2, 3):
        folder = tmp_path / str(count)
        folder.mkdir()
        (folder / "w.py").write_text(source)
        (folder / "sizes.py").write_text(f"COUNT = {count}")
        method = hegauge.Method(processes=1, seconds=0)
        assert hegauge.bench("clear", str(folder / "w.py"), method=method).length == count
