"""The driver bgv against its targets: speed, noise, its own floor, and two threads.

python benchmarks/bgv_targets.py [--quick]

docs/bgv.md describes the method. This file is also the workload that it runs.
"""

import argparse
import json
import math
import operator
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

import hegauge
from hegauge import Circuit, Method, Record, Values, Workload
from hegauge.records.machine import processor, this_machine
from hegauge.reports.markdown import to_markdown
from hegauge.reports.table import Column, Row, Table, render

T = 65537
PEERS = ("seal", "openfhe", "lattigo")
LEVEL_BITS = {8192: 39, 16384: 39, 32768: 42}
"""OpenFHE's primes are 1 mod 2nt, and in the largest ring too few of them have 39 bits."""
MODULI = {8192: (4, [1]), 16384: (8, [1, 2]), 32768: (15, [1, 2, 4])}
"""By n: the primes of Q, and the numbers of special primes to try."""
INDEPENDENT = 8
"""Products that two threads may run side by side."""
PROBE_SQUARINGS = 5


class Product(Workload):
    """z = x y, which is timed. Then z becomes `factor` z^2, so each level must absorb the factor.

    A product costs the same however many slots are in use.
    """

    length: int = 2
    squarings: int = 0
    factor: int = 1

    def trace(self) -> Circuit:
        circuit = Circuit(T)
        x, y = (circuit.input(name, self.length) for name in "xy")
        with nullcontext() if self.squarings else circuit.operation("mul"):
            z = x * y
        for _ in range(self.squarings):
            z = (z * self.factor) * z
        circuit.output("z", z)
        return circuit

    def expected(self, inputs: Values) -> Values:
        power = 2**self.squarings
        products = map(operator.mul, inputs["x"], inputs["y"])
        return {"z": [pow(self.factor, power - 1, T) * pow(z, power, T) % T for z in products]}


class Setting(NamedTuple):
    driver: str
    n: int
    primes: int
    special: int
    threads: int = 1
    avx512: bool = True
    independent: bool = False
    """Whether to time several products, each of a ciphertext of its own, instead of one."""

    def run(self, method: Method, **params: int) -> Record:
        """OpenFHE follows the number of primes and their sum, and its special ones have 60 bits."""
        special_bits = 60 if self.driver == "openfhe" else 50
        settings: dict[str, Any] = {
            "scheme": "bgv",
            "n": self.n,
            "t": T,
            "batching": not self.independent,
            "prime_bits": [LEVEL_BITS[self.n]] * self.primes + [special_bits] * self.special,
        }
        if self.driver != "seal":
            settings["special_primes"] = self.special
        if self.driver == "bgv":
            settings |= {"level_primes": [1] * self.primes, "rescale": "eager"}
            settings |= {"avx512": self.avx512}
        workload = f"{__file__}:" + ",".join(f"{key}={value}" for key, value in params.items())
        return hegauge.bench(
            self.driver, workload, settings=settings, threads=self.threads, method=method
        )

    def timed(self, seconds: float) -> tuple[float, Record]:
        method = Method(processes=1, seconds=seconds, max_samples=25)
        record = self.run(method, length=INDEPENDENT if self.independent else 2)
        if record.status != "ok":
            raise SystemExit(f"{self} is {record.status}: {record.reason}")
        return record.operations["mul"], record


def fastest(driver: str, n: int) -> Setting:
    """Of its ways to switch keys. OpenFHE with no special prime uses BV."""
    primes, counts = MODULI[n]
    counts = {"seal": [1], "openfhe": [0, *counts]}.get(driver, counts)
    settings = [Setting(driver, n, primes, count) for count in counts]
    if len(settings) == 1:
        return settings[0]
    return min(settings, key=lambda setting: setting.timed(0.05)[0])


def interleaved(settings: Iterable[Setting], rounds: int) -> dict[Setting, tuple[float, Record]]:
    """The median of each over its processes, and one of its records."""
    runs: dict[Setting, list[tuple[float, Record]]] = {each: [] for each in settings}
    for _ in range(rounds):
        for setting, found in runs.items():
            found.append(setting.timed(0.15))
    return {each: (median(t for t, _ in found), found[0][1]) for each, found in runs.items()}


def speed_rows(n: int, rounds: int) -> Iterator[Row]:
    peers = [fastest(driver, n) for driver in PEERS]
    pairs = [
        (peer._replace(driver="bgv", special=max(peer.special, 1), avx512=avx512), peer)
        for avx512 in (True, False)
        for peer in peers
    ]
    runs = interleaved(chain.from_iterable(pairs), rounds)

    def row(own: Setting, peer: Setting) -> Row:
        sizes = [_moduli(runs[each][1], each) for each in (own, peer)]
        # BV has no key-switching modulus to compare.
        for a, b in islice(zip(*sizes, strict=True), 2 if peer.special else 1):
            if abs(a - b) > 0.05 * b:
                raise SystemExit(f"{own} and {peer} have the unlike moduli {sizes}")
        moduli = " against ".join(f"{q}/{qp}" for q, qp in sizes)
        case = f"{peer.driver}, n = {n}, moduli {moduli}"
        target = "Speed-up" if own.avx512 else "Speed-up without AVX-512"
        least = 2 if own.avx512 and "avx512ifma" in processor()[1] else 1
        return _times(target, case, runs[own][0], runs[peer][0], least)

    yield from (row(*pair) for pair in pairs if pair[0].avx512)
    narrow = (pair for pair in pairs if not pair[0].avx512)
    yield row(*min(narrow, key=lambda pair: runs[pair[1]][0] / runs[pair[0]][0]))


