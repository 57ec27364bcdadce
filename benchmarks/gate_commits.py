"""What the gate says of three bad commits to a real driver."""

import hegauge
from gate_repository import SLOWDOWN, Change, commit, repository
from hegauge.records.machine import this_machine

COMMITS: dict[str, list[Change]] = {
    "Rotate 10% more slowly": [SLOWDOWN],
    "Send outputs with all their primes": [("impls/bgv/src/driver.rs", "self.shrink(a)", "None")],
    "Narrow the error from 3.2 to 1.6": [
        ("impls/bgv/driver.yaml", "3.2", "1.6"),
        ("impls/bgv/src/ring/sampling.rs", "= 3.2", "= 1.6"),
    ],
}

if __name__ == "__main__":
    print("| Commit | Verdict | What is named for `ops` |\n|---|---|---|")
    for title, changes in COMMITS.items():
        with repository(n=2048):
            commit(*changes)
            comparison = hegauge.gate("study.yaml", "HEAD~", rules=hegauge.Rules(budget=30))
        named = [
            f"`{finding.metric}`: {finding.detail}"
            for finding in comparison.findings
            if finding.outcome == "regression" and finding.workload.startswith("ops")
        ]
        shown = named[:2] + [f"and {len(named) - 2} more"] * (len(named) > 2)
        print(f"| {title} | {comparison.verdict} | {'; '.join(shown)} |", flush=True)
    print(f"\nMeasured on {this_machine()}.")
