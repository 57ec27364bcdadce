"""The name of a study that gives none. Two files of different names never share a folder."""

import re
from pathlib import Path

from hegauge.files import digest, write_atomically
from hegauge.studies.folders import Folders

RESERVED = ("store", "reference")


def name_for(path: Path, out: Path) -> str:
    """The words of the file's name, with a digest if those are taken under `out`/results."""
    words = _words(path)
    apart = f"{words[:40] or 'study'}-{digest(path.stem)[:8]}"
    if not words or words.lower() in RESERVED or Folders.of(apart, out).results.is_dir():
        return apart
    try:
        is_free = Folders.of(words, out).owner.read_text("utf-8").strip() == digest(path.stem)
    except (OSError, ValueError):
        is_free = words == path.stem or not any(
            other.stem != path.stem and _words(other) == words
            for other in path.parent.glob("*.y*ml")
        )
    return words if is_free else apart


def claim(folders: Folders, path: Path) -> None:
    """Note that these results come from a study file of this name."""
    write_atomically(folders.owner, digest(path.stem) + "\n")


def _words(path: Path) -> str:
    return re.sub(r"[^\w+-]+", "-", path.stem).strip("-")
