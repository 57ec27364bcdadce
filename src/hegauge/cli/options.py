"""Options that several verbs share."""

import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

import typer

from hegauge.errors import InputError
from hegauge.forms import F, MistakeAt, fill

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Driver = Annotated[str, typer.Argument(help="See `hegauge drivers`.")]
WorkloadSpec = Annotated[str, typer.Argument(help="NAME, NAME:KEY=VALUE,... or a Python file.")]
DriverPath = Annotated[
    list[Path] | None,
    typer.Option(
        "--driver-path",
        envvar="HEGAUGE_DRIVER_PATH",
        metavar="DIR",
        help="A driver's folder, or a folder of them. May be repeated.",
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Pin a parameter. May be repeated."),
]


def from_options(form: type[F], options: Mapping[str, Any]) -> F:
    """The form, from those of a command's options that are its keys."""
    try:
        return fill(form, {key: options[key] for key in form.model_fields if key in options})
    except MistakeAt as mistake:
        raise InputError(f"{flag(str(mistake.location[0]))}: {mistake.cause}") from mistake


def flag(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def parse_settings(pairs: list[str] | None) -> dict[str, str]:
    return parse_pairs("--set", pairs)


def parse_pairs(option: str, pairs: list[str] | None) -> dict[str, str]:
    settings = {}
    for pair in pairs or ():
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"{option} {pair}: expected KEY=VALUE")
        if key in settings:
            raise InputError(f"{option} {key} is given twice")
        settings[key] = value
    return settings


def whole_bits(option: str, text: str) -> int:
    if (
        not re.fullmatch(r"[0-9]{1,20}(\.[0-9]{1,20})?([eE]\+?[0-9]{1,2})?", text)
        or Fraction(text).denominator != 1
    ):
        raise InputError(f"{option} {text:.60}: expected a whole number of bits")
    return int(Fraction(text))
