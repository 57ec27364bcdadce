"""The workload whose emitted set-ups the programs of this folder continue."""

from hegauge import Circuit, Workload
from hegauge.circuits.cleartext import evaluate


class TwoCircuits(Workload):
    """x^8 + x^4 + x^2 + x; and the sum of the slots of (w x + 7)(-3 x), for a public w; and
    1 - (1 - x^2)^2."""

    def trace(self):
        circuit = Circuit(65537)
        x, w = circuit.input("x", 4), circuit.input("w", 4, encrypted=False)
        x2 = x * x
        x4 = x2 * x2
        circuit.output("powers", x4 * x4 + x4 + x2 + x)
        circuit.output("total", ((x * w + 7) * (x * -3)).sum())
        y = 1 - x2
        circuit.output("negated", 1 - y * y)
        return circuit

    def expected(self, inputs):
        return evaluate(self.trace(), inputs, 65537)
