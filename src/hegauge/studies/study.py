"""A study, read and checked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from hegauge.drivers.catalog import find_drivers
from hegauge.drivers.manifest import Manifest
from hegauge.errors import InputError, one_of
from hegauge.files import SHIPPED
from hegauge.forms import Location, MistakeAt, YamlFile, fill
from hegauge.measuring.point import Plan, Point, plan
from hegauge.records.record import Record
from hegauge.records.store import records_in
from hegauge.reports import sources
from hegauge.reports.tidy import AXES, SIZES, TIMES, column_named, matches, tidy
from hegauge.studies.findings import SOURCES
from hegauge.studies.names import RESERVED, name_for
from hegauge.studies.schema import FigureSpec, Selector, StudyFile, TableSpec, View
from hegauge.studies.sweeps import at, expand

V = TypeVar("V", bound=View)

STUDIES = SHIPPED / "params" / "studies"
DEFAULT_TABLES = [
    TableSpec(name="time", title="Time by phase", columns=list(TIMES)),
    TableSpec(name="size", title="Sizes and memory", columns=list(SIZES)),
]
_DEFAULT_FIGURES = [
    FigureSpec(name="evaluate", title="Evaluation time", x="workload", y=["evaluate"])
]


@dataclass(frozen=True)
class Study:
    name: str
    path: Path
    file: StudyFile
    points: list[Point]
    probes: set[str]
    """The ids of the points that look for a limit."""
    places: dict[str, Location]
    """Where the file names each point's workload, by the point's id."""
    stored: list[Record]
    tables: list[TableSpec]
    figures: list[FigureSpec]
    expect_empty: list[Selector]
    parts: list["Study"]
    extra: "Study | None"
    """The one that `full` names, if it was asked for."""

    @property
    def all_points(self) -> list[Point]:
        """Its own, then those of its extra."""
        extra = self.extra.points if self.extra else []
        own = {point.id for point in self.points}
        return self.points + [point for point in extra if point.id not in own]

    def plan(self, point: Point) -> Plan:
        """Planning traces the workload, so it is here that one proves too large."""
        try:
            return plan(point)
        except InputError as error:
            mistake = MistakeAt(self.places[point.id], str(error))
            raise YamlFile(self.path).locate(mistake) from error

    def check_stored(self, results: Path) -> None:
        for folder in self.file.stored:
            if (self.path.parent / folder).resolve().is_relative_to(results.resolve()):
                raise InputError(
                    f"{self.path}: stored: {folder} is this study's own output, which a run "
                    "replaces; copy it elsewhere"
                )


def shipped_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(STUDIES.rglob("*.yaml"))}


def load_study(
    study: str | Path,
    driver_path: Sequence[Path] = (),
    beneath: Sequence[Path] = (),
    full: bool = False,
    out: Path = Path(),
) -> Study:
    """A shipped study by name, or a YAML file. A mistake names the file, its line and the key.

    A driver in `driver_path` replaces the study's own of that name, and that one `beneath`'s.
    Its name may depend on which folders are taken under `out`/results.
    """
    loaded = _Loader(driver_path, beneath, full, out).load(_path_of(str(study)))
    if full and not any(each.extra for each in [loaded, *loaded.parts]):
        raise InputError(f"{loaded.name} has no costly points under `full`; leave out --full")
    return loaded


def _path_of(study: str, folder: Path = Path()) -> Path:
    path = folder / study
    if path.is_file() or path.suffix.lower() in (".yaml", ".yml") or len(Path(study).parts) > 1:
        return path
    return shipped_studies()[one_of("study", study, shipped_studies())]


@dataclass(frozen=True)
class _Loader:
    driver_path: Sequence[Path]
    beneath: Sequence[Path]
    full: bool
    out: Path
    is_inner: bool = False

    def load(self, path: Path) -> Study:
        source = YamlFile(path)
        try:
            file, path = fill(StudyFile, source.data), path.resolve()
            if file.parts and self.is_inner:
                raise MistakeAt(["parts"], "a study that another one names cannot have parts")
            with at("driver_path"):
                own = (path.parent / folder for folder in file.driver_path)
                drivers = find_drivers([*self.beneath, *own, *self.driver_path])
            study = _checked(file, path, drivers, self._parts(file, path.parent), self.out)
            if not (self.full and file.full):
                return study
            with at("full"):
                inner = replace(self, full=False, is_inner=True)
                return replace(study, extra=inner.load(_path_of(file.full, path.parent)))
        except MistakeAt as mistake:
            raise source.locate(mistake) from mistake

    def _parts(self, file: StudyFile, folder: Path) -> list[Study]:
        parts = []
        for number, name in enumerate(file.parts):
            with at("parts", number):
                parts.append(replace(self, is_inner=True).load(_path_of(name, folder)))
        return parts


def _checked(
    file: StudyFile, path: Path, drivers: Mapping[str, Manifest], parts: list[Study], out: Path
) -> Study:
    name = file.name or name_for(path, out)
    if name.lower() in RESERVED:
        raise MistakeAt(["name"], f"results/{name} is taken; give the study another name")
    for number, part in enumerate(parts):
        if part.name in [name, *(earlier.name for earlier in parts[:number])]:
            raise MistakeAt(["parts", number], f"two studies are named {part.name}; rename one")
    points, probes, places = expand(file.sweeps, drivers, path.parent)
    with at("stored"):
        stored = [record for folder in file.stored for record in records_in(path.parent / folder)]
    has_records = bool(points or stored)
    findings = [key for key in SOURCES if getattr(file, key)]
    if not (has_records or findings or parts or file.tables or file.figures):
        raise MistakeAt(["sweeps"], "this key is required")

    views = _Views(points, stored, parts)
    usual = DEFAULT_TABLES * has_records + [
        TableSpec(name=table, source=f"{key}.{table}") for key in findings for table in SOURCES[key]
    ]
    tables = usual if file.tables is None else file.tables
    figures = _DEFAULT_FIGURES * has_records if file.figures is None else file.figures
    expect_empty = []
    for number, selector in enumerate(file.expect_empty):
        with at("expect_empty", number):
            expect_empty.append(views.selector(selector))
    return Study(
        name=name,
        path=path,
        file=file,
        points=points,
        probes=probes,
        places=places,
        stored=stored,
        tables=views.checked("tables", tables),
        figures=views.checked("figures", figures),
        expect_empty=expect_empty,
        parts=parts,
        extra=None,
    )


class _Views:
    """Checks tables and figures against the points, before anything is measured."""

    def __init__(self, points: list[Point], stored: list[Record], parts: list[Study]) -> None:
        names = [table.name for part in parts for table in part.tables]
        self._sources = {**SOURCES, "parts": names}
        self._rows = [tidy(record) for record in [*(p.blank_record() for p in points), *stored]]
        families = {point.driver: point.family for point in points}
        settable = {key for family in families.values() for key in family.keys()}  # noqa: SIM118
        self._names = sorted({key for row in self._rows for key in row} | settable)

    def checked(self, key: str, views: Iterable[V]) -> list[V]:
        by_name: dict[str, V] = {}
        for number, view in enumerate(views):
            with at(key, number):
                if view.name.lower() in by_name:
                    raise MistakeAt(["name"], f"{view.name} is used twice")
                by_name[view.name.lower()] = self._view(view)
        return list(by_name.values())

    def selector(self, selector: Selector) -> Selector:
        spelled: Selector = {}
        for typed, values in selector.items():
            with at(typed):
                key = self._column("target" if typed.lower() == "security" else typed)
                if key in spelled:
                    raise InputError(f"{key} is given twice")
                spelled[key] = values
                for value in values if key in AXES else ():
                    if not any(matches(row, {key: [value]}) for row in self._rows):
                        one_of(key, value, {str(row[key]) for row in self._rows})
        return spelled

    def _view(self, view: V) -> V:
        if view.source:
            if isinstance(view, TableSpec) and view.compare:
                raise MistakeAt(["compare"], "a table with a `source` has its own ratios")
            with at("source"):
                return view.model_copy(update={"source": self._source(view.source)})
        with at("where"):
            update: dict[str, object] = {"where": self.selector(view.where)}
        for key, value in view:
            with at(key):
                if key == "x":
                    update[key] = self._column(value)
                elif key in ("rows", "columns", "compare", "y", "series", "panels") and value:
                    update[key] = [self._column(name) for name in value]
        checked = view.model_copy(update=update)
        if isinstance(checked, TableSpec):
            with at("compare"):
                for name in checked.compare or ():
                    shown = checked.columns or TIMES
                    if f"{name.partition('.')[0]}.*" not in shown:
                        one_of("column of this table", name, shown)
        return checked

    def _source(self, typed: str) -> str:
        key, _, name = typed.partition(".")
        key = key.strip().lower()
        if key in self._sources:
            return f"{key}.{one_of(f'table of {key}', name, self._sources[key])}"
        return sources.spelled(typed)

    def _column(self, name: str) -> str:
        return column_named(name, self._names)
