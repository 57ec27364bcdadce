"""The modulus for a library that takes the size of each prime."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from hegauge.errors import InputError
from hegauge.families.family import Params
from hegauge.families.rlwe.modulus import Modulus
from hegauge.families.rlwe.noise import LARGEST_STDDEV, KeySwitching, NoiseModel
from hegauge.families.rlwe.primes import chain_exists, check_chain, existing_sizes, primes_of
from hegauge.families.rlwe.settings import MAX_PRIMES
from hegauge.families.rlwe.sizing import Sizing
from hegauge.families.rlwe.work import key_switching
from hegauge.protocol import Program

_LEVEL_SLACK = 0.25
"""A level of just the size that the model demands would leave nothing for key switching."""
_BOTTOM_SLACKS = (1, 0, 3)
"""The usual one; none, which may save a prime; and enough for primes well below a power of two."""


@dataclass(frozen=True)
class Chain:
    """The sizes of a modulus's primes, as a job gives them."""

    primes: tuple[int, ...]
    special: tuple[int, ...] = ()
    level_primes: tuple[int, ...] = ()
    lazy: bool = False

    @property
    def bits(self) -> int:
        return sum(self.primes) + sum(self.special)

    @classmethod
    def of(cls, params: Params) -> "Chain":
        sizes = tuple(params["prime_bits"])
        count = len(sizes) - params.get("special_primes", len(sizes) > 1)
        levels = tuple(params.get("level_primes", ()))
        return cls(sizes[:count], sizes[count:], levels, params.get("rescale") == "lazy")

    def modulus(self, n: int) -> Modulus:
        """With the primes that the driver will take, which may be well below their sizes."""
        logs = tuple(map(math.log2, primes_of(n, self.primes + self.special)))
        count = len(self.primes)
        return Modulus(logs[:count], logs[count:], self.level_primes, self.lazy)


