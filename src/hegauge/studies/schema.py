"""The keys of a study file. docs/studies.md describes them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from hegauge.attacks.sweep import AttackSweep
from hegauge.choosing.goal import Goal
from hegauge.crosscheck.claims import CHECKS
from hegauge.drivers.manifest import Name
from hegauge.errors import InputError, folded, one_of
from hegauge.forms import Form, MistakeAt, OneOrMany, Scalar, choice
from hegauge.measuring.point import DEFAULT_TARGET, Method, Target, Threads
from hegauge.workloads.catalog import split_spec

GATED_PHASES = ("setup", "keygen", "encrypt", "evaluate", "decrypt")


def _as_mapping(entry: Any) -> Any:
    """`name:key=value,...` is short for {name: name, key: value, ...}."""
    if not isinstance(entry, str):
        return entry
    name, params = split_spec(entry)
    if "name" in params:
        raise InputError(f"name is given twice, as {name} and as {params['name']}")
    return {"name": name} | params


def _each_key_once(selector: dict[str, Any]) -> dict[str, Any]:
    spellings: dict[str, str] = {}
    for key in selector:
        if spellings.setdefault(folded(key), key) != key:
            raise MistakeAt([key], "given twice")
    return selector


def _as_goal(tune: Any) -> Any:
    """`true` is the default goal, and a word is what to minimise."""
    if isinstance(tune, bool):
        return {} if tune else None
    return {"minimize": tune} if isinstance(tune, str) else tune


Entry = Annotated[dict[str, Any], BeforeValidator(_as_mapping)]
"""A driver or a workload, with parameters. A list of values for one of them is swept."""

Selector = Annotated[dict[str, OneOrMany[Scalar]], AfterValidator(_each_key_once)]
"""The rows that have, for every key, one of its values."""


class Sweep(Form):
    """Every combination of its drivers, workloads, targets and thread counts."""

    driver: Annotated[OneOrMany[Entry], Field(min_length=1)]
    workload: Annotated[OneOrMany[Entry], Field(min_length=1)]
    security: Annotated[OneOrMany[Target], Field(min_length=1)] = [DEFAULT_TARGET]
    threads: Annotated[OneOrMany[Threads], Field(min_length=1)] = [1]
    allow_below_target: bool = False
    probe: bool = False
    """The sweep looks for a limit, so `wrong` and `crashed` are findings and not failures."""
    tune: Annotated[Goal | None, BeforeValidator(_as_goal)] = None
    """Search for each point's parameters, as `choose` does."""


class View(Form):
    name: Name
    title: str = ""
    source: str | None = None
    """A calculated table to show, in place of the study's records."""
    where: Selector = {}


class TableSpec(View):
    rows: OneOrMany[str] = []
    """The axes that label a row. By default, those that tell the rows apart."""
    columns: OneOrMany[str] = []
    compare: OneOrMany[str] | None = None
    """The columns that get a ratio to the best point. By default, the main one."""
    show: bool = True
    """Whether to print it on the terminal."""


class FigureSpec(View):
    x: str
    y: Annotated[OneOrMany[str], Field(min_length=1)]
    series: OneOrMany[str] = []
    """By default, the axes that tell points apart, other than x and the panels'."""
    panels: OneOrMany[str] = []
    overlay: str | None = None
    """Draw the measures of `y` as series in one panel, with this heading on its axis."""
    scatter: bool = False
    """Join no points, and place each at its number on x."""
    x_scale: Annotated[str, choice("scale", ["auto", "linear", "log"])] = "auto"
    y_scale: Annotated[str, choice("scale", ["auto", "linear", "log"])] = "auto"


def _as_metric(typed: str) -> str:
    kind, _, name = typed.partition(".")
    if name and kind.strip().lower() == "operations":
        return f"operations.{name}"
    return one_of("metric", typed, [*GATED_PHASES, "memory", "operations.*"])


class GateSpec(Form):
    metrics: OneOrMany[Annotated[str, AfterValidator(_as_metric)]] | None = None
    """The times and memory that `gate` compares; by default all. Exact quantities always count."""


class StudyFile(Form):
    format_version: Literal[1] = 1
    name: Name | None = None
    """Of its folders under results/ and plots/. By default, the file's."""
    title: str = ""
    driver_path: OneOrMany[str] = []
    parts: OneOrMany[str] = []
    """Other studies, to run with this one and to report in it."""
    sweeps: OneOrMany[Sweep] = []
    full: str | None = None
    """A study of costly points, which `--full` adds to this one's."""
    attacks: OneOrMany[AttackSweep] = []
    crosscheck: OneOrMany[Annotated[str, choice("check", CHECKS)]] = []
    """The claims to put before SageMath."""
    measure: Method = Method()
    group_by: OneOrMany[
        Annotated[str, choice("axis", ["workload", "target", "threads", "driver"])]
    ] = ["workload"]
    """Points that agree on these are compared, so their processes are interleaved."""
    gate: GateSpec = GateSpec()
    stored: OneOrMany[str] = []
    """Folders of records from earlier runs, to show beside this one's."""
    expect_empty: OneOrMany[Selector] = []
    tables: OneOrMany[TableSpec] | None = None
    figures: OneOrMany[FigureSpec] | None = None
