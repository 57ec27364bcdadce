"""The tables of Aguilar-Melchor et al."""

import json
import math

import pytest

from hegauge import InputError
from hegauge.families.rlwe.cyclotomic import slots_of
from hegauge.reports.sources import calculate
from hegauge.workloads.elliptic.curve import P


@pytest.mark.parametrize(
    ("m", "splitting"),
    [
        (1031, (1030, 1030, 1)),
        (1531, (1530, 1, 1530)),
        (2048, (1024, 2, 512)),
        (1285, (1024, 1, 1024)),
        (2**40, (2**39, 2, 2**38)),
    ],
)
def test_slots_for_p256(m, splitting):
    assert slots_of(m, P) == splitting


@pytest.mark.parametrize("p", [2, 3, 65537, P])
def test_slots_against_counting(p):
    for m in (m for m in range(1, 300) if m % p):
        degree = sum(math.gcd(a, m) == 1 for a in range(m))
        order = len({pow(p, e, m) for e in range(m)})
        assert slots_of(m, p) == (degree, order, degree // order)


@pytest.mark.parametrize(
    ("m", "p", "message"),
    [
        (0, 2, "m is 1 to"),
        (2**40 + 1, 2, "m is 1 to"),
        (7, 15, "must be a prime"),
        (7, 0, "must be a prime"),
        (7, 2**9689 - 1, "at most 4096 bits"),
        (6, 3, "3 divides m"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_slots_refuses(m, p, message):
    with pytest.raises(InputError, match=message):
        slots_of(m, p)


def test_the_slots_command(cli):
    rings = json.loads(cli("slots", 4369, "--modulus", 2, "--json").stdout)["rings"]
    assert rings == [{"m": 4369, "degree": 4096, "order": 16, "slots": 256}]
    assert "1530" in cli("slots", 1531).stdout
    assert "prime" in cli("slots", 5, "--modulus", 4, code=2).stderr


def test_table_1_differs_from_the_paper_only_at_1531():
    rows = [row for row in calculate("adglr.table-1", []).rows if row["published_slots"]]
    agree = {
        row["m"]: (row["degree"], row["slots"]) == (row["published_degree"], row["published_slots"])
        for row in rows
    }
    assert agree == {1031: True, 1531: False, 2048: True}
