"""The layers, the manual and the reference run agree with the code."""

import ast
import re
import runpy

import pytest

import hegauge
from hegauge.files import PACKAGE, SHIPPED
from hegauge.studies.study import load_study

PAGES = [SHIPPED / "README.md", SHIPPED / "CHANGELOG.md", *sorted((SHIPPED / "docs").glob("*.md"))]
LAYERS = [
    *("errors", "files", "documents", "forms", "spreadsheets", "totals", "protocol", "security"),
    *("circuits", "layout"),
    *("integers", "workloads", "records", "drivers", "families", "measuring", "reports"),
    *("attacks", "crosscheck", "choosing", "studies", "gating", "auditing"),
    *("conformance", "scaffold", "__init__", "cli", "__main__"),
]


def test_layers_import_one_way():
    for path in PACKAGE.rglob("*.py"):
        own = LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("hegauge."):
                assert LAYERS.index(node.module.split(".")[1]) <= own, (path, node.module)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_manual_s_study_loads(tmp_path):
    (example,) = re.findall(r"```yaml\n(.*?)```", (SHIPPED / "docs/studies.md").read_text(), re.S)
    (tmp_path / "example.yaml").write_text(example)
    assert len(load_study(tmp_path / "example.yaml").points) == 30


def test_the_manual_quotes_the_reference_run():
    script = runpy.run_path(SHIPPED / "benchmarks" / "renew_reference.py")
    assert SHIPPED / "results/reference/quick/tables/time.md" in script["quoted"]()
    assert [table for table in script["quoted"]() if not table.exists()] == []
    assert [page for page in PAGES if script["requoted"](page) != page.read_text()] == []


def test_every_reference_record_opens_whole():
    paths = sorted((SHIPPED / "results" / "reference").glob("*/records/*.json"))
    assert len(paths) >= 24
    for path in paths:
        record = hegauge.read_record(path)
        assert (
            record.status != "ok" or record.with_samples(record.samples).seconds == record.seconds
        )
