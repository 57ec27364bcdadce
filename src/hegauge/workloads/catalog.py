"""From `name`, `name:key=value,...` or a file to a workload."""

import ast
import importlib
import inspect
import json
import os
import pkgutil
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from hegauge.circuits.circuit import Circuit
from hegauge.circuits.cleartext import check_memory
from hegauge.circuits.ranges import MAX_BITS, output_ranges
from hegauge.errors import InputError, folded, one_of
from hegauge.files import load_module
from hegauge.forms import MistakeAt, fill
from hegauge.workloads import shipped
from hegauge.workloads.bristol import bristol_workload
from hegauge.workloads.user_code import WorkloadFile, blamed_on, validating
from hegauge.workloads.workload import Workload

_NEXT_KEY = r",(?=\s*[\w-]+\s*:?=)"
_QUOTED = re.compile(rf'([^=]*):=\s*("(?:[^"\\]|\\.)*")\s*(?:{_NEXT_KEY}|\Z)')
_PLAIN = re.compile(rf"(.*?)(?:{_NEXT_KEY}|\Z)", re.DOTALL)

_loaded: dict[Path, tuple[WorkloadFile, type[Workload]]] = {}


@cache
def shipped_workloads() -> dict[str, type[Workload]]:
    modules = pkgutil.iter_modules(shipped.__path__, f"{shipped.__name__}.")
    kinds = [kind for m in modules for kind in _defined_in(importlib.import_module(m.name))]
    return {kind.name: kind for kind in sorted(kinds, key=lambda kind: kind.name)}


def split_spec(spec: str) -> tuple[str, dict[str, str]]:
    """The name and parameters of `name:key=value,...`.

    A value runs up to the next `,key=`. After `key:=` it is a JSON string, and may hold anything.
    """
    name = _name_in(spec)
    rest, params = spec[len(name) + 1 :], {}
    while rest.strip():
        if found := _QUOTED.match(rest):
            key, value = found[1].strip(), _unquoted(spec, found[2])
        else:
            found = _PLAIN.match(rest)
            assert found
            key, equals, value = (part.strip() for part in found[1].partition("="))
            if not equals or key.endswith(":"):
                raise InputError(
                    f'workload {spec!r}: expected key=value or key:="text", not {found[1]!r}'
                )
        if key in params:
            raise InputError(f"workload {spec!r}: {key} is given twice")
        params[key], rest = value, rest[found.end() :]
    return name.strip(), params


def _name_in(spec: str) -> str:
    """Up to the first colon, unless that is part of a file's path."""
    names = [spec[: end.start()] for end in re.finditer(r":|\Z", spec[:4096])]
    if len(names) == 1 or names[0].strip() in shipped_workloads():
        return spec.partition(":")[0]
    return next(filter(os.path.isfile, names), names[0])


def _unquoted(spec: str, quoted: str) -> str:
    try:
        return str(json.loads(quoted, strict=False))
    except ValueError as error:
        raise InputError(f"workload {spec!r}: {quoted} is no JSON string: {error}") from error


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
    with validating(kind):
        try:
            return _filled(kind, params)
        except MistakeAt as error:
            mistake = error
    raise MistakeAt(mistake.location, f"{mistake.cause} (workload {kind.name})") from mistake


def _filled(kind: type[Workload], params: Mapping[str, Any]) -> Workload:
    """Text that a field refuses may spell a list or a dictionary, as `spec_of` writes them."""
    try:
        return fill(kind, dict(params))
    except MistakeAt as mistake:
        refused = [folded(str(key)) for key in mistake.location[:1]]
        for key, value in params.items():
            if folded(str(key)) in refused and (collection := _collection(value)) is not None:
                return _filled(kind, {**params, key: collection})
        raise


def _collection(text: object) -> object:
    if isinstance(text, str) and text.startswith(("[", "(", "{")):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return ast.literal_eval(text)
    return None


def forget_workload_files() -> None:
    """For a caller that has rewritten them."""
    _loaded.clear()


def spec_of(workload: Workload, name: str | None = None) -> str:
    """The workload as one would type it, with the parameters that were given.

    `name` replaces its own, as the path of its file does in a command.
    """
    given = workload.model_dump(exclude_unset=True)
    pairs = ",".join(_pair(key, f"{value}") for key, value in given.items())
    return ":".join(filter(None, [name or workload.name, pairs]))


def _pair(key: str, value: str) -> str:
    if value != value.strip() or "\0" in value or re.search(_NEXT_KEY, value):
        return f"{key}:={json.dumps(value, ensure_ascii=False)}"
    return f"{key}={value}"


def traced(workload: Workload) -> Circuit:
    """The workload's circuit, checked."""
    with blamed_on(workload):
        circuit = workload.trace()
        if not isinstance(circuit, Circuit) or not circuit.outputs:
            raise InputError("trace() must return a Circuit with at least one output")
        if circuit.modulus is None and output_ranges(circuit) is None:
            raise InputError(f"its integers outgrow the limit of {MAX_BITS} bits; give a modulus")
        check_memory(circuit)
    return circuit


def source_files(name: str) -> list[Path]:
    """A workload file, and the user's modules that it imports."""
    path = Path(name).resolve()
    _load_file(path)
    return _loaded[path][0].sources


def _load_file(path: Path) -> type[Workload]:
    """Once, and again after an edit."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise InputError(f"{path}: no such workload file")
    if path not in _loaded or _loaded[path][0].has_changed:
        file = WorkloadFile(path)
        kind = _load_python(file) if path.suffix.lower() == ".py" else bristol_workload(path)
        _loaded[path] = file, kind
    return _loaded[path][1]


def _load_python(file: WorkloadFile) -> type[Workload]:
    path = file.path
    with file.running(str(path)):
        module = load_module.__wrapped__(path)  # Its cache would outlive an edit.
    kinds = _defined_in(module)
    if len(kinds) != 1:
        raise InputError(
            f"{path}: expected one subclass of hegauge.Workload with trace() and expected(), or "
            f"of hegauge.Program with inputs() and compute(), found {len(kinds)}; "
            "`hegauge new workload NAME` and `hegauge new program NAME` write examples"
        )
    if not hasattr(kinds[0], "name"):
        kinds[0].name = path.stem
    file.adopt(kinds[0])
    return kinds[0]


def _defined_in(module: ModuleType) -> list[type[Workload]]:
    return [
        kind
        for _, kind in inspect.getmembers(module, inspect.isclass)
        if issubclass(kind, Workload)
        and kind.__module__ == module.__name__
        and not inspect.isabstract(kind)
    ]
