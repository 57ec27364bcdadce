"""The workload p256, in the clear."""

import csv
import itertools
import json
import random
from pathlib import Path

import pytest

import hegauge
from hegauge import InputError, load_workload
from hegauge.circuits.circuit import Circuit
from hegauge.circuits.cleartext import evaluate
from hegauge.circuits.shape import shape
from hegauge.errors import PointFailed
from hegauge.measuring.identity import job_digest
from hegauge.measuring.point import Method, Point, plan
from hegauge.workloads.elliptic import curve, formulas
from hegauge.workloads.elliptic.curve import INFINITY, ORDER, P
from hegauge.workloads.elliptic.table import stored_table, summands, table_bytes
from hegauge.workloads.shipped.p256 import P256, WINDOWS, depths

_, *_LINES = (Path(__file__).parent / "data" / "p256.csv").read_text().splitlines()
KNOWN = {key: [int(row[key], 16) for row in csv.DictReader(_LINES)] for key in "kxy"}
SHAPES = [(window, depth) for window in WINDOWS for depth in depths(window)]
ONCE = Method(processes=1, seconds=0)


def multiples(scalars):
    """By the independent library."""
    answer = P256().expected({"k": [k % ORDER or 1 for k in scalars]})
    points = zip(answer["x"], answer["y"], strict=True)
    return [point if k % ORDER else INFINITY for k, point in zip(scalars, points, strict=True)]


def delegated(window, depth, scalars):
    workload, inputs = P256(window=window, depth=depth, length=len(scalars)), {"k": scalars}
    return workload.after(inputs, evaluate(workload.trace(), workload.before(inputs), P))


def awkward_scalars(window):
    """Those whose digits are all least or all greatest, or that make an addition a doubling."""
    offset = sum(1 << shift for shift in range(0, 256, window))
    digits = [0, 1, ORDER - 1, 2**window - 1, 2**16 - 1, 2**16, 2**17 - 1, 2**224 - 1]
    equal_halves = 2 * (-ORDER % 2**128)
    return [(d + offset) % ORDER for d in digits] + [offset - 1, equal_halves]


@pytest.mark.parametrize(("window", "depth"), SHAPES)
def test_known_answers(window, depth):
    assert delegated(window, depth, KNOWN["k"]) == {"x": KNOWN["x"], "y": KNOWN["y"]}


@pytest.mark.parametrize(("window", "depth"), SHAPES)
def test_awkward_and_random_scalars(window, depth):
    rng = random.Random(depth)
    inputs = {"k": awkward_scalars(window) + [rng.randrange(1, ORDER) for _ in range(20)]}
    expected = P256().expected(inputs)
    assert delegated(window, depth, inputs["k"]) == expected
    assert P256(window=window).local(inputs) == expected


@pytest.mark.parametrize("window", WINDOWS)
def test_the_awkward_scalars_double_in_the_first_layer_and_in_the_last(window):
    rows = list(summands(awkward_scalars(window), window))
    assert any(a == b for a, b in zip(rows[0], rows[1], strict=True))
    while len(rows) > 2:
        rows = list(map(curve.add, rows[::2], rows[1::2]))
    assert rows[0][-1] == rows[1][-1]


@pytest.mark.parametrize("affine", [False, True])
def test_the_formulas_are_complete(affine):
    pairs = list(itertools.product([1, -1, 2, 5] + [0] * (not affine), repeat=2))
    rng, circuit, inputs, operands = random.Random(1), Circuit(P), {}, []
    for side, scalars in enumerate(zip(*pairs, strict=True)):
        points = [(*xy, 1) if xy != INFINITY else (0, 1, 0) for xy in multiples(scalars)]
        scales = [1 if affine else rng.randrange(1, P) for _ in points]
        names = [f"{axis}{side}" for axis in ("xy" if affine else "xyz")]
        for i, name in enumerate(names):
            inputs[name] = [point[i] * scale for point, scale in zip(points, scales, strict=True)]
        operands.append([circuit.input(name, len(pairs)) for name in names])
    total = (formulas.add_affine if affine else formulas.add)(*operands)
    for axis, wire in zip("XYZ", total, strict=True):
        circuit.output(axis, wire)
    outputs = evaluate(circuit, inputs, P)
    assert curve.normalised(*outputs.values()) == multiples([a + b for a, b in pairs])
    assert all(outputs["Y"])
    assert (shape(circuit).mul, shape(circuit).mul_depth) == (9 if affine else 12, 2)


