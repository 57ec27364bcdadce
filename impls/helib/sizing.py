"""HElib's m, and its `bits`, `c` and special primes. docs/cpp-libraries.md has the reasons."""

import math
from bisect import bisect_left, bisect_right
from functools import cache
from itertools import count
from typing import NamedTuple

from numpy import logaddexp2

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.shape import moves_slots
from hegauge.drivers.process import Limits
from hegauge.errors import PointFailed
from hegauge.families.family import Params
from hegauge.families.rlwe.sizing import Sizing
from hegauge.layout.builder import lengths
from hegauge.layout.layout import Layout
from hegauge.protocol import Gate, Program
from hegauge_estimators.primes import is_prime

ODD_M = {
    1024: 5 * 257,
    2048: 3 * 5 * 257,
    4096: 17 * 257,
    8192: 3 * 17 * 257,
    16384: 5 * 17 * 257,
    32768: 3 * 5 * 17 * 257,
    65536: 65537,
    131072: 3 * 65537,
    262144: 5 * 65537,
}
"""For an even t, which rules out m = 2n: the product of Fermat primes with phi(m) = n."""

_STDDEV = 3.2
_SHORTFALL = math.log2(8 / 7)
"""A prime of s bits is above 2^(s - this)."""
_SECRET_BITS = 1
"""What a secret that is half zeros costs in log q, against the family's uniform ternary one."""


class Helib(Sizing):
    def layout(self, circuit: Circuit, n: int) -> Layout:
        t, pinned = circuit.modulus, self.pinned
        is_own = pinned.t in (None, t) and not pinned.t_bits and pinned.batching is not False
        if t and t.bit_count() == 1 and t.bit_length() < 60 and is_own and not moves_slots(circuit):
            return Layout(t, _slots(n, ODD_M[n], 2))
        layout = super().layout(circuit, n)
        if layout.modulus and layout.modulus != t and not pinned.t:
            return Layout(next(filter(is_prime, count(layout.modulus | 1, 2))), layout.slots)
        return layout

    def smallest(self, program: Program, n: int, most_bits: int) -> Params | None:
        ring = _Ring(program, n)
        chains = self._chains(ring, most_bits - _SECRET_BITS)
        if not chains or not _Bound(ring, chains[-1]).holds(program, self.pinned.margin_bits + 4):
            return None
        least = bisect_left(
            chains,
            True,
            key=lambda chain: _Bound(ring, chain).holds(program, self.pinned.margin_bits + 4),
        )
        return ring.params(chains[least])

    def of_size(self, program: Program, n: int, log_q: int) -> Params | None:
        ring = _Ring(program, n)
        chains = self._chains(ring, log_q)
        if not chains:
            return None
        usual = [
            chain
            for chain in chains
            if chain.c <= 3 and _Bound(ring, chain).holds(program, self.pinned.margin_bits + 4)
        ]
        return ring.params(max(usual, key=ring.log_q) if usual else chains[-1])

    def _chains(self, ring: "_Ring", most_bits: int) -> list["_Chain"]:
        """Each chain within `most_bits`, shortest first, with the fewest digits that fit."""
        chains = []
        for primes, size in _shapes(most_bits):
            pinned = self.params.get("c")
            choices = [pinned] if pinned else range(min(2, primes), primes + 1)
            options = (_Chain(primes, size, c) for c in choices if c <= primes)
            if fitting := next((one for one in options if ring.log_q(one) <= most_bits), None):
                chains.append(fitting)
        return chains


class _Chain(NamedTuple):
    """Ciphertext primes, all of one size, in `c` digits."""

    primes: int
    size: int
    c: int


def _split(bits: int, least_size: int) -> tuple[int, int]:
    """The number and the size of the primes that HElib takes when it is asked for `bits`."""
    primes = math.ceil(bits / (60 - _SHORTFALL))
    return primes, max(least_size, math.ceil(bits / primes + _SHORTFALL))


@cache
def _shapes(most_bits: int) -> list[tuple[int, int]]:
    return sorted({_split(bits, 54) for bits in range(1, most_bits)})


def _slots(n: int, m: int, p: int) -> int:
    """n over the order of p mod m, which is a power of two."""
    return next(n >> k for k in count() if pow(p, 2**k, m) == 1)


def _prime_power(t: int) -> tuple[int, int]:
    for r in range(1, t.bit_length()):
        p = t if r == 1 else round(t ** (1 / r))
        if p**r == t and is_prime(p):
            return p, r
    raise PointFailed(
        "unsupported",
        f"HElib computes modulo a power of a prime, and t = {t} is none; "
        "set t to a prime that holds the outputs",
    )


