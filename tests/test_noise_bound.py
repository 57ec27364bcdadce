"""The bound on noise: its mathematics, and the two experiments that hold it against libraries."""

import math

import numpy as np
import pytest
from scipy import special, stats

import random_decryption
import rare_keys
from hegauge.circuits.circuit import Circuit
from hegauge.circuits.ranges import Range
from hegauge.drivers.manifest import Ring
from hegauge.families.rlwe import tails
from hegauge.families.rlwe.modulus import Modulus
from hegauge.families.rlwe.noise import NoiseModel
from hegauge.families.worst_case import public_operand, worst_case
from hegauge.layout.builder import lengths
from hegauge.layout.layout import Layout
from hegauge.layout.lower import lower
from random_circuits import random_circuit, random_inputs

slow = pytest.mark.slow


@pytest.mark.parametrize("bits", [10, 40, 128])
def test_bounds_on_embeddings_are_just_above_the_exact_tails(bits):
    n = 4096
    single, product, _ = (2**bound for bound in tails.embeddings(n, bits))
    exact_single = n / 2 * math.exp(-(single**2))
    exact_product = n / 2 * 2 * product * special.k1(2 * product)
    for exact in (exact_single, exact_product):
        assert -bits - 10 < math.log2(exact) < -bits


def test_without_products_the_bound_is_just_above_a_gaussian_s():
    exact = stats.norm.isf(2**-40 / 2 / 4096)
    assert exact < 2 ** tails.growth(4096, 0, 1, 40).spread < 1.1 * exact


@pytest.mark.parametrize(("depth", "repeats"), [(1, 1), (4, 1), (4, 4)])
def test_simulated_products_exceed_the_bound_more_rarely_than_it_says(depth, repeats):
    n, trials, rng = 64, 40_000, np.random.default_rng(depth)
    twist = np.exp(1j * np.pi * np.arange(n) / n)

    def embedded(coefficients, variance):
        return np.fft.fft(coefficients * twist) / math.sqrt(n * variance)

    def uniform():
        return embedded(rng.uniform(-0.5, 0.5, (trials, n)), 1 / 12)

    secret, mask = embedded(rng.integers(-1, 2, (trials, n)), 2 / 3), uniform()
    noise = uniform() * secret
    for _ in range(depth):
        noise *= secret * (mask if repeats > 1 else uniform())
    largest = np.abs(np.fft.ifft(noise) * math.sqrt(n)).max(axis=1)
    growth = tails.growth(n, depth, repeats, 10)
    slack = growth.spread + depth * growth.step - math.log2(np.quantile(largest, 1 - 2**-10))
    assert 0 < slack < 1 + 1.5 * depth


def margin(build, bgv=False, failure_bits=40):
    circuit = Circuit(65537)
    circuit.output("y", build(circuit.input("x", 4)))
    program = worst_case(circuit, Layout(65537, 8192))
    model = NoiseModel(program, 8192, bgv, Ring(), failure_bits=failure_bits)
    return model.margin(Modulus((50,) * 8, (55,)))


def squarings(x):
    for _ in range(6):
        x = x * x
    return x


def test_a_mask_that_multiplies_again_and_again_costs_more_than_new_ones():
    """Each of the six squarings doubles the noise too, which the powers do only once."""
    assert margin(lambda x: x * x * x * x * x * x * x) < margin(squarings) + 5 - 3


@pytest.mark.parametrize("bgv", [False, True])
def test_a_rarer_failure_needs_more_room(bgv):
    margins = [margin(squarings, bgv, bits) for bits in (10, 40, 128, 256)]
    assert margins == sorted(set(margins), reverse=True)


@pytest.mark.parametrize("seed", range(30))
def test_the_planned_program_has_the_gates_of_every_real_one_and_bounds_its_values(seed):
    modulus, length = [257, None, 2][seed % 3], [1, 5, 16, 37][seed % 4]
    circuit, t = random_circuit(seed, modulus, length, 4), modulus or 1032193
    layout = Layout(t, [1, 8, 64][seed // 10])
    planned, real = (
        worst_case(circuit, layout),
        lower(circuit, layout, random_inputs(circuit, seed)),
    )
    assert lengths(planned) == lengths(real)
    for bounded, gate in zip(planned.gates, real.gates, strict=True):
        assert (bounded.op, bounded.a, bounded.b, bounded.steps) == (
            (gate.op, gate.a, gate.b, gate.steps)
        )
        for value in gate.values or ():
            assert min(value, t - value) <= public_operand(bounded).magnitude(t)
            assert value <= public_operand(bounded).residue(t)


def test_a_value_that_is_derived_from_public_inputs_is_bounded_by_its_range():
    circuit = Circuit(65537)
    p = circuit.input("p", low=-10, high=10, encrypted=False)
    circuit.output("y", circuit.input("x") * (100 - p * p))
    (gate,) = worst_case(circuit, Layout(65537)).gates
    assert public_operand(gate).range == Range(0, 100)


@pytest.mark.parametrize(
    ("number", "ordinary"),
    [
        *((number, False) for number in range(56)),
        *((number, True) for number in range(56, 70)),
        *(pytest.param(number, True, marks=slow) for number in range(70, 182)),
    ],
)
def test_random_circuits_decrypt_with_the_promised_budget_and_sizes(number, ordinary):
    assert random_decryption.outcome(number, ordinary).fault is None


def test_the_weights_of_rare_keys_give_a_known_probability():
    """An embedding's square is over 20 times its mean in e^-20 of keys."""
    n, count = 1024, 1500
    sampler = rare_keys.RareKeys(n, seed=1)
    keys = [sampler.draw() for _ in range(count)]
    assert {int(value) for key in keys for value in np.unique(key)} == {-1, 0, 1}
    root = np.exp(1j * np.pi * np.arange(n) / n)
    rare = [key for key in keys if abs(key @ root) ** 2 > 20 * 2 * n / 3]
    estimate = np.logaddexp2.reduce([sampler.log2_weight(key) for key in rare]) - math.log2(count)
    assert estimate == pytest.approx(-20 / math.log(2), abs=1)


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[slow] * (case.depth > 1), id=f"{case.driver}-{case.scheme}")
        for case in rare_keys.CASES
    ],
)
def test_rare_keys_fail_no_more_often_than_stated(case):
    assert rare_keys.outcome(case, 30).holds


def test_a_modulus_that_suffices_for_an_average_key_fails_under_rare_ones():
    outcome = rare_keys.outcome(rare_keys.CASES[-1], 24)
    assert outcome.failures > 0
    assert outcome.stated > -27
