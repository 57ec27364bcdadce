"""Parameter choice for BFV and BGV, against the real SEAL."""

from dataclasses import replace

import pytest

import hegauge
from hegauge import InputError, Method
from hegauge.files import SHIPPED
from hegauge.measuring.group import measure
from hegauge.measuring.point import Point, plan
from hegauge_estimators import Lwe, estimate
from random_circuits import RandomWorkload

WORKLOADS = SHIPPED / "tests" / "data" / "workloads"
ONCE = Method(processes=1, seconds=0)
DOUBLING = """
from hegauge import Circuit, Workload

class Doubling(Workload):
    times: int

    def trace(self):
        circuit = Circuit(12289)
        x = circuit.input("x", 16)
        for _ in range(self.times):
            x = x + x
        circuit.output("y", x)
        return circuit

    def expected(self, inputs):
        return {"y": [x * 2**self.times % 12289 for x in inputs["x"]]}
"""


def seal(workload, security=None, **settings):
    return hegauge.bench("seal", workload, security=security, settings=settings, method=ONCE)


def point(workload="ops", params=None, target=128, **settings):
    folder = SHIPPED / "impls" / "seal"
    return Point(
        driver="seal",
        driver_folder=folder,
        workload=workload,
        workload_params=params or {},
        target=target,
        settings=settings,
    )


@pytest.mark.parametrize("scheme", ["bfv", "bgv"])
@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(s, marks=pytest.mark.slow) for s in range(12, 100))]
)
def test_proposed_parameters_decrypt_random_circuits(scheme, seed):
    modulus = [65537, None, 2, 17][seed % 4]
    workload = RandomWorkload(seed=seed, modulus=modulus, length=[1, 5, 16][seed % 3], max_degree=4)
    (record,) = measure([plan(point(target=80, scheme=scheme), workload=workload)], ONCE)
    assert (record.status, record.reason) == ("ok", None)


@pytest.mark.parametrize(("scheme", "depth"), [("bfv", 1), ("bfv", 5), ("bgv", 1), ("bgv", 5)])
def test_the_noise_bound_is_safe_and_not_wasteful(scheme, depth):
    planned = plan(point("chain", {"depth": depth}, scheme=scheme))
    promised = planned.point.family.least_noise_bits(planned.proposal)
    (record,) = measure([planned], ONCE)
    assert 0 <= promised <= record.noise_bits <= promised + 6 + 2 * depth


@pytest.mark.parametrize("scheme", ["bfv", "bgv"])
@pytest.mark.parametrize("workload", ["round-trip:bits=44,level=1", f"{WORKLOADS}/scores.py"])
def test_the_last_prime_is_set_aside_even_without_key_switching(workload, scheme):
    record = seal(workload, scheme=scheme)
    assert (record.status, record.reason) == ("ok", None)
    assert "relin_keys" not in record.bytes


def test_one_prime_does_where_it_can():
    assert len(plan(point("chain", {"depth": 0})).record.params["prime_bits"]) == 1


def test_our_own_parameters_failing_is_called_our_fault(monkeypatch):
    planned = plan(point("chain", {"depth": 2}))
    short = replace(planned.proposal, params=planned.proposal.params | {"prime_bits": [40, 30]})
    monkeypatch.setattr(planned.point.family, "log2_failure", lambda proposal: -40)
    (record,) = measure([replace(planned, proposal=short)], ONCE)
    assert record.status == "wrong"
    assert "a fault of hegauge" in record.reason
    assert "log_q" not in record.reason


def test_noise_bits_is_what_is_left_before_the_download():
    shallow, deep = (seal(f"chain:depth={d}", n=16384, log_q=300).noise_bits for d in (1, 4))
    assert 80 < shallow - deep < 100


def test_a_modulus_follows_the_failure_bits_and_a_pinned_one_gets_its_own_figure():
    def failure(**settings):
        planned = plan(point("chain", {"depth": 4}, **settings))
        return planned.point.family.log2_failure(planned.proposal)

    assert failure(failure_bits=128) <= -128 < failure() <= -40 < failure(margin_bits=-4)
    assert failure(n=8192, log_q=120) == 0


@pytest.mark.parametrize("asked", [[18, 20], [20, 20, 50], [17, 50]])
def test_a_prime_that_does_not_exist_is_named_with_one_that_does(asked):
    reason = plan(point("chain", n=32768, prime_bits=asked)).record.reason
    *_, new, _, _, old, _, _ = reason.split()
    mended = [int(new) if bits == int(old) else bits for bits in asked]
    assert plan(point("chain", n=32768, prime_bits=mended)).record.status == "ok"
    assert asked[0] != 18 or "the nearest have 17 and 20 bits" in reason


@pytest.mark.parametrize("depth", [1, 2, 6])
def test_an_advised_plaintext_modulus_works_when_followed(depth):
    def planned(modulus):
        return plan(point("chain", {"depth": depth, "modulus": modulus}, batching=True)).record

    advised = int(planned(2652353003).reason.split()[-1])
    assert planned(advised).slots >= 4096
    assert depth != 2 or advised == 2652405761


