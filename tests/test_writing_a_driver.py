"""What the author of a driver meets: the example, its module path, crashes and builds."""

import json
import logging
import os
import queue
import re
import sys
import tempfile
import threading
from logging.handlers import QueueHandler
from pathlib import Path

import pytest
from typer.testing import CliRunner

import hegauge
from fakes.reference_schemes import Slots
from hegauge import Method
from hegauge.cli import app
from hegauge.drivers import conda
from hegauge.drivers.build import Build
from hegauge.drivers.catalog import find_driver
from hegauge.drivers.crash import uncaught
from hegauge.drivers.lock import exclusively
from hegauge.scaffold import scaffold
from hegauge_kit import answer

ONCE = Method(processes=1, seconds=0)
MUL = re.compile(r"    def mul\(.*\n.*\n")


class Mine:
    """The example of `hegauge new driver`."""

    def __init__(self, root):
        self.manifest, self.source = scaffold("driver", "mine", root)
        self.folder = self.source.parent

    def edit(self, file, old, new):
        text, count = re.subn(old, new, file.read_text(), count=1)
        assert count == 1
        file.write_text(text)

    def bench(self, **options):
        return hegauge.bench("mine", "chain", method=ONCE, driver_path=[self.folder], **options)

    def build(self):
        return Build(find_driver("mine", [self.folder]))

    def check(self):
        return CliRunner().invoke(app, ["check", "mine", "--driver-path", str(self.folder)])


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setenv("HEGAUGE_CACHE", str(tmp_path / "cache"))
    return Mine(tmp_path)


def test_the_example_s_parameter_set_reaches_128_bits(mine):
    mine.edit(mine.manifest, r"(?s)# family: custom.*", lambda rest: uncommented(rest[0]))
    record = mine.bench(security=128)
    assert (record.status, record.params["preset"]) == ("ok", "small")
    assert record.security.bits >= 128


def uncommented(text):
    return "\n".join(line[2:] for line in text.splitlines() if line.startswith("# "))


def test_experimental_drivers_are_marked(mine):
    def listed(*options):
        arguments = ["drivers", "--driver-path", str(mine.folder), *options]
        return CliRunner().invoke(app, arguments).stdout

    marks = {driver["name"]: driver["experimental"] for driver in json.loads(listed("--json"))}
    assert (marks["mine"], marks["bgv"], marks["seal"]) == (True, True, False)
    assert re.search(r"^mine +clear +yes +yes +An example", listed(), re.MULTILINE)


def test_degree_one_needs_no_mul(mine):
    mine.edit(mine.source, MUL, "")
    mine.edit(mine.manifest, r"plaintexts: any.*\n.*", "plaintexts: [5]\n  degree: 1")
    done = mine.check()
    assert done.exit_code == 0, done.stdout
    assert re.search(r"linear mod 5 +passed", done.stdout)


def test_a_product_without_mul_names_the_way_out(mine):
    mine.edit(mine.source, MUL, "")
    record = mine.bench()
    assert (record.status, "declare degree: 1" in record.reason) == ("unsupported", True)


def test_a_crash_is_shown_once_and_cause_first(mine):
    mine.edit(mine.source, r"self.keys = .*", "json.loads('no key')")
    mine.edit(mine.manifest, r"plaintexts: any.*\n.*", "plaintexts: [5]\n  degree: 1")
    done = mine.check()
    assert (done.exit_code, done.stdout.count("JSONDecodeError")) == (1, 1)
    cause = r"json.decoder.JSONDecodeError: Expecting value.* \(at driver.py:\d+\)"
    assert re.search(rf"linear mod 5, and \d+ more +failed +crashed: {cause}", done.stdout)
    assert "rule out" not in done.stdout


def test_limits_that_do_rule_out_every_case_are_named(mine):
    mine.edit(mine.manifest, r"plaintexts: any.*", "depth: -1")
    assert "the manifest's limits rule out every case" in mine.check().stdout


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (
            'Traceback (most recent call last):\n  File "/d/a.py", line 3, in f\n    g()\n'
            "KeyError: 1\n\nDuring handling of the above exception, another exception occurred:\n\n"
            'Traceback (most recent call last):\n  File "/d/a.py", line 5, in f\n    h()\n    ^^^\n'
            '  File "/lib/b.py", line 9, in h\n    raise\nValueError: two\nlines\n',
            "ValueError: two lines (at a.py:5)",
        ),
        (
            '  File "/d/a.py", line 1\n    def\n       ^\nSyntaxError: invalid syntax\n',
            "SyntaxError: invalid syntax (at a.py:1)",
        ),
        (
            "thread 'main' (7) panicked at src/lib.rs:12:5:\nno key\nnote: run with `RUST_BACK\n",
            "no key (at lib.rs:12)",
        ),
        (
            "panic: no key\n\ngoroutine 1 [running]:\n" + "main.f()\n\t/d/main.go:7 +0x1\n" * 50,
            "panic: no key",
        ),
        (
            "file:///d/a.js:2\n  throw e;\n  ^\n\nTypeError: no key\n"
            "    at keygen (file:///d/a.js:2:9)\n    at file:///d/b.js:5:1\n\nNode.js v22.1.0\n",
            "TypeError: no key (at a.js:2)",
        ),
        ("the library is on fire\n", None),
    ],
)
def test_the_cause_is_found_in_each_language_s_stack(log, cause):
    with tempfile.TemporaryFile() as file:
        file.write(f"loading keys...\n{log}".encode())
        file.flush()
        assert uncaught(file, Path("/d")) == cause


