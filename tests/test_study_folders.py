"""A study shares its folders with the user's files, and needs no home."""

import re

import pytest

import hegauge
from hegauge import InputError, Method
from hegauge.cli.options import from_options
from hegauge.scaffold import scaffold
from hegauge.studies.folders import Folders
from hegauge.studies.names import claim, name_for
from hegauge.studies.study import load_study


def test_each_file_name_has_a_folder_of_its_own(tmp_path):
    stems = ["实验", "опыт", "a-b", "a b", "a.b", "a{b", "-a-b", "+", "?", "!", "study", "x" * 99]
    stems += ["store", "Store", "reference", "é" * 100 + "?", "é" * 100 + "!"]
    for stem in stems:
        (tmp_path / f"{stem}.yaml").write_text("sweeps: {driver: clear, workload: chain}")
    names = [load_study(tmp_path / f"{stem}.yaml", out=tmp_path).name for stem in stems]
    assert len(set(names)) == len(stems)
    assert names[:3] == stems[:3]
    assert all(re.fullmatch(r"[\w+-]+", name) for name in names)
    assert not {"store", "reference"} & set(map(str.lower, names))


def test_a_folder_stays_with_the_file_that_wrote_it(tmp_path):
    first, later = tmp_path / "a b.yaml", tmp_path / "a-b.yaml"
    first.touch()
    claim(Folders.of(name_for(first, tmp_path), tmp_path), first)
    later.touch()
    assert name_for(first, tmp_path) == "a-b" != name_for(later, tmp_path)


def test_a_new_study_may_be_named_store(tmp_path):
    (path,) = scaffold("study", "store", tmp_path)
    assert load_study(path).name.startswith("store-")


def test_a_rerun_keeps_the_user_s_files_and_removes_its_own(fakes, study, tmp_path, monkeypatch):
    """In a folder with modules named like Python's, under a name in Chinese, and with no home."""
    for name in ("select", "random", "statistics", "json"):
        scaffold("program", name, tmp_path)
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("HOME", str(fakes.journal))

    def run(workload, table):
        sweep = {"driver": fakes.add("a"), "workload": workload}
        path = study(sweep, processes=1, name=None, tables=[{"name": table}])
        result = hegauge.run(path.replace(tmp_path / "实验.yaml"), out=tmp_path)
        assert result.failures == []
        return result.results, result.records[0].id

    results, old = run("chain", "old")
    own = ["tables/mine.md", "tables/old.pdf", "tables/a/b.tex", "records/notes.json"]
    own += ["records/stored/x.json", "calibration.json", "findings.json", "../../plots/实验/a.png"]
    for name in own:
        (results / name).parent.mkdir(parents=True, exist_ok=True)
        (results / name).write_text("{}")
    _, new = run("round-trip", "new")
    assert [name for name in own if not (results / name).exists()] == []
    assert [file.name for file in results.glob("tables/old.*")] == ["old.pdf"]
    assert [(results / f"records/{name}.json").exists() for name in (old, new)] == [False, True]
    assert (results / "tables/new.tex").read_text().partition("label{")[2][:12].isascii()


def test_python_m_hegauge_ignores_modules_in_the_current_folder(cli, tmp_path):
    for name in ("select", "random", "statistics", "json"):
        scaffold("program", name, tmp_path)
    assert "select" in cli("circuit", "select.py").stdout


def test_a_cache_that_cannot_be_written_has_its_remedy(cli, fakes, study, tmp_path, monkeypatch):
    path = study({"driver": fakes.add("a"), "workload": "chain"})
    with pytest.raises(InputError, match="give another --out"):
        hegauge.run(path, out=fakes.journal)
    for name in ("HEGAUGE_CACHE", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(fakes.journal))
    with pytest.raises(InputError, match="set HEGAUGE_CACHE"):
        hegauge.run(path, out=tmp_path)
    assert "set HEGAUGE_CACHE" in cli("bench", "clear", "chain", code=2).stderr


@pytest.mark.parametrize("key", ["memory_gb", "timeout", "seconds"])
@pytest.mark.parametrize("value", [1e300, float("inf"), float("nan"), -1])
def test_a_limit_that_no_machine_has_is_refused(key, value):
    with pytest.raises(InputError, match=f"--{key.replace('_', '-')}: "):
        from_options(Method, {key: value})
