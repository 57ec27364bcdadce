"""Tables II and III: what a batch costs, by window and depth."""

from hegauge.circuits.shape import shape
from hegauge.drivers.catalog import find_driver
from hegauge.families.rlwe.memory import least_memory
from hegauge.layout.lower import lower
from hegauge.measuring.point import DEFAULT_TARGET, Point, plan
from hegauge.records.record import Record
from hegauge.reports import cells
from hegauge.reports.published import paper
from hegauge.reports.sources.adglr.runs import (
    CLIENT_NOTE,
    DEPTH,
    DRIVER,
    SECURITY,
    TABLE,
    WINDOW,
    batch_row,
    is_pinned,
    runs,
    table_size,
    workload_of,
)
from hegauge.reports.table import Column, Row, Table
from hegauge.reports.units import quantity
from hegauge.workloads.elliptic import formulas
from hegauge.workloads.elliptic.table import WIDEST_STORED
from hegauge.workloads.shipped.p256 import P256, WINDOWS, depths

ADGLR = paper("adglr")

_LOG_Q = Column("log_q", "log q", "number")
_SERVER = Column("evaluate", "Server", "seconds")
_CLIENT = Column("whole_client", "Client", "seconds")
_UPLOAD = Column("upload", "Upload", "bytes")
_DOWNLOAD = Column("download", "Download", "bytes")
TABLE_2 = {
    "encrypted points sent": Column("points", "Points sent", "number"),
    "communication": Column("elements", "Field elements sent", "number"),
    "client memory": TABLE,
    "multiplicative depth": Column("layers", "Layers of additions", "number"),
}
TABLE_3 = {"server time": _SERVER, "upload": _UPLOAD, "download": _DOWNLOAD}
"""Our column for each of the paper's."""


def table_2(records: list[Record]) -> Table:
    rows, used = [], []
    for window in WINDOWS:
        workload = P256(window=window, depth=depths(window)[-1])
        circuit = workload.trace()
        row = table_size(window) | _published("II", f"w={window}", TABLE_2)
        row |= {
            "window": window,
            "points": workload.points_sent,
            "elements": len(circuit.inputs),
            "layers": shape(circuit).mul_depth // formulas.DEPTH,
        }
        record = cells.first(runs(records), window=window, status="ok")
        if record and window <= WIDEST_STORED:
            row |= {"precompute": record.seconds["precompute"]} | cells.origin(record)
            used.append(record)
        rows.append(row)
    notes = [
        f"Counts are for one scalar, from the circuit. A layer has depth {formulas.DEPTH}.",
        "The client builds its table once, in Python, and that time is in no other table.",
        *ADGLR.remarks("II"),
        *cells.method_notes(used, []),
        ADGLR.credit,
    ]
    columns = [*_beside_published(TABLE_2), Column("precompute", "Building it", "seconds")]
    return Table("Table II: what the window costs", [WINDOW], columns, rows, notes)


def table_3(records: list[Record]) -> Table:
    chosen = list(filter(is_pinned, runs(records)))
    rows = []
    for record in chosen:
        workload = workload_of(record)
        name = f"w={workload.window} depth={workload.depth}"
        additions = {"additions": workload.points_sent - workload.points_returned}
        rows.append(batch_row(record) | additions | _published("III", name, TABLE_3))
    columns = [
        Column("additions", "Additions", "number"),
        _LOG_Q,
        SECURITY,
        *_beside_published(TABLE_3),
        _CLIENT,
        TABLE,
    ]
    notes = [
        "These parameters hide nothing, and neither do the paper's. Its ring of degree 1024 has "
        "1024 slots; X^1024 + 1 has 512, so here each coordinate takes two ciphertexts.",
        "Published times are from one thread of an AWS c4.8xlarge, with HElib. Published megabits "
        "are shown as bytes. log q includes the primes for key switching.",
        CLIENT_NOTE,
        *cells.method_notes(chosen, ["security", "evaluate", "upload"]),
        ADGLR.credit,
    ]
    title = "Table III at the paper's dimension: a batch of 1024 scalars, with no security"
    return Table(title, [WINDOW, DEPTH], columns, rows, notes)


def table_3_secure(records: list[Record]) -> Table:
    chosen = [r for r in runs(records) if r.target == DEFAULT_TARGET and not is_pinned(r)]
    rows = []
    for window in WINDOWS:
        for depth in depths(window):
            found = cells.select(chosen, window=window, depth=depth)
            rows += list(map(batch_row, found)) or [_not_run(window, depth)]
    columns = [
        Column("n", "n", "number"),
        _LOG_Q,
        SECURITY,
        Column("scalars", "Scalars", "number"),
        _SERVER,
        _CLIENT,
        _UPLOAD,
        _DOWNLOAD,
        Column("evaluation_keys", "Eval. keys", "bytes"),
        Column("memory", "Peak memory", "bytes"),
        TABLE,
    ]
    notes = [
        "A batch fills the n/2 slots. log q includes the primes for key switching. Memory is that "
        "of one process that is both client and server.",
        CLIENT_NOTE,
        *cells.method_notes(chosen, ["security", "evaluate", "upload"]),
    ]
    title = f"Table III at {DEFAULT_TARGET} bits: a full batch"
    return Table(title, [WINDOW, DEPTH], columns, rows, notes)


def _not_run(window: int, depth: int) -> Row:
    """The parameters that the row would have, and the least memory that it would take."""
    point = Point(
        driver=DRIVER,
        driver_folder=find_driver(DRIVER, ()).folder,
        workload=P256.name,
        workload_params={"window": window, "depth": depth},
    )
    planned = plan(point)
    row = batch_row(planned.record) | {"record": None}
    if proposal := planned.proposal:
        circuit, log_q = point.task.trace(), sum(proposal.params["prime_bits"])
        program = lower(circuit, proposal.layout, {name: [0] for name in circuit.inputs})
        memory = quantity(least_memory(program, proposal.params, log_q), "bytes")
        reason = (
            f"its inputs and keys alone take {memory}; "
            f"run `hegauge bench {DRIVER} {planned.record.workload}`"
        )
        row |= {"log_q": log_q, "status": "not run", "reason": reason}
    return row


def _published(table: str, row: str, compared: dict[str, Column]) -> Row:
    return {f"published_{c.key}": ADGLR.value(table, row, name) for name, c in compared.items()}


def _beside_published(compared: dict[str, Column]) -> list[Column]:
    return [
        column
        for ours in compared.values()
        for column in (ours, Column(f"published_{ours.key}", "Published", ours.unit))
    ]
