"""How a job of many rows becomes runs of a workload."""

from hegauge.choosing.candidates import varied
from hegauge.circuits.circuit import Circuit
from hegauge.circuits.shape import moves_slots, shape
from hegauge.errors import InputError
from hegauge.families.tracing import fitted_and_traced
from hegauge.measuring.point import Point

_SIZE_KEYS = ("length", "batch")
"""The parameters by which workloads say how many rows they have."""
_TRIAL_ROWS = 6


def size_key(point: Point) -> str | None:
    return next((key for key in _SIZE_KEYS if key in type(point.task).model_fields), None)


def is_one_run(point: Point, rows: int) -> bool:
    """Whether the workload combines its rows, so that the job must be planned as one circuit.

    That circuit then has the work and the noise of combining them, and t holds the total.
    Otherwise each row has its own results, and the job is cut into runs.
    """
    key = size_key(point)
    if key is None:
        circuit = _circuit(point)
        if not _keeps_rows_apart(circuit, shape(circuit).length):
            raise InputError(
                f"--rows cannot cost {point.task.name}: its results are not one for each encrypted "
                "row, and it has no parameter `length` or `batch` by which to state the whole job; "
                "add one, or leave --rows out"
            )
        return False
    few = min(rows, _TRIAL_ROWS)
    try:
        circuit = _circuit(varied(point, {}, {key: few}))
    except InputError:  # it takes only some sizes
        few = getattr(point.task, key)
        circuit = _circuit(point)
    return not (few and shape(circuit).length == few and _keeps_rows_apart(circuit, few))


def too_many(point: Point, rows: int, error: InputError) -> InputError:
    return InputError(
        f"--rows: {point.task.name} combines its rows, so the job is one circuit, and that cannot "
        f"have {rows:,} rows ({error}); cost a part of it, and combine the parts in the clear"
    )


def _circuit(point: Point) -> Circuit:
    return fitted_and_traced(point.task, 1, point.manifest.operations)[1]


def _keeps_rows_apart(circuit: Circuit, rows: int) -> bool:
    """Whether each encrypted row has one value in each output, which depends on no other row."""
    lengths = {circuit.nodes[index].length for index in circuit.outputs.values()}
    return lengths == {rows} and (rows == 1 or not moves_slots(circuit))
