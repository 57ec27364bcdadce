"""The quantities that do not depend on the machine."""

from collections.abc import Iterator
from statistics import median

from hegauge.gating.findings import Finding, found
from hegauge.gating.rules import Rules
from hegauge.protocol import portable
from hegauge.records.record import Record
from hegauge.reports.units import quantity

_VARYING_SIZE = 1.01
"""A size that differs from key to key, as with compression, may grow by this factor."""
_SECURITY_BITS = 0.1
"""A driver may draw its moduli afresh for each key."""


def exact_findings(base: Record | None, candidate: Record | None, rules: Rules) -> list[Finding]:
    """Both sides' security is estimated again, by the same estimators."""
    if base is None or candidate is None or "ok" not in (base.status, candidate.status):
        return list(_unpaired(base, candidate))
    if base.status != "ok":
        return [found(candidate, "status", "new", f"runs now; the base is {base.status}")]
    base, candidate = base.reassessed(), candidate.reassessed()
    if candidate.status != "ok":
        weak = candidate.status == "infeasible" and candidate.below_target
        detail = f"{candidate.status}: {candidate.reason}"
        return [found(candidate, "security" if weak else "status", "regression", detail)]
    return [
        _security(base, candidate),
        _parameters(base, candidate),
        *_amounts(base, candidate),
        *_noise(base, candidate, rules),
    ]


def changed_parameters(base: Record, candidate: Record) -> dict[str, str]:
    """Among those that both report."""
    was, now = portable(base.params), portable(candidate.params)
    return {
        key: f"{was[key]!s:.40} to {now[key]!s:.40}"
        for key in now
        if key in was and was[key] != now[key]
    }


def _unpaired(base: Record | None, candidate: Record | None) -> Iterator[Finding]:
    if candidate is None and base is not None and base.status == "ok":
        yield found(base, "status", "regression", "the point has disappeared")
    elif candidate is not None and candidate.status == "ok":
        yield found(candidate, "status", "new", "the base has no such point")
    elif candidate is not None:
        detail = f"{candidate.status}: {candidate.reason}"
        if base is None:
            yield found(candidate, "status", "new", f"the base has no such point; {detail}")
        else:
            turned_wrong = candidate.status == "wrong" != base.status
            yield found(candidate, "status", "regression" if turned_wrong else "skipped", detail)


def _security(base: Record, candidate: Record) -> Finding:
    was, now = base.security_bits, candidate.security_bits
    detail = f"{quantity(float(was), 'bits')} to {quantity(float(now), 'bits')} bits"
    if candidate.below_target and not base.below_target:
        detail += f", below the target of {candidate.target:g}"
        return found(candidate, "security", "regression", detail)
    if abs(now - was) <= _SECURITY_BITS:
        return found(candidate, "security", "same", detail)
    return found(candidate, "security", "regression" if now < was else "improved", detail)


def _parameters(base: Record, candidate: Record) -> Finding:
    """Times under different parameters say nothing of the code, so a change must be accepted."""
    changed = changed_parameters(base, candidate)
    detail = ", ".join(f"{key} from {change}" for key, change in changed.items())
    if changed:
        return found(candidate, "parameters", "regression", f"{detail}; not timed")
    return found(candidate, "parameters", "same", "unchanged")


def _amounts(base: Record, candidate: Record) -> Iterator[Finding]:
    before, after = _amounts_of(base), _amounts_of(candidate)
    for name in before | after:
        was, now = before.get(name, [0]), after.get(name, [0])
        if name.startswith("circuit.") and not (name in before and name in after):
            continue
        slack = _VARYING_SIZE if len(set(was)) > 1 or len(set(now)) > 1 else 1
        detail = f"{max(was):,} to {max(now):,}"
        ratio = max(now) / max(was) if max(was) else None
        if min(now) > slack * max(was):
            yield found(candidate, name, "regression", detail, ratio)
        else:
            smaller = slack * max(now) < min(was)
            yield found(candidate, name, "improved" if smaller else "same", detail, ratio)


def _amounts_of(record: Record) -> dict[str, list[int]]:
    sizes = {f"bytes.{name}": [s.bytes[name] for s in record.samples] for name in record.bytes}
    return sizes | {f"circuit.{name}": [count] for name, count in record.circuit.items()}


def _noise(base: Record, candidate: Record, rules: Rules) -> Iterator[Finding]:
    before, after = (
        [sample.noise_bits for sample in record.samples if sample.noise_bits is not None]
        for record in (base, candidate)
    )
    if before and not after:
        yield found(candidate, "noise_bits", "regression", "no longer reported")
    elif before:
        gain = median(after) - median(before)
        detail = f"{median(before):.1f} to {median(after):.1f} bits of budget"
        if abs(gain) <= rules.noise_bits:
            yield found(candidate, "noise_bits", "same", detail)
        else:
            yield found(candidate, "noise_bits", "regression" if gain < 0 else "improved", detail)
