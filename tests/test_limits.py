"""A workload that is too large is refused before the memory or time is spent."""

import itertools
import json
import logging
import os
import random
import resource
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from hegauge import Array, Circuit, select, unsigned
from hegauge.circuits.circuit import Domain
from hegauge.circuits.cleartext import check_memory, evaluate
from hegauge.circuits.limits import MAX_LENGTH
from hegauge.cli import app
from hegauge.errors import InputError
from hegauge.integers.forecast import Forecast
from hegauge.workloads.catalog import load_workload, traced
from hegauge.workloads.client import rehearse
from hegauge.workloads.program import STYLES
from hegauge.workloads.shipped.chain import Chain
from programs import program

HUGE_ARRAY = """
from hegauge import *

class P(Program):
    def inputs(self): return {'a': unsigned(4096).array(65536)}
    def compute(self, a):
        return a[0]
"""
WIDEST = 2**1024 - 1


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ("circuit huge_array.py", "1,048,576"),
        ("bench clear product:degree=1024,length=4194304", "16,777,216"),
        ("choose huge_array.py --driver seal", "1,048,576"),
        ("run study.yaml", "1,048,576"),
        ("run shipped.yaml", "16,777,216"),
        ("bench clear dnf:variables=16,clauses=2000", "67,108,864"),
    ],
)
def test_every_verb_refuses_under_a_cap(arguments, limit, tmp_path):
    (tmp_path / "huge_array.py").write_text(HUGE_ARRAY)
    (tmp_path / "study.yaml").write_text("sweeps: {driver: clear, workload: huge_array.py}")
    (tmp_path / "shipped.yaml").write_text(
        "sweeps:\n  driver: clear\n  workload:\n  - chain\n  - product:degree=1024,length=4194304"
    )
    done = subprocess.run(
        [sys.executable, "-m", "hegauge", *arguments.split()],
        cwd=tmp_path,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=capped,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2, done.stderr
    assert f"the limit is {limit}" in done.stderr
    if "shipped.yaml" in arguments:
        assert "shipped.yaml:5: sweeps[0].workload[1]: workload product: the inputs" in done.stderr
        assert "InputError" not in done.stderr


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (f"equality:bits=64,length={MAX_LENGTH}", "the inputs hold"),
        (f"inner-product:bits=1024,length={MAX_LENGTH}", "the inputs hold 33,554,432"),
        (f"discriminant:batch={MAX_LENGTH}", "the inputs hold"),
        ("sum:count=65536,bits=1024", "the inputs take 67,108,864 wires"),
        (f"levels:length={MAX_LENGTH}", "the outputs hold"),
        (f"chain:depth=10000,length={MAX_LENGTH}", "the wires hold"),
        pytest.param(f"chain:depth=10000,length=30000,modulus={WIDEST}", "wires hold", id="wide"),
        ("dnf:variables=16,clauses=2000", "the wires in use at one time"),
        ("discriminant:bits=1024,batch=50000", "the inputs hold"),
        ("sort:count=64,batch=32768", "limit of 65,536 gates"),
        ("sort:count=1024,bits=1024", "would outgrow the limit of 16,777,216 gates"),
        ("fft:count=1024,bits=128,style=paper", "would outgrow the limit of 33,554,432 gates"),
    ],
)
def test_shipped_workloads_at_their_extremes(spec, message):
    with pytest.raises(InputError, match=message):
        rehearse(load_workload(spec))


def test_large_real_jobs_are_within_the_limits():
    scores = Circuit()
    terms = [
        scores.input(f"q{j}", low=-127, high=127)
        * scores.input(f"v{j}", 50_000, low=-127, high=127, encrypted=False)
        for j in range(128)
    ]
    scores.output("score", sum(terms))
    p256 = traced(load_workload("p256:window=8,depth=10").fitted(2**18, []))
    for circuit, values in ((scores, 6_400_128), (p256, 2**23)):
        check_memory(circuit)
        assert sum(domain.length for domain in circuit.inputs.values()) == values


def test_a_program_that_never_ends_is_refused(monkeypatch):
    def for_ever(a, b):
        while True:
            a, b = b, a * b

    monkeypatch.setattr("hegauge.workloads.program._SMALL", 1000)
    with pytest.raises(InputError, match="would outgrow the limit of 16,777,216 gates"):
        program(for_ever, a=unsigned(256), b=unsigned(256)).trace()


