"""The figures of Attrapadung et al., from the workload `levels` at degree 2."""

from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.published import paper
from hegauge.reports.table import Column, Table

AHMSST = paper("ahmsst")
SPEED, SIZE = "speed relative to Freeman", "size relative to Freeman"
X86, WASM = "time x86", "time wasm Safari iPhone 7"

_CURVE = Column("curve", "Curve")
_OPERATION = Column("operation", "Operation")
_OPERATIONS = {
    "key generation": ["keygen"],
    "encryption": ["encrypt C", "encrypt T"],
    "addition level 1": ["C+C", "T+T"],
    "addition level 2": ["2+2"],
    "multiplication": ["C*T"],
    "decryption level 1": ["decrypt C", "decrypt T"],
    "decryption level 2": ["decrypt C*T"],
}
_OBJECTS = {
    "public key": ("public key", ["public_key"]),
    "secret key": ("secret key", ["secret_key"]),
    "ciphertext, level 1": ("ciphertext", ["input C", "input T"]),
    "ciphertext, level 2": ("ciphertext", ["output C*T"]),
}
_BASELINES = {
    Column("literal", "Over Freeman as printed", "ratio"): {"literal": True, "blind_gates": True},
    Column("blinded", "Over tuned", "ratio"): {"literal": False, "blind_gates": True},
    Column("unblinded", "Over tuned, no blinding", "ratio"): {
        "literal": False,
        "blind_gates": False,
    },
}
_BOTH_GROUPS = "Level 1 is the sum of G1 and G2, as for a value that may be either factor."


def table_1_speed(records: list[Record]) -> Table:
    as_ours = Column("two_level", "two-level", "seconds")
    chosen = of_levels(records, "two-level", "bgn-f")
    rows, links = [], []
    for curve, group in cells.by_target(chosen):
        ours = cells.first(group, driver="two-level")
        baselines = {c: cells.first(group, driver="bgn-f", **s) for c, s in _BASELINES.items()}
        links += cells.record_notes(curve, {as_ours: ours} | baselines)
        for operation, names in _OPERATIONS.items():
            row = {"curve": curve, "operation": operation} | cells.seconds("two_level", ours, names)
            for column, baseline in baselines.items():
                row |= cells.time_ratio(column.key, baseline, ours, names)
            row["published"] = AHMSST.value("1", operation, SPEED)
            rows.append(row | cells.origin(ours, *baselines.values()))
    notes = [
        "A ratio is the time of Freeman's scheme (bgn-f) over that of two-level, so above 1 "
        "two-level is faster. By the paper's own footnote, its '274% faster' is a ratio of 2.74.",
        "Freeman's scheme blinds every sum and product with an encryption of zero, and two-level "
        "does not. As printed, it also has no precomputed tables; the paper's baseline was not "
        "optimised either. The last baseline is tuned like two-level and does not blind, so it "
        "shows what the two constructions themselves differ by.",
        "Key generation includes the tables that are precomputed from the key. The baseline as "
        "printed has none, so it can win that row, and pays for it in the others.",
        f"{_BOTH_GROUPS} Messages are bits, so a measured decryption's logarithm is one look-up.",
        *AHMSST.remarks("1", column=SPEED),
        *cells.method_notes(chosen, ["evaluate"]),
        *links,
        AHMSST.credit,
    ]
    columns = [as_ours, *_BASELINES, Column("published", "Published", "ratio")]
    title = "Table 1: speed of the two-level scheme over Freeman's"
    return Table(title, [_CURVE, _OPERATION], columns, rows, notes)


def table_1_size(records: list[Record]) -> Table:
    as_ours, as_theirs = (
        Column("two_level", "two-level", "number"),
        Column("freeman", "bgn-f", "number"),
    )
    chosen = of_levels(records, "two-level", "bgn-f")
    rows, links = [], []
    for curve, group in cells.by_target(chosen):
        ours, theirs = (cells.first(group, driver=name) for name in ("two-level", "bgn-f"))
        links += cells.record_notes(curve, {as_ours: ours, as_theirs: theirs})
        for name, (printed, keys) in _OBJECTS.items():
            row = cells.size("two_level", ours, keys) | cells.size("freeman", theirs, keys)
            if "two_level" in row and "freeman" in row:
                row["ratio"] = row["two_level"] / row["freeman"]
            row |= {"curve": curve, "object": name, "published": AHMSST.value("1", printed, SIZE)}
            rows.append(row | cells.origin(ours, theirs))
    columns = [
        as_ours,
        as_theirs,
        Column("ratio", "Ratio", "ratio"),
        Column("published", "Published", "ratio"),
    ]
    notes = [
        "A public key here is what must be sent: one point in each source group, against "
        "Freeman's four in each. The paper's table does not say what its keys include.",
        _BOTH_GROUPS,
        *cells.method_notes(chosen, ["download"]),
        *links,
        AHMSST.credit,
    ]
    title = "Table 1: sizes in bytes of the two-level scheme and of Freeman's"
    return Table(title, [_CURVE, Column("object", "Object")], columns, rows, notes)


def webassembly(records: list[Record]) -> Table:
    as_native, as_wasm = (
        Column("native", "Native", "seconds"),
        Column("wasm", "WebAssembly", "seconds"),
    )
    chosen = of_levels(records, "two-level", "two-level-wasm")
    rows, links = [], []
    for curve, group in cells.by_target(chosen):
        native, wasm = (cells.first(group, driver=name) for name in ("two-level", "two-level-wasm"))
        links += cells.record_notes(curve, {as_native: native, as_wasm: wasm})
        for operation, names in _OPERATIONS.items():
            rows.append(
                {"curve": curve, "operation": operation}
                | cells.seconds("native", native, names)
                | cells.seconds("wasm", wasm, names)
                | cells.time_ratio("slowdown", wasm, native, names)
                | {"published_native": AHMSST.value("4", operation, X86)}
                | {"published_wasm": AHMSST.value("5", operation, WASM)}
                | cells.origin(wasm, native)
            )
    columns = [
        as_native,
        as_wasm,
        Column("slowdown", "Slowdown", "ratio"),
        Column("published_native", "Published, x86", "seconds"),
        Column("published_wasm", "Published, iPhone 7", "seconds"),
    ]
    notes = [
        "WebAssembly runs under Node on the same machine as the native code. The two published "
        "times are from different machines, so their ratio is not the cost of WebAssembly.",
        _BOTH_GROUPS,
        *AHMSST.remarks("4", "5"),
        *cells.method_notes(chosen, ["evaluate"]),
        *links,
        AHMSST.credit,
    ]
    title = "The two-level scheme, native and in WebAssembly"
    return Table(title, [_CURVE, _OPERATION], columns, rows, notes)


def of_levels(records: list[Record], *drivers: str) -> list[Record]:
    return [
        record
        for driver in drivers
        for record in cells.select(records, driver=driver, workload="levels", length=1)
    ]
