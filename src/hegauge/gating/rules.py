"""What counts as a regression."""

from pydantic import Field, NonNegativeFloat, PositiveFloat

from hegauge.forms import Form


class Rules(Form):
    """The options of `hegauge gate` and `hegauge compare`."""

    min_effect: float = Field(default=5, ge=1e-6, le=1000)
    """Percent. A smaller slowdown never fails, and one of twice this never passes."""
    false_alarms: float = Field(default=0.005, gt=0, lt=0.5)
    """The probability that a run of identical builds fails, over all its comparisons."""
    misses: float = Field(default=0.01, gt=0, lt=0.5)
    """The probability that a slowdown of twice `min_effect` passes."""
    noise_bits: NonNegativeFloat = 2
    """How much noise budget may be lost."""
    budget: PositiveFloat = 300
    """Seconds of measuring, builds aside. The first rounds are run whatever it says."""
    exact: bool = False
    """Compare no time and no memory."""

    @property
    def least_ratio(self) -> float:
        return 1 + self.min_effect / 100

    @property
    def certain_ratio(self) -> float:
        return 1 + self.min_effect / 50
