"""The scheme over the integers of Coron, Mandal, Naccache and Tibouchi, in its symbols."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.memo import per_circuit
from hegauge.drivers.process import Limits
from hegauge.errors import PointFailed
from hegauge.families.bounded_noise import log2_failure_of
from hegauge.families.ciphertexts import ciphertexts_sent
from hegauge.families.family import Family, Params, Proposal, Traffic
from hegauge.forms import Form, choice
from hegauge.security import Problems, described
from hegauge.workloads.workload import Workload
from hegauge_estimators import CMNT_SETS, Agcd, ProblemError, cycles
from hegauge_estimators.agcd.inverse import LEAST, THETA, smallest_scheme
from hegauge_estimators.agcd.problem import MAX_ETA

_NOMINAL_HERTZ = 3e9
_BOUND_BYTES = 8
_SIZES = ("rho", "eta", "gamma", "alpha", "beta", "Theta", "cofactor_bits")


class IntegerSettings(Form):
    preset: Annotated[str, choice("preset", CMNT_SETS)] | None = None
    """A set of the paper's table 1, with its key for Recrypt."""
    recrypt: bool | None = None
    """Whether to have a key for Recrypt. By default, whichever makes the keys smaller."""
    rho: int | None = Field(default=None, ge=LEAST["rho"], le=2**12)
    eta: int | None = Field(default=None, ge=64, le=MAX_ETA)
    gamma: int | None = Field(default=None, ge=128, le=2**30)
    alpha: int | None = Field(default=None, ge=LEAST["alpha"], le=2**12)
    beta: int | None = Field(default=None, ge=LEAST["beta"], le=2**16)
    Theta: int | None = Field(default=None, ge=LEAST["Theta"], le=2**30)
    cofactor_bits: int | None = Field(default=None, ge=LEAST["cofactor_bits"], le=2**14)


class Integer(Family):
    Settings = IntegerSettings
    PROBE_TARGET = 60

    def propose(self, workload: Workload, settings: Params, target: float) -> Proposal:
        proposal = self.without_choice_of_modulus(workload, self.driver_params(settings))
        sizes = choose(proposal.circuit, settings | proposal.params, target)
        memory = sizes.memory_bytes(_most_alive(proposal.circuit))
        if memory > Limits.memory_bytes:
            raise PointFailed("out_of_memory", _too_large(sizes, memory))
        preset = {"preset": settings["preset"]} if "preset" in settings else {}
        return replace(proposal, params=preset | proposal.params | sizes.params())

    def problems(self, params: Params) -> Problems:
        return [described(Sizes.of(params).problem())]

    def starts(self, pinned: Params) -> Iterator[Params]:
        """Recrypt may make the keys smaller, but only a set without it is sure to decrypt."""
        yield {}
        if not pinned.keys() & {"recrypt", "preset", "Theta"}:
            yield {"recrypt": False}

    def traffic(self, proposal: Proposal) -> Traffic:
        """A ciphertext carries the bound on its noise, and once expanded a byte for each z_i."""
        sizes = Sizes.of(proposal.params)
        inputs, outputs = ciphertexts_sent(proposal)
        each = _BOUND_BYTES + math.ceil(sizes.gamma / 8)
        expansions = _expanded_outputs(proposal.circuit) * sizes.terms
        return Traffic(sizes.key_bytes, inputs * each, outputs * each + expansions)

    def log2_failure(self, proposal: Proposal) -> float:
        """The bounds on noise are of the worst case, but for that after Recrypt."""
        sizes, circuit = Sizes.of(proposal.params), proposal.circuit
        if any(node.op == "extra" and node.name != "expand" for node in circuit.nodes.patterns):
            return 0
        noise = _noise(circuit, _fresh_noise(sizes.rho, sizes.alpha))
        return log2_failure_of(noise < sizes.eta - (7 if sizes.Theta else 2))

    def weight(self, kind: str, params: Params, keys: int, spent: float) -> float:
        """Where there is a key for Recrypt, each product is taken to need one."""
        sizes = Sizes.of(params)
        match kind:
            case "encrypt":
                return sizes.cycles()["encrypt"]
            case "product":
                return sizes.product_cycles
            case "finish":
                return sizes.product_cycles + sizes.cycles().get("recrypt", 0) / 2
            case "keygen":
                return sizes.key_bytes
            case _:
                return sizes.gamma