def thread_rows(n: int, rounds: int) -> Iterator[Row]:
    primes, counts = MODULI[n]
    for independent, what in [(False, "one product"), (True, f"{INDEPENDENT} products")]:
        one = Setting("bgv", n, primes, max(counts), independent=independent)
        two = one._replace(threads=2)
        runs = interleaved([one, two], rounds)
        case = f"one thread, n = {n}"
        yield _times(f"Two threads, {what}", case, runs[two][0], runs[one][0], least=1.7)


def level_cost(driver: str, n: int) -> float:
    """The bits that a level needs: those of its prime, less those of the most that it bears."""
    setting = Setting(driver, n, PROBE_SQUARINGS + 2, 1)
    once = Method(processes=1, seconds=0)
    low, high, level_bits = 0.0, 16.0, math.nan
    while high - low > 0.5:
        bits = (low + high) / 2
        record = setting.run(once, squarings=PROBE_SQUARINGS, factor=round(2**bits))
        if record.status == "ok":
            primes = record.params["primes"][1 : setting.primes]
            low, level_bits = bits, fmean(math.log2(int(prime)) for prime in primes)
        elif record.status == "wrong":
            high = bits
        else:
            raise SystemExit(f"{setting} is {record.status}: {record.reason}")
    if math.isnan(level_bits):
        raise SystemExit(f"{setting} bears no factor that was tried; raise LEVEL_BITS")
    return level_bits - low


def noise_rows(n: int) -> Iterator[Row]:
    ours = level_cost("bgv", n)
    for peer in PEERS:
        theirs = level_cost(peer, n)
        yield {
            "target": "Bits a level",
            "case": f"{peer}, n = {n}",
            "ours": f"{ours:.1f}",
            "other": f"{theirs:.1f}",
            "ours_unit": "text",
            "other_unit": "text",
            "result": f"{ours - theirs:+.1f}",
        } | _verdict("at most +3", ours - theirs <= 3)


def floor_rows(arguments: Sequence[str]) -> Iterator[Row]:
    command = ["cargo", "bench", "--quiet", "--locked", "--package", "bgv", "--bench", "floor"]
    folder = Path(__file__).parent.parent / "impls"
    output = subprocess.check_output([*command, "--", *arguments], cwd=folder, text=True)
    for ring in map(json.loads, output.splitlines()):
        product = median(ring["product"])
        for key, what in [("floor", "floor"), ("in_cache", "floor within the cache")]:
            floor = median(ring[key])
            case = f"{what}, n = {ring['n']}, {ring['primes']} + {ring['special_primes']} primes"
            row = {"target": "256-bit t", "case": case, "ours": product, "other": floor}
            verdict = _verdict("at most 2", product <= 2 * floor)
            yield row | {"result": f"{product / floor:.2f}"} | verdict


def _moduli(record: Record, setting: Setting) -> list[int]:
    """The bits of Q and of QP."""
    primes = [int(prime) for prime in record.params["primes"]]
    return [math.prod(part).bit_length() for part in (primes[: setting.primes], primes)]


def _times(target: str, case: str, ours: float, other: float, least: float) -> Row:
    row = {"target": target, "case": case, "ours": ours, "other": other}
    verdict = _verdict(f"at least {least}", other >= least * ours)
    return row | {"result": f"{other / ours:.2f}"} | verdict


def _verdict(wanted: str, met: bool) -> Row:
    return {"wanted": wanted, "met": "yes" if met else "no"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one round, in the smallest rings")
    quick = parser.parse_args().quick
    degrees = list(MODULI)[: 1 if quick else None]
    rounds = 1 if quick else 3
    rows = [row for n in degrees for row in chain(speed_rows(n, rounds), thread_rows(n, rounds))]
    rows.sort(key=lambda row: row["target"])
    rows += [*noise_rows(degrees[0]), *floor_rows(["--quick"] * quick)]
    columns = [
        Column("ours", "bgv", "seconds"),
        Column("other", "The other", "seconds"),
        Column("result", "Result"),
        Column("wanted", "Wanted"),
        Column("met", "Met"),
    ]
    ifma = "with" if "avx512ifma" in processor()[1] else "without"
    notes = [
        "A product is relinearised and switched to the level below. Moduli are the "
        "bits of Q and of QP.",
        f"{this_machine()}, {ifma} AVX-512 IFMA.",
    ]
    labels = [Column("target", "Target"), Column("case", "Against")]
    print(to_markdown(render(Table("Targets of bgv", labels, columns, rows, notes))), end="")


if __name__ == "__main__":
    main()
