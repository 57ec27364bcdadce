"""A driver without encryption that misbehaves as its first argument says.

Its second argument is a file to which it adds a line for each job, with its process id. A file
DRIVER-N.mishap beside that one holds a behaviour for the driver's Nth process, for one time.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from reference_schemes import Slots

from hegauge_kit import answer

behaviour, journal = sys.argv[1], Path(sys.argv[2])
job = json.load(sys.stdin)
result = answer(Slots, job)


def note(pid):
    with journal.open("a") as file:
        file.write(json.dumps({"driver": Path.cwd().name, "seed": job["seed"], "pid": pid}) + "\n")


def leave_a_daemon():
    note(subprocess.Popen(["sleep", "600"], start_new_session=True).pid)


if job["task"] == "describe":
    result["debug"] = behaviour == "debug"
    result["files"] += [str(path) for path in journal.parent.glob("*.library")]
else:
    note(os.getpid())
    outputs = result["outputs"]
    mishap = journal.with_name(f"{Path.cwd().name}-{job['seed'] % 2**20}.mishap")
    if mishap.exists():
        behaviour = mishap.read_text()
        mishap.unlink()
    match behaviour:
        case "slow":
            time.sleep(0.3)
        case "first-slot-only":
            for values in outputs.values():
                values[1:] = [value + 1 for value in values[1:]]
        case "first-output-only":
            outputs[list(outputs)[-1]][0] += 1
        case "short-output":
            outputs[next(iter(outputs))].pop()
        case "wrong-later" if job["seed"] % 2:
            outputs[next(iter(outputs))][0] += 1
        case "ignores-a-parameter":
            result["params"]["width"] = 1
        case "garbles-primes":
            result["params"]["primes"] = ["large"]
        case "padded":
            result["bytes"]["keys"]["public_key"] += job["params"]["padding"]
        case "wrong-if-thin" if job["params"]["padding"] < 20:
            outputs[next(iter(outputs))][0] += 1
        case "noisy":
            result["noise_bits"] = 30
        case "milliseconds":
            result["seconds"]["evaluate"] = [1000.0]
        case "negative-time":
            result["seconds"]["evaluate"] = [-1.0]
        case "hangs":
            leave_a_daemon()
            time.sleep(600)
        case "daemon":
            leave_a_daemon()
        case "exits":
            sys.exit("the library is on fire")
        case "segfault":
            os.kill(os.getpid(), 11)
        case "killed":
            os.kill(os.getpid(), 9)
        case "chatters":
            print("loading keys...")
        case "silent":
            sys.exit(0)
        case "floods-stdout" | "floods-stderr":
            while True:
                os.write(1 if behaviour.endswith("out") else 2, b"x" * 2**16)
        case "exhausts-memory":
            hoard = [b"x" * 2**24 for _ in range(64)]
            time.sleep(600)
        case "hungry":
            hoard = [b"x" * 2**20 for _ in range(len(job["circuit"]["inputs"][0]["plains"]))]
        case "refuses":
            result = {"protocol": 1, "status": "infeasible", "reason": "=1+1 <b>50%</b> a_b | c"}
json.dump(result, sys.stdout)
