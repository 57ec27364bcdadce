"""Kills, two runs at once, damaged files and a full disk lose nothing."""

import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def stored_samples(folder):
    files = sorted((folder / "results/store").glob("*.json"))
    return [sample for file in files for sample in json.loads(file.read_text())["samples"]]


@pytest.mark.parametrize(
    ("number", "whole_group"), [(signal.SIGINT, True), (signal.SIGKILL, False)]
)
def test_an_interrupted_run_keeps_every_finished_sample(
    cli, fakes, study, tmp_path, number, whole_group
):
    path = study(
        {"driver": [fakes.add("a", "slow"), fakes.add("b", "slow")], "workload": "chain"},
        processes=5,
    )
    command = [sys.executable, "-m", "hegauge", "run", path]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # If a shell started the tests in the background, they ignore it, and so would the child.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        wait_for(lambda: len(fakes.jobs()) >= 4)
        (os.killpg if whole_group else os.kill)(run.pid, number)
        assert b"Traceback" not in run.stderr.read()  # it ends when the last process has
    assert run.returncode != 0
    wait_for(lambda: not fakes.survivors())
    kept = stored_samples(tmp_path)
    interrupted = len(fakes.jobs())
    assert interrupted - 1 <= len(kept) < 10

    records = json.loads(cli("run", path, "--json").stdout)["records"]
    assert all(sample in records[0]["samples"] + records[1]["samples"] for sample in kept)
    assert len(fakes.jobs()) - interrupted == 10 - len(kept)


def test_a_second_run_in_the_same_folder_is_refused(cli, fakes, study, tmp_path):
    path = study({"driver": fakes.add("a", "hangs"), "workload": "chain"})
    with subprocess.Popen([sys.executable, "-m", "hegauge", "run", path], cwd=tmp_path) as run:
        try:
            wait_for(lambda: len(fakes.jobs()) == 2)
            assert "another hegauge run" in cli("run", path, code=2).stderr
        finally:
            run.kill()
    wait_for(lambda: not fakes.survivors())


@pytest.mark.slow
def test_fifty_kills_at_random_moments_lose_no_finished_sample(cli, fakes, study, tmp_path):
    """A study that ends is followed by a new one, and delays adapt, to hit every step."""
    sweep = {"driver": [fakes.add("a"), fakes.add("b")], "workload": ["chain", "lowercase"]}

    def of_seed(seed):
        return study(sweep, measure={"processes": 2, "seconds": 0, "seed": seed})

    started = time.monotonic()
    cli("run", of_seed(1))
    longest, rng, kills, seed = time.monotonic() - started, random.Random(1), 0, 2
    kept = stored_samples(tmp_path)
    while kills < 50:
        command = [sys.executable, "-m", "hegauge", "run", of_seed(seed)]
        with subprocess.Popen(
            command, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
        ) as run:
            try:
                assert run.wait(rng.uniform(0, longest)) == 0, run.stderr.read()
                seed, longest = seed + 1, longest * 0.8
            except subprocess.TimeoutExpired:
                rng.choice([os.kill, os.killpg])(run.pid, signal.SIGKILL)
                kills, longest = kills + 1, longest * 1.03
            assert b"Traceback" not in run.stderr.read()
        before, kept = kept, stored_samples(tmp_path)
        assert all(sample in kept for sample in before)
    cli("run", of_seed(seed))
    assert len(stored_samples(tmp_path)) == 8 * seed
    assert len(fakes.jobs()) <= 8 * seed + kills, "a kill costs at most the process that it cuts"


@pytest.mark.slow
def test_a_damaged_file_is_named_and_remade(cli, fakes, study, tmp_path):
    path = study({"driver": [fakes.add("a"), fakes.add("b")], "workload": "chain"})
    first = cli("run", path).stdout
    results = tmp_path / "results"
    for pattern in ("s/records/*.json", "s/summary.json"):
        damaged = next(results.glob(pattern))
        damaged.write_text(damaged.read_text()[:40])
        assert damaged.name in cli("report", code=2).stderr
        done = subprocess.run(
            [sys.executable, "-m", "hegauge", "run", path], cwd=tmp_path, capture_output=True
        )
        assert done.returncode
        assert damaged.name.encode() in done.stderr
        assert b"Traceback" not in done.stderr
        assert (cli("run", path).stdout, len(fakes.jobs())) == (first, 4)

    damaged = next(results.glob("store/*.json"))
    damaged.write_text("{")
    next(results.glob("s/work/measure/*.json")).unlink()
    (results / "s/summary.json").unlink()
    assert "measured again" in cli("run", path).stderr
    assert damaged.with_suffix(".damaged").read_text() == "{"
    assert len(stored_samples(tmp_path)) == 4


ON_A_SMALL_DISK = """
mount -t tmpfs -o size=8m none disk && cd disk || exit
"$@" 2> ../log &
until [ "$(ls results/store 2> /dev/null | wc -l)" = 2 ]; do sleep 0.05; done
cat /dev/zero > filler
wait $! && exit 1
mkdir ../full && cp -r results ../full
rm filler
"$@" && cp -r results ..
"""


@pytest.mark.slow
def test_a_full_disk_is_named_and_loses_nothing(fakes, study, tmp_path):
    private = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*private, "true"]).returncode:
        pytest.skip("a disk of its own needs a mount namespace")
    drivers = [fakes.add("a", "slow"), fakes.add("b", "slow")]
    path = study({"driver": drivers, "workload": "chain"}, processes=6)
    (tmp_path / "disk").mkdir()
    run = [sys.executable, "-m", "hegauge", "run", path]
    subprocess.run([*private, "sh", "-c", ON_A_SMALL_DISK, "sh", *run], cwd=tmp_path, check=True)
    log = (tmp_path / "log").read_text()
    assert "is full; free some room" in log
    assert "Traceback" not in log
    kept, at_last = stored_samples(tmp_path / "full"), stored_samples(tmp_path)
    assert 2 <= len(kept) < len(at_last) == 12
    assert all(sample in at_last for sample in kept)
