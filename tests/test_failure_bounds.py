"""What the families outside rlwe promise about failure."""

import math

import pytest

from hegauge.families.bounded_noise import NEVER
from hegauge.measuring.group import measure
from hegauge.measuring.point import Method
from test_predicted_sizes import planned, workload_of


def figure(found):
    return found.point.family.log2_failure(found.proposal)


def status(found):
    return measure([found], Method(processes=3, seconds=0))[0].status


def squarings(depth):
    def build(x, y, z):
        for _ in range(depth):
            x = x * x + y
        return [x]

    return workload_of(build)


@pytest.mark.parametrize(
    ("settings", "depth", "expected"),
    [
        ({"recrypt": False}, 2, NEVER),
        ({"preset": "toy"}, 3, NEVER),
        ({"preset": "toy"}, 4, 0),
        ({"recrypt": True}, 12, 0),
    ],
)
def test_dghv_has_a_bound_until_it_recrypts(settings, depth, expected):
    assert figure(planned("dghv", squarings(depth), settings)) == expected


def test_dghv_has_no_bound_where_the_circuit_asks_for_recrypt():
    assert figure(planned("dghv", workload_of(lambda x, y, z: [x.extra("recrypt")]))) == 0


def test_a_search_also_starts_from_dghv_without_recrypt():
    default = planned("dghv", squarings(9), target=40)
    starts = default.point.family.starts({})
    assert [figure(planned("dghv", squarings(9), s, target=40)) for s in starts] == [0, NEVER]


def test_a_pinned_log_q_has_a_bound_only_if_it_holds_the_worst_case():
    chosen = planned("bgv-lwe", squarings(2), {"n": 4})
    log_q = chosen.record.params["log_q"]
    lower, higher, tiny = (
        planned("bgv-lwe", squarings(2), {"n": 4, "log_q": bits})
        for bits in (log_q - 1, log_q + 9, 40)
    )
    assert list(map(figure, (chosen, higher, lower, tiny))) == [NEVER, NEVER, 0, 0]
    assert (status(chosen), status(tiny)) == ("ok", "wrong")


def test_a_search_for_logarithms_must_reach_their_bound():
    workload = workload_of(lambda x, y, z: [x.sum()], length=100)
    free, enough, short = (
        planned("bgn-f-cf", workload, {"curve": "bn254", "window": 4} | pinned)
        for pinned in ({}, {"message_bits": 7}, {"message_bits": 4})
    )
    assert list(map(figure, (free, enough, short))) == [None, None, 0]
    assert (status(enough), status(short)) == ("ok", "infeasible")


def test_logarithms_may_outgrow_any_search():
    def build(x, y, z):
        return [x.sum() * y.sum()]

    assert figure(planned("bgn-f-cf", workload_of(build, length=2**20))) is None
    assert figure(planned("bgn-f-cf", workload_of(build, length=2**21))) == 0


def test_bgn_fails_only_with_a_generator_of_the_wrong_order():
    assert figure(planned("bgn", squarings(1), {"order_bits": 256})) == -127


def test_every_bootstrap_in_a_sum_counts():
    found = planned("tfhe", workload_of(lambda x, y, z: [(x * y).sum()], length=1024))
    bootstraps = 1024 + 1023
    assert figure(found) - math.log2(bootstraps) == pytest.approx(-64.344 + 0.005, abs=0.005)


def test_a_toy_set_has_no_bound():
    assert figure(planned("smart-vercauteren", squarings(1))) == 0
