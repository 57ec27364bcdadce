"""What must hold between the fields of a record that is read from a file."""

import math
from collections.abc import Iterator, Mapping
from datetime import datetime

from hegauge.records.record import Record, Sample

_PHASES = ("setup", "keygen", "encrypt", "evaluate", "decrypt", "client")
_LARGEST = 2**63


def contradictions(record: Record) -> Iterator[str]:
    """Each check relies on those before it, so only the first that is found has a meaning."""
    counts = [record.threads, record.length, record.slots]
    if not all(0 < n < _LARGEST for n in [record.target, *counts] if n is not None):
        yield "its target, threads, length and slots must be positive"
    if not all(
        0 <= n < _LARGEST for n in [*record.circuit.values(), record.idle_memory_bytes or 0]
    ):
        yield "circuit or idle_memory_bytes has a number that is negative or too large"
    try:
        record.model_dump_json()
    except ValueError:
        yield "it has text that is not Unicode, or is nested too deeply"
    if record.tune and "minimize" not in record.tune:
        yield "tune lacks minimize"
    has_figures = record.seconds or record.operations or record.bytes or record.peak_memory_bytes
    if record.status != "ok" and (record.samples or has_figures):
        yield f"its status is {record.status}, but it has figures"
    if has_figures and not record.samples:
        yield "it has figures, but no samples"
    for number, sample in enumerate(record.samples):
        yield from (f"samples[{number}] {cause}" for cause in _of_sample(sample, record.samples[0]))
    if record.samples:
        yield from _of_summaries(record, record.with_samples(record.samples))


def _of_sample(sample: Sample, first: Sample) -> Iterator[str]:
    try:
        if datetime.fromisoformat(sample.started).tzinfo is None:
            yield "has a start without a time zone"
    except ValueError:
        yield "has a start that is no date"
    if not 0 <= sample.seed < 2**52:
        yield "has a seed that is out of range"
    times = sample.seconds | sample.operations
    yield from (f"has no time for {name}" for name in _PHASES if name not in sample.seconds)
    yield from (f"has no time for {name}" for name, runs in times.items() if not runs)
    yield from (f"has no size for {n}" for n in ("upload", "download") if n not in sample.bytes)
    for field in ("seconds", "operations", "bytes"):
        if getattr(sample, field).keys() != getattr(first, field).keys():
            yield f"has other names under {field} than the first"
    amounts = [sample.wall_seconds, sample.peak_memory_bytes, *sample.bytes.values()]
    amounts += [seconds for runs in times.values() for seconds in runs]
    if not all(0 <= amount < _LARGEST for amount in amounts):
        yield "has a time or a size that is negative or too large"


def _of_summaries(record: Record, from_samples: Record) -> Iterator[str]:
    stated, derived = _summaries(record), _summaries(from_samples)
    for name in stated | derived:
        one, other = stated.get(name), derived.get(name)
        if one is None or other is None or abs(one) >= _LARGEST or not math.isclose(one, other):
            yield f"{name} is {one!s:.40}, but its samples give {other}"


def _summaries(record: Record) -> dict[str, float | None]:
    figures: dict[str, float | None] = {"peak_memory_bytes": record.peak_memory_bytes}
    for field in ("seconds", "operations", "bytes"):
        values: Mapping[str, float] = getattr(record, field)
        figures |= {f"{field}.{name}": value for name, value in values.items()}
    for field in ("intervals", "operation_intervals"):
        for name, interval in getattr(record, field).items():
            figures |= {f"{field}.{name}.{part}": value for part, value in interval}
    return figures
