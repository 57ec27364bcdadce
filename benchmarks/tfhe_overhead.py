"""Time the driver tfhe against the same calls made directly on TFHE-rs.

It is apart from adapter_overhead.py because it compiles that library. impls/tfhe/benches/direct.rs
holds the direct calls.
"""

import json
import subprocess

from adapter_overhead import row
from hegauge import Circuit, Method, Workload
from hegauge.circuits.circuit import Values
from hegauge.circuits.cleartext import evaluate
from hegauge.drivers.catalog import find_driver
from hegauge.measuring.point import Point, plan
from hegauge.measuring.trial import Trial
from hegauge.records.machine import this_machine

SECONDS = 10
CASES = {
    "encrypt": "Encrypting 3 bits",
    "adder": "A full adder: 5 bootstraps",
    "select": "A selection: a NOT and 3 bootstraps",
}


class Case(Workload):
    name = "overhead"

    case: str

    def trace(self) -> Circuit:
        circuit = Circuit(2)
        a, b, c = (circuit.input(name, 1) for name in "abc")
        if self.case == "select":
            circuit.output("y", c * a + (c + 1) * b)
        else:
            t = a + b
            circuit.output("sum", t + c)
            circuit.output("carry", a * b + t * c)
        return circuit

    def expected(self, inputs: Values) -> Values:
        return evaluate(self.trace(), inputs, 2)


def compare(case: str) -> list[list[float]]:
    """Pairs of processor times: through the driver, and direct."""
    point = Point(driver="tfhe", driver_folder=find_driver("tfhe").folder, workload="ops")
    planned = plan(point, workload=Case(case=case))
    reason = planned.record.reason or planned.build.ensure().reason
    if reason or not planned.proposal:
        raise SystemExit(f"tfhe: {reason}")
    job = Trial(planned, planned.proposal, Method(seconds=SECONDS), 0).job()
    done = subprocess.run(
        ["cargo", "bench", "--quiet", "--locked", "--bench", "direct", "--", case],
        input=job.model_dump_json(exclude_unset=True),
        stdout=subprocess.PIPE,
        cwd=point.driver_folder,
        env=planned.build.command().env,
        text=True,
        check=True,
    )
    pairs: list[list[float]] = json.loads(done.stdout)
    return pairs


def main() -> None:
    print("| Work | Driver (ms) | Direct (ms) | Ratio | Interval | Target |")
    print("|---|--:|--:|--:|--:|--:|")
    for case, title in CASES.items():
        print(f"| {title} | {row(compare(case))} | at most 1.05 |", flush=True)
    print(
        "\nWith the set `default`, on one thread. A ratio is the median over pairs of runs, with "
        f"its 95% interval. Measured on {this_machine()}."
    )


if __name__ == "__main__":
    main()