def test_a_t_that_is_advised_against_overflow_keeps_the_slots():
    reason = plan(point("variance", t=257)).record.reason
    record = plan(point("variance", t=int(reason.split()[-2]))).record
    assert record.slots == record.params["n"]


def test_parameters_grow_with_depth_and_target_and_always_reach_it():
    for target in (100, 128, 192, 256):
        records = [plan(point("chain", {"depth": d}, target)).record for d in (1, 2, 4, 8, 16)]
        degrees = [record.params["n"] for record in records]
        assert degrees == sorted(degrees)
        assert all(record.status == "ok" and record.security.bits >= target for record in records)


def test_security_counts_the_key_switching_prime():
    record = seal("chain:depth=1", n=8192, prime_bits="60,60,60")
    assert record.params["log_q"] == 180
    assert record.security.bits == estimate(Lwe(8192, 180, "ternary", 3.2)).bits


def test_too_deep_is_wrong_and_names_the_last_depth_that_works():
    record = seal("chain:depth=2,modulus=1032193", n=4096, log_q=109)
    assert (record.status, record.seconds) == ("wrong", {})
    assert "the last depth that works is 1" in record.reason
    assert "raise log_q" in record.reason
    works = seal("chain:depth=1,modulus=1032193", n=4096, log_q=109)
    assert (works.status, works.below_target, works.params["prime_bits"]) == (
        "ok",
        True,
        [36, 36, 37],
    )
    assert seal("chain:depth=1,modulus=1032193", 128, n=4096, log_q=109).status == "infeasible"


@pytest.mark.parametrize(("n", "log_q"), [(1024, 27), (2048, 54)])
def test_one_prime_cannot_relinearise(n, log_q):
    record = seal("chain:depth=1,modulus=12289", n=n, log_q=log_q)
    assert record.status == "unsupported"
    assert "one prime" in record.reason


def test_a_noise_budget_is_no_verdict(tmp_path):
    (tmp_path / "doubling.py").write_text(DOUBLING)
    assert seal(f"{tmp_path}/doubling.py:times=54", n=2048, log_q=54).status == "wrong"
    assert seal(f"{tmp_path}/doubling.py:times=20", n=2048, log_q=54).status == "ok"


def test_overflow_of_t_is_told_from_noise_with_a_t_that_fits(cli, tmp_path):
    cli("new", "workload", "distance")
    workload = f"{tmp_path}/distance.py:length=2,bits=16"
    record = seal(workload, t=65929217)
    assert record.status == "infeasible"
    assert record.reason.startswith("overflow of the plaintext modulus, not noise")
    assert seal(workload, t=int(record.reason.split()[-2])).status == "ok"


@pytest.mark.parametrize(
    ("bits", "status"), [(17, "ok"), (18, "infeasible"), (19, "infeasible"), (20, "ok")]
)
def test_batching_primes_have_gaps(bits, status):
    record = plan(point("lowercase", n=32768, t_bits=bits)).record
    assert record.status == status
    assert status == "ok" or record.reason.endswith("set t_bits to 17 or 20")


def test_a_t_that_cannot_batch_names_the_congruence_and_a_prime():
    t = 383953334664724481
    record = seal("inner-product", n=32768, t=t, batching=True)
    assert record.status == "infeasible"
    assert f"t = {t % 65536} mod 65536" in record.reason
    assert seal(f"chain:depth=1,modulus={t}", n=32768, batching=True).reason == record.reason
    nearby = int(record.reason.split()[-1])
    assert (nearby % 65536, pow(2, nearby - 1, nearby)) == (1, 1)
    assert 0 < nearby - t < 2**30


def test_a_ring_beyond_the_standard_s_table_is_estimated():
    record = seal("chain:depth=1", n=65536)
    assert (record.status, record.security.status, record.slots) == ("ok", "ok", 1)


def test_bits_get_slots_by_way_of_the_integers_unless_t_is_pinned():
    packed, single = seal("lowercase:text=Ab"), seal("lowercase:text=Ab", t=2)
    assert (packed.status, packed.slots, single.status, single.slots) == (
        "ok",
        packed.params["n"],
        "ok",
        1,
    )


def test_rotation_keys_count():
    record = seal("inner-product:length=16")
    assert record.bytes["rotation_keys"] > 3 * record.bytes["relin_keys"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n": 16385}, "power of two .* the nearest is 16384"),
        ({"scheme": "ckks"}, "unknown value 'ckks'"),
        ({"logq": 100}, "the nearest is 'log_q'"),
        ({"log_q": 4294967296}, "log_q: .*less than or equal"),
        ({"log_q": 100, "prime_bits": "40+40"}, "add up to 80"),
    ],
)
def test_bad_settings_are_input_errors(settings, message):
    with pytest.raises(InputError, match=message):
        seal("chain", **settings)
