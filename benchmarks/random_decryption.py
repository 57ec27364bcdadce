"""Do our own parameters decrypt? Runs random circuits at their defaults, and exits 1 if one fails.

Each run is also held against the noise budget that the bound promises, and the predicted sizes.
A circuit for which a driver has no parameters, say for its plaintext modulus, is drawn again.
"""

import argparse
import itertools
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from corner_circuits import CORNERS, CornerCircuit
from hegauge import Method
from hegauge.drivers.catalog import find_driver
from hegauge.measuring.group import measure
from hegauge.measuring.point import Plan, Point, plan

SCHEMES = [*itertools.product(["seal", "openfhe", "lattigo"], ["bfv", "bgv"]), ("bgv", "bgv")]
ONCE = Method(processes=1, seconds=0)


class Outcome(NamedTuple):
    scheme: str
    corner: str
    seed: int
    fault: str | None
    spare_bits: float = 0
    """The measured noise budget, less the promised one."""
    size_error: float = 0
    """The largest relative error in the predicted keys, upload and download."""


def planned(number: int, ordinary: bool = False) -> Plan:
    """Circuit `number`. Any 56 in a row pair each scheme with each corner."""
    driver, scheme = SCHEMES[number % len(SCHEMES)]
    settings = {"scheme": scheme} | ({"calls": "ordinary"} if ordinary and driver != "bgv" else {})
    folder = find_driver(driver).folder
    point = Point(driver=driver, driver_folder=folder, workload="ops", settings=settings)
    seeds = itertools.count(number, len(CORNERS) * 10**6)
    plans = (plan(point, workload=CornerCircuit(seed=seed)) for seed in seeds)
    return next(one for one in plans if one.proposal)


def outcome(number: int, ordinary: bool = False) -> Outcome:
    one = planned(number, ordinary)
    family, proposal = one.point.family, one.proposal
    assert proposal and isinstance(proposal.workload, CornerCircuit)
    (record,) = measure([one], ONCE)
    scheme = f"{record.driver} {record.settings['scheme']}"
    named = partial(Outcome, scheme, proposal.workload.corner, proposal.workload.seed)
    if record.status != "ok":
        return named(f"{record.status}: {record.reason}")
    promised, predicted = family.least_noise_bits(proposal), family.traffic(proposal)
    assert promised is not None and predicted and record.noise_bits is not None
    measured = record.key_bytes, record.bytes["upload"], record.bytes["download"]
    error = max(abs(guess / size - 1) for guess, size in zip(predicted, measured, strict=True))
    spare, fault = record.noise_bits - promised, None
    if spare < -1:  # Libraries report whole bits.
        fault = f"{record.noise_bits} bits are left, and {promised:.1f} were promised"
    elif error > 0.02:
        fault = f"the sizes are {measured}, and were predicted as {tuple(predicted)}"
    elif (family.log2_failure(proposal) or 0) > -40:
        fault = f"its failure bound is 2^{family.log2_failure(proposal)}"
    return named(fault, spare, error)


def table(outcomes: list[Outcome]) -> Iterator[str]:
    yield "| Driver | Circuits | Right | Least spare bits | Median spare bits | Worst size error |"
    yield "|---|--:|--:|--:|--:|--:|"
    for scheme in [*dict.fromkeys(one.scheme for one in outcomes), "All"]:
        own = [one for one in outcomes if scheme in (one.scheme, "All")]
        spare = [one.spare_bits for one in own]
        yield (
            f"| {scheme} | {len(own):,} | {sum(not one.fault for one in own):,} "
            f"| {min(spare):.1f} | {statistics.median(spare):.1f} "
            f"| {max(one.size_error for one in own):.1%} |"
        )
    corners = Counter(one.corner for one in outcomes)
    yield "\nCorners: " + ", ".join(f"{name} {count}" for name, count in corners.items()) + "."
    yield "Spare bits are the measured noise budget less the one that the bound promises."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first circuit")
    parser.add_argument("--ordinary", action="store_true", help="with calls=ordinary, as --emit")
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    asked = parser.parse_args()
    outcomes = []
    with ProcessPoolExecutor(asked.jobs) as pool:
        numbers = range(asked.first, asked.first + asked.count)
        for one in pool.map(partial(outcome, ordinary=asked.ordinary), numbers):
            outcomes.append(one)
            if one.fault:
                print(f"{one.scheme}, seed {one.seed}: {one.fault}", file=sys.stderr)
    print("\n".join(table(outcomes)))
    sys.exit(any(one.fault for one in outcomes))
