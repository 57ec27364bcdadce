"""The user's own source files that a workload file imports, directly or through others."""

import ast
import os
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import PathFinder
from pathlib import Path

_INSTALLED = {"site-packages", "dist-packages"}
_NOT_THE_USER_S = {*sys.stdlib_module_names, "hegauge", "hegauge_estimators"}


def sources_of(file: Path) -> list[Path]:
    """`file` first. Imports are read and not run, so one inside a function counts too."""
    folders = [entry for entry in sys.path if not _INSTALLED & set(Path(entry).parts)]
    folders.append(str(file.parent))
    found = {file: ""}
    waiting = [file]
    while waiting:
        source = waiting.pop()
        for name in _imported_by(source, found[source]):
            for path, package in _files_of(name, folders):
                if path not in found:
                    found[path] = package
                    waiting.append(path)
    return list(found)


def _imported_by(source: Path, package: str) -> Iterator[str]:
    """Full names. In `from a import b`, b may be a module."""
    try:
        tree = ast.parse(source.read_bytes() if source.suffix.lower() == ".py" else "")
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return  # Importing it will say why.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package.rsplit(".", node.level - 1)[0] if node.level else ""
            for alias in node.names:
                yield ".".join(filter(None, [above, node.module, alias.name]))


def _files_of(name: str, folders: Sequence[str]) -> Iterator[tuple[Path, str]]:
    """Those of a module and of the packages above it, each with its package."""
    parts = name.split(".")
    if parts[0] in _NOT_THE_USER_S:
        return
    for number, part in enumerate(parts):
        spec = PathFinder.find_spec(part, folders)
        if spec is None:
            return
        is_package = spec.submodule_search_locations is not None
        if spec.origin:
            yield Path(spec.origin).absolute(), ".".join(parts[: number + is_package])
        if not is_package:
            return
        homes = [Path(spec.origin).parent] if spec.origin else [Path(f, part) for f in folders]
        folders = list(map(os.fspath, homes))