class PrimeChain(Sizing):
    def smallest(self, program: Program, n: int, most_bits: int) -> Params | None:
        """The fewest primes, then the fastest key switching, and then the fewest bits.

        Time depends on the number of primes alone; fewer bits only add security.
        """
        model = self.noise(program, n)
        drafts = sorted(self._drafts(model, most_bits), key=lambda ranked: ranked[0])
        for draft in dict.fromkeys(draft for _, draft in drafts):
            for count in self._special_counts(model, len(draft.primes)):
                if chain := self._with_special(model, draft, count, most_bits):
                    return self._params(chain)
        return None

    def of_size(self, program: Program, n: int, log_q: int) -> Params | None:
        """The fewest near-equal primes that work, or else that come closest.

        Up to 60 bits are one prime, as in the libraries' own defaults.
        """
        model, fewest = self.noise(program, n), -(-log_q // self.manifest.ring.prime_bits)
        if self.pinned.prime_bits:
            check_chain(n, model.t, self.pinned.prime_bits)
            return self._first_that_works(model, self._arrangements(model, self.pinned.prime_bits))
        counts = range(fewest, min(log_q // 25, MAX_PRIMES) + 1) if fewest > 1 else [1]
        splits = ([(log_q + i) // count for i in range(count)] for count in counts)
        return self._first_that_works(
            model,
            (
                chain
                for sizes in splits
                if len(sizes) > (self.pinned.special_primes or 0)
                and chain_exists(n, model.t, sizes)
                for chain in self._arrangements(model, sizes)
            ),
        )

    def margins(self, program: Program, params: Params) -> Callable[[int], float] | None:
        """The model knows ternary secrets, and errors up to the usual size."""
        if params["secret"] != "ternary" or params["stddev"] > LARGEST_STDDEV:
            return None
        n = params["n"]
        return self.noise(program, n).margins(Chain.of(params).modulus(n))

    def _drafts(self, model: NoiseModel, most_bits: int) -> Iterator[tuple[tuple[int, ...], Chain]]:
        """Ciphertext moduli that hold the noise if the special primes are large enough, ranked."""
        ring = self.manifest.ring
        special = (ring.prime_bits,)
        if model.switches_keys:
            switchings = [KeySwitching(2, special), KeySwitching(-6, special)]
        else:
            switchings = [KeySwitching(0, ()), *[KeySwitching(0, special)] * (not ring.hybrid)]
        for lazy, drops, switching in product(self._policies(model), model.drops, switchings):
            bottom, *above = model.demands(drops, switching, lazy)
            if bottom + sum(above) + model.wanted > most_bits:
                continue
            for rank, slack in enumerate(_BOTTOM_SLACKS):
                chain = self._draft(model, bottom + model.wanted + slack, above, lazy)
                if chain and chain.bits <= most_bits:
                    yield (len(chain.primes), len(switching.special), rank, chain.bits), chain

    def _draft(
        self, model: NoiseModel, bottom: float, above: list[float], lazy: bool
    ) -> Chain | None:
        ring = self.manifest.ring
        widest = math.inf if ring.levels else ring.prime_bits
        wanted = [bottom, *(min(bits + _LEVEL_SLACK, widest) for bits in above)]
        if sum(wanted) > MAX_PRIMES * ring.prime_bits:
            return None
        # Libraries want each prime above t, unless their levels are made for a large t.
        narrowest = 0 if ring.levels else min(model.t.bit_length() + 1, ring.prime_bits)
        levels = [_split(max(math.ceil(bits), 1), ring.prime_bits) for bits in wanted]
        sizes = [max(bits, narrowest) for level in levels for bits in level]
        primes = tuple(existing_sizes(model.n, model.t, sizes))
        counts = tuple(map(len, levels)) if ring.levels else ()
        fits = max(primes) <= ring.prime_bits and len(primes) < MAX_PRIMES
        return Chain(primes, (), counts, lazy) if fits else None

    def _policies(self, model: NoiseModel) -> list[bool]:
        """Whether to rescale lazily. That is slower, and pays only under large constants."""
        if self.pinned.rescale or not self.manifest.ring.levels:
            return [self.pinned.rescale == "lazy"]
        has_constants = any(gate.op == "mul_plain" for gate in model.program.gates)
        return [False, True] if has_constants and model.depth else [False]

    def _special_counts(self, model: NoiseModel, primes: int) -> list[int]:
        """The numbers of key-switching primes to try, the fastest first."""
        if self.pinned.special_primes is not None:
            return [self.pinned.special_primes]
        if not self.manifest.ring.hybrid:
            # Of two primes or more, the last is set aside whether or not keys are switched.
            return [1] if model.switches_keys or primes > 1 else [0, 1]
        if not model.switches_keys:
            return [0]
        most = min(primes, MAX_PRIMES - primes)
        return sorted(range(1, most + 1), key=lambda count: key_switching(primes, count))

    def _with_special(
        self, model: NoiseModel, draft: Chain, count: int, most_bits: int
    ) -> Chain | None:
        """With `count` special primes of the least size that leaves the margin."""

        def sized(bits: int) -> Chain:
            sizes = existing_sizes(model.n, model.t, [*draft.primes, *[bits] * count])
            return replace(draft, special=tuple(sizes[len(draft.primes) :]))

        def works(bits: int) -> bool:
            return model.margin(sized(bits).modulus(model.n)) >= model.wanted

        widest = min(self.manifest.ring.prime_bits, (most_bits - draft.bits) // max(count, 1))
        if not works(widest):
            return None
        chain = sized(bisect_left(range(widest if count else 0), True, key=works))
        return chain if chain.bits <= most_bits else None

    def _arrangements(self, model: NoiseModel, sizes: list[int]) -> Iterator[Chain]:
        """The ways to share pinned primes out among levels."""
        special = self.pinned.special_primes
        count = len(sizes) - (int(len(sizes) > 1) if special is None else special)
        pinned = tuple(self.pinned.level_primes or ())
        if count < 1 or sum(pinned) not in (0, count):
            raise InputError(
                f"{len(sizes)} primes, {len(sizes) - count} of them for key switching, do not "
                "make up the levels; change prime_bits, special_primes or level_primes"
            )
        choices = [pinned]
        if self.manifest.ring.levels and not pinned:
            drops = [min(model.depth, (count - 1) // width) for width in range(1, count + 1)]
            choices = [(count - d * width, *[width] * d) for width, d in enumerate(drops, 1)]
        for levels in choices:
            for lazy in self._policies(model):
                yield Chain(tuple(sizes[:count]), tuple(sizes[count:]), levels, lazy)

    def _first_that_works(self, model: NoiseModel, chains: Iterable[Chain]) -> Params | None:
        best, best_margin = None, -math.inf
        for chain in chains:
            margin = model.margin(chain.modulus(model.n))
            if best is None or margin > best_margin:
                best, best_margin = chain, margin
            if margin >= model.wanted:
                break
        return self._params(best) if best else None

    def _params(self, chain: Chain) -> Params:
        params: Params = {"prime_bits": [*chain.primes, *chain.special]}
        if self.manifest.ring.hybrid:
            params["special_primes"] = len(chain.special)
        if self.manifest.ring.levels:
            params["level_primes"] = list(chain.level_primes)
            params["rescale"] = "lazy" if chain.lazy else "eager"
        return params


def _split(bits: int, widest: int) -> list[int]:
    count = -(-bits // widest)
    return [(bits + i) // count for i in range(count)]
