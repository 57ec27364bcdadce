"""Run studies and benchmarks, keep what they give as the reference, and requote the manual.

The arguments name shipped studies or scripts of this folder. Without any, it runs every study but
the costly ones in params/studies/full, and every script that has a table in the reference.
"""

import logging
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import hegauge
from hegauge.studies.study import load_study, shipped_studies

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TARGETS = ROOT / "results" / "reference" / "targets"
NOT_KEPT = shutil.ignore_patterns("work", "report.html", ".*")
QUOTE = re.compile(r"(<!-- (results/\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def requoted(page: Path) -> str:
    """The page with each `<!-- TABLE.md --> ... <!-- end -->` holding that table."""

    def quote(match: re.Match[str]) -> str:
        table = ROOT / match[2]
        if not table.exists():
            return match[0]
        results = os.path.relpath(table.parents[1], page.parent)
        return match[1] + table.read_text("utf-8").replace("](../", f"]({results}/") + match[3]

    return QUOTE.sub(quote, page.read_text("utf-8"))


def quoted() -> list[Path]:
    return [ROOT / match[2] for page in PAGES for match in QUOTE.finditer(page.read_text("utf-8"))]


def renew_study(study: str) -> None:
    result = hegauge.run(study, out=ROOT)
    if result.failures or result.unexpected:
        sys.exit("\n".join(result.failures + result.unexpected))
    for name in [study, *(part.name for part in load_study(study).parts)]:
        for top in (ROOT / "results", ROOT / "plots"):
            kept = top / "reference" / name
            if kept.exists():
                shutil.rmtree(kept)
            if (top / name).exists():
                shutil.copytree(top / name, kept, ignore=NOT_KEPT)


def renew_benchmark(name: str) -> None:
    script = [sys.executable, str(ROOT / "benchmarks" / f"{name}.py")]
    printed = subprocess.run(script, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    TARGETS.mkdir(exist_ok=True)
    (TARGETS / f"{name}.md").write_bytes(printed.strip() + b"\n")


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    studies = shipped_studies()
    parts = {part.name for part in load_study("papers").parts}
    usual = [n for n, path in studies.items() if path.parent.name != "full" and n not in parts]
    benchmarks = sorted(path.stem for path in TARGETS.glob("*.md"))
    for name in sys.argv[1:] or usual + benchmarks:
        (renew_study if name in studies else renew_benchmark)(name)
    for page in PAGES:
        page.write_text(requoted(page), "utf-8")
