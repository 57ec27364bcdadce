"""PYTHONPATH, for processes that start in another folder or under another Python."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path


def listed_in(env: Mapping[str, str], folder: Path = Path()) -> list[Path]:
    """The entries of the variable, of which the relative ones start at `folder`."""
    text = env.get("PYTHONPATH")
    return [(folder / entry).resolve() for entry in text.split(os.pathsep)] if text else []


def of_environment(prefix: Path) -> list[Path]:
    """Where the Python of a conda environment keeps its own modules, if it has one."""
    homes = sorted({file.resolve().parent for file in prefix.glob("lib/python3*/os.py")})
    return [home / below for home in homes for below in ("", "lib-dynload", "site-packages")]


def with_entries(env: Mapping[str, str], entries: Iterable[Path]) -> dict[str, str]:
    """`env` with these entries in place of its own."""
    others = {name: value for name, value in env.items() if name != "PYTHONPATH"}
    text = os.pathsep.join(map(str, entries))
    return others | {"PYTHONPATH": text} if text else others