class _Ring:
    """A ring, and the base-2 logarithms of HElib's bounds in its canonical embedding."""

    def __init__(self, program: Program, n: int) -> None:
        self.n, self.t, self.slots = n, program.modulus or 0, program.slots
        self.p, self.r = _prime_power(self.t)
        self.m = ODD_M[n] if self.p == 2 else 2 * n
        self.stddev = math.floor(_STDDEV * math.sqrt(self.m)) if self.p == 2 else _STDDEV
        terms = self.m if self.p == 2 else n
        self.secret = math.log2(n * math.log(n) / 2) / 2
        self.error = math.log2(self.t * self.stddev * math.sqrt(terms * math.log(n)))
        self.plain = math.log2(10 * math.sqrt(n * (self.t**2 + 2) / 12))
        self.rounding = self.plain + self.secret
        """The bound by which HElib chooses a modulus: ten standard deviations."""
        self.rounded = self.rounding + math.log2(0.4)
        """What it then measures and adds, at four."""
        self.switching = self.rounding + self.secret + 2
        """Of key switching: half the least noise that HElib leaves in a product before it."""

    def special_bits(self, chain: _Chain) -> int:
        digit = math.ceil(chain.primes / chain.c) * chain.size
        spread = math.log2(10 * chain.c * math.sqrt(self.n / 12))
        return math.ceil(digit + spread + self.error - self.switching)

    def log_q(self, chain: _Chain) -> int:
        return chain.primes * chain.size + math.prod(_split(self.special_bits(chain), 33))

    def params(self, chain: _Chain) -> Params:
        tables = 8 * self.n * _slots(self.n, self.m, self.p) * (self.p > 2)
        if tables > Limits.memory_bytes:
            raise PointFailed(
                "out_of_memory",
                f"at n = {self.n} and t = {self.t}, HElib's tables of slots take "
                f"{tables / 1e9:.0f} GB; use a larger machine or a shallower circuit",
            )
        ring = {"m": self.m, "p": self.p, "r": self.r}
        return ring | {
            "secret": f"sparse:{self.n // 2}",
            "stddev": self.stddev,
            "bits": math.floor(chain.primes * (chain.size - _SHORTFALL)),
            "c": chain.c,
            "special_bits": self.special_bits(chain),
            "max_log_q": self.log_q(chain),
        }


class _State(NamedTuple):
    capacity: float
    """Bits of the modulus above the noise."""
    noise: float
    """The least that the noise can be, at whichever modulus HElib has chosen."""
    factor: int = 0
    """Stands for the factor, mod t, that HElib keeps beside the plaintext. 0 is none."""


class _Bound:
    """Follows HElib's own bound on the noise, which must hold for it to decrypt."""

    def __init__(self, ring: _Ring, chain: _Chain) -> None:
        self.ring, self.top = ring, chain.primes * (chain.size - _SHORTFALL)
        least = math.ceil(2 * chain.size / 3)
        sums = {0}
        for small in [least, least, *(chain.size - less for less in (3, 6, 9, 12))]:
            sums |= {total + small for total in sums}
        moduli = {total + k * chain.size for total in sums for k in range(chain.primes + 1)}
        self.moduli = sorted(moduli)
        """The sizes to which HElib can switch, with its small primes."""

    def holds(self, program: Program, margin_bits: int) -> bool:
        ring = self.ring
        fresh = _plus(ring.error + ring.secret + 1, ring.plain)
        wires = [_State(self.top - fresh, fresh)] * len(program.inputs)
        counts = lengths(program)
        for gate in program.gates:
            wires.append(self._apply(gate, wires, counts[gate.a]))
        return all(wires[output.wire].capacity >= margin_bits for output in program.outputs)

    def _apply(self, gate: Gate, wires: list[_State], terms: int) -> _State:
        ring, a, new = self.ring, wires[gate.a], len(wires)
        if gate.b is not None:
            combine = self._product if gate.op == "mul" else self._sum
            return combine(a, wires[gate.b], new)
        growth, factor = 0.0, a.factor
        if gate.op in ("rotate", "swap_rows"):
            growth = _plus(0, _plus(ring.switching, ring.rounded) - a.noise)
        elif gate.op == "add_plain":
            growth = _plus(0, ring.plain - a.noise)
        elif gate.op == "mul_plain" and gate.values:
            if len(gate.values) >= ring.slots > 1:
                growth = ring.plain
            else:
                growth, factor = math.log2(ring.t / ring.p), new
        elif gate.op == "sum" and terms > 1:
            growth = math.log2(terms * (ring.t // 2 if factor else 1))
        elif gate.op == "gather" and factor:
            factor = new
        return _State(a.capacity - growth, a.noise + growth, factor)

    def _product(self, a: _State, b: _State, factor: int) -> _State:
        """HElib switches to any modulus in a window of 4 bits, or else to the next below it."""
        ring = self.ring
        highest = min(a.capacity, b.capacity) + ring.rounding - 1
        modulus = min(highest - 4, self.moduli[max(bisect_right(self.moduli, highest) - 1, 0)])
        noise = sum(_plus(modulus - one.capacity, ring.rounded) for one in (a, b))
        return _State(modulus - noise, ring.switching + 1, factor)

    def _sum(self, a: _State, b: _State, new: int) -> _State:
        """Unequal factors are evened out by the shortest pair of multipliers."""
        larger, smaller = sorted([-a.capacity, -b.capacity], reverse=True)
        relative, factor = _plus(larger, smaller), a.factor
        if a.factor != b.factor and self.ring.t > 3:
            log_t = math.log2(self.ring.t)
            balanced = 1 + (log_t + larger + smaller) / 2
            lopsided = _plus(larger, smaller + log_t - 1)
            relative, factor = min(balanced, lopsided) if balanced > larger + 1 else lopsided, new
        return _State(-relative, max(a.capacity + a.noise, b.capacity + b.noise) + relative, factor)


def _plus(a: float, b: float) -> float:
    return float(logaddexp2(a, b))
