"""Drivers that bring their own parameter sets, each with its problems or a cited claim."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from hegauge.drivers.manifest import ParameterSet
from hegauge.errors import InputError, one_of
from hegauge.families.family import Family, Params, Proposal
from hegauge.forms import Form, MistakeAt
from hegauge.layout.builder import lengths
from hegauge.security import Problems, assess
from hegauge.workloads.workload import Workload


class Custom(Family):
    KINDS = ("preset",)

    class Settings(Form):
        preset: str | None = None

    def parse(self, given: Mapping[str, Any]) -> Params:
        settings = super().parse(given)
        for one in self.manifest.parameter_sets:
            for key in settings.keys() & one.params.keys():
                raise MistakeAt([key], f"the preset {one.name} fixes it; set preset instead")
        if "preset" in settings:
            try:
                settings["preset"] = one_of("preset", settings["preset"], self._sets())
            except InputError as error:
                raise MistakeAt(["preset"], str(error)) from error
        return settings

    def propose(self, workload: Workload, settings: Params, target: float) -> Proposal:
        chosen = self._sets().get(settings.get("preset", "")) or self._first_to_reach(target)
        params = {"preset": chosen.name} | self.driver_params(settings) | chosen.params
        return self.without_choice_of_modulus(workload, params, chosen.slots)

    def problems(self, params: Params) -> Problems:
        return self._sets()[params["preset"]].problems

    def starts(self, pinned: Params) -> Iterator[Params]:
        yield from [{}] if "preset" in pinned else ({"preset": name} for name in self._sets())

    def log2_failure(self, proposal: Proposal) -> float | None:
        """A union bound over the gates, of which a sum has many, and over the decryptions."""
        stated = self._sets()[proposal.params["preset"]].log2_failure
        if stated is None:
            return None
        program = proposal.worst_program
        counts = lengths(program)
        chances = sum(counts[output.wire] for output in program.outputs)
        for wire, gate in enumerate(program.gates, len(program.inputs)):
            chances += counts[gate.a if gate.op == "sum" else wire]
        return min(stated + math.log2(chances), 0)

    def _first_to_reach(self, target: float) -> ParameterSet:
        """In the manifest's order. If none is secure enough, the strongest, or else the last."""
        sets = self.manifest.parameter_sets
        strongest = max(reversed(sets), key=lambda one: assess(one.problems).bits or 0)
        return next((one for one in sets if assess(one.problems).reaches(target)), strongest)

    def _sets(self) -> dict[str, ParameterSet]:
        return {one.name: one for one in self.manifest.parameter_sets}
