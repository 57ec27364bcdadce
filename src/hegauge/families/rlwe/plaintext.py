"""The plaintext modulus t, and whether it gives slots."""

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.ranges import output_ranges
from hegauge.circuits.shape import moves_slots
from hegauge.drivers.manifest import Manifest
from hegauge.errors import PointFailed, Status
from hegauge.families.rlwe.primes import batches, batching_primes, largest_primes
from hegauge.families.rlwe.settings import RlweSettings
from hegauge.layout.layout import Layout
from hegauge_estimators.primes import is_prime

_WORD_BITS = 60
"""The widest plaintext modulus of most libraries."""
_CHEAP_BITS = 20
"""Z_t arithmetic moves to the integers for the sake of slots if its outputs are this small."""


class UnsuitableModulus(PointFailed):
    """The reason advises another plaintext modulus, which suits one ring degree."""

    def __init__(self, status: Status, reason: str, circuit: Circuit, advised: Layout) -> None:
        super().__init__(status, reason)
        self.circuit, self.advised = circuit, advised


def output_span(circuit: Circuit, signed: bool = False) -> int | None:
    """The least t that holds every output; if `signed`, for a reader who decodes round zero."""
    if (ranges := output_ranges(circuit)) is None:
        return None
    sizes = (2 * max(-r.low, r.high) + 1 if signed else r.size for r in ranges.values())
    return max(2, *sizes)


def plaintext_space(
    circuit: Circuit, n: int, settings: RlweSettings, manifest: Manifest, signed: bool = False
) -> Layout:
    """A circuit mod m runs with t = m, or over the integers with a t that holds its outputs."""
    ring, max_bits = manifest.ring, manifest.limits.plaintext_bits or _WORD_BITS
    span = output_span(circuit, signed and not settings.t)
    batching = ring.batching_only or settings.batching
    t = settings.t or _of_size(circuit, n, span, settings) or _smallest(circuit, n, span, batching)
    if t != circuit.modulus and (span is None or t < span):
        raise _overflow(circuit, n, t, span)
    if t.bit_length() > max_bits:
        raise PointFailed(
            "infeasible",
            f"the plaintext modulus needs {t.bit_length()} bits and the library takes {max_bits}; "
            "narrow the inputs",
        )
    if ring.half_slots and batching is not False and _has_half_slots(circuit, n, t):
        return Layout(t, n // 2)
    if batching and not batches(n, t):
        fault = (
            f"t = {t % (2 * n)} mod {2 * n}"
            if t % (2 * n) != 1 or is_prime(t)
            else "t is not prime"
        )
        advised = next(batching_primes(n, t))
        raise UnsuitableModulus(
            "infeasible" if settings.batching else "unsupported",
            f"batching at n = {n} needs a prime t = 1 mod {2 * n}, but for t = {t}, {fault}; "
            f"the next such prime is {advised}"
            + f", and {manifest.name} takes no other t"
            * ring.batching_only,
            circuit,
            Layout(advised, n),
        )
    return Layout(t, n if batches(n, t) and settings.batching is not False else 1)


def _has_half_slots(circuit: Circuit, n: int, t: int) -> bool:
    return (t + 1) % (2 * n) == 0 and is_prime(t) and not moves_slots(circuit)


def _smallest(circuit: Circuit, n: int, span: int | None, batching: bool | None) -> int:
    modulus = circuit.modulus
    if batching is None:
        is_vector = any(node.length > 1 for node in circuit.nodes.patterns)
        batching = is_vector and (modulus is None or (span or 0) <= 2**_CHEAP_BITS)
    liftable = span is not None and span.bit_length() < _WORD_BITS
    if modulus and (not liftable or not batching or batches(n, modulus)):
        return modulus
    return next(batching_primes(n, span or 2)) if batching else span or 2


def _of_size(circuit: Circuit, n: int, span: int | None, settings: RlweSettings) -> int | None:
    if (bits := settings.t_bits) is None:
        return None
    if found := largest_primes(n, bits, 1):
        return found[0]
    # Such sizes have gaps, so both directions are walked and neither is bisected.
    smaller = (prime for size in range(bits, 1, -1) for prime in largest_primes(n, size, 1))
    below = next(smaller, 0)
    above = next(batching_primes(n, max(2**bits, span or 0))).bit_length()
    sizes = f"{below.bit_length()} or {above}" if below >= (span or 1) else above
    raise UnsuitableModulus(
        "infeasible",
        f"no prime of {bits} bits is 1 mod {2 * n}, as batching at n = {n} needs; "
        f"set t_bits to {sizes}",
        circuit,
        Layout(largest_primes(n, above, 1)[0], n),
    )


def _overflow(circuit: Circuit, n: int, t: int, span: int | None) -> PointFailed:
    if circuit.modulus:
        reason = f"the circuit is mod {circuit.modulus} and would overflow t = {t}; leave t out"
        return PointFailed("infeasible", reason)
    advised = next(batching_primes(n, span or 2))
    return UnsuitableModulus(
        "infeasible",
        f"overflow of the plaintext modulus, not noise: an output takes {span} values and "
        f"t = {t}; t = {advised} fits",
        circuit,
        Layout(advised, n),
    )