def test_the_user_s_module_path_is_honoured(mine, tmp_path, monkeypatch):
    mine.edit(mine.source, "import json", "import json, gadget")
    mine.edit(mine.source, '"0.1"', "gadget.VERSION")
    monkeypatch.chdir(tmp_path)
    for version in ("old", "new"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "gadget.py").write_text(f"VERSION = '{version}'")
        monkeypatch.setenv("PYTHONPATH", version)
        record = mine.bench()
        assert (record.reason, record.build.version) == (None, version)


def test_the_user_s_module_path_hides_nothing_of_a_driver_s_own_environment(
    mine, tmp_path, monkeypatch
):
    """The stand-in for conda installs `gadget`, unless it is given a module path, as pip would."""
    tool = tmp_path / "conda"
    tool.write_text(
        '#!/bin/sh\nhome="$6/lib/python3.10"\nmkdir -p "$home/site-packages"\ntouch "$home/os.py"\n'
        '[ -n "$PYTHONPATH" ] || echo "VERSION = \'own\'" > "$home/site-packages/gadget.py"\n'
    )
    tool.chmod(0o755)
    monkeypatch.setattr(conda, "tool", lambda: str(tool))
    (mine.folder / "env.yaml").touch()
    mine.edit(mine.manifest, "limits:", "build: {environment: env.yaml}\nlimits:")
    mine.edit(mine.source, "import json", "import json, gadget, extra")
    mine.edit(mine.source, '"0.1"', "gadget.VERSION + extra.SUFFIX")
    (tmp_path / "gadget.py").write_text("raise ImportError('built for another Python')")
    (tmp_path / "extra.py").write_text("SUFFIX = '+extra'")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    receipt = mine.build().ensure()
    assert (receipt.reason, receipt.provenance.version) == (None, "own+extra")


def said_while_held(path, task, work, caplog):
    """What `work` first logs while another holds the lock, which is freed once it has spoken."""
    said, worker = queue.Queue(), threading.Thread(target=work)
    log, handler = logging.getLogger("hegauge.drivers.lock"), QueueHandler(said)
    log.addHandler(handler)
    try:
        with caplog.at_level(logging.INFO, "hegauge"), exclusively(path, task):
            worker.start()
            return said.get(timeout=60).getMessage()
    finally:
        worker.join()
        log.removeHandler(handler)


def test_a_wait_for_another_build_is_announced(mine, caplog):
    build = mine.build()
    said = said_while_held(build._scratch, "building a sibling", build.ensure, caplog)
    assert said == f"waiting for process {os.getpid()}, which is building a sibling"
    with exclusively(build._scratch, "building a sibling"):
        assert build.ensure().status == "ok"  # what is built already does not wait


def test_a_wait_for_an_environment_is_announced(mine, caplog, monkeypatch):
    monkeypatch.setattr(conda, "tool", lambda: sys.executable)
    prefix = conda.prefix_of(mine.manifest)

    def make():
        conda.ensure(mine.manifest, lambda _: prefix.mkdir())

    said = said_while_held(prefix, "making the environment e", make, caplog)
    assert said == f"waiting for process {os.getpid()}, which is making the environment e"


def test_the_python_kit_reads_noise_once_before_release_and_off_the_clock(monkeypatch):
    now, events = [0.0], []
    monkeypatch.setattr("hegauge_kit.time.perf_counter", lambda: now[0])

    def step(name, seconds, result):
        events.append(name)
        now[0] += seconds
        return result

    class Metered(Slots):
        def finish(self, a):
            return step("finish", 1, a)

        def noise_bits(self, a):
            return step("noise", 100, a[0])

        def release(self, a):
            return step("release", 2, [0])

    circuit = {"modulus": 101, "slots": 1, "gates": [], "outputs": [{"name": "y", "wire": 0}]}
    circuit["inputs"] = [{"name": "x", "values": [40]}]
    job = {"protocol": 1, "task": "run", "params": {}, "seed": 1, "threads": 1, "circuit": circuit}
    result = answer(Metered, job | {"timing": {"seconds": 5, "max_samples": 9}})
    assert (result["noise_bits"], result["seconds"]["evaluate"]) == (40, [3, 3])
    assert events == ["finish", "noise", "release", "finish", "release"]
