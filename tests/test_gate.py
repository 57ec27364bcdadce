"""`gate` on a driver in somebody else's repository. Its library reports made-up, steady times."""

import json
import subprocess
from xml.etree import ElementTree

import pytest

import hegauge
from hegauge import Rules

DRIVER = """
import json, sys
import gadget
from reference_schemes import Slots
from hegauge_kit import answer

job = json.load(sys.stdin)
result = answer(Slots, job)
if job["task"] == "run":
    result["seconds"] = {phase: [1e-4] for phase in result["seconds"]}
    result["seconds"]["evaluate"] = [gadget.SECONDS]
    result["bytes"]["outputs"]["y"] = gadget.BYTES
    result["noise_bits"] = gadget.NOISE
    result["outputs"]["y"][0] += gadget.ERROR
json.dump(result, sys.stdout)
"""
MANIFEST = """
name: theirs
family: custom
build: {python_modules: {gadget: gadget}}
start: ["{python}", driver.py]
parameter_sets: [{name: only, problems: [{kind: factoring, bits: 4096}]}]
"""
LIBRARY = "SECONDS = 0.001\nBYTES = 100\nNOISE = 20\nERROR = 0\n"
STUDY = "driver_path: theirs\nsweeps: [{driver: theirs, workload: 'chain:length=1'}]\n"
EXACT = Rules(exact=True)


class Repository:
    def __init__(self, root):
        self.root = root

    def git(self, *arguments):
        command = ["git", "-c", "user.name=test", "-c", "user.email=", *arguments]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True).stdout

    def change(self, name, old, new):
        path = self.root / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def commit(self, *change):
        self.change(*change)
        self.git("commit", "-qam", "Change")

    def gate(self, base="HEAD~", rules=EXACT, **options):
        libraries = {"gadget": self.root / "library"}
        return hegauge.gate("study.yaml", base, rules=rules, libraries=libraries, **options)


@pytest.fixture
def repository(fakes, tmp_path, monkeypatch):
    fakes.add("theirs")
    root = fakes.folder
    (root / "library").mkdir()
    files = {"theirs/driver.py": DRIVER, "theirs/driver.yaml": MANIFEST, "study.yaml": STUDY}
    for name, text in (files | {"library/gadget.py": LIBRARY}).items():
        (root / name).write_text(text)
    repository = Repository(root)
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Base"]):
        repository.git(*command)
    monkeypatch.chdir(root)
    return repository


def named(comparison, outcome="regression"):
    return {finding.metric for finding in comparison.findings if finding.outcome == outcome}


def test_identical_builds_pass(repository):
    comparison = repository.gate("HEAD", Rules())
    assert comparison.verdict == "pass"
    assert {"evaluate", "memory", "bytes.upload", "circuit.mul", "security"} <= named(
        comparison, "same"
    )


def test_a_slowdown_in_the_library_alone_is_named_and_the_tree_is_untouched(repository):
    repository.change("library/gadget.py", "0.001", "0.0011")
    (repository.root / "notes.txt").write_text("not committed")

    def state():
        return {path: path.stat().st_mtime_ns for path in repository.root.rglob("*")}

    before = state()
    comparison = repository.gate("HEAD", Rules())
    assert (comparison.verdict, named(comparison)) == ("regression", {"evaluate"})
    assert state() == before


@pytest.mark.parametrize(
    ("change", "metrics"),
    [
        (("library/gadget.py", "BYTES = 100", "BYTES = 101"), {"bytes.download"}),
        (("library/gadget.py", "NOISE = 20", "NOISE = 16"), {"noise_bits"}),
        (("library/gadget.py", "NOISE = 20", "NOISE = 19"), set()),
        (("library/gadget.py", "ERROR = 0", "ERROR = 1"), {"status"}),
        (("theirs/driver.yaml", "4096", "2048"), {"security"}),
        (("study.yaml", "'chain:length=1'", "'chain:length=2'"), {"status"}),
    ],
)
def test_a_commit_is_caught_and_named(repository, change, metrics):
    repository.commit(*change)
    assert named(repository.gate()) == metrics


def test_a_driver_that_replaces_a_shipped_one_is_the_one_gated(repository):
    repository.change("theirs/driver.yaml", "name: theirs", "name: seal")
    repository.commit("study.yaml", "driver: theirs", "driver: seal")
    repository.commit("library/gadget.py", "BYTES = 100", "BYTES = 101")
    assert named(repository.gate()) == {"bytes.download"}


