"""Schemes on a supersingular curve of composite order, whose pairing is symmetric."""

from hegauge.errors import InputError
from hegauge.families.family import Family, Params, Proposal
from hegauge.security import Problems, described
from hegauge.workloads.workload import Workload
from hegauge_estimators import CompositeCurve, smallest_composite


class Composite(Family):
    KINDS = ("order_bits",)

    def propose(self, workload: Workload, settings: Params, target: float) -> Proposal:
        params = self.driver_params(settings)
        if "order_bits" not in settings:
            params["order_bits"] = self._smallest_order(target)
        return self.without_choice_of_modulus(workload, params)

    def problems(self, params: Params) -> Problems:
        return [described(CompositeCurve(params["order_bits"], params.get("field_bits")))]

    def log2_failure(self, proposal: Proposal) -> float:
        """Decryption is exact unless the random generator g has no part of order q2."""
        return float(1 - proposal.params["order_bits"] // 2)

    def _smallest_order(self, target: float) -> int:
        """The fewest bits that are enough, or else the nearest that the driver takes."""
        limits = self.manifest.settings.get("order_bits")
        if limits is None:
            raise InputError(
                f"the manifest of {self.manifest.name}: the family composite needs `order_bits`"
            )
        bits = max(smallest_composite(target).order_bits, limits.min or 0)
        return min(bits, limits.max or bits)
