"""Leveled BGV on vectors. Its keys grow as n^3, so n stays a toy and only the modulus is chosen."""

import math
from dataclasses import replace

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.memo import per_circuit
from hegauge.circuits.shape import shape
from hegauge.errors import PointFailed
from hegauge.families.bounded_noise import log2_failure_of
from hegauge.families.ciphertexts import ciphertexts_sent
from hegauge.families.family import Family, Params, Proposal, Traffic
from hegauge.security import Problems, described
from hegauge.workloads.workload import Workload
from hegauge_estimators import Lwe
from hegauge_estimators.lwe.problem import MAX_LOG_Q

MAX_KEY_BYTES = 2 * 10**9
_MAX_ERROR = 21
"""Errors are centred binomial, within this bound and with half of it as their variance."""
_INTEGER_OVERHEAD_BYTES = 32
_LEVEL_BYTES = 2
_HOPELESS = 1 << MAX_LOG_Q


class Vectorial(Family):
    def propose(self, workload: Workload, settings: Params, target: float) -> Proposal:
        params = self.driver_params(settings)
        proposal = self.without_choice_of_modulus(workload, params)
        n, digit_bits = params["n"], params["digit_bits"]
        depth = shape(proposal.circuit).mul_depth
        log_q = params.get("log_q") or _log_q(proposal.circuit, depth, n, digit_bits)
        rows = _public_rows(n, log_q) + _switching_rows(n, log_q, digit_bits)
        size = rows * (n + 1) * (log_q // 8 + _INTEGER_OVERHEAD_BYTES)
        if size > MAX_KEY_BYTES:
            raise PointFailed(
                "infeasible",
                f"the keys would take {size / 1e9:.1f} GB, and the limit is "
                f"{MAX_KEY_BYTES / 1e9:g}; lower n, or use a shallower circuit",
            )
        return replace(proposal, params=params | {"depth": depth, "log_q": log_q})

    def problems(self, params: Params) -> Problems:
        stddev = params.get("stddev", math.sqrt(_MAX_ERROR / 2))
        return [described(Lwe(params["n"], params["log_q"], "ternary", stddev))]

    def traffic(self, proposal: Proposal) -> Traffic:
        """An input has been scaled down one step of the ladder, and an output to its foot."""
        n, depth, log_q, digit_bits = _ladder(proposal)
        step_bits = log_q // (depth + 2)

        def vector(bits: int) -> int:
            return (n + 1) * math.ceil(bits / 8)

        inputs, outputs = ciphertexts_sent(proposal)
        return Traffic(
            (_public_rows(n, log_q) + _switching_rows(n, log_q, digit_bits)) * vector(log_q),
            inputs * (_LEVEL_BYTES + vector(log_q - step_bits)),
            outputs * (_LEVEL_BYTES + vector(log_q - (depth + 1) * step_bits)),
        )

    def log2_failure(self, proposal: Proposal) -> float:
        n, depth, log_q, digit_bits = _ladder(proposal)
        noises = _noises(proposal.circuit, n)
        return log2_failure_of(_is_safe(noises, n, depth, log_q, digit_bits))


def _ladder(proposal: Proposal) -> tuple[int, int, int, int]:
    params = proposal.params
    return params["n"], params["depth"], params["log_q"], params["digit_bits"]


def _log_q(circuit: Circuit, depth: int, n: int, digit_bits: int) -> int:
    """The shortest ladder that is safe."""
    noises = _noises(circuit, n)
    for log_q in range(8 * (depth + 2), MAX_LOG_Q + 1, depth + 2):
        if _is_safe(noises, n, depth, log_q, digit_bits):
            return log_q
    raise PointFailed(
        "infeasible",
        f"the circuit, of depth {depth}, needs a modulus of over {MAX_LOG_Q} bits; "
        "use a shallower one, or a scheme that bootstraps",
    )


def _is_safe(noises: tuple[int, int], n: int, depth: int, log_q: int, digit_bits: int) -> bool:
    """Whether no error can occur, whatever is drawn.

    Scaling adds at most n + 1 to the noise. A step is wide enough if it brings whatever was there
    down to n + 1 too.
    """
    widest, product = noises
    step = (1 << log_q // (depth + 2)) // 2
    fresh = 1 + 2 * _MAX_ERROR * _public_rows(n, log_q)
    switching = 2 * _MAX_ERROR * _switching_rows(n, log_q, digit_bits) << digit_bits
    return 2 * widest < step and max(fresh, product + switching) <= (n + 1) * step


@per_circuit
def _noises(circuit: Circuit, n: int) -> tuple[int, int]:
    """Bounds on the noise of any wire and of any tensor product, on a ladder that is safe."""
    noises: list[int] = []
    scaled, product = 2 * (n + 1), 0
    for node in circuit.nodes:
        operands = [noises[i] for i in node.operands]
        if not node.encrypted:
            noise = 1
        elif node.op == "input":
            noise = scaled
        elif node.op == "mul" and all(circuit.nodes[i].encrypted for i in node.operands):
            noise, product = scaled, max(product, math.prod(operands))
        elif node.op == "sum":
            noise = operands[0] * circuit.nodes[node.operands[0]].length
        else:
            noise = sum(operands)
        noises.append(min(noise, _HOPELESS))
    return max(noises), product


def _public_rows(n: int, log_q: int) -> int:
    return (2 * n + 1) * log_q


def _switching_rows(n: int, log_q: int, digit_bits: int) -> int:
    return n * (n + 1) // 2 * math.ceil(log_q / digit_bits)
