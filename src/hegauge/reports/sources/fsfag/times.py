"""Table II: the time to evaluate three programs, under our BGV and under each library."""

from collections.abc import Iterator

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.published import paper
from hegauge.reports.table import Column, Row, Table
from hegauge.reports.tidy import tidy
from hegauge.workloads.program import STYLES

FSFAG = paper("fsfag")
PROGRAMS = {
    "sum": ("sum of 10", {"bits": 4, "count": 10}),
    "threshold": ("threshold", {"bits": 4, "count": 10}),
    "discriminant": ("b^2-4ac", {"bits": 4}),
}
"""Each workload's name in the paper, and its size there."""

_LEVELS = (40, 80)
_TARGET = 128
_THREADS = 2
_EVALUATE = ["evaluate"]
_PROGRAM = Column("program", "Program")
_LEVEL = Column("target", "Target", "number")
_SECURITY = Column("security", "Security (bits)", "bits")
_PARALLEL = {
    "key-switching": Column("key_switching", "Parallel in key switching", "seconds"),
    "gates": Column("gates", "Parallel across gates", "seconds"),
    "both": Column("both", "Parallel in both", "seconds"),
}
_ELSEWHERE = (
    "The paper's times are from a 2 GHz laptop with two cores, at levels that it claims without "
    "giving a ring or a modulus. It does not define its threshold program or its multiplier."
)


def table_2(records: list[Record]) -> Table:
    rows: list[Row] = []
    used: list[Record | None] = []
    for program in PROGRAMS:
        of_program = _published(program)
        for one, others in bgv_runs(records, program):
            row = _heading(program, one) | cells.seconds("sequential", one, _EVALUATE)
            several = {
                column.key: _with_settings(others, _THREADS, parallel=where)
                for where, column in _PARALLEL.items()
            }
            for key, record in several.items():
                row |= cells.seconds(key, record, _EVALUATE)
            row |= cells.time_ratio("gain", one, several["key_switching"], _EVALUATE)
            row["saved"] = f"{1 - 1 / row['gain']:z.0%}" if "gain" in row else None
            row["saved_mark"] = row.get("gain_mark")
            of_program.append(row | cells.origin(one, *several.values()))
            used += [one, *several.values()]
        rows += sorted(of_program, key=lambda row: row["target"])
    key_switching, *elsewhere = _PARALLEL.values()
    columns = [
        Column("parameters", "Parameters"),
        _SECURITY,
        Column("sequential", "Sequential", "seconds"),
        key_switching,
        Column("saved", "Time saved"),
        *elsewhere,
    ]
    notes = [
        "The time to evaluate each program on 4-bit integers, in the style paper, under the driver "
        f"bgv. Parallel runs have {_THREADS} threads. Time saved is 1 - parallel / sequential with "
        "the threads in key switching, which is what the paper calls its speedup. It is the "
        "median over rounds, and a tie if its interval holds 0.",
        _ELSEWHERE,
        *cells.method_notes(used, ["security", *_EVALUATE]),
        FSFAG.credit,
    ]
    return Table("Table II: sequential and parallel BGV", [_PROGRAM, _LEVEL], columns, rows, notes)


def cache(records: list[Record]) -> Table:
    rows: list[Row] = []
    used: list[Record | None] = []
    for program in PROGRAMS:
        for on, others in bgv_runs(records, program):
            off = _with_settings(others, 1, cache=False)
            row = _heading(program, on) | cells.time_ratio("gain", off, on, _EVALUATE)
            for key, record in (("on", on), ("off", off)):
                row |= cells.seconds(key, record, _EVALUATE)
                row[f"memory_{key}"] = record and record.peak_memory_bytes
            rows.append(row | cells.origin(on, off))
            used += [on, off]
    columns = [
        _SECURITY,
        Column("on", "With the cache", "seconds"),
        Column("off", "Without", "seconds"),
        Column("gain", "Speed-up by the cache", "ratio"),
        Column("memory_on", "Peak memory with", "bytes"),
        Column("memory_off", "Peak memory without", "bytes"),
    ]
    notes = [
        "The time to evaluate each program on 4-bit integers, in the style paper, under the driver "
        "bgv on one thread. The paper found its own cache slower than rescaling again, and gives "
        "no figure.",
        *cells.method_notes(used, ["security", *_EVALUATE]),
    ]
    return Table("The cache of rescaled ciphertexts", [_PROGRAM, _LEVEL], columns, rows, notes)


