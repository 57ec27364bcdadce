"""Parameters for OpenFHE, which takes a depth and one or two sizes, and picks the primes itself."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, islice

from hegauge.circuits.circuit import Circuit
from hegauge.errors import PointFailed
from hegauge.families.family import Params, Traffic
from hegauge.families.rlwe.noise import KeySwitching, NoiseModel
from hegauge.families.rlwe.plaintext import plaintext_space
from hegauge.families.rlwe.settings import MAX_PRIMES
from hegauge.families.rlwe.sizing import Sizing
from hegauge.families.rlwe.traffic import traffic_of
from hegauge.layout.layout import Layout
from hegauge.protocol import Program

from .chains import NARROWEST, WIDEST, Chain, automatic, of_sizes, primes_below
from .noise import Automatic, Manual, OpenFheModulus, OpenFheNoise

_NARROW_T = 2**32 - 1
"""BGV's choice of primes, and the encoding without slots, take only a t below this."""
_CONTEXT = 620
"""Bytes beside a key or a ciphertext. One that has lost primes lists two sets of them."""
_ADDITIONS = sorted({round(2 ** (k / 4)) - 1 for k in range(64)})
_HYBRID = KeySwitching(-4, (WIDEST,))


class OpenFheSizing(Sizing):
    model = OpenFheNoise
    schedule = Manual

    def noise(self, program: Program, n: int) -> NoiseModel:
        model = super().noise(program, n)
        if self._scales_automatically:
            model.kind_of_schedule = Automatic
        return model

    def layout(self, circuit: Circuit, n: int) -> Layout:
        layout, bgv = super().layout(circuit, n), self.params["scheme"] == "bgv"
        if (layout.modulus or 0) < _NARROW_T:
            return layout
        if bgv or self.pinned.batching is False:
            raise PointFailed(
                "unsupported",
                f"OpenFHE takes a t beyond 32 bits, here {layout.modulus}, only under BFV with "
                "batching; use those, or narrow the inputs",
            )
        ring = self.manifest.ring.model_copy(update={"batching_only": True})
        manifest = self.manifest.model_copy(update={"ring": ring})
        return plaintext_space(circuit, n, self.pinned, manifest, signed=self.is_ordinary)

    def smallest(self, program: Program, n: int, most_bits: int) -> Params | None:
        """The chain whose products are fastest, and then the fewest bits."""
        model = self.noise(program, n)
        least = min(sum(model.demands(drops, _HYBRID)) for drops in model.drops)
        if least > most_bits:
            return None
        if self._scales_automatically:
            found = self._automatic(model, most_bits)
        else:
            found = self._sized(model, least, most_bits)
        usable = (c for c in self._declaring_enough(model, found) if c.decrypts(model))
        chains = [chain for chain in usable if chain.bits <= most_bits]
        cost, holds = partial(Chain.cost, bgv=model.bgv), partial(Chain.holds, model=model)
        for _, alike in groupby(sorted(chains, key=lambda c: (cost(c), c.bits)), key=cost):
            rising = list(alike)
            # Only BFV's room is sure to grow with the bits.
            start = 0 if model.bgv else bisect_left(rising, True, key=holds)
            if working := next(filter(holds, rising[start:]), None):
                return working.params()
        return None

    def of_size(self, program: Program, n: int, log_q: int) -> Params | None:
        """The fastest that works of the chains just below `log_q`, or else the closest to working.

        As in the other libraries, there is at most one special prime unless more are asked for.
        Of `prime_bits` that OpenFHE would not pick, the number and the sum are followed.
        """
        model = self.noise(program, n)
        find = self._automatic if self._scales_automatically else self._splits
        found = self._declaring_enough(model, find(model, log_q))
        chains = [chain for chain in found if chain.bits <= log_q]
        if not chains:
            return None
        nearest = max(chain.bits for chain in chains)
        near = [chain for chain in chains if chain.bits + len(chain.primes) > nearest]
        near.sort(
            key=lambda chain: (chain.prime_bits != self.pinned.prime_bits, chain.cost(model.bgv))
        )
        working = next((chain for chain in near if chain.holds(model)), None)
        return (working or max(near, key=lambda chain: chain.room(model))).params()

    def margins(self, program: Program, params: Params) -> Callable[[int], float] | None:
        model = self.noise(program, params["n"])
        chain = Chain.of(model, params)
        return model.margins(chain.modulus) if chain.decrypts(model) else None

    def traffic(self, program: Program, params: Params) -> Traffic:
        """Each object is written with its context, and each polynomial with its primes."""
        n, special, sizes = int(params["n"]), params["special_primes"], params["prime_bits"]
        count = len(sizes) - special

        def pair(primes: int) -> int:
            return 2 * primes * (8 * n + 61)

        has_room = sizes[0] > (8 * params["t"] * n).bit_length()
        kept = 1 if has_room or params["scheme"] == "bgv" else count
        if self._scales_automatically:
            model = self.noise(program, n)
            outputs = model.output_primes(Chain.of(model, params).modulus)
        else:
            outputs = [kept] * len(program.outputs)
        return traffic_of(
            program,
            keys=_CONTEXT + pair(count),
            switching_key=(params["large_digits"] or count) * pair(len(sizes)),
            fresh=_CONTEXT + pair(count),
            outputs=[_CONTEXT * (1 + (left < count) / 2) + pair(left) for left in outputs],
        )

    @property
    def _scales_automatically(self) -> bool:
        return self.is_ordinary and self.params["scheme"] == "bgv"

    def _declaring_enough(self, model: NoiseModel, chains: Iterable[Chain]) -> Iterator[Chain]:
        """Our adapter may declare less than the circuit's depth, as a way to get fewer primes."""
        return (chain for chain in chains if not self.is_ordinary or chain.depth >= model.depth)

    def _sized(self, model: NoiseModel, least: float, most_bits: int) -> Iterator[Chain]:
        fewest = bisect_left(
            range(MAX_PRIMES), True, lo=1, key=lambda count: _room(model, [WIDEST] * count) >= 0
        )
        # The library's own estimate for the whole depth takes up to half as many again.
        most = fewest + 3 + fewest // 2 * self.is_ordinary
        for count in range(fewest, min(most, MAX_PRIMES)):
            for first, size in _sizes(model, count, least, most_bits):
                for special in self._special_counts(model, count):
                    if count * size + special * WIDEST > most_bits + WIDEST * model.bgv:
                        break
                    if chain := _widened(model, count, first, size, special):
                        yield chain

    def _splits(self, model: NoiseModel, log_q: int) -> Iterator[Chain]:
        for special in self._special_counts(model, 1):
            bits = log_q - WIDEST * special
            counts = range(max(-(-bits // WIDEST), 1), min(bits // 20, MAX_PRIMES) + 2)
            if self.pinned.prime_bits:
                counts = range(1, len(self.pinned.prime_bits) - special + 1)[-1:]
            for count in counts:
                yield from self._as_pinned(model, count, special)
                splits = (
                    of_sizes(model, count, min(bits - size * (count - 1), WIDEST), size, special)
                    for size in range(min(bits // count, WIDEST), 0, -1)
                )
                yield from islice((c for c in splits if c and c.bits <= log_q), 1)

    def _as_pinned(self, model: NoiseModel, count: int, special: int) -> Iterator[Chain]:
        """A chain with just the pinned sizes, if OpenFHE makes one. Scarce primes fall short."""
        if sizes := self.pinned.prime_bits:
            widest = max(sizes[1:count] or sizes[:1])
            for size in range(widest, min(widest + 3, WIDEST + 1)):
                chain = of_sizes(model, count, sizes[0], size, special)
                yield from [chain] if chain and chain.prime_bits == sizes else []

    def _automatic(self, model: NoiseModel, most_bits: int) -> Iterator[Chain]:
        """A level that no product uses gives the result more room. Key switching is HYBRID."""
        for count in range(model.drops[0] + 1, min(model.drops[0] + 4, MAX_PRIMES)):
            pinned = self.pinned.special_primes
            specials = [pinned] if pinned else range(1, count + 2)
            for additions in _ADDITIONS:
                chains = [c for k in specials if (c := automatic(model, count, additions, k))]
                if chains and min(chain.bits for chain in chains) > most_bits:
                    break
                yield from chains

    def _special_counts(self, model: NoiseModel, count: int) -> list[int]:
        if self.pinned.special_primes is not None:
            return [self.pinned.special_primes]
        return list(range(count + 1)) if model.switches_keys else [0]


def _room(model: NoiseModel, sizes: list[int]) -> float:
    """The noise budget left beyond the margin, if key switching adds little."""
    modulus = OpenFheModulus(tuple(sizes), (WIDEST + 8,), digit_primes=1)
    return model.margin(modulus) - model.wanted


def _sizes(model: NoiseModel, count: int, least: float, most: int) -> Iterator[tuple[int, int]]:
    """Sizes worth trying for the first prime and the others. BFV has only one size."""
    if not model.bgv:
        sizes = range(math.ceil(least / count), min(most // count, WIDEST) + 1)
        yield from ((size, size) for size in sizes)
        return
    assert isinstance(model, OpenFheNoise)

    def first(size: int) -> float:
        return WIDEST - _room(model, [WIDEST, *[size] * (count - 1)])

    narrowest = bisect_left(range(WIDEST), True, key=lambda size: first(size) <= WIDEST)
    usable = (
        size
        for size in range(narrowest, WIDEST + 1)
        if min(primes_below(model, size, count), default=0).bit_length()
        >= max(narrowest, NARROWEST)
    )
    for size in islice(usable, 8 if count > 1 else 1):
        yield math.ceil(min(max(first(size), model.least_first_prime) + 0.5, WIDEST)), size


def _widened(model: NoiseModel, count: int, first: int, size: int, special: int) -> Chain | None:
    """BV leaves more noise after a drop than `first` allows for, so BGV's first prime must grow."""
    chain = of_sizes(model, count, first, size, special)
    if chain and model.bgv and not special and (lacking := min(-chain.room(model), WIDEST)) > 0:
        return of_sizes(model, count, chain.prime_bits[0] + math.ceil(lacking), size, special)
    return chain
