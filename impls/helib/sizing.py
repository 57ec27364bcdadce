"""HElib's m, and its `bits`, `c` and special primes. docs/cpp-libraries.md has the reasons."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import NamedTuple

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.shape import moves_slots
from hegauge.drivers.process import Limits
from hegauge.errors import PointFailed
from hegauge.families.family import Params, Traffic
from hegauge.families.rlwe import tails
from hegauge.families.rlwe.magnitudes import plus
from hegauge.families.rlwe.sizing import Sizing
from hegauge.families.rlwe.traffic import traffic_of
from hegauge.families.worst_case import public_operand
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
_SPARE_BITS = 4
"""Beyond the bound, which follows HElib 2.2. A user's later copy may switch a little otherwise."""
_WINDOW_BITS = 4
"""How far below the best modulus for a product HElib goes, for one that is cheaper to reach."""
_RESOLUTION_BITS = 3
"""Of the moduli that its small primes make. With their shortfalls, a window still holds one."""
_RELEASE_BITS = 6
"""What the adapter keeps above the noise of rounding when it shrinks a result."""
_HEADER = 300
"""Bytes of a ciphertext or a key beside its coefficients, roughly."""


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
        if not chains or not self._holds(program, ring, chains[-1]):
            return None
        least = bisect_left(chains, True, key=lambda chain: self._holds(program, ring, chain))
        return ring.params(chains[least])

    def of_size(self, program: Program, n: int, log_q: int) -> Params | None:
        ring = _Ring(program, n)
        chains = self._chains(ring, log_q)
        if not chains:
            return None
        usual = [chain for chain in chains if chain.c <= 3 and self._holds(program, ring, chain)]
        return ring.params(max(usual, key=ring.log_q) if usual else chains[-1])

    def margins(self, program: Program, params: Params) -> Callable[[int], float]:
        ring, chain = _Ring(program, params["n"]), _Chain.of(params)
        return lambda bits: _Bound(program, ring, chain, bits, self.is_ordinary).margin()

    def traffic(self, program: Program, params: Params) -> Traffic:
        ring, chain = _Ring(program, params["n"]), _Chain.of(params)

        def size(rows: int) -> int:
            return _HEADER + 8 * ring.n * rows

        rotates = any(gate.op in ("rotate", "swap_rows") for gate in program.gates)
        return traffic_of(
            program,
            # Rotation keys come with a table that has a word for every automorphism.
            keys=size(2 * chain.primes) + 8 * ring.m * rotates,
            switching_key=size(chain.c * (chain.primes + ring.special_primes(chain)[0])),
            fresh=size(2 * chain.primes),
            outputs=[size(2 * ring.released_primes(chain))] * len(program.outputs),
        )

    def _holds(self, program: Program, ring: "_Ring", chain: "_Chain") -> bool:
        bound = _Bound(program, ring, chain, self.pinned.failure_bits, self.is_ordinary)
        return bound.margin() >= self.pinned.margin_bits + _SPARE_BITS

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

    @classmethod
    def of(cls, params: Params) -> "_Chain":
        return cls(*_split(params["bits"], 54), params["c"])

    @property
    def digit_bits(self) -> int:
        return math.ceil(self.primes / self.c) * self.size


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
        """What HElib takes an encrypted plaintext to be: ten standard deviations."""
        self.rounding = math.log2(10 * self.t * math.sqrt(n / 12)) + plus(0, self.secret)
        """The same of a rounding, by which it chooses a modulus."""
        self.switching = self.plain + 2 * self.secret + 2
        """Of key switching: half the least noise that HElib leaves in a product before it."""
        odd_factors = [u for u in (3, 5, 17, 257, 65537) if self.m % u == 0]
        self.limit = 0.48 / math.prod(2 / (u * math.tan(math.pi / (2 * u))) for u in odd_factors)
        """The share of the modulus up to which it decrypts."""

    def special_bits(self, chain: _Chain) -> int:
        spread = math.log2(10 * chain.c * math.sqrt(self.n / 12))
        return math.ceil(chain.digit_bits + spread + self.error - self.switching)

    def special_primes(self, chain: _Chain) -> tuple[int, int]:
        return _split(self.special_bits(chain), 33)

    def released_primes(self, chain: _Chain) -> int:
        return min(math.ceil((self.rounding + _RELEASE_BITS) / chain.size), chain.primes)

    def log_q(self, chain: _Chain) -> int:
        return chain.primes * chain.size + math.prod(self.special_primes(chain))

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
    noise: float
    """The most that HElib's bound can be, as a share of the modulus."""
    modulus: float
    """The least that the modulus can be once it is relinearised, without the special primes."""
    factor: int = 0
    """Stands for the factor, mod t, that HElib keeps beside the plaintext. 0 is none."""
    degree: float = 0
    """The logarithm of its degree in the inputs."""
    may_wait: bool = False
    """Whether it may have yet to be relinearised."""


