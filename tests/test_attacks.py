"""Each attack on real instances, and what `hegauge attack` makes of success and failure."""

import json
import math
import os
from random import Random

import gmpy2
import pytest
from gmpy2 import mpz
from hypothesis import given, settings
from hypothesis import strategies as st

from hegauge.attacks import chen_nguyen, integers
from hegauge.attacks.attack import Found, Sizes
from hegauge.attacks.catalog import ATTACKS
from hegauge.attacks.noise_search import NoiseSearch
from hegauge.attacks.trial import attempt, refuse_if_hopeless
from hegauge.errors import InputError
from hegauge_estimators import CMNT_SETS, Agcd

SMALL = Sizes(rho=6, eta=128, gamma=1500)
LATTICES = ["orthogonal-lattice", "orthogonal-lattice-bkz20"]


def broken(name, sizes, seed=1):
    result = attempt(ATTACKS[name], sizes, seed, 600)
    assert result.status == "ok", result.reason
    assert result.recovered == result.real
    return result


@settings(max_examples=20)
@given(st.integers(1, 40), st.integers(64, 200), st.integers(0, 900), st.integers())
def test_an_instance_has_the_stated_sizes(rho, eta, extra, seed):
    problem = Agcd(rho, eta, 2 * eta + 128 + extra)
    (x0, xs), secret = integers.samples(problem, 40, Random(seed))
    p = int(secret)
    assert gmpy2.is_prime(p)
    assert (p.bit_length(), x0.bit_length(), x0 % p) == (eta, problem.gamma, 0)
    assert max(abs((x + p // 2) % p - p // 2) for x in xs).bit_length() == rho
    assert x0 // 2 < max(xs) < x0


@pytest.mark.parametrize("name", ["noise-search", "chen-nguyen"])
@pytest.mark.parametrize("rho", [1, 2, 3, 4])
def test_a_search_covers_every_noise(name, rho):
    problem = Agcd(rho, 64, 300)
    p, x0 = integers.modulus(problem, Random(rho))
    for noise in range(1 - 2**rho, 2**rho):
        public = integers.Samples(x0, [p * 3**90 + noise])
        assert ATTACKS[name].solve(problem, public).secret == str(p)
    too_noisy = integers.Samples(x0, [p * 3**90 + 2 ** (rho + 3)])
    assert ATTACKS[name].solve(problem, too_noisy).secret is None


@given(st.integers(1, 20), st.integers(2, 2**200), st.randoms(use_true_random=False))
def test_the_trees_evaluate_a_product(degree, x0, random):
    roots, points = ([mpz(random.randrange(x0)) for _ in range(n)] for n in (degree, degree + 1))
    f = chen_nguyen.product(roots, mpz(x0))
    expected = [math.prod(root - point for root in roots) % x0 for point in points]
    assert list(chen_nguyen.values(f, points, mpz(x0))) == expected


@pytest.mark.parametrize("name", LATTICES)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_lattice_reveals_p_in_the_predicted_dimension(name, seed):
    details = broken(name, Sizes(rho=40, eta=160, gamma=2700), seed).details
    assert details["predicted_dimension"] == 23
    assert details["dimension"] in (23, 24)


def test_products_lengthen_a_short_public_key():
    attack, problem = ATTACKS["orthogonal-lattice"], Agcd(8, 128, 1500, samples=5)
    public, p = attack.generate(problem, Random(1))
    found = attack.solve(problem, public)
    assert (len(public.xs), found.secret, found.details["degree"]) == (5, p, 2)


@pytest.mark.parametrize(("preset", "keys"), [("toy", 2**8.8), ("small", 2**14.9)])
def test_the_compressed_key_gives_p(preset, keys):
    result = broken("compressed-key", Sizes(preset=preset, gamma=5000))
    assert result.details["keys"] == pytest.approx(keys, rel=0.5)


def test_the_hint_sums_to_the_reciprocal_of_p_for_one_key_alone():
    attack = ATTACKS["compressed-key"]
    problem = attack.problem(Sizes(rho=8, eta=64, gamma=400, big_theta=25))
    hint, p = attack.generate(problem, Random(1))
    keys = [(0, a, b) for a in (1, 2) for b in (3, 4)]
    errors = [hint.total(rows, range(5), hint.kappa + 1) * int(p) - 2**hint.kappa for rows in keys]
    assert sum(2 * abs(error) <= int(p) for error in errors) == 1


@pytest.mark.parametrize("secret", ["ternary", "gaussian"])
def test_the_primal_attack_recovers_an_lwe_secret(secret):
    result = broken("lwe-primal", Sizes(n=30, log_q=10, secret=secret))
    assert len(result.recovered) == 30
    assert (max(map(abs, result.recovered)) == 1) == (secret == "ternary")
    assert result.details["block"] <= result.details["predicted_block"]


@pytest.mark.slow
def test_the_observed_block_size_is_near_the_predicted_one():
    details = broken("lwe-primal", Sizes(n=48, log_q=7)).details
    assert details["predicted_block"] > 40
    assert -15 <= details["block"] - details["predicted_block"] <= 5


def test_the_seed_alone_decides_the_instance():
    first, again, other = (broken("noise-search", SMALL, seed).real for seed in (1, 1, 2))
    assert first == again != other


class Faulty(NoiseSearch):
    def __init__(self, behaviour):
        self._behaviour = behaviour

    def solve(self, problem, public):
        return Found(self._behaviour(public), {})


@pytest.mark.parametrize(
    ("behaviour", "seconds", "status"),
    [
        (lambda public: None, 60, "wrong"),
        (lambda public: str(public.x0), 60, "wrong"),
        (lambda public: os._exit(3), 60, "crashed"),
        (lambda public: pow(public.x0, 2**10**8, public.x0 + 2), 0.05, "timeout"),
    ],
)
def test_only_the_real_secret_counts(behaviour, seconds, status):
    result = attempt(Faulty(behaviour), SMALL, 1, seconds)
    assert (result.status, bool(result.reason)) == (status, True)


@pytest.mark.parametrize("name", ["noise-search", "chen-nguyen", "compressed-key"])
def test_making_the_instance_counts_towards_the_limit(name):
    terms = {"big_theta": 25} if name == "compressed-key" else {}
    result = attempt(ATTACKS[name], Sizes(rho=1, eta=64, gamma=2**25, **terms), 1, 0.05)
    assert (result.status, "instance was not even made" in result.reason) == ("timeout", True)


def test_a_missing_library_is_named():
    attack = NoiseSearch()
    attack.libraries = ("gmpy2", "not_installed")
    result = attempt(attack, SMALL, 1, 60)
    assert result.status == "unavailable"
    assert "pip install not_installed" in result.reason


@pytest.mark.parametrize(
    ("name", "sizes", "cause"),
    [
        ("noise-search", {"rho": 8}, "needs a preset, or rho, eta, gamma"),
        ("noise-search", {"preset": "toy", "n": 5}, "and not n"),
        ("noise-search", {"preset": "toy", "rho": 0}, "rho must be from 1"),
        ("noise-search", {"preset": "toy", "gamma": 2000}, "gamma must be from"),
        ("noise-search", {"preset": "large"}, "would take about"),
        ("chen-nguyen", {"preset": "large"}, "would need about .* GB"),
        ("orthogonal-lattice", {"rho": 60, "eta": 64, "gamma": 10**5}, "too weak"),
        ("compressed-key", {"preset": "toy", "big_theta": 24}, "at least 25"),
        ("lwe-primal", {"n": 40}, "needs n and log_q"),
        ("lwe-primal", {"n": 1024, "log_q": 20}, "no lattice of up to"),
        ("lwe-primal", {"n": 40, "log_q": 60}, "log_q up to"),
        ("lwe-primal", {"n": 40, "log_q": 8, "secret": "binary"}, "ternary or gaussian"),
    ],
)
def test_sizes_are_refused_with_their_cause(name, sizes, cause):
    with pytest.raises(InputError, match=cause):
        refuse_if_hopeless(ATTACKS[name], Sizes(**sizes), 600)


def test_the_command(cli):
    arguments = ["attack", "Chen_Nguyen", "--preset", "toy", "--rho", 6, "--gamma", "4e3"]
    found = json.loads(cli(*arguments, "--json").stdout)
    assert (found["status"], found["recovered"]) == ("ok", found["real"])
    assert int(found["real"]).bit_length() == CMNT_SETS["toy"].eta
    assert "the recovered secret is the real one" in cli(*arguments).stdout
    assert "--seconds must be" in cli(*arguments, "--seconds", "nan", code=2).stderr


@pytest.mark.slow
def test_one_command_breaks_the_toy_set(cli):
    found = json.loads(cli("attack", "chen-nguyen", "--preset", "toy", "--json").stdout)
    assert [found["problem"][size] for size in ("rho", "eta", "gamma")] == [16, 1088, 160_000]
    assert (found["status"], found["recovered"]) == ("ok", found["real"])
