"""Tables 8, 9 and 10: BGN-F-CF against the lattice schemes, a block of rows for each driver."""

from collections.abc import Callable

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.published import Place
from hegauge.reports.sources.hbf.levels import HBF, NOT_LATENCIES, of_levels
from hegauge.reports.table import Column, Row, Table
from hegauge.reports.tidy import tidy
from hegauge.workloads.shipped.uppercase import Uppercase

IN_THE_PAPER = {"bgn-f-cf": "BGN2", "seal": "SEAL-2.1", "nfllib": "FV-NFLlib"}
"""The implementation that stands for each driver in the paper."""
_LABELS = [Column("driver", "Driver"), Column("setting", "Setting")]
_DESCRIPTION = [Column("parameters", "Parameters"), Column("security", "Security (bits)", "bits")]
BASELINES = ("App. B", "lattice baselines")
_APPENDIX_B = (
    f"Appendix B gives n = {HBF.value(*BASELINES, 'n')}, a q of 74 bits and an error of width "
    f"{HBF.value(*BASELINES, 'sigma')}, for about 100 bits, and no t. It uses no "
    "slots. The rows at that n and size of q keep each library's own error, and a narrower one "
    "gives less security. SEAL's prime for key switching comes out of q, and NFLlib's q is one "
    "prime of 62 bits."
)


def table_8(records: list[Record]) -> Table:
    def measured(record: Record) -> Row:
        return (
            cells.seconds("add", record, ["add"])
            | cells.seconds("mul", record, ["mul"])
            | cells.seconds("mul_per_slot", record, ["mul"], record.length or 1)
        )

    chosen = cells.select(records, workload="ops")
    columns = [
        Column("add", "Add", "seconds"),
        Column("mul", "Multiply", "seconds"),
        Column("mul_per_slot", "Multiply / slot", "seconds"),
    ]
    notes = [
        "A measured product includes relinearisation. At 128 bits the parameters are the smallest "
        "for the workload ops, which has depth 1, so they differ from those of Tables 9 and 10.",
        _APPENDIX_B,
        *cells.method_notes(chosen, ["security", "evaluate"]),
    ]
    return _table("8", "single operations of the lattice schemes", chosen, measured, columns, notes)


def table_9(records: list[Record]) -> Table:
    def measured(record: Record) -> Row:
        if record.status != "ok":
            return {}
        row, length = tidy(record), record.length or 1
        results = -(-length // (record.slots or 1))
        if record.driver == "bgn-f-cf":
            levels = cells.first(of_levels(records), curve=record.params["curve"])
            fresh = cells.size("ciphertext", levels, ["input C", "input T"])
        else:
            sent = len(Uppercase().trace().inputs) * results
            fresh = cells.size("ciphertext", record, ["upload"], sent)
        return (
            {"pk": row["public_key"], "ek": row["evaluation_keys"], "sk": row["secret_key"]}
            | fresh
            | cells.size("evaltext", record, ["download"], results)
            | {"traffic": round((row["upload"] + row["download"]) / length)}
        )

    chosen = [record for record in of_the_test(records) if not record.params.get("literal")]
    columns = [
        Column("pk", "Public key", "number"),
        Column("ek", "Eval. key", "number"),
        Column("sk", "Secret key", "number"),
        Column("ciphertext", "Ciphertext", "number"),
        Column("evaltext", "Result", "number"),
        Column("traffic", "Traffic / character", "number"),
    ]
    notes = [
        "Ciphertext is one fresh ciphertext; for bgn-f-cf, as in the paper, one bit in both groups "
        "(from the records of Table 6). The test really sends three bits, each in one group. "
        "Traffic is all that goes up and down for a character, which takes one slot where there "
        "are slots. Result is the paper's evaltext.",
        _APPENDIX_B,
        *cells.method_notes(chosen, ["security", "download"]),
    ]
    return _table("9", "sizes in bytes for the upper-casing test", chosen, measured, columns, notes)


def table_10(records: list[Record]) -> Table:
    def measured(record: Record) -> Row:
        row = cells.seconds("keygen", record, ["keygen"])
        phases = {"enc": "encrypt", "eval": "evaluate", "dec": "decrypt", "client": "client"}
        for key, phase in phases.items():
            row |= cells.seconds(key, record, [phase], record.length or 1)
        return row

    chosen = of_the_test(records)
    columns = [
        Column("keygen", "Keygen", "seconds"),
        Column("enc", "Encrypt", "seconds"),
        Column("eval", "Evaluate", "seconds"),
        Column("dec", "Decrypt", "seconds"),
        Column("client", "Clear steps", "seconds"),
    ]
    notes = [
        "Keygen runs once, and includes the tables that are precomputed from the key. The other "
        "times are for one character, on one thread. A row with slots has a character in each. "
        "The clear steps run in Python; the paper counts its own within the other columns.",
        "As printed is the measured, untuned version of Table 7.",
        NOT_LATENCIES,
        _APPENDIX_B,
        *cells.method_notes(chosen, ["security", "evaluate"]),
    ]
    return _table(
        "10", "time a character for the upper-casing test", chosen, measured, columns, notes
    )


def of_the_test(records: list[Record]) -> list[Record]:
    return cells.select(records, workload="uppercase", degree=3)


def place(table: str, name: str, key: str) -> Place:
    """Where the paper has a column of ours, for this implementation."""
    operation = {"add": "addition", "mul": "multiplication"}.get(key)
    return (table, f"{name} {operation}", "time") if operation else (table, name, key)


def is_as_published(record: Record) -> bool:
    pinned = record.settings
    return pinned.get("curve") == "bn256" or pinned.get("n") == HBF.value(*BASELINES, "n")


def _table(
    number: str,
    title: str,
    records: list[Record],
    measured: Callable[[Record], Row],
    columns: list[Column],
    notes: list[str],
) -> Table:
    """Each driver's published row, if it has one, above its measured ones."""
    rows = []
    for driver in dict.fromkeys([*IN_THE_PAPER, *(record.driver for record in records)]):
        name = IN_THE_PAPER.get(driver, "")
        printed = {column.key: HBF.value(*place(number, name, column.key)) for column in columns}
        if any(printed.values()):
            labels = {"driver": driver, "setting": "the paper", "parameters": name}
            rows.append(labels | printed | {"origin": "published"})
        for record in cells.select(records, driver=driver):
            rows.append(_described(record) | measured(record) | cells.origin(record))
    notes = [*notes, *HBF.remarks(number), HBF.credit]
    return Table(f"Table {number}: {title}", _LABELS, [*_DESCRIPTION, *columns], rows, notes)


def _described(record: Record) -> Row:
    row, pinned = tidy(record), record.settings
    words = ["paper's parameters" if is_as_published(record) else f"{row['target']} bits"]
    if pinned.get("literal"):
        words.append("as printed")
    if pinned.get("batching") or (record.slots or 1) > 1:
        words.append("with slots")
    kept = ("driver", "parameters", "security", "security_mark")
    return {"setting": ", ".join(words)} | {key: row[key] for key in kept}