def libraries(records: list[Record]) -> Table:
    rows: list[Row] = []
    used: list[Record] = []
    for program, (name, _) in PROGRAMS.items():
        rows += [
            {
                "program": name,
                "driver": f"paper, {row['target']} bits",
                "paper": row["sequential"],
                "paper_mark": "published",
            }
            for row in _published(program)
        ]
        by_library: dict[str, list[Record]] = {}
        for record in _runs(records, program, target=_TARGET, threads=1):
            is_toy = record.status == "ok" and record.below_target
            if record.settings.keys() <= {"scheme"} and not is_toy:
                label = " ".join([record.driver, *record.settings.values()])
                by_library.setdefault(label, []).append(record)
                used.append(record)
        rows += [{"program": name, "driver": k} | _by_style(v) for k, v in by_library.items()]
    columns = [
        *(Column(style, f"Style {style}", "seconds") for style in STYLES),
        Column("size_gain", "Speed-up by size", "ratio"),
        Column("depth_gain", "Speed-up by depth", "ratio"),
        Column("security", "Least security (bits)", "bits"),
    ]
    notes = [
        "The time to evaluate each program once on 4-bit integers, on one thread, with a bit in "
        "each ciphertext. Each cell has parameters of its own, chosen for its circuit. A speed-up "
        "is over the style paper under the same library.",
        _ELSEWHERE,
        *cells.method_notes(used, ["security", *_EVALUATE]),
        FSFAG.credit,
    ]
    title = f"Table II's programs under each library, at {_TARGET} bits"
    return Table(title, [_PROGRAM, Column("driver", "Library")], columns, rows, notes)


def _by_style(records: list[Record]) -> Row:
    styles = {style: cells.first(records, style=style) for style in STYLES}
    row: Row = {}
    for style, record in styles.items():
        row |= cells.seconds(style, record, _EVALUATE)
        if record and style != "paper":
            row |= cells.time_ratio(f"{style}_gain", styles["paper"], record, _EVALUATE)
    levels = [tidy(record)["security"] for record in records if record.status == "ok"]
    return row | {"security": min(filter(None, levels), default=None)} | cells.origin(*records)


def _runs(records: list[Record], program: str, **selector: object) -> list[Record]:
    return cells.select(records, workload=program, batch=1, **PROGRAMS[program][1], **selector)


def bgv_runs(records: list[Record], program: str) -> Iterator[tuple[Record, list[Record]]]:
    """At each target, the run with no settings on one thread, and all the runs."""
    runs = _runs(records, program, driver="bgv", style="paper")
    for _, group in cells.by_target(sorted(runs, key=lambda record: record.target)):
        if plain := _with_settings(group, 1):
            yield plain, group


def _with_settings(records: list[Record], threads: int, **settings: object) -> Record | None:
    return next((r for r in records if (r.threads, r.settings) == (threads, settings)), None)


def _heading(program: str, record: Record) -> Row:
    row = tidy(record)
    shown = ("target", "parameters", "security", "security_mark")
    return {"program": PROGRAMS[program][0]} | {key: row[key] for key in shown}


def _published(program: str) -> list[Row]:
    name, rows = PROGRAMS[program][0], []
    for level in _LEVELS:
        sequential, parallel, saved = (
            FSFAG.value("II", f"{name}, 4 bits, lambda {level}", column)
            for column in ("CPU sequential", "CPU parallel", "speedup")
        )
        if sequential and parallel:
            row = {"program": name, "target": level, "origin": "published", "saved": f"{saved:.1%}"}
            rows.append(row | {"sequential": sequential, "key_switching": parallel})
    return rows
