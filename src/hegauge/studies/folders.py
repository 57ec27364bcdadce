"""Where a study's output goes."""

from dataclasses import dataclass
from pathlib import Path

TABLE_FORMATS = ("md", "csv", "tex")
FIGURE_FORMATS = ("pdf", "png")
STORE = Path("results/store")


@dataclass(frozen=True)
class Folders:
    results: Path

    @classmethod
    def of(cls, study: str, root: Path = Path()) -> "Folders":
        return cls(root / "results" / study)

    @property
    def plots(self) -> Path:
        """It has the same place below plots/ as the results have below results/."""
        for top in self.results.parents:
            if top.name == "results":
                return top.with_name("plots") / self.results.relative_to(top)
        return self.results / "plots"

    @property
    def work(self) -> Path:
        return self.results / "work"

    @property
    def records(self) -> Path:
        return self.results / "records"

    @property
    def tidy(self) -> Path:
        return self.results / "records.csv"

    @property
    def summary(self) -> Path:
        return self.results / "summary.json"

    @property
    def owner(self) -> Path:
        """Tells which study file these results come from."""
        return self.results / ".study"

    @property
    def findings(self) -> Path:
        return self.results / "findings.json"

    @property
    def calibration(self) -> Path:
        return self.results / "calibration.json"

    @property
    def page(self) -> Path:
        return self.results / "report.html"

    def sibling(self, study: str) -> "Folders":
        return Folders(self.results.parent / study)

    def record(self, name: str) -> Path:
        return self.records / f"{name}.json"

    def stamp(self, step: str, version: str) -> Path:
        """Says what a step's files were made from. Snakemake's own notes may have been deleted."""
        return self.work / f"{step}-{version}.stamp"

    def table(self, name: str, form: str) -> Path:
        return self.results / "tables" / f"{name}.{form}"

    def figure(self, name: str, form: str) -> Path:
        return self.plots / f"{name}.{form}"