def test_a_program_s_outputs_are_counted_before_they_are_named():
    with pytest.raises(InputError, match="the outputs take 4,096,000 wires"):
        program(lambda a: [a] * 1000, a=unsigned(4096)).trace()


def test_a_program_that_is_sized_first_gives_the_same_circuit(monkeypatch):
    workload = load_workload("fft:count=8,bits=8,style=size")
    direct = workload.trace().nodes.fingerprint()
    monkeypatch.setattr("hegauge.workloads.program._SMALL", 100)
    assert workload.trace().nodes.fingerprint() == direct
    monkeypatch.setattr("hegauge.integers.forecast._MOST_STEPS", 5)
    assert workload.trace().nodes.fingerprint() == direct


WORD = unsigned(32)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "function",
    [
        lambda a, b, i: [a * b, a * a, a * 0x55555555, a * 0xFFFFFFFF, a - b],
        lambda a, b, i: [a * b for _ in range(20)] + [b * a],
        lambda a, b, i: i.to(WORD) * (a & 15),
        lambda a, b, i: [a < b, a > b, a == b, select(a < b, a, b), select(a < b, b, a)],
        lambda a, b, i: [a << i, b >> i, a | b],
        lambda a, b, i: Array([a, b] * 16)[i],
    ],
)
def test_the_forecast_counts_low(function, style):
    made = program(function, style, a=WORD, b=WORD, i=unsigned(5))
    forecast, arithmetic = Forecast(2**30), STYLES[style](1)
    made._forecast(forecast)
    circuit = made._circuit(arithmetic)
    assert 0 < forecast.gates <= len(circuit.nodes)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Circuit(7).constant(itertools.count()), "longer than the limit of 4,194,304"),
        (lambda: Circuit(2**20000), "20,000 bits is over the limit of 8,192"),
        (lambda: Circuit(7).input("x", high=2**20000), "over the limit of 8,192"),
    ],
)
def test_one_thing_that_is_too_large(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()


def test_only_distinct_constants_count(monkeypatch):
    monkeypatch.setattr("hegauge.circuits.limits.MAX_VALUES", 10)
    circuit = Circuit(7)
    for _ in range(5):
        circuit.constant(range(6))
    with pytest.raises(InputError, match="the constants hold 12 values"):
        circuit.constant(range(1, 7))


def test_the_client_s_own_inputs_count():
    class Wide(Chain):
        def domains(self):
            return {"x": Domain(10**10, 0, 1)}

    with pytest.raises(InputError, match="the inputs hold 10,000,000,000 values"):
        Wide().sample(random.Random(0))


def test_a_wire_is_in_use_only_until_it_is_last_read(monkeypatch):
    circuit = Circuit(101)
    x = circuit.input("x", 4)
    for _ in range(10):
        x + x  # dead at once
        x = -x
    circuit.output("y", x)
    monkeypatch.setattr("hegauge.circuits.limits.MAX_LIVE_VALUES", 8)
    assert evaluate(circuit, {"x": [1, 2, 3, 4]}, 101) == {"y": [1, 2, 3, 4]}
    circuit.output("z", -(-x))  # noqa: B002 (two gates)
    with pytest.raises(InputError, match="in use at one time hold 12 values"):
        check_memory(circuit)


def test_long_work_shows_progress(monkeypatch, caplog):
    monkeypatch.setattr("hegauge_estimators.progress.QUIET_SECONDS", 0)
    with caplog.at_level(logging.INFO, "hegauge"):
        rehearse(load_workload("sum"))
    assert {"tracing the program", "tracing the circuit", "evaluating in the clear"} <= {
        message.partition(":")[0] for message in caplog.messages
    }


@pytest.mark.parametrize(
    ("depth", "shown", "is_exact"), [(51, str(2**51), True), (100, "at least 2^52", False)]
)
def test_a_capped_degree_is_marked(depth, shown, is_exact):
    def circuit(*options):
        return CliRunner().invoke(app, ["circuit", f"chain:depth={depth}", *options]).stdout

    assert f"degree {shown} " in " ".join(circuit().split())
    assert json.loads(circuit("--json"))["degree_is_exact"] is is_exact
