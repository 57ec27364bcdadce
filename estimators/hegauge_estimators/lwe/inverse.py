"""From a target to parameters. Both searches ask `estimate`, so they agree with it exactly."""

import logging
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from hegauge_estimators.cost import Estimate
from hegauge_estimators.lwe.estimate import estimate
from hegauge_estimators.lwe.models import MODELS
from hegauge_estimators.lwe.problem import MAX_LOG_Q, MAX_N, Lwe
from hegauge_estimators.progress import Progress
from hegauge_estimators.refusals import positive_number

_log = logging.getLogger(__name__)


def largest_log_q(
    n: int, target: float, *, secret: str = "ternary", stddev: float = 3.19, model: str = MODELS[0]
) -> int | None:
    """The most bits of modulus, up to 10,000, that give `target` bits; None if none does."""
    problem = Lwe(n, MAX_LOG_Q, secret, stddev)
    target = positive_number("the target", target)

    @cache
    def at(log_q: int) -> Estimate:
        return estimate(replace(problem, log_q=log_q), model)

    # Below this modulus, the error drowns the samples and there is nothing to estimate.
    least = max(int(problem.stddev).bit_length(), 1)
    # Security goes roughly as n / log q. A poor guess costs time, not accuracy.
    guess = max(round(min(3.3 * problem.n / target, MAX_LOG_Q)), least)
    for _ in range(3):
        guess = max(round(min(guess * (at(guess).bits or 0) / target, MAX_LOG_Q)), least)
    too_large = _first(lambda log_q: not at(log_q).reaches(target), guess, least, MAX_LOG_Q)
    return too_large - 1 if too_large > least else None


def smallest_n(
    log_q: float,
    target: float,
    *,
    secret: str = "ternary",
    stddev: float = 3.19,
    model: str = MODELS[0],
    power_of_two: bool = True,
) -> int | None:
    """The least dimension, up to 2^18, that gives `target` bits; None if none does."""
    problem = Lwe(MAX_N, log_q, secret, stddev)
    target = positive_number("the target", target)
    sizes = [2**i for i in range(MAX_N.bit_length())] if power_of_two else range(1, MAX_N + 1)

    def reaches(index: int) -> bool:
        return estimate(replace(problem, n=sizes[index]), model).reaches(target)

    least, most = bisect_left(sizes, problem.weight or 1), len(sizes) - 1
    guess = bisect_left(sizes, problem.log_q * target / 3.3)
    index = _first(reaches, min(max(guess, least), most), least, most)
    return sizes[index] if index <= most else None


def _first(holds: Callable[[int], bool], guess: int, least: int, most: int) -> int:
    """The first of `least` ... `most` from which on `holds` is true, or `most` + 1.

    Steps away from `guess` double until they cross the boundary, and then it is bisected.
    """
    false, true = least - 1, most + 1
    probe, step, progress = guess, 1, Progress(_log)
    while true - false > 1:
        progress.report(
            f"searching for the size that reaches the target: {true - false:,} are left"
        )
        if holds(probe):
            true, probe = probe, probe - step
        else:
            false, probe = probe, probe + step
        step *= 2
        if not false < probe < true:
            probe = (false + true) // 2
    return true
