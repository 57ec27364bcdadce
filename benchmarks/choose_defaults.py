"""`choose` against each library's default parameters. docs/choosing.md has the method."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import seal

import hegauge
from choose_workloads import WORKLOADS, latency, side_by_side
from hegauge.choosing.candidates import varied
from hegauge.measuring.group import measure
from hegauge.measuring.point import Method, Plan, plan
from hegauge.records.machine import this_machine

LATTIGO = {
    "bgv": [
        (12, [39, 31], [39]),
        (13, [42, *[33] * 4], [44]),
        (14, [44, *[34] * 9], [44] * 2),
        (15, [47, *[34] * 19], [47] * 4),
    ],
    "bfv": [
        (12, [39, 39], [31]),
        (13, [55, 54, 54], [55]),
        (14, [*[55] * 3, *[54] * 3], [56, 55]),
        (15, [60, 60, 59, *[58] * 9], [60] * 3),
    ],
}
"""log N, log Q and log P of the sets in examples/params.go of Lattigo 6.2."""
ASK_OPENFHE = """
import sys, openfhe
chosen = getattr(openfhe, f"CCParams{sys.argv[1].upper()}RNS")()
chosen.SetPlaintextModulus(int(sys.argv[2]))
chosen.SetMultiplicativeDepth(int(sys.argv[3]))
context = openfhe.GenCryptoContext(chosen)
print(context.GetRingDimension(), int(context.GetElementParams().GetModulus()).bit_length())
"""


def defaults(ours: Plan, scheme: str) -> Iterator[dict[str, Any]]:
    """From the smallest up."""
    if ours.point.driver == "seal":
        for n in (4096, 8192, 16384, 32768):
            primes = seal.CoeffModulus.BFVDefault(n)
            yield {"n": n, "prime_bits": [prime.bit_count() for prime in primes]}
    elif ours.point.driver == "lattigo":
        for log_n, q, p in LATTIGO[scheme]:
            yield {"n": 2**log_n, "prime_bits": q + p, "special_primes": len(p)}
    else:
        depth, python = ours.record.circuit["mul_depth"], ours.build.command().argv[0]
        for levels in range(depth, depth + 3):
            ask = [python, "-c", ASK_OPENFHE, scheme, str(ours.record.params["t"]), str(levels)]
            n, bits = map(int, subprocess.run(ask, capture_output=True, check=True).stdout.split())
            special = int(scheme == "bgv")
            yield {"n": n, "log_q": bits + 60 * special, "special_primes": special}


def smallest_that_works(ours: Plan, scheme: str) -> Plan | None:
    """With the style of arithmetic and the use of slots that the search found."""
    point = ours.point.changed(settings={}, allow_below_target=True)
    for settings in defaults(ours, scheme):
        pinned = settings | {"scheme": scheme, "batching": ours.record.params["batching"]}
        planned = plan(varied(point, pinned, {}))
        (record,) = measure([planned], Method(processes=1, seconds=0))
        if record.status == "ok":
            return planned
    return None


def gain(driver: str, workload: str) -> tuple[float, bool]:
    """The better default's latency over ours, and whether that default misses the target."""
    with tempfile.TemporaryDirectory() as store:
        winner = hegauge.choose(workload, drivers=[driver], store=Path(store)).winner
    assert winner
    usual = filter(None, (smallest_that_works(winner.plan, scheme) for scheme in ("bfv", "bgv")))
    ours, *others = side_by_side([winner.plan, *usual])
    default = min((record for record in others if record.status == "ok"), key=latency)
    return latency(default) / latency(ours), default.below_target


if __name__ == "__main__":
    gains: dict[str, list[float]] = {"seal": [], "openfhe": [], "lattigo": []}
    print(f"| The default's latency over the choice's | {' | '.join(gains)} |")
    print("|---|--:|--:|--:|")
    for workload in sys.argv[1:] or WORKLOADS:
        cells = []
        for driver, found in gains.items():
            ratio, is_weak = gain(driver, workload)
            found.append(ratio)
            cells.append(f"{ratio:.2f}" + " (weak)" * is_weak)
        print(f"| {workload} | {' | '.join(cells)} |", flush=True)
    means = (f"{geometric_mean(found):.2f}" for found in gains.values())
    print(f"| Geometric mean | {' | '.join(means)} |")
    print(f"\nA weak default is below 128 bits by our estimate. Measured on {this_machine()}.")
