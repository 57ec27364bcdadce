"""Running a workload's code: it imports from its own folder, and cannot end the harness."""

import functools
import importlib
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn
from weakref import WeakKeyDictionary

from hegauge.errors import InputError, PointFailed
from hegauge.workloads.sources import sources_of
from hegauge.workloads.workload import Workload

_ASKED_ANYWHERE = ("trace", "domains", "inputs", "ports", "sizes_for", "fitted")
"""The methods that the harness calls outside a `Client`."""

_files: WeakKeyDictionary[type[Workload], "WorkloadFile"] = WeakKeyDictionary()


class WorkloadFile:
    """One version of a user's file. What it imports from its folder is its own: two files may
    each have a `helper.py`, and the gate loads two versions of both."""

    def __init__(self, path: Path) -> None:
        importlib.invalidate_caches()
        self.path = path
        self.sources = sources_of(path)
        self._stamps = _stamps(self.sources)
        self._modules: dict[str, ModuleType] = {}
        self._is_running = False

    @property
    def has_changed(self) -> bool:
        return _stamps(self.sources) != self._stamps

    def adopt(self, kind: type[Workload]) -> None:
        """From now on, the code of `kind` runs as this file's, whoever calls it."""
        _files[kind] = self
        for name in _ASKED_ANYWHERE:
            if inspect.isfunction(method := inspect.getattr_static(kind, name, None)):
                setattr(kind, name, self._guarded(method))

    @contextmanager
    def running(self, name: str) -> Iterator[None]:
        if self._is_running:
            yield
            return
        self._is_running = True
        try:
            with _reported(name, self.path), self._importing(), _without_exit():
                yield
        finally:
            self._is_running = False

    @contextmanager
    def _importing(self) -> Iterator[None]:
        """No bytecode is written: Python would miss an edit of the same size in the same second."""
        folder, known, setting = self.path.parent, set(sys.modules), sys.dont_write_bytecode
        sys.modules.update({n: module for n, module in self._modules.items() if n not in known})
        sys.path.append(str(folder))
        sys.dont_write_bytecode = True
        try:
            yield
        finally:
            own = [name for name in sys.modules.keys() - known if _is_in(folder, name)]
            self._modules |= {name: sys.modules.pop(name) for name in own}
            sys.dont_write_bytecode = setting
            sys.path[:] = _without_last(sys.path, str(folder))

    def _guarded(self, method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def guarded(workload: Workload, *arguments: Any, **named: Any) -> Any:
            with self.running(workload.name):
                return method(workload, *arguments, **named)

        return guarded


def blamed_on(workload: Workload | type[Workload]) -> AbstractContextManager[None]:
    """Report whatever a workload's own code raises as bad input, with its line.

    What that code prints goes to standard error, to keep `--json` clean.
    """
    file = _files.get(workload if isinstance(workload, type) else type(workload))
    return file.running(workload.name) if file else _reported(workload.name, None)


def validating(kind: type[Workload]) -> AbstractContextManager[None]:
    """For filling in the parameters, which runs a user's validators."""
    return blamed_on(kind) if kind in _files else nullcontext()


@contextmanager
def _reported(name: str, path: Path | None) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (PointFailed, KeyboardInterrupt):
        raise
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename) == path]
        where = f"{own[-1].filename}:{own[-1].lineno}" if own else f"workload {name}"
        raise InputError(f"{where}: {_cause(error)}") from error


def _cause(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, SystemExit):
        return f"it exits ({error.code!r:.200}); a workload must return, or raise an exception"
    if isinstance(error, MemoryError):
        return "MemoryError: it ran out of memory; use a smaller size"
    return f"{type(error).__name__}: {error}"


@contextmanager
def _without_exit() -> Iterator[None]:
    """`os._exit` raises as `sys.exit` does, but not in a process that the workload has forked."""
    real, harness = os._exit, os.getpid()

    def leave(status: int) -> NoReturn:
        if os.getpid() != harness:
            real(status)
        raise SystemExit(status)

    os._exit = leave
    try:
        yield
    finally:
        os._exit = real


def _is_in(folder: Path, name: str) -> bool:
    """A package without `__init__.py` has no file, only a path."""
    top, about = folder / name.partition(".")[0], getattr(sys.modules[name], "__dict__", {})
    places = [about["__file__"]] if about.get("__file__") else about.get("__path__", ())
    return any(Path(p) == top.with_suffix(".py") or Path(p).is_relative_to(top) for p in places)


def _without_last(entries: list[str], entry: str) -> list[str]:
    places = [number for number, each in enumerate(entries) if each == entry]
    return [each for number, each in enumerate(entries) if number not in places[-1:]]


def _stamps(paths: list[Path]) -> list[tuple[int, int] | None]:
    stats = [path.stat() if path.exists() else None for path in paths]
    return [stat and (stat.st_size, stat.st_mtime_ns) for stat in stats]
