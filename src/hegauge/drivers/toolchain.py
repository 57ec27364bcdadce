"""The programs and Python modules that a driver needs, and which of them are here."""

import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from hegauge.drivers import conda, libraries
from hegauge.drivers.manifest import Recipe


def search_path() -> str:
    """PATH, led by this Python's own folder: its environment works without being activated."""
    return os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])


def missing(recipe: Recipe) -> str:
    """What to install before this recipe can be built; empty if nothing."""
    programs = [name for name in recipe.requires if not shutil.which(name, path=search_path())]
    packages = [
        package
        for module, package in recipe.python_modules.items()
        if module not in recipe.copies and importlib.util.find_spec(module) is None
    ]
    steps = [f"install {', '.join(programs)} on PATH"] if programs else []
    steps += [_pip_install(packages)] if packages else []
    steps += libraries.missing(recipe)
    if recipe.environment and conda.tool() is None:
        steps.append(conda.INSTALL)
    return ", and ".join(steps)


def _pip_install(packages: list[str]) -> str:
    here = f"Python {sys.version_info.major}.{sys.version_info.minor} on {platform.machine()}"
    return (
        f"run `pip install {' '.join(packages)}` (if there is no wheel for {here}, "
        "build it from source, or use a Python and a machine that have one)"
    )


def identity(recipe: Recipe) -> list[str]:
    """Whatever about the toolchain calls for a new build when it changes."""
    flags = [os.environ.get(name, "") for name in ("RUSTFLAGS", "CFLAGS", "CXXFLAGS", "CC", "CXX")]
    versions = [_version(program, search_path()) for program in recipe.requires]
    copies = libraries.identity(recipe)
    return [missing(recipe), *versions, *copies, *(flags if recipe.command else [])]


@cache
def _version(program: str, path: str) -> str:
    found = shutil.which(program, path=path)
    if found is None:
        return ""
    option = "version" if program == "go" else "--version"
    ran = subprocess.run([found, option], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    return ran.stdout.partition("\n")[0]