def test_the_client_s_addition_is_complete():
    left, right = zip(*itertools.product([0, 1, -1, 2], repeat=2), strict=True)
    sums = [a + b for a, b in zip(left, right, strict=True)]
    assert curve.add(multiples(left), multiples(right)) == multiples(sums)


@pytest.mark.parametrize(("window", "depth"), SHAPES)
def test_counts(window, depth):
    circuit, sent = P256(window=window, depth=depth).trace(), 256 // window
    returned = sent // 2 ** (depth // 2)
    assert (len(circuit.inputs), len(circuit.outputs)) == (2 * sent, 3 * returned)
    assert shape(circuit).mul == 9 * (sent // 2) + 12 * (sent // 2 - returned)
    assert shape(circuit).mul_depth == depth


def test_the_table_has_the_size_that_is_reported():
    assert [table_bytes(window) for window in WINDOWS] == [512 * 2**10, 64 * 2**20, 2 * 2**40]
    for window in (8, 16):
        assert sum(map(len, stored_table(window).rows)) == table_bytes(window)


@pytest.mark.parametrize("spoil", [{"X0": [7]}, {"Z0": [0]}, {"X0": [0], "Y0": [0], "Z0": [0]}])
def test_the_client_refuses_a_result_off_the_curve(spoil):
    workload, inputs = P256(window=8, depth=10), {"k": [5]}
    outputs = evaluate(workload.trace(), workload.before(inputs), P)
    with pytest.raises(PointFailed, match="result 1 is not a point of the curve"):
        workload.after(inputs, outputs | spoil)


def test_the_batch_fills_the_slots_unless_it_is_given():
    assert P256().fitted(512, []).domains()["k"].length == 512
    assert P256(length=3).fitted(512, []).domains()["k"].length == 3


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("p256:window=12", r"window: one of \(8, 16, 32\), not 12"),
        ("p256:depth=3", r"depth: one of \(2, 4, 6, 8\) at window 16, not 3"),
        ("p256:window=32,depth=8", r"depth: one of \(2, 4, 6\)"),
        ("p256:depth=0", "depth: one of"),
        ("p256:length=131073", "less than or equal to 131072"),
    ],
)
def test_a_bad_spec_names_its_cause(spec, message):
    with pytest.raises(InputError, match=message):
        load_workload(spec)


@pytest.mark.parametrize("k", [0, ORDER, -1])
def test_a_scalar_outside_the_group_is_refused(k):
    with pytest.raises(InputError, match=f"'k', value 2: {k} is outside .* 1 to {ORDER - 1}"):
        hegauge.bench("clear", "p256", inputs={"k": [1, k]})


def test_given_scalars_on_the_command_line(cli, tmp_path):
    (tmp_path / "k.json").write_text(json.dumps({"k": list(map(str, KNOWN["k"]))}))
    done = cli("bench", "clear", "p256:window=8,depth=6", "--inputs", "k.json", "--json")
    record = json.loads(done.stdout)
    assert {key: list(map(int, values)) for key, values in record["outputs"].items()} == {
        key: KNOWN[key] for key in "xy"
    }


def test_the_table_and_the_baselines_are_timed_apart(monkeypatch):
    monkeypatch.setattr(stored_table(8), "seconds", 1000.0)
    seconds = hegauge.bench("clear", "p256:window=8,length=4", method=ONCE).seconds
    assert seconds["precompute"] == 1000 > seconds["total"]
    assert min(seconds["local"], seconds["reference"]) > 0


def test_a_wrong_baseline_gives_no_time(monkeypatch):
    monkeypatch.setattr(P256, "local", lambda self, inputs: {"x": [0], "y": [0]})
    record = hegauge.bench("clear", "p256:window=8", method=ONCE)
    assert (record.status, record.seconds) == ("wrong", {})


def test_a_job_is_named_without_running_the_client(monkeypatch):
    monkeypatch.setattr(P256, "before", None)

    def name(method=ONCE, inputs=None, threads=1, **params):
        folder = hegauge.files.SHIPPED / "impls" / "clear"
        point = Point(
            driver="clear",
            driver_folder=folder,
            workload="p256",
            workload_params=params,
            threads=threads,
        )
        return job_digest(plan(point, inputs), method)

    assert name() == name(window=16) == name(Method(processes=2, seconds=0))
    others = [
        name(depth=4),
        name(length=2),
        name(threads=2),
        name(inputs={"k": [1]}),
        name(inputs={"k": [2]}),
        name(Method(seconds=0, seed=2)),
        name(Method(seconds=1)),
    ]
    assert len({name(), *others}) == 8
