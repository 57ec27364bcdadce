"""Run a study through Snakemake."""

import errno
import json
import logging
import os
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from hegauge.drivers import module_path
from hegauge.drivers.process import Command, supervise
from hegauge.errors import InputError, one_of
from hegauge.files import SHIPPED, cache_folder, check_room
from hegauge.records.record import Record
from hegauge.reports.table import Rendered, render
from hegauge.studies.folders import Folders
from hegauge.studies.study import Study, load_study
from hegauge.studies.summary import read_results

log = logging.getLogger(__name__)

SNAKEFILE = str(SHIPPED / "Snakefile")
"""For a `module` statement in another workflow."""
_PROFILES = SHIPPED / "workflows" / "profiles"


@dataclass(frozen=True)
class StudyResult:
    """What running a study gave. After a dry run, it has no records and no tables."""

    study: str
    results: Path
    plots: Path
    records: list[Record] = field(default_factory=list)
    """Its parts' too."""
    tables: list[Rendered] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """`wrong` or `crashed` cells, no `ok` one, or an unexplained difference from a paper."""
    unexpected: list[str] = field(default_factory=list)
    """Empty cells that the study does not list under `expect_empty`."""


def run(
    study: str | Path,
    *,
    out: Path = Path(),
    full: bool = False,
    profile: str | Path = "default",
    cores: int | None = None,
    dry_run: bool = False,
    driver_path: Sequence[Path] = (),
    snakemake_args: Sequence[str] = (),
) -> StudyResult:
    """Build, measure and report whatever is not up to date, in `out`/results and `out`/plots."""
    started = datetime.now(UTC)
    loaded = load_study(study, driver_path, full=full, out=out)
    folders = Folders.of(loaded.name, out)
    loaded.check_stored(folders.results)
    config = {
        "study": str(loaded.path),
        "driver_path": [str(Path(p).resolve()) for p in driver_path],
        "full": full,
    }
    dry_run = dry_run or bool({"-n", "--dry-run", "--dryrun"} & set(snakemake_args))
    options = ["--workflow-profile", str(_profile_folder(profile))]
    options += ["--dry-run"] if dry_run else ["--quiet", "rules", "host"]
    options += ["--cores", str(cores)] if cores else []
    code = _snakemake(out, config, [*options, *snakemake_args])
    if code or dry_run or not folders.summary.exists():
        check_room(out)
        failures = [f"the workflow stopped; its logs are in {folders.work}"] if code else []
        return StudyResult(loaded.name, folders.results, folders.plots, failures=failures)
    result = _result(loaded, folders)
    _log_share(result.records, started)
    return result


def _profile_folder(profile: str | Path) -> Path:
    if (Path(profile) / "config.yaml").is_file():
        return Path(profile).resolve()
    shipped = sorted(folder.name for folder in _PROFILES.iterdir())
    return _PROFILES / one_of("profile (or folder with a config.yaml)", profile, shipped)


def _snakemake(out: Path, config: Mapping[str, object], options: list[str]) -> int:
    """Our own lock replaces Snakemake's, since the kernel frees it however the run ends."""
    state = out / ".snakemake"
    if cause := _unwritable(state):
        raise InputError(f"cannot write in {out.resolve()} ({cause}); give another --out")
    check_room(state)
    env = _environment()
    argv = [sys.executable, "-m", "snakemake", "output", "--snakefile", SNAKEFILE]
    try:
        with (
            FileLock(state / "hegauge.lock", timeout=2),
            tempfile.TemporaryDirectory(dir=state) as folder,
        ):
            config_file = Path(folder).resolve() / "config.json"
            mistake_file = config_file.with_name("mistake.json")
            config_file.write_text(json.dumps({**config, "mistake_file": str(mistake_file)}))
            argv += ["--configfile", str(config_file), "--nolock"]
            ended = supervise(Command([*argv, *options], out, env), stdout=2, stderr=2)
            if mistake_file.exists():
                raise InputError(json.loads(mistake_file.read_text()))
            return ended.code
    except Timeout as error:
        raise InputError(
            f"another hegauge run is using {out.resolve()}; wait for it, or give another --out"
        ) from error


def _environment() -> dict[str, str]:
    """For Snakemake, which starts in another folder, and for the jobs that it starts."""
    cache = cache_folder()
    if cause := _unwritable(cache):
        raise InputError(
            f"cannot write the cache {cache} ({cause}); set HEGAUGE_CACHE to a folder that you can"
            " write in"
        )
    # Without a safe path, `python -m` would take a user's select.py for the standard module.
    env = os.environ | {"HEGAUGE_CACHE": str(cache), "PYTHONSAFEPATH": "1"}
    env = module_path.with_entries(env, module_path.listed_in(env))
    if _unwritable(platformdirs.user_cache_path("snakemake")):
        env["XDG_CACHE_HOME"] = str(cache)
    return env


def _unwritable(folder: Path) -> str | None:
    """Why it is, once it has been made if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        return error.strerror
    return None if os.access(folder, os.W_OK) else "Permission denied"


def _result(study: Study, folders: Folders) -> StudyResult:
    (summary, records), *parts = read_results(folders)
    findings = summary.findings
    for part, its_records in parts:
        records += its_records
        findings += [f"{part.study}: {finding}" for finding in part.findings]
    return StudyResult(
        study.name,
        folders.results,
        folders.plots,
        records,
        [render(summary.tables[name]) for name in summary.shown],
        findings,
        summary.failures,
        summary.unexpected,
    )


def _log_share(records: list[Record], started: datetime) -> None:
    fresh = {
        (sample.started, sample.wall_seconds)
        for record in records
        for sample in record.samples
        if datetime.fromisoformat(sample.started) >= started
    }
    if fresh:
        wall = (datetime.now(UTC) - started).total_seconds()
        share = sum(seconds for _, seconds in fresh) / wall
        log.info("%d processes; drivers ran for %.0f%% of %.0f s", len(fresh), 100 * share, wall)
