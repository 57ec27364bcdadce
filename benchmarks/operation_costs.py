"""Measure the operation costs that `choose` predicts from, into params/operation-costs.json.

Arguments name drivers. With --sizes, the stored times and memory stay, so the machine may be busy.
"""

import itertools
import json
import sys

from hegauge.choosing.probe import SHIPPED_COSTS, key_of, probe
from hegauge.drivers.catalog import find_drivers
from hegauge.errors import PointFailed
from hegauge.measuring.bench import point_for
from hegauge.measuring.point import Method, plan

TARGETS = (100, 112, 128)

if __name__ == "__main__":
    costs = json.loads(SHIPPED_COSTS.read_bytes())
    sizes_only = "--sizes" in sys.argv
    names = [name for name in sys.argv[1:] if name != "--sizes"]
    method = Method(processes=1, seconds=0) if sizes_only else Method(processes=3, seconds=0.05)
    measured = set()
    for manifest, target in itertools.product(find_drivers().values(), TARGETS):
        if manifest.name not in (names or [manifest.name]):
            continue
        base = point_for(manifest, "product:length=1", target, {}, 1)
        for start in base.family.starts({}):
            first = plan(base.changed(settings=start))
            changes = base.family.changes(first.record) if first.proposal else ()
            kinds = [change for change in changes if change.keys() & set(base.family.KINDS)]
            for planned in [first, *(plan(base.changed(settings=start | k)) for k in kinds)]:
                if planned.proposal and planned.record.problems and key_of(planned) not in measured:
                    measured.add(key_of(planned))
                    try:
                        found = probe(planned, None, method)
                    except PointFailed as failure:
                        print(f"{key_of(planned)}: {failure.status}: {failure.reason}")
                        continue
                    entry = found.model_dump(mode="json", exclude_defaults=True)
                    if not sizes_only:
                        costs[key_of(planned)] = entry
                    elif (old := costs.get(key_of(planned))) and old["params"] == entry["params"]:
                        old["bytes"] = entry["bytes"] | {"memory": old["bytes"]["memory"]}
                    else:
                        print(f"{key_of(planned)}: no times are stored for these parameters")
    lines = [f"{json.dumps(key)}: {json.dumps(costs[key])}" for key in sorted(costs)]
    SHIPPED_COSTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
