"""From `name`, `name:key=value,...` or a file to a workload."""

import importlib
import inspect
import os
import pkgutil
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.ranges import MAX_BITS, output_ranges
from hegauge.errors import InputError, PointFailed, one_of
from hegauge.files import load_module
from hegauge.forms import MistakeAt, fill
from hegauge.workloads import shipped
from hegauge.workloads.bristol import bristol_workload
from hegauge.workloads.workload import Workload

_user_files: set[Path] = set()


@cache
def shipped_workloads() -> dict[str, type[Workload]]:
    modules = pkgutil.iter_modules(shipped.__path__, f"{shipped.__name__}.")
    kinds = [kind for m in modules for kind in _defined_in(importlib.import_module(m.name))]
    return {kind.name: kind for kind in sorted(kinds, key=lambda kind: kind.name)}


def split_spec(spec: str) -> tuple[str, dict[str, str]]:
    """The name and parameters of `name:key=value,...`. A value may hold commas."""
    name, _, rest = spec.partition(":")
    params: dict[str, str] = {}
    for pair in re.split(r",(?=\s*[\w-]+\s*=)", rest) if rest.strip() else ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"workload {spec!r}: expected key=value, not {pair!r}")
        if key.strip() in params:
            raise InputError(f"workload {spec!r}: {key.strip()} is given twice")
        params[key.strip()] = value.strip()
    return name.strip(), params


def is_workload_file(name: str) -> bool:
    """A file's name has a suffix or a folder. All but .py are Bristol Fashion."""
    return bool(re.search(r"/|\.[A-Za-z][\w-]*$", name))


def load_workload(spec: str) -> Workload:
    """The workload that `name`, `name:key=value,...` or `FILE:key=value,...` stands for."""
    return make_workload(*split_spec(spec))


def make_workload(name: str, params: Mapping[str, Any]) -> Workload:
    """A shipped workload, or the one in the file `name`."""
    if is_workload_file(name):
        kind = _load_file(Path(name).resolve())
    elif "=" in name:
        raise InputError(
            f"{name!r} is no workload: write name:key=value,key=value, in quotes inside [ ]"
        )
    else:
        kind = shipped_workloads()[one_of("workload", name, shipped_workloads())]
    try:
        return fill(kind, dict(params))
    except MistakeAt as mistake:
        raise MistakeAt(mistake.location, f"{mistake.cause} (workload {kind.name})") from mistake


def forget_workload_files() -> None:
    """For a caller that has rewritten them."""
    _load_file.cache_clear()
    load_module.cache_clear()


def spec_of(workload: Workload) -> str:
    """The workload as one would type it, with the parameters that were given."""
    given = workload.model_dump(exclude_unset=True)
    pairs = ",".join(f"{key}={value}" for key, value in given.items())
    return f"{workload.name}:{pairs}" if pairs else workload.name


def traced(workload: Workload) -> Circuit:
    """The workload's circuit, checked."""
    with blamed_on(workload.name):
        circuit = workload.trace()
        if not isinstance(circuit, Circuit) or not circuit.outputs:
            raise InputError("trace() must return a Circuit with at least one output")
        if circuit.modulus is None and output_ranges(circuit) is None:
            raise InputError(f"its integers outgrow the limit of {MAX_BITS} bits; give a modulus")
    return circuit


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """Report an exception in a workload's own code as bad input, with its line.

    What that code prints goes to standard error, to keep `--json` clean.
    """
    try:
        with redirect_stdout(sys.stderr):
            yield
    except PointFailed:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename) in _user_files]
        where = f"{own[-1].filename}:{own[-1].lineno}" if own else f"workload {name}"
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"{where}: {kind}{error}") from error


@cache
def _load_file(path: Path) -> type[Workload]:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise InputError(f"{path}: no such workload file")
    return _load_python(path) if path.suffix.lower() == ".py" else bristol_workload(path)


def _load_python(path: Path) -> type[Workload]:
    _user_files.add(path)
    with blamed_on(str(path)), _importing_from(path.parent):
        module = load_module(path)
    kinds = _defined_in(module)
    if len(kinds) != 1:
        raise InputError(
            f"{path}: expected one subclass of hegauge.Workload with trace() and expected(), or "
            f"of hegauge.Program with inputs() and compute(), found {len(kinds)}; "
            "`hegauge new workload NAME` and `hegauge new program NAME` write examples"
        )
    if not hasattr(kinds[0], "name"):
        kinds[0].name = path.stem
    return kinds[0]


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """What a file imports from its folder is its own: the gate loads two versions of both."""
    known = set(sys.modules)
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in sys.modules.keys() - known:
            top = folder / name.partition(".")[0]
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            if file == top.with_suffix(".py") or file.is_relative_to(top):
                del sys.modules[name]


def _defined_in(module: ModuleType) -> list[type[Workload]]:
    return [
        kind
        for _, kind in inspect.getmembers(module, inspect.isclass)
        if issubclass(kind, Workload)
        and kind.__module__ == module.__name__
        and not inspect.isabstract(kind)
    ]
