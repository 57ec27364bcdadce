"""Is the failure figure above the truth? Tests it by importance sampling, and exits 1 if not.

Valid ternary keys are drawn so that one embedding is large, and run in the real library. Each
failure counts with the key's true probability over the probability of drawing it here, which makes
the mean an unbiased estimate of the failure rate under honest keys. docs/noise.md has the method.

A program of given_keys/ reads a job and then a key a line, and writes each run's `output` and
`noise_bits`.
"""

import argparse
import json
import math
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import i0e, logsumexp

from hegauge import Method
from hegauge.circuits.cleartext import evaluate
from hegauge.drivers.catalog import find_driver
from hegauge.families.rlwe.settings import FAILURE_BITS
from hegauge.measuring.bench import point_for
from hegauge.measuring.point import plan
from hegauge.measuring.trial import Trial

PROGRAMS = Path(__file__).with_name("given_keys")
RARITIES = np.array([0, 4, 8, 12, 16, 20, 24, 28, 32, 40, 60, 120, 300])
"""The squares of the large embedding that are aimed at, over their mean. e^-x of keys reach x."""


class Case(NamedTuple):
    driver: str
    scheme: str
    depth: int
    modulus: int
    pinned: dict[str, Any]


class Outcome(NamedTuple):
    case: Case
    params: dict[str, Any]
    stated: float
    failures: int
    estimate: float
    """log2 of the weighted failure rate."""
    promised_bits: float
    kept_bits: float
    """The noise budget that all but 2^-40 of the runs keep, by their weights."""

    @property
    def holds(self) -> bool:
        """Libraries report whole bits."""
        return self.estimate <= self.stated and self.kept_bits + 1 >= self.promised_bits


CASES = [
    Case(driver, scheme, depth, modulus, {})
    for driver in ("seal", "lattigo")
    for scheme in ("bfv", "bgv")
    for depth, modulus in ((1, 65537), (4, 65537), (10, 17))
] + [Case("seal", "bfv", 10, 5, {"n": 8192, "prime_bits": "56+56+56+44"})]


class RareKeys:
    """Coefficient i is drawn with weights exp(tilt s cos(phase + angle i)), for s of -1, 0 and 1.

    Half of the keys have the large embedding nearest to 1, where errors that are not centred peak.
    """

    def __init__(self, n: int, seed: int) -> None:
        self.n, self.rng = n, np.random.default_rng(seed)
        self.tilts = np.sqrt(6 * RARITIES / n)
        self.shares = np.full(n // 2, 1 / n)
        self.shares[0] += 1 / 2
        # Each angle visits the same n points of a half circle, so this depends on no choice.
        cosines = np.cos(np.pi * np.arange(n) / n)
        self.log_totals = np.log((1 + 2 * np.cosh(np.outer(self.tilts, cosines))) / 3).sum(axis=1)

    def draw(self) -> NDArray[np.int64]:
        n, rng = self.n, self.rng
        angle = np.pi * (2 * rng.choice(n // 2, p=self.shares) + 1) / n
        pull = rng.choice(self.tilts) * np.cos(rng.uniform(0, 2 * np.pi) + angle * np.arange(n))
        place = rng.random(n) * (1 + 2 * np.cosh(pull))
        return np.select([place < np.exp(-pull), place < np.exp(-pull) + 1], [-1, 0], 1)

    def log2_weight(self, key: NDArray[np.int64]) -> float:
        """Of its probability as a uniform key, over that of `draw`. The phase integrates to I0."""
        twisted = key * np.exp(-1j * np.pi * np.arange(self.n) / self.n)
        sizes = np.outer(self.tilts, np.abs(np.fft.fft(twisted)[: self.n // 2]))
        ratios = np.log(i0e(sizes)) + sizes - self.log_totals[:, None] + np.log(self.shares)
        return float(math.log(len(self.tilts)) - logsumexp(ratios)) / math.log(2)


def outcome(case: Case, count: int) -> Outcome:
    workload = f"chain:depth={case.depth},modulus={case.modulus},length=1"
    settings = {"scheme": case.scheme} | case.pinned
    planned = plan(point_for(find_driver(case.driver), workload, None, settings, 1))
    proposal = planned.proposal
    assert proposal
    planned.build.ensure()
    trial, command = Trial(planned, proposal, Method(), 0), planned.build.command()
    (right,) = evaluate(proposal.circuit, trial.client.circuit_inputs, case.modulus).values()
    sampler = RareKeys(proposal.params["n"], seed=case.depth)
    keys = [sampler.draw() for _ in range(count)]
    job = trial.job().model_dump_json(exclude_unset=True)
    (program,) = PROGRAMS.glob(f"given_{case.driver}.*")
    start = {".go": ["env", "go", "run", "-trimpath"], ".py": command.argv[:-1]}[program.suffix]
    done = subprocess.run(
        [*start, str(program)],
        input="\n".join([job, *(json.dumps(key.tolist()) for key in keys)]),
        cwd=planned.point.driver_folder,
        env={**command.env, "PYTHONPATH": f"{command.env['PYTHONPATH']}:."},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    runs = [json.loads(line) for line in done.stdout.splitlines()]
    weights = np.array([sampler.log2_weight(key) for key in keys]) - math.log2(count)
    failed = np.array([set(run["output"]) != set(right) for run in runs])
    budgets = np.array([run["noise_bits"] for run in runs]) * ~failed
    order = np.argsort(budgets)
    too_many = np.logaddexp2.accumulate(weights[order]) > -FAILURE_BITS
    family = planned.point.family
    return Outcome(
        case,
        proposal.params,
        stated=family.log2_failure(proposal) or 0,
        failures=int(failed.sum()),
        estimate=min(float(np.logaddexp2.reduce(weights[failed], initial=-np.inf)), 0),
        promised_bits=family.least_noise_bits(proposal) or 0,
        kept_bits=float(budgets[order][too_many.argmax()]),
    )


def table(outcomes: list[Outcome], count: int) -> Iterator[str]:
    yield (
        f"| Driver | Depth | t | n | log q | Failures in {count} keys | Weighted failure rate "
        "| Stated bound | Bits kept | Bits promised |"
    )
    yield "|---|" + "--:|" * 9
    for case, params, stated, failures, estimate, promised, kept in outcomes:
        rate = f"2^{estimate:.0f}" if failures else "0"
        yield (
            f"| {case.driver} {case.scheme}{', pinned' * bool(case.pinned)} | {case.depth} "
            f"| {case.modulus} | {params['n']} | {sum(params['prime_bits'])} | {failures} "
            f"| {rate} | {f'2^{stated:.0f}' if stated else 'none'} | {kept:.0f} | {promised:.1f} |"
        )
    yield (
        "\nBits are the noise budget that all but 2^-40 of the runs keep: by the weighted runs, "
        "and by the bound. The pinned modulus, 56+56+56+44, suffices for an average key."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--keys", type=int, default=200, help="for each case")
    parser.add_argument("--jobs", type=int, default=2)
    asked = parser.parse_args()
    with ThreadPoolExecutor(asked.jobs) as pool:
        outcomes = list(pool.map(partial(outcome, count=asked.keys), CASES))
    print("\n".join(table(outcomes, asked.keys)))
    sys.exit(not all(one.holds for one in outcomes))
