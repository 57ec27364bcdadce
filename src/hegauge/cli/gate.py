"""hegauge gate, and hegauge compare"""

from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

import hegauge
from hegauge.cli.display import print_json, print_rows
from hegauge.cli.options import DriverPath, Json, from_options, parse_pairs
from hegauge.errors import one_of
from hegauge.files import cache_folder, write_atomically
from hegauge.gating.acceptance import FILE_NAME
from hegauge.gating.findings import EXIT_CODES
from hegauge.gating.summaries import summary, to_junit
from hegauge.reports.markdown import to_markdown

_DEFAULTS = hegauge.Rules()

MinEffect = Annotated[
    float, typer.Option(metavar="PERCENT", help="Less never fails; twice this never passes.")
]
NoiseBits = Annotated[float, typer.Option(metavar="BITS", help="Noise budget that may be lost.")]
Exact = Annotated[bool, typer.Option("--exact", help="Compare no time and no memory.")]
Inconclusive = Annotated[
    str | None, typer.Option(metavar="pass|fail", help="Exit 0 or 1 in place of 3.")
]
Accept = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help=f"Intended changes. `gate` reads {FILE_NAME} by itself."),
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="For summary.md and junit.xml; by default in the cache."),
]


def _libraries(help_text: str) -> Any:
    return typer.Option(metavar="NAME=PATH", help=f"{help_text} May be repeated.")


def gate(
    study: Annotated[str, typer.Argument(help="A shipped name, such as ci, or a YAML file.")],
    base: Annotated[
        str, typer.Option(metavar="GIT_REF|DIR", help="A commit, its sources, or stored results.")
    ],
    library: Annotated[list[str] | None, _libraries("Each side has its own copy there.")] = None,
    base_library: Annotated[list[str] | None, _libraries("The base's copy, elsewhere.")] = None,
    budget: Annotated[
        float, typer.Option(metavar="SECONDS", help="For measuring, builds aside.")
    ] = _DEFAULTS.budget,
    min_effect: MinEffect = _DEFAULTS.min_effect,
    noise_bits: NoiseBits = _DEFAULTS.noise_bits,
    exact: Exact = False,
    inconclusive: Inconclusive = None,
    accept: Accept = None,
    out: Out = None,
    driver_path: DriverPath = None,
    as_json: Json = False,
) -> None:
    """Is the working tree worse than a base? Exit 0 pass, 1 regression, 2 error, 3 unclear."""
    rules, override = from_options(hegauge.Rules, locals()), _override(inconclusive)
    comparison = hegauge.gate(
        study,
        base,
        rules=rules,
        libraries=_paths("--library", library),
        base_libraries=_paths("--base-library", base_library),
        accept=accept,
        driver_path=driver_path or (),
    )
    _finish(comparison, override, out, as_json)


def compare(
    base: Annotated[Path, typer.Argument(help="Earlier results, such as old/results/quick.")],
    candidate: Annotated[Path, typer.Argument(help="Later results.")],
    min_effect: MinEffect = _DEFAULTS.min_effect,
    noise_bits: NoiseBits = _DEFAULTS.noise_bits,
    exact: Exact = False,
    inconclusive: Inconclusive = None,
    accept: Accept = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Compare stored results as `gate` does, with the same exit codes."""
    rules, override = from_options(hegauge.Rules, locals()), _override(inconclusive)
    _finish(hegauge.compare(base, candidate, rules=rules, accept=accept), override, out, as_json)


def _override(given: str | None) -> str | None:
    return given and one_of("value of --inconclusive", given, ["pass", "fail"])


def _paths(option: str, pairs: list[str] | None) -> dict[str, Path]:
    return {name: Path(path).expanduser() for name, path in parse_pairs(option, pairs).items()}


def _finish(
    comparison: hegauge.Comparison, override: str | None, out: Path | None, as_json: bool
) -> NoReturn:
    table, out = summary(comparison), out or cache_folder() / "gate"
    if as_json:
        print_json(comparison.model_dump())
    else:
        typer.echo(table.title)
        if table.rows:
            print_rows(table.headings, table.rows)
        typer.echo("\n".join(table.notes))
    write_atomically(out / "summary.md", to_markdown(table))
    write_atomically(out / "junit.xml", to_junit(comparison, override != "pass"))
    typer.echo(f"summary.md and junit.xml are in {out}", err=True)
    if comparison.verdict == "inconclusive" and override:
        raise typer.Exit(int(override == "fail"))
    raise typer.Exit(EXIT_CODES[comparison.verdict])
