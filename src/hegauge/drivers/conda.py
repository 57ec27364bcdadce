"""Conda environments, each made once in the cache."""

import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from hegauge.drivers.lock import exclusively
from hegauge.errors import PointFailed
from hegauge.files import cache_folder, digest_files

log = logging.getLogger(__name__)

INSTALL = "install micromamba, mamba or conda, to make its environment"


def tool() -> str | None:
    named = [os.environ.get("MAMBA_EXE"), os.environ.get("CONDA_EXE")]
    names = filter(None, ["micromamba", "mamba", "conda", *named])
    return next(filter(None, map(shutil.which, names)), None)


def prefix_of(file: Path) -> Path:
    return cache_folder() / "envs" / digest_files([file])


def ensure(file: Path, run: Callable[[list[str]], object], remedy: str = INSTALL) -> None:
    """`run` runs a command, and raises if that fails. A half-made environment is made anew."""
    prefix = prefix_of(file)
    made = prefix / ".created"
    with exclusively(prefix, f"making the environment {file.stem}"):
        if made.exists():
            return
        if (conda := tool()) is None:
            raise PointFailed("unavailable", remedy)
        log.info("making the environment %s (first use only)", file.stem)
        if prefix.exists():
            shutil.rmtree(prefix)
        options = ["--yes", "--quiet", "--prefix", str(prefix), "--file", str(file)]
        run([conda, "env", "create", *options])
        made.touch()
