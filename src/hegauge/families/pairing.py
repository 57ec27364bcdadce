"""Schemes in the prime-order groups of a pairing-friendly curve."""

from collections.abc import Iterator

from hegauge.errors import InputError, PointFailed
from hegauge.families.elements import carries_bounds, output_elements
from hegauge.families.family import Family, Params, Proposal
from hegauge.records.record import Record
from hegauge.security import Problems, assess, described
from hegauge.workloads.workload import Workload
from hegauge_estimators import PairingCurve, ProblemError

_SEARCH_BITS = 41
"""The widest range in which a driver searches for a logarithm."""


class Pairing(Family):
    KINDS = ("curve",)

    def propose(self, workload: Workload, settings: Params, target: float) -> Proposal:
        params = self.driver_params(settings)
        if "curve" not in settings:
            params["curve"] = self._smallest_curve(target)
        return self.without_choice_of_modulus(workload, params, placed=True)

    def problems(self, params: Params) -> Problems:
        curve = self._named(params["curve"])
        for symbol, value in (("p", curve.p), ("r", curve.r)):
            if str(params.get(symbol, value)) != str(value):
                raise PointFailed(
                    "wrong", f"the driver's {symbol} is not that of {params['curve']}"
                )
        return [described(curve)]

    def log2_failure(self, proposal: Proposal) -> float | None:
        """A hit in a table of logarithms is verified, so only one beyond the search can fail.

        Over the integers `propose` has ruled that out. On bits, logarithms depend on the masks.
        """
        if not carries_bounds(self.manifest):
            return None
        outputs = output_elements(proposal).values()
        bits = max(max(one.bound, one.pair_bound) for one in outputs).bit_length()
        return None if bits <= proposal.params.get("message_bits", _SEARCH_BITS) else 0

    def changes(self, record: Record) -> Iterator[Params]:
        """A curve with a field of as many words may have faster arithmetic."""
        yield from super().changes(record)
        words = -(-self._named(record.params["curve"]).p.bit_length() // 64)
        for name in self.manifest.settings["curve"].choices or ():
            if words <= -(-self._named(str(name)).p.bit_length() // 64) <= words + 1:
                yield {"curve": name}

    def _smallest_curve(self, target: float) -> str:
        """By the size of the field, then of the groups; the largest if none is enough."""
        curves = {
            str(name): self._named(str(name))
            for name in self.manifest.settings["curve"].choices or ()
        }
        names = sorted(curves, key=lambda name: (curves[name].p.bit_length(), curves[name].r))
        return next((n for n in names if assess([described(curves[n])]).reaches(target)), names[-1])

    def _named(self, name: str) -> PairingCurve:
        try:
            return PairingCurve.named(name)
        except ProblemError as error:
            raise InputError(f"the manifest of {self.manifest.name}: {error}") from error