@dataclass(frozen=True)
class Sizes:
    """A parameter set, and what follows from it."""

    rho: int
    eta: int
    gamma: int
    alpha: int
    beta: int
    cofactor_bits: int
    Theta: int | None = None
    """As asked for: `terms` is what the layout makes of it. None without a key for Recrypt."""
    key_form: str = "quadratic"
    layout: str = "safe"

    @classmethod
    def of(cls, params: Params) -> "Sizes":
        return cls(**{key: params[key] for key in (*_SIZES, "key_form", "layout") if key in params})

    @classmethod
    def around(cls, problem: Agcd, /, **changes: Any) -> "Sizes":
        return cls.of(vars(problem) | {"beta": math.isqrt(problem.tau or 1)} | changes)

    def params(self) -> Params:
        sizes = {key: getattr(self, key) for key in _SIZES} | {"Theta": self.terms}
        return {key: value for key, value in sizes.items() if value}

    @property
    def box(self) -> tuple[float, float]:
        """The mean rows and columns of a box of the secret key."""
        if self.Theta is None:
            return 0, 0
        if self.layout == "paper":
            return math.isqrt(self.Theta) / 5, math.isqrt(self.Theta) / 3
        size = -(-self.Theta // THETA)
        shapes = ((rows, -(-size // rows)) for rows in range(1, math.isqrt(size) + 1))
        return min(shapes, key=sum)

    @property
    def terms(self) -> int:
        return round(THETA * math.prod(self.box))

    @property
    def samples(self) -> int:
        """The public integers with noise: the x_i, and the selectors of the boxes."""
        shared = self.Theta and self.layout == "paper"
        selectors = 2 * math.isqrt(self.terms) if shared else round(THETA * sum(self.box))
        return selectors + (self.beta**2 if self.key_form == "linear" else 2 * self.beta)

    @property
    def key_bytes(self) -> int:
        """Of all that is public: the samples, x0 and u_1."""
        return (self.samples + 1 + bool(self.Theta)) * math.ceil(self.gamma / 8)

    def memory_bytes(self, ciphertexts: int) -> int:
        """The keys, these ciphertexts, GMP's scratch, and the bits that Recrypt adds up."""
        scratch = 40 + 160 * bool(self.Theta)
        return self.key_bytes + (ciphertexts + scratch) * math.ceil(self.gamma / 8)

    def problem(self) -> Agcd:
        squashed = bool(self.Theta)
        return Agcd(
            self.rho,
            self.eta,
            self.gamma,
            cofactor_bits=self.cofactor_bits,
            samples=self.samples,
            Theta=self.terms or None,
            theta=THETA if squashed else None,
            tau=self.beta**2,
            alpha=self.alpha,
            compressed_key=self.layout == "paper" if squashed else None,
        )

    @property
    def product_cycles(self) -> float:
        return math.exp2(cycles.log2_product(math.log2(self.gamma)))

    def cycles(self) -> dict[str, float]:
        """By operation: its long products, of which a reduction takes two, and its passes."""
        product, limbs = self.product_cycles, self.gamma / 64
        encrypt = 2 * self.beta**2 * math.ceil(self.alpha / 64) * limbs
        encrypt += (self.beta + 2) * product * (self.key_form == "quadratic")
        recrypt = (5 * THETA * (self.box[0] - 1) + 45 + 2 * 92) * product + 12 * self.terms * limbs
        return {"encrypt": encrypt} | ({"recrypt": recrypt} if self.Theta else {})


def choose(circuit: Circuit, settings: Params, target: float) -> Sizes:
    """The preset, or else the set with the smaller keys. Either way, pinned sizes are kept."""
    if settings.get("layout") == "paper" and "preset" not in settings:
        raise PointFailed(
            "infeasible",
            "layout=paper leaks the secret key, and is only for reproducing the paper's table 1; "
            "give a preset, or leave the layout out",
        )
    needs_key = "Theta" in settings or any(node.op == "extra" for node in circuit.nodes)
    recrypt = settings.get("recrypt", True if needs_key or "preset" in settings else None)
    if needs_key and not recrypt:
        raise PointFailed("infeasible", "Theta, expand and recrypt need recrypt=true; leave it out")
    found, failures = [], []
    for squashed in (False, True) if recrypt is None else (recrypt,):
        try:
            found.append(_set_for(circuit, settings, target, squashed))
        except ProblemError as error:
            failures.append(error)
    if not found:
        raise PointFailed("infeasible", f"{failures[-1]}; pin fewer parameters")
    return min(found, key=lambda sizes: sizes.key_bytes)


def _set_for(circuit: Circuit, settings: Params, target: float, squashed: bool) -> Sizes:
    @cache
    def eta(rho: int, alpha: int, big_theta: int | None) -> int:
        """The driver's bounds; with Recrypt, also 16 bits for sums around a product."""
        fresh = _fresh_noise(rho, alpha)
        if big_theta is None:
            return math.floor(min(_noise(circuit, fresh), 2 * MAX_ETA)) + 3
        recrypted = THETA * (2 * rho + math.log2(big_theta / THETA) / 2) + 48
        return math.ceil(2 * max(recrypted, fresh)) + 16 + 7

    if "preset" in settings:
        problem = CMNT_SETS[settings["preset"]]
    else:
        problem = smallest_scheme(target, eta, squashed=squashed, pinned=settings)
    sizes = Sizes.around(problem, **settings | ({} if squashed else {"Theta": None}))
    sizes.problem()  # refuses pinned sizes that contradict each other
    if not squashed and sizes.eta < (needed := eta(sizes.rho, sizes.alpha, None)):
        raise ProblemError(f"without Recrypt the circuit needs an eta of at least {needed}")
    return sizes


def _fresh_noise(rho: int, alpha: int) -> int:
    return 2 * rho + 2 * alpha + 2


@per_circuit
def _noise(circuit: Circuit, fresh: float) -> float:
    """log2 of the largest bound on any wire's noise, if nothing is recrypted."""
    bounds: list[float] = []
    for node in circuit.nodes:
        operands = [bounds[i] for i in node.operands] or [fresh]
        if not node.encrypted:
            bounds.append(0)
        elif node.op == "sum":
            bounds.append(operands[0] + math.log2(circuit.nodes[node.operands[0]].length))
        elif node.op in ("add", "sub"):
            bounds.append(float(np.logaddexp2.reduce(operands)))
        else:
            bounds.append(min(sum(operands), 2 * MAX_ETA))
    return max(bounds)


def _expanded_outputs(circuit: Circuit) -> int:
    """The most ciphertexts that still have their z_i: those that no gate need have changed."""
    nodes, count = circuit.nodes, 0
    for index in circuit.outputs.values():
        node = nodes[index]
        while len(secret := [i for i in node.operands if nodes[i].encrypted]) == 1:
            if node.op in ("extra", "sum"):
                break
            node = nodes[secret[0]]
        count += nodes[index].length * (node.op == "extra" and node.name == "expand")
    return count


@per_circuit
def _most_alive(circuit: Circuit) -> int:
    """Ciphertexts in memory at once: the inputs, and each live wire with its recryption."""
    nodes = circuit.nodes
    last_read = {i: reader for reader, node in enumerate(nodes) for i in node.operands}
    last_read |= dict.fromkeys(circuit.outputs.values(), len(nodes))
    change = [0] * (len(nodes) + 2)
    for i, node in enumerate(nodes):
        if node.encrypted and node.op == "input":
            change[0] += node.length
        elif node.encrypted:
            change[i] += 2 * node.length
            change[last_read.get(i, i) + 1] -= 2 * node.length
    return int(np.cumsum(change).max())


def _too_large(sizes: Sizes, memory: int) -> str:
    named = ", ".join(f"{key}={value:,}" for key, value in sizes.params().items())
    times = " and ".join(
        f"{count / _NOMINAL_HERTZ:,.0f} s to {name}" for name, count in sizes.cycles().items()
    )
    return (
        f"{named} would take {memory / 1e9:,.1f} GB, with {sizes.key_bytes / 1e9:,.1f} GB of keys, "
        f"and this machine allows {Limits.memory_bytes / 1e9:.1f}; about {times} one bit at 3 GHz "
        "(extrapolated); lower the target, or use a smaller preset or circuit"
    )
