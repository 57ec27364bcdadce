"""What a workload is: parameters, a circuit, clear steps around it, and the right answer."""

import logging
import random
from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field

from hegauge.circuits.circuit import Circuit, Domain, Values
from hegauge.circuits.limits import MAX_LENGTH, check_ports
from hegauge.circuits.ranges import output_ranges
from hegauge.forms import Form

log = logging.getLogger(__name__)

_SLOW_VALUES = 2**22

Length = Annotated[int, Field(ge=1, le=MAX_LENGTH)]
Bits = Annotated[int, Field(ge=1, le=1024)]
Modulus = Annotated[int, Field(ge=2, lt=2**1024)]


class Workload(Form):
    """A computation. Subclass it: fields are its parameters, and the docstring its summary."""

    name: ClassVar[str]

    @abstractmethod
    def trace(self) -> Circuit:
        """The circuit that the server evaluates."""

    @abstractmethod
    def expected(self, inputs: Values) -> Values:
        """The right answer, computed without the circuit."""

    def domains(self) -> dict[str, Domain]:
        """The client's inputs. Override it if `before` turns them into other ones."""
        return self.trace().inputs

    def ports(self, circuit: Circuit) -> tuple[dict[str, Domain], dict[str, Domain]]:
        """The inputs and outputs that `hegauge circuit` lists."""
        ranges = output_ranges(circuit) if circuit.modulus is None else None
        outputs = {}
        for name, index in circuit.outputs.items():
            low, high = ranges[name] if ranges else (0, (circuit.modulus or 0) - 1)
            outputs[name] = Domain(circuit.nodes[index].length, low, high)
        return circuit.inputs, outputs

    def before(self, inputs: Values) -> Values:
        """The client's work before encrypting: from its inputs to the circuit's."""
        return inputs

    def after(self, inputs: Values, outputs: Values) -> Values:
        """The client's work after decrypting: from the circuit's outputs to the answer."""
        return outputs

    def sample(self, rng: random.Random) -> Values:
        """Inputs for one run."""
        domains = self.domains()
        check_ports("inputs", len(domains), sum(domain.size for domain in domains.values()))
        if (count := sum(domain.length for domain in domains.values())) >= _SLOW_VALUES:
            log.info("drawing %s input values", f"{count:,}")
        return {name: draw(domain, rng) for name, domain in domains.items()}

    def sizes_for(self, inputs: Values) -> dict[str, int]:
        """The parameters that were left open and follow from the user's own inputs."""
        return {"length": max(map(len, inputs.values()))} if self.leaves_open("length") else {}

    def leaves_open(self, parameter: str) -> bool:
        return parameter in type(self).model_fields and parameter not in self.model_fields_set

    def fitted(self, slots: int, operations: Sequence[str]) -> Self:
        """This workload for a driver with so many slots, and these operations of its own."""
        return self


def draw(domain: Domain, rng: random.Random) -> list[int]:
    """Uniform values; a vector of four or more also holds both ends of its range."""
    values = [rng.randint(domain.low, domain.high) for _ in range(domain.length)]
    if domain.length >= 4:
        first, second = rng.sample(range(domain.length), 2)
        values[first], values[second] = domain.low, domain.high
    return values
