"""Where hegauge's files are, how they are written, and how they are identified."""

import errno
import hashlib
import importlib.util
import io
import json
import os
import shutil
import stat
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import platformdirs

from hegauge.errors import InputError

PACKAGE = Path(__file__).parent
SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parents[1]
"""The folder that holds impls/, params/ and workflows/: inside the wheel, or the checkout."""

_BY_PRODUCTS = (".*", "*.log", "*.out", "target", "node_modules", "__pycache__", "results", "plots")
_LEAST_ROOM = 2**20


def cache_folder() -> Path:
    """Where drivers are built, and where `choose` and `gate` keep their work."""
    return Path(os.environ.get("HEGAUGE_CACHE") or platformdirs.user_cache_dir("hegauge")).resolve()


def read_text(path: Path, limit: int) -> str:
    """A user's UTF-8 file or pipe, of at most `limit` bytes."""
    most = f"the limit of {limit // 2**20} MiB"
    if "\0" in str(path):
        raise InputError(f"{str(path)!r}: a file's name cannot hold a NUL")
    try:
        mode = path.stat().st_mode
        if stat.S_ISCHR(mode) or stat.S_ISBLK(mode):
            raise InputError(f"{path}: a device, where a file within {most} is needed")
        # Without O_NONBLOCK, opening a pipe that has no writer would wait for ever.
        with open(path, "rb", opener=lambda p, flags: os.open(p, flags | os.O_NONBLOCK)) as file:
            os.set_blocking(file.fileno(), True)
            content = file.read(limit + 1)
        if len(content) > limit:
            raise InputError(f"{path}: larger than {most}")
        if stat.S_ISFIFO(mode) and not content:
            raise InputError(f"{path}: a pipe with nothing in it, where up to {most} is read")
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error


@cache
def load_module(path: Path) -> ModuleType:
    """Run a Python file that is in no package, once."""
    spec = importlib.util.spec_from_file_location(f"hegauge_file_{digest(str(path))}", path)
    if not path.is_file() or spec is None:
        raise InputError(f"{path}: no such Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    return module


def write_atomically(path: Path, text: str) -> None:
    """Write so that a crash at any moment leaves either the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise _full(path.parent) if error.errno in (errno.ENOSPC, errno.EDQUOT) else error from None
    finally:
        partial.unlink(missing_ok=True)


def check_room(folder: Path) -> None:
    """For where a full disk would otherwise show as some other fault."""
    if shutil.disk_usage(folder).free < _LEAST_ROOM:
        raise _full(folder)


def _full(folder: Path) -> OSError:
    return OSError(
        f"the disk of {folder.resolve()} is full; free some room and run again, "
        "which keeps every finished sample"
    )


def digest(*parts: Any) -> str:
    """A short name for JSON-able content."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def digest_files(paths: Iterable[Path]) -> str:
    """A short name for the contents of files and folders, wherever they are kept."""
    contents = []
    for root in paths:
        for path in _source_files(root):
            with path.open("rb") as file:
                content = hashlib.file_digest(file, "sha256").hexdigest()
            contents.append((str(path.relative_to(root)), content))
    return digest(sorted(contents))


def _source_files(path: Path) -> Iterable[Path]:
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in path.iterdir():
            if not any(map(child.match, _BY_PRODUCTS)):
                yield from _source_files(child)
