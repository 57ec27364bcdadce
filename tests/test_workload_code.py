"""A user's workload cannot end the harness, and its parameters can always be typed again."""

import os
import shlex

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import hegauge
from hegauge import InputError, load_workload
from hegauge.drivers.catalog import find_driver
from hegauge.measuring.point import Point
from hegauge.reports.commands import command_for
from hegauge.workloads.catalog import make_workload

FAULTY = """
import os, sys
from pydantic import field_validator
from hegauge import Circuit, Workload

def deeper(): deeper()

def reach(step):
    if step == {step!r}: {fault}

reach("import")

class W(Workload):
    size: int = 1

    @field_validator("size")
    @classmethod
    def check(cls, size): reach("validator"); return size
    def trace(self):
        reach("trace"); c = Circuit(7); c.output("y", -c.input("x", 1)); return c
    def domains(self): reach("domains"); return super().domains()
    def sizes_for(self, inputs): reach("sizes_for"); return {{}}
    def fitted(self, slots, operations): reach("fitted"); return self
    def before(self, inputs): reach("before"); return inputs
    def after(self, inputs, outputs): reach("after"); return outputs
    def expected(self, inputs): reach("expected"); return {{"y": [-inputs["x"][0] % 7]}}
"""
STEPS = ["import", "validator", "trace", "domains", "sizes_for", "fitted", "before", "after"]
FAULTS = {
    "sys.exit(0)": "it exits",
    "os._exit(0)": "it exits",
    "deeper()": "RecursionError",
    "bytearray(2**62)": "ran out of memory",
    "raise GeneratorExit": "GeneratorExit",
}


@pytest.mark.parametrize("step", [*STEPS, "expected"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_workload_that_exits_or_overflows_is_an_error(tmp_path, step, fault):
    (tmp_path / "w.py").write_text(FAULTY.format(step=step, fault=fault))
    real_exit = os._exit
    with pytest.raises(InputError, match=rf"w\.py:\d+: .*{FAULTS[fault]}"):
        hegauge.bench("clear", f"{tmp_path}/w.py:size=2", inputs={"x": [1]})
    assert os._exit is real_exit


def test_a_program_that_exits_with_success_is_an_error(cli, tmp_path):
    (tmp_path / "exits.py").write_text(
        "from hegauge import *\n"
        "class P(Program):\n"
        "    def inputs(self): return {'a': unsigned(4)}\n"
        "    def compute(self, a): import sys; sys.exit(0)\n"
    )
    assert "exits.py:4: it exits (0)" in cli("bench", "clear", "exits.py", code=2).stderr


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    path = tmp_path_factory.mktemp("a:b, c=d") / "w:1.py"
    fields = "first: str = ''\n    last: str = ''\n    weights: list[int] = []\n    size: int = 1"
    path.write_text(FAULTY.format(step="", fault="pass").replace("size: int = 1", fields))
    return str(path)


TEXT = st.lists(st.sampled_from([*",=:'\"\\ \n\0xé[]", ",last=", ":=", "first"])).map("".join)


@given(first=TEXT, last=TEXT, weights=st.lists(st.integers(0, 9), max_size=2))
@example(first="a,size=2", last=" b, c ", weights=[1, 2])
def test_the_repeat_command_gives_the_same_workload(texts, first, last, weights):
    params = {"first": first, "last": last, "weights": weights}
    folder = find_driver("clear", []).folder
    point = Point(driver="clear", driver_folder=folder, workload=texts, workload_params=params)
    command = command_for(point.blank_record(), point)
    assert "\0" not in command
    assert load_workload(shlex.split(command)[3]) == make_workload(texts, params)


@pytest.mark.parametrize(
    ("typed", "text"), [("=a,b: c", "a,b: c"), ('="a"', '"a"'), (':=" a,x=\\""', ' a,x="')]
)
def test_quotes_are_part_of_a_plain_value(typed, text):
    assert load_workload(f"lowercase:text{typed},degree=2").text == text


@pytest.mark.parametrize("typed", [":=a", ':="a', ':="a"b', ':="\\q"'])
def test_a_broken_quoted_value_is_refused(typed):
    with pytest.raises(InputError, match=r"JSON string|expected key=value"):
        load_workload(f"lowercase:text{typed}")
