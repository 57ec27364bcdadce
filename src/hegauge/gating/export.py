"""Records in the formats that other tools track."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, median, stdev
from typing import Any

from hegauge.errors import InputError
from hegauge.gating.findings import point_name
from hegauge.records.record import Record

Json = dict[str, Any]
_AGGREGATES: dict[str, Callable[[list[float]], float]] = {
    "mean": fmean,
    "median": median,
    "stddev": stdev,
}


def google_benchmark(records: Sequence[Record]) -> Json:
    """A process is a repetition. The format demands a CPU time, so it gets the wall-clock one."""
    done = _measured(records)
    machine = done[0].machine
    assert machine
    context = {
        "date": min(sample.started for record in done for sample in record.samples),
        "host_name": str(machine),
        "executable": "hegauge",
        "num_cpus": machine.cores,
        "caches": [],
        "library_build_type": "release",
        "json_schema_version": 1,
    }
    runs = [
        run | {"family_index": family, "per_family_instance_index": instance}
        for family, record in enumerate(records)
        for instance, group in enumerate(_runs(record))
        for run in group
    ]
    return {"context": context, "benchmarks": runs}


def github_action(records: Sequence[Record]) -> list[Json]:
    """For the tool `customSmallerIsBetter` of github-action-benchmark."""
    entries = []
    for record in _measured(records):
        extra = f"Security: {record.security_bits:.1f} bits\nMachine: {record.machine}"
        intervals = record.intervals | _prefixed("operations", record.operation_intervals)
        sizes: dict[str, Any] = _prefixed("bytes", record.bytes) | {
            "memory": record.peak_memory_bytes
        }
        times: dict[str, Any] = record.seconds | _prefixed("operations", record.operations)
        for metric, value in (times | sizes).items():
            unit = "s" if metric in times else "bytes"
            entry = {"name": f"{point_name(record)} / {metric}", "unit": unit, "value": value}
            if interval := intervals.get(metric):
                wider = max(value - interval.low, interval.high - value)
                entry["range"] = f"\N{PLUS-MINUS SIGN} {wider:.3g}"
            entries.append(entry | {"extra": extra})
    return entries


FORMATS: dict[str, Callable[[Sequence[Record]], Any]] = {
    "google-benchmark": google_benchmark,
    "github-action-benchmark": github_action,
}


def _measured(records: Sequence[Record]) -> list[Record]:
    done = [record for record in records if record.samples]
    if not done:
        raise InputError("none of these records has figures")
    if unplaced := [record.id for record in done if record.machine is None]:
        raise InputError(f"the record {unplaced[0]} has samples, but names no machine")
    if len(machines := {str(record.machine) for record in done}) > 1:
        raise InputError(
            f"export one machine's records at a time, not {' and '.join(sorted(machines))}"
        )
    return done


def _prefixed(prefix: str, values: dict[str, Any]) -> dict[str, Any]:
    return {f"{prefix}.{name}": value for name, value in values.items()}


def _runs(record: Record) -> Iterator[list[Json]]:
    """For each phase and operation: its repetitions, and their aggregates."""

    def run(name: str, seconds: float, iterations: int, **fields: Any) -> Json:
        return {
            "name": name,
            "run_name": name,
            "run_type": "iteration",
            "repetitions": max(len(record.samples), 1),
            "threads": record.threads,
            "iterations": iterations,
            "real_time": 1e9 * seconds,
            "cpu_time": 1e9 * seconds,
            "time_unit": "ns",
        } | fields

    if not record.samples:
        failure = {"error_occurred": True, "error_message": f"{record.status}: {record.reason}"}
        yield [run(point_name(record), 0, 0, repetition_index=0, **failure)]
        return
    timings = [s.seconds | _prefixed("operations", s.operations) for s in record.samples]
    for metric in timings[0]:
        name = f"{point_name(record)} / {metric}"
        medians = [median(timing[metric]) for timing in timings]
        runs = [
            run(name, medians[index], len(timing[metric]), repetition_index=index)
            for index, timing in enumerate(timings)
        ]
        for kind, of in _AGGREGATES.items() if len(medians) > 1 else ():
            about = {"run_type": "aggregate", "aggregate_name": kind, "aggregate_unit": "time"}
            runs.append(run(name, of(medians), len(medians), **about) | {"name": f"{name}_{kind}"})
        yield runs