class _Bound:
    """Bounds HElib's own bound on the largest embedding, but with probability 2^-failure_bits.

    HElib draws keys and errors again until they are below `secret` and `error`, and it measures
    public operands, roundings and digits. So only the last two have tails to bound here.
    """

    def __init__(
        self, program: Program, ring: _Ring, chain: _Chain, failure_bits: int, is_ordinary: bool
    ) -> None:
        self.program, self.ring, self.chain, self.is_ordinary = program, ring, chain, is_ordinary
        self.lengths, self.top = lengths(program), chain.primes * (chain.size - _SHORTFALL)
        self.risk_bits = failure_bits + 1
        """Half is for roundings and digits, and half for `_uncounted`."""
        n, log_t, is_odd = ring.n, math.log2(ring.t), ring.m % 2
        # A gate rounds two operands of two parts, then a product of three, then a result.
        sources = sum(self.lengths) * (9 + chain.c)
        peak = tails.embeddings(n, self.risk_bits + math.log2(sources)).single_peak
        # For an odd m, an embedding's variance is not shared equally by its two axes.
        uniform = peak + math.log2(n / 12 * (1 + is_odd * ring.m / (math.pi * n))) / 2
        special, size = ring.special_primes(chain)
        digits = math.log2(chain.c) + chain.digit_bits + uniform
        self.switch = digits + ring.error - special * (size - _SHORTFALL)
        self.rounding = log_t + uniform + plus(0, ring.secret)
        self.product_rounding = plus(self.rounding, log_t + uniform + 2 * ring.secret)
        self.vector = log_t + math.log2(n / (2 if is_odd else math.pi))
        """The largest embedding of any plaintext."""
        self.fresh = plus(plus(ring.error + ring.secret + 1, ring.error), ring.plain)

    def margin(self) -> float:
        ring, chain, program = self.ring, self.chain, self.program
        wires = [_State(self.fresh - self.top, self.top)] * len(program.inputs)
        for gate in program.gates:
            wires.append(self._apply(gate, wires))
        released = ring.released_primes(chain) * (chain.size - _SHORTFALL)
        room, uncounted = ring.limit - 2 ** (self.rounding - released), self._uncounted()
        if room <= 0:
            return -math.inf
        outputs = (wires[output.wire] for output in program.outputs)
        return math.log2(room) - max(y.noise + uncounted * 2 ** min(y.degree, 64) for y in outputs)

    def _uncounted(self) -> float:
        """By how many bits fresh noise may pass HElib's bound, which takes plaintexts as random.

        That needs a contrived plaintext, and all four of u, e, e1 and s within 2% of their limits
        at one of its few large embeddings, which has a probability below n^-4.
        """
        inputs = sum(self.lengths[: len(self.program.inputs)])
        is_rare = 4 * math.log2(self.ring.n) - math.log2(inputs) >= self.risk_bits
        return 0 if is_rare or self.ring.slots == 1 else plus(0, self.vector - self.fresh)

    def _apply(self, gate: Gate, wires: list[_State]) -> _State:
        a, new, terms = wires[gate.a], len(wires), self.lengths[gate.a]
        if gate.b is not None:
            combine = self._product if gate.op == "mul" else self._sum
            return combine(a, wires[gate.b], new)
        match gate.op:
            case "rotate" | "swap_rows":
                return self._with_added(a, plus(self.rounding, self.switch))
            case "add_plain":
                return self._with_added(a, self._plain_term(gate))
            case "mul_plain":
                return self._plain_product(a, gate, new)
            case "sum" if terms > 1:
                growth = math.log2(terms * (self.ring.t // 2 if a.factor else 1))
                total = a._replace(noise=a.noise + growth, factor=new if a.factor else 0)
                return self._waiting(total) if a.may_wait else total
            case "gather" if a.factor:
                return a._replace(factor=new)
        return a

    def _with_added(self, a: _State, noise: float) -> _State:
        return a._replace(noise=plus(a.noise, noise - a.modulus), may_wait=False)

    def _plain_term(self, gate: Gate) -> float:
        """HElib scales it by up to t / 2, and reduces only an encoded vector mod t again."""
        t, operand = self.ring.t, public_operand(gate)
        if self.is_ordinary:
            return self._ordinary_operand(gate) + math.log2(t // 2)
        # A vector whose values happen to be equal comes as a scalar.
        scalar = math.log2(max(operand.magnitude(t), 1) * (t // 2))
        return max(scalar, self.vector) if len(operand) > 1 and self.ring.slots > 1 else scalar

    def _plain_product(self, a: _State, gate: Gate, new: int) -> _State:
        """Given an integer, HElib changes the factor, and multiplies only by a power of p."""
        ring, operand = self.ring, public_operand(gate)
        largest = max(operand.magnitude(ring.t), 1)
        if self.is_ordinary:
            growth = self._ordinary_operand(gate)
        elif ring.slots == 1:
            growth = math.log2(min(largest, ring.t // ring.p))
        else:
            growth = self.vector if len(operand) > 1 else math.log2(largest)
        is_integer = largest > 1 and (self.is_ordinary or ring.slots == 1)
        return _State(a.noise + growth, a.modulus, new if is_integer else a.factor, a.degree)

    def _ordinary_operand(self, gate: Gate) -> float:
        """A constant may be encoded into some of the slots only, and is not centred."""
        if self.ring.slots > 1:
            return self.vector
        return math.log2(max(public_operand(gate).residue(self.ring.t), 1))

    def _product(self, a: _State, b: _State, factor: int) -> _State:
        """The noise is convex in the modulus that HElib picks, so one of the extremes is worst."""
        highest = self.ring.rounding - 1 - max(a.noise, b.noise)
        if highest < 0:
            return _State(0, 0)
        noise = max(
            plus(a.noise + q, self.rounding) + plus(b.noise + q, self.rounding) - q
            for q in (_lowest_choice(self.chain, highest), highest)
        )
        # Relinearising swaps small primes for others, and may round once more.
        added = plus(self.product_rounding, self.switch)
        modulus = self._relinearised_at(noise)
        return _State(
            plus(noise, added - modulus), modulus, factor, plus(a.degree, b.degree), may_wait=True
        )

    def _relinearised_at(self, noise: float) -> float:
        """HElib keeps a product's modulus, or one at which its noise is 8 times a rounding's."""
        least = min(2 * self.rounding, self.ring.rounding + self.ring.secret + 3)
        return min(least - noise, self.top)

    def _waiting(self, total: _State) -> _State:
        """A sum of products may be relinearised at a lower modulus than its terms would be."""
        modulus = min(total.modulus, self._relinearised_at(total.noise))
        return total._replace(modulus=modulus, may_wait=True)

    def _sum(self, a: _State, b: _State, new: int) -> _State:
        """Unequal factors are evened out by the shortest pair of multipliers.

        One of them may be 1. For a prime t, Minkowski's theorem gives a balanced pair too.
        """
        ring, (smaller, larger) = self.ring, sorted([a.noise, b.noise])
        noise, factor = plus(larger, smaller), a.factor
        if a.factor != b.factor and ring.t > 3:
            log_t = math.log2(ring.t)
            noise, factor = plus(larger, smaller + log_t - 1), new
            if ring.r == 1 and smaller + log_t > larger:
                noise = min(noise, 1 + (log_t + larger + smaller) / 2)
        total = _State(noise, max(a.modulus, b.modulus), factor, max(a.degree, b.degree))
        return self._waiting(total) if a.may_wait and b.may_wait else total


def _lowest_choice(chain: _Chain, highest: float) -> float:
    """HElib picks a modulus in a window, or if that has none, within a bit of the next below."""
    moduli = _moduli(chain.primes, chain.size)
    above = bisect_right(moduli, highest)
    below = moduli[above - 1]
    if above < len(moduli) and moduli[above] - below <= _RESOLUTION_BITS:
        return highest - _WINDOW_BITS
    most_primes = below // math.ceil(2 * chain.size / 3)
    return min(highest - _WINDOW_BITS, below - most_primes * _SHORTFALL - 1)


@cache
def _moduli(primes: int, size: int) -> list[int]:
    """The sizes to which HElib can switch, with its small primes."""
    least, sums = math.ceil(2 * size / 3), {0}
    for small in [least, least, *(size - less for less in (3, 6, 9, 12))]:
        sums |= {total + small for total in sums}
    return sorted({total + k * size for total in sums for k in range(primes + 1)})
