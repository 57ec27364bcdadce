"""The report, as text, in Chromium, and through pdflatex."""

import json
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

import hegauge
from hegauge.files import SHIPPED
from hegauge.records.record import Record
from hegauge.reports.ratios import with_ratios
from hegauge.reports.tidy import records_table, tidy

HOSTILE = "</script><script>document.title=1+1</script> a_b 50% =1+1 \\input{x} $é^~"
STUDY = {
    "title": HOSTILE,
    "sweeps": [{"driver": ["clear", "seal"], "workload": {"name": "chain", "depth": [1, 2, 10]}}],
    "measure": {"processes": 2, "seconds": 0},
    "tables": [{"name": "time", "title": HOSTILE, "columns": ["evaluate", "upload"]}],
    "figures": [{"name": "depth", "title": HOSTILE, "x": "depth", "y": "evaluate"}],
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "s.yaml").write_text(json.dumps(STUDY))
    assert hegauge.run(folder / "s.yaml", out=folder).failures == []
    return folder / "results" / "s"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_the_page_needs_no_other_file_and_keeps_text_as_text(results):
    page = Page(results / "report.html")
    links = [given[key] for _, given in page.tags for key in ("src", "href") if key in given]
    assert links
    assert all(link.startswith(("data:image/png", "#")) for link in links)
    assert [tag for tag, _ in page.tags].count("script") == 2
    assert page.texts.index("Findings") < page.texts.index("Tables and figures")
    assert page.texts.count(HOSTILE) == 3


def test_findings_tell_thread_counts_apart(results):
    records = [Record.model_validate_json(path.read_text()) for path in results.glob("records/*")]
    records += [one.model_copy(update={"id": f"{one.id}-2", "threads": 2}) for one in records]
    table = records_table([tidy(record) for record in records], [], ["evaluate"])
    findings = with_ratios(table, {record.id: record for record in records}, None).findings
    assert len(set(findings)) == 6
    assert sum("at 128 bits on 2 threads: least for" in line for line in findings) == 3


def test_machines_stand_side_by_side_with_no_ratio_between_them(results, cli, tmp_path):
    for name in ("here", "there"):
        shutil.copytree(results / "records", tmp_path / name)
    for path in (tmp_path / "there").iterdir():
        record = json.loads(path.read_text())
        record["machine"]["cores"] = 999
        for sample in record["samples"]:
            sample["seconds"]["evaluate"] = [s / 1000 for s in sample["seconds"]["evaluate"]]
        faster = hegauge.Record.model_validate(record)
        path.write_text(faster.with_samples(faster.samples).model_dump_json())
    cli("report", "here", "there")
    texts = Page(tmp_path / "report.html").texts
    merged = texts[len(texts) - texts[::-1].index("The same points on several machines") :]
    assert sum("best" in text and "1" in text and len(text) < 12 for text in merged) == 2 * 2 * 3
    assert any("999 cores" in text for text in merged)


def test_bad_requests_are_named(cli, results):
    assert "no records here" in cli("report", "nowhere", code=2).stderr
    assert "must end in .html" in cli("report", results, "--out", "s.yaml", code=2).stderr


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_page_sorts_filters_and_opens_records_offline(results):
    from playwright.sync_api import sync_playwright

    quiet = ["background-networking", "component-update", "sync", "quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[f"--disable-{it}" for it in quiet]
        )
        page, errors, requests = browser.new_page(offline=True), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((results / "report.html").as_uri())
        assert page.title() == HOSTILE
        assert page.locator("img").evaluate("image => image.naturalWidth") > 500

        column = page.locator("article th").all_inner_texts().index("Upload") + 1
        cells = page.locator(f"article tr:visible td:nth-child({column})")
        for is_descending in (False, True):
            page.click(f"article th:nth-child({column}) button")
            sizes = [float(cell.get_attribute("data-number")) for cell in cells.all()]
            assert (len(sizes), sizes) == (6, sorted(sizes, reverse=is_descending))
        page.fill("article input", "SEAL depth=10")
        assert (cells.count(), page.inner_text("article output")) == (1, "1 of 6 rows")

        cells.click()
        assert page.inner_text("dialog .command").startswith("hegauge bench seal chain:depth=10")
        record = json.loads(page.text_content("dialog .record"))
        assert record["machine"]["cpu"] in page.inner_text("dialog dl")
        assert page.locator("dialog tr").first.locator("td").count() == 1 + 2
        assert (errors, [url for url in requests if not url.startswith("data:")]) == (
            [],
            [page.url],
        )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_table_compiles(results, tmp_path):
    tables = [results / "tables/time.tex", *SHIPPED.glob("results/reference/*/tables/*.tex")]
    (tmp_path / "all.tex").write_text(
        r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\begin{document}"
        + "".join(table.read_text() + "\\clearpage\n" for table in tables)
        + r"\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path)
    log = (tmp_path / "all.log").read_text("latin-1")
    assert done.returncode == 0, log[-2000:]
    assert "Float too large" not in log