def test_a_study_chooses_its_metrics(repository):
    """Key generation that takes a random time would never be decided."""
    random_keys = '    result["seconds"]["keygen"] = [__import__("random").uniform(1e-5, 1e-2)]\n'
    repository.change("theirs/driver.py", '    result["noise', random_keys + '    result["noise')
    repository.commit("study.yaml", "sweeps:", "gate: {metrics: [Evaluate, operations.*]}\nsweeps:")
    repository.change("library/gadget.py", "BYTES = 100", "BYTES = 101")
    comparison = repository.gate("HEAD", Rules())
    assert (named(comparison), named(comparison, "inconclusive")) == ({"bytes.download"}, set())
    assert named(comparison, "same") & {"evaluate", "keygen", "memory"} == {"evaluate"}
    assert "leaves out decrypt, encrypt, keygen, memory, setup" in comparison.notes[0]


@pytest.mark.parametrize(
    ("metric", "cause"),
    [("evalute", "nearest is 'evaluate'"), ("operations.mul", "unknown metric under gate.metrics")],
)
def test_a_metric_that_does_not_exist_is_refused(repository, metric, cause):
    repository.change("study.yaml", "sweeps:", f"gate: {{metrics: {metric}}}\nsweeps:")
    with pytest.raises(hegauge.InputError, match=cause):
        repository.gate("HEAD", Rules())


def test_a_new_point_is_only_reported(repository):
    repository.commit("study.yaml", "'chain:length=1'", "['chain:length=1', 'chain:length=2']")
    comparison = repository.gate()
    assert (comparison.verdict, named(comparison, "new")) == ("pass", {"status"})


def test_an_intended_change_is_accepted_once(repository):
    (repository.root / "hegauge-accept.yaml").write_text(
        "accept: {driver: theirs, metric: bytes.*, up_to: 20, reason: A checksum}"
    )
    repository.git("add", ".")
    repository.commit("library/gadget.py", "BYTES = 100", "BYTES = 104")
    comparison = repository.gate()
    assert (comparison.verdict, named(comparison, "accepted")) == ("pass", {"bytes.download"})
    repository.commit("library/gadget.py", "BYTES = 104", "BYTES = 108")
    assert repository.gate().verdict == "regression"


def test_a_folder_can_be_the_base(repository, tmp_path):
    repository.git("clone", "-q", ".", tmp_path / "old")
    repository.change("library/gadget.py", "BYTES = 100", "BYTES = 200")
    assert named(repository.gate(tmp_path / "old")) == {"bytes.download"}


def test_exit_codes_and_reports(repository, cli, tmp_path):
    def gate(*options, code):
        study, library = repository.root / "study.yaml", f"gadget={repository.root}/library"
        arguments = ["--base", "HEAD", "--out", "report", "--library", library]
        return cli("gate", study, *arguments, *options, code=code)

    gate("--budget", 0.001, code=3)
    gate("--budget", 0.001, "--inconclusive", "pass", code=0)
    repository.change("library/gadget.py", "BYTES = 100", "BYTES = 200")
    assert json.loads(gate("--exact", "--json", code=1).stdout)["verdict"] == "regression"
    assert "100 to 200" in (tmp_path / "report/summary.md").read_text()
    suite = ElementTree.parse(tmp_path / "report/junit.xml").find("testsuite")
    assert suite.get("failures") == "1"
    assert [case.get("name") for case in suite.findall("testcase[failure]")] == ["bytes.download"]


def test_nothing_compared_is_an_error(repository, cli):
    done = cli("gate", repository.root / "study.yaml", "--base", "HEAD", code=2)
    assert "nothing was compared" in done.stdout
    assert "pip install gadget" in done.stdout


def test_an_unknown_base_or_library_is_named(repository):
    with pytest.raises(hegauge.InputError, match="no such commit"):
        repository.gate("--output=nowhere")
    with pytest.raises(hegauge.InputError, match="gadget"):
        repository.gate("HEAD", base_libraries={"gadgit": repository.root})


@pytest.mark.parametrize(("name", "cause"), [("papers", "gate one of hbf"), ("frontier", "`tune`")])
def test_a_study_whose_points_are_not_fixed_is_refused(name, cause):
    with pytest.raises(hegauge.InputError, match=cause):
        hegauge.gate(name, "HEAD")
