"""The failure figure of a scheme whose noise has a bound that no key or draw can exceed."""

NEVER = -1074.0
"""log2 of the least positive float. The truth is 0, but None would say that there is no noise."""


def log2_failure_of(bound_fits: bool) -> float:
    """Where the worst case does not fit, most runs may still be right, but nothing is known."""
    return NEVER if bound_fits else 0
