"""The noise budget that a program leaves under a modulus, but for a given probability."""

import copy
import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from hegauge.drivers.manifest import Ring
from hegauge.families.rlwe import tails
from hegauge.families.rlwe.level_schedule import EagerSchedule, LazySchedule
from hegauge.families.rlwe.magnitudes import Bfv, Bgv, Magnitudes, Noise
from hegauge.families.rlwe.modulus import Modulus
from hegauge.families.rlwe.schedule import Schedule
from hegauge.families.rlwe.settings import FAILURE_BITS
from hegauge.layout.builder import evaluation_keys, lengths, mul_depths
from hegauge.protocol import Program

LARGEST_STDDEV = 3.25
"""Of an error. SEAL's, which it calls 3.2, is a binomial of 3.24."""
_ERROR = math.log2(LARGEST_STDDEV)
_FOR_RELEASE = math.log2(4 / 3)
"""A quarter of the room is kept for the rounding of a result that is shrunk for download."""


class KeySwitching(NamedTuple):
    """What the noise of keys takes from a modulus."""

    excess: float
    """By how many bits the root of the sum of the squared digits exceeds the special primes."""
    special: tuple[float, ...]


class NoiseModel:
    """One program, in one ring, under one library's rules."""

    def __init__(
        self,
        program: Program,
        n: int,
        bgv: bool,
        ring: Ring,
        *,
        schedule: type[Schedule] = Schedule,
        failure_bits: int = FAILURE_BITS,
        wanted: int = 0,
    ) -> None:
        self.program, self.n, self.bgv, self.ring = program, n, bgv, ring
        self.kind_of_schedule, self.failure_bits = schedule, failure_bits
        self.wanted = wanted
        """The margin that a modulus is to leave."""
        self.t = program.modulus or 2
        self.switches_keys = evaluation_keys(program) > 0
        self._schedules: dict[tuple[int, bool], Schedule] = {}
        self._magnitudes: dict[int, Magnitudes] = {}

    @cached_property
    def depth(self) -> int:
        """Products on the path to an output that has most."""
        return Schedule.levels_used(self.program)

    @cached_property
    def drops(self) -> range:
        """The numbers of levels above the bottom that are worth trying, the fewest first.

        The last products may fit into the bottom level, with no prime to drop.
        """
        kind = self.kind_of_schedule
        most = kind.levels_used(self.program) if self.bgv else 0
        return range(most if kind.always_drops else max(most - 2, 0), most + 1)

    @property
    def magnitudes(self) -> Magnitudes:
        if self.failure_bits not in self._magnitudes:
            self._magnitudes[self.failure_bits] = self._bounded()
        return self._magnitudes[self.failure_bits]

    @property
    def rounding(self) -> Noise:
        """What dropping a prime adds."""
        return self.magnitudes.rounding(self.ring.centred or not self.bgv)

    def schedule(self, levels: int, lazy: bool = False) -> Schedule:
        key = levels if self.bgv else 1, lazy
        if key not in self._schedules:
            kind = self.kind_of_schedule
            if self.ring.levels:
                kind = LazySchedule if lazy else EagerSchedule
            self._schedules[key] = kind(self.program, self.bgv, key[0])
        return self._schedules[key]

    def margin(self, modulus: Modulus) -> float:
        """The bits of noise budget left in the worst output."""
        levels = modulus.levels if self.bgv else [sum(modulus.primes)]
        if self.kind_of_schedule.always_drops and len(levels) <= self.drops[0]:
            return -math.inf
        rooms = self._rooms(
            self.schedule(len(levels), modulus.lazy),
            KeySwitching(modulus.excess, modulus.special),
            self.scaling_error(modulus.primes),
            lambda level, _: levels[level],
        )
        return min(sum(levels[: level + 1]) - room for level, room in rooms)

    def margins(self, modulus: Modulus) -> Callable[[int], float]:
        """The margin for each number of failure bits."""

        def margin(failure_bits: int) -> float:
            model = copy.copy(self)
            model.failure_bits = failure_bits
            return model.margin(modulus)

        self.margin(modulus)  # so that the copies share what does not depend on them
        return margin

    def output_primes(self, modulus: Modulus) -> list[int]:
        """How many primes each output has when it is finished."""
        if not self.bgv:
            return [len(modulus.primes)] * len(self.program.outputs)
        counts = modulus.level_primes or [1] * len(modulus.primes)
        outputs = self.schedule(len(counts), modulus.lazy).outputs
        return [sum(counts[: output.level + 1]) for output in outputs]

    def demands(self, drops: int, switching: KeySwitching, lazy: bool = False) -> list[float]:
        """The bits that each level needs, from the bottom one, for a margin of zero.

        BGV has `drops` levels above the bottom, each just large enough to bring the largest
        embedding back to twice the rounding's; a smaller or a larger one makes the modulus grow.
        """
        demands, rounding = [0.0] * (drops + 1), self.rounding.peak
        widest = math.inf if self.ring.levels else self.ring.prime_bits

        def needed(level: int, noise: Noise) -> float:
            bits = min(noise.peak - rounding, widest)
            demands[level] = max(demands[level], bits)
            return bits

        rooms = self._rooms(self.schedule(drops + 1, lazy), switching, 0, needed)
        return [max(room - sum(demands[1 : level + 1]) for level, room in rooms), *demands[1:]]

    def fresh(self, special: tuple[float, ...]) -> Noise:
        """u e + e0 + e1 s. Encrypting with a special prime and dropping it leaves the rounding."""
        magnitudes = self.magnitudes
        noise = magnitudes.spread(_ERROR + magnitudes.secret + 0.5)
        if special:
            noise = noise.times(-min(special)).plus(self.rounding)
        return noise.plus(magnitudes.message())

    def key_switch(self, switching: KeySwitching) -> Noise:
        """Each digit times its key's error, over the special primes, and the rounding of that."""
        return self.digits(switching.excess, self.ring.centred_digits).plus(self.rounding)

    def scaling_error(self, primes: tuple[float, ...]) -> float:
        """log2 of the mean error in BFV's division of a product by q: up to 1 for each prime."""
        return math.log2(len(primes) / 2)

    def digits(self, excess: float, centred: bool) -> Noise:
        magnitudes = self.magnitudes
        deviation = excess + magnitudes.root_n + _ERROR
        noise = magnitudes.spread(deviation - math.log2(12) / 2)
        return noise if centred else noise.plus(magnitudes.offset(deviation - 1))

    def _rooms(
        self,
        schedule: Schedule,
        switching: KeySwitching,
        scaling_error: float,
        level_bits: Callable[[int, Noise], float],
    ) -> list[tuple[int, float]]:
        """Each output's level, and the bits that it needs there."""
        magnitudes, rounding = self.magnitudes, self.rounding
        key_switch, message = self.key_switch(switching), magnitudes.message()
        plain = magnitudes.any_element(magnitudes.log_t - self.ring.centred_plaintexts)
        noises: list[Noise] = []
        for kind, a, b, bits in schedule.steps:
            match kind:
                case "sum":
                    noise = noises[a].plus(noises[b])
                case "times":
                    noise = noises[a].times(bits)
                case "product":
                    noise = magnitudes.product(noises[a], noises[b], scaling_error)
                    noise = noise.times(self.ring.extra_noise_bits)
                case "switch":
                    noise = noises[a].plus(key_switch.times(bits))
                case "drop":
                    noise = noises[a].times(-level_bits(b, noises[a])).plus(rounding.times(bits))
                case "vector":
                    noise = noises[a].times_plaintext(plain)
                case "add_plain":
                    noise = noises[a].plus(message)
                case "fresh":
                    noise = self.fresh(switching.special)
            noises.append(noise)
        outputs = {(output.level, output.noise) for output in schedule.outputs}
        return [(level, magnitudes.room(noises[i]) + _FOR_RELEASE) for level, i in outputs]

    def _bounded(self) -> Magnitudes:
        """The probability is shared out among the outputs, and under BGV among the sources too."""
        outputs, sources = self._counts
        risk = self.failure_bits + math.log2(outputs)
        if not self.bgv:
            return Bfv(self.n, self.t, tails.growth(self.n, self.depth, self._repeats, risk))
        each = self.failure_bits + 1 + math.log2(sources)
        linear = tails.growth(self.n, 0, 1, risk + 1)
        return Bgv(self.n, self.t, linear, tails.embeddings(self.n, each))

    @cached_property
    def _counts(self) -> tuple[int, int]:
        """Ciphertexts that are decrypted, and a bound on the sources of noise.

        A gate switches keys once at most, and brings two operands down by a few levels.
        """
        counts = lengths(self.program)
        outputs = sum(counts[output.wire] for output in self.program.outputs)
        return outputs, sum(counts) * (6 + 4 * self.drops[-1])

    @cached_property
    def _repeats(self) -> int:
        """At how many depths one mask may multiply noise, as that of x does in Horner's rule.

        A product has a new mask. Those of equal depth are taken to be the same, as they may be.
        """
        depths, first = mul_depths(self.program), len(self.program.inputs)
        masks, used = [1] * first, [0] * (max(depths) + 1)
        for wire, gate in enumerate(self.program.gates, first):
            mask = masks[gate.a] | masks[gate.a if gate.b is None else gate.b]
            if gate.op == "mul":
                used[depths[wire]] |= mask
            masks.append(1 << depths[wire] if gate.op == "mul" else mask)
        uses = (sum(mask >> origin & 1 for mask in used) for origin in range(len(used)))
        return max(1, *uses)
