"""The application of Boneh, Goh and Nissim."""

import operator
import random
import re
from functools import reduce
from typing import Self

from pydantic import Field, field_validator, model_validator

from hegauge.circuits.circuit import Circuit, Domain, Values
from hegauge.workloads.truth_table import TruthTable

Clause = list[tuple[str, bool]]
"""Its variables, each with the value that satisfies it."""

_LITERAL = re.compile(r"\s*(~?)\s*([A-Za-z]\w*)\s*")


class Dnf(TruthTable):
    """Whether an assignment satisfies a 2-DNF `formula`, such as a&~b|b&c, or a seeded one.

    Over the integers, OR becomes a sum, AND a product and NOT x becomes 1 - x. The client decrypts
    the number of satisfied clauses and tests it for zero, so it learns that number too. Boneh, Goh
    and Nissim hide it with a random factor, which a decryption by logarithm cannot undo.
    """

    name = "dnf"

    formula: str | None = None
    variables: int = Field(default=6, ge=2, le=10_000)
    clauses: int = Field(default=4, ge=1, le=10_000)
    seed: int = Field(default=1, ge=0)

    @field_validator("formula")
    @classmethod
    def _is_2_dnf(cls, formula: str) -> str:
        _parse(formula)
        return formula

    @model_validator(mode="after")
    def _given_or_seeded(self) -> Self:
        seeded = {"variables", "clauses", "seed"} & self.model_fields_set
        if self.formula and seeded:
            raise ValueError(f"give either formula or {' and '.join(sorted(seeded))}")
        return self

    def widths(self) -> dict[str, int]:
        if self.formula:
            return {name: 1 for clause in _parse(self.formula) for name, _ in clause}
        return {f"x{i + 1}": 1 for i in range(self.variables)}

    def domains(self) -> dict[str, Domain]:
        return dict.fromkeys(self.widths(), Domain(self.cases, 0, 1))

    def trace(self) -> Circuit:
        circuit = Circuit()
        x = {name: circuit.input(name, d.length, high=1) for name, d in self.domains().items()}
        terms = [
            reduce(operator.mul, (x[name] if wanted else 1 - x[name] for name, wanted in clause))
            for clause in self._clauses()
        ]
        circuit.output("count", reduce(operator.add, terms))
        return circuit

    def after(self, inputs: Values, outputs: Values) -> Values:
        return {"satisfied": [int(count != 0) for count in outputs["count"]]}

    def expected(self, inputs: Values) -> Values:
        clauses = self._clauses()

        def holds(slot: int) -> bool:
            return any(all(inputs[name][slot] == wanted for name, wanted in c) for c in clauses)

        return {"satisfied": [int(holds(slot)) for slot in range(self.cases)]}

    def _clauses(self) -> list[Clause]:
        if self.formula:
            return _parse(self.formula)
        rng, names = random.Random(self.seed), list(self.widths())
        return [
            [(name, rng.random() < 0.5) for name in rng.sample(names, 2)]
            for _ in range(self.clauses)
        ]


def _parse(formula: str) -> list[Clause]:
    clauses = []
    for text in formula.split("|"):
        literals = [_LITERAL.fullmatch(part) for part in text.split("&")]
        if len(literals) > 2 or None in literals:
            raise ValueError(
                f"{text.strip()!r:.40} is not a clause of one or two literals; "
                "write a formula such as a&~b|b&c"
            )
        clauses.append([(found[2], not found[1]) for found in literals if found])
    return clauses
