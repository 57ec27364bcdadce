"""The client's side of one run: its inputs, its timed clear steps, and the answer it expects."""

import operator
import random
import time
from collections.abc import Callable
from typing import Any

from hegauge.circuits.circuit import Circuit, Values
from hegauge.circuits.cleartext import evaluate
from hegauge.errors import InputError
from hegauge.workloads.catalog import traced
from hegauge.workloads.given import check_domains
from hegauge.workloads.user_code import blamed_on
from hegauge.workloads.workload import Workload


class Client:
    """Each of the workload's steps gets a copy of the inputs, so none can change the check's."""

    def __init__(
        self, workload: Workload, circuit: Circuit, seed: int, inputs: Values | None = None
    ) -> None:
        self._workload, self._circuit = workload, circuit
        self.seconds = 0.0
        with blamed_on(workload):
            self.inputs = _vectors("sample", inputs or workload.sample(random.Random(seed)))
            self.circuit_inputs = self._timed(workload.before)
            check_domains(self.circuit_inputs, circuit.inputs)

    def answer(self, outputs: Values) -> Values:
        with blamed_on(self._workload):
            return self._timed(self._workload.after, outputs)

    def expected(self) -> Values:
        with blamed_on(self._workload):
            return _vectors("expected", self._workload.expected(_vectors("sample", self.inputs)))

    def in_the_clear(self) -> tuple[Values, Values]:
        """The answer that a faultless driver would lead to, and the expected one."""
        outputs = evaluate(self._circuit, self.circuit_inputs, self._circuit.modulus)
        return self.answer(outputs), self.expected()

    def _timed(self, step: Callable[..., Values], *others: Values) -> Values:
        inputs = _vectors("sample", self.inputs)
        start = time.perf_counter()
        result = step(inputs, *others)
        self.seconds += time.perf_counter() - start
        return _vectors(step.__name__, result)


def rehearse(workload: Workload, inputs: Values | None = None) -> None:
    """Run a workload once in the clear, so that faults in its code show before any driver runs."""
    circuit = traced(workload)
    Client(workload, circuit, 0, inputs).in_the_clear()


def _vectors(step: str, values: Any) -> Values:
    """A copy in plain integers."""
    try:
        vectors = {name: list(map(operator.index, vector)) for name, vector in values.items()}
    except (AttributeError, TypeError):
        vectors = {}
    if not vectors:
        raise InputError(f"{step}() must give names with lists of integers, not {values!r:.60}")
    return vectors
