"""The verb `gate`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from filelock import FileLock

from hegauge.drivers.catalog import forget_drivers
from hegauge.errors import InputError
from hegauge.files import cache_folder, digest
from hegauge.gating.acceptance import FILE_NAME, Acceptance, accepted, read_acceptances
from hegauge.gating.findings import Comparison
from hegauge.gating.rounds import FIRST_ROUNDS, interleaved
from hegauge.gating.rules import Rules
from hegauge.gating.sides import Side, library_names
from hegauge.gating.stored import compared
from hegauge.gating.trees import copy_commit, copy_working_tree, repository_of
from hegauge.measuring.group import measure
from hegauge.measuring.point import plan
from hegauge.records.store import records_in
from hegauge.studies.study import Study, load_study
from hegauge.workloads.catalog import forget_workload_files


def gate(
    study: str | Path,
    base: str | Path,
    *,
    rules: Rules | None = None,
    libraries: Mapping[str, Path] | None = None,
    base_libraries: Mapping[str, Path] | None = None,
    accept: Path | None = None,
    driver_path: Sequence[Path] = (),
) -> Comparison:
    """Run `study` on the working tree and on `base`, and compare them.

    `base` is a commit of the current repository, a folder with the base's sources, or a folder
    of stored results, against which only exact quantities count. Each of `libraries` is taken from
    each side's own tree, unless `base_libraries` says where the base's copy is.
    """
    loaded, rules, folder = load_study(study, driver_path), rules or Rules(), Path(base).resolve()
    _check_is_fixed(loaded)
    repository = repository_of(Path.cwd()) or repository_of(loaded.path.parent)
    root = repository or Path.cwd()
    accept_file = accept or root / FILE_NAME
    acceptances = read_acceptances(accept_file) if accept or accept_file.exists() else []
    if (folder / "records").is_dir():
        return accepted(_against_stored(loaded, folder, rules), acceptances)
    if not folder.is_dir() and repository is None:
        raise InputError(f"--base {base}: no such folder, and {root} is in no git repository")

    work = cache_folder() / "gate" / digest(str(root))
    work.mkdir(parents=True, exist_ok=True)
    with FileLock(work / "lock"):
        before = Side(root, folder, by_name=True) if folder.is_dir() else Side(root, work / "base")
        after = Side(root, work / "head" if repository else root)
        if repository:
            copy_working_tree(repository, after.tree)
            if not folder.is_dir():
                copy_commit(repository, str(base), before.tree)
        forget_drivers()
        forget_workload_files()
        old, new = _copies(loaded, before, after, libraries or {}, base_libraries or {})
        candidates = after.points(loaded, driver_path, new)
        for point in loaded.points:
            if point.id not in candidates:
                raise InputError(f"git ignores the driver {point.driver} or {point.workload}")
        bases = before.points(loaded, driver_path, old)
        comparison = interleaved(
            bases, candidates, loaded.file.measure, rules, loaded.file.gate.metrics
        )
        return accepted(comparison, _unspent(acceptances, before.own(accept_file), accept_file))


def _check_is_fixed(study: Study) -> None:
    if study.parts:
        names = ", ".join(part.name for part in study.parts)
        raise InputError(f"{study.name} is made of other studies; gate one of {names}")
    if any(point.tune is not None for point in study.points):
        raise InputError(
            f"{study.name} has `tune`, under which the two sides would run different parameters; "
            "give the parameters, as `hegauge choose --emit-study` writes them"
        )


def _copies(
    study: Study, before: Side, after: Side, given: Mapping[str, Path], of_base: Mapping[str, Path]
) -> tuple[dict[str, Path], dict[str, Path]]:
    """Where each side has its libraries. A copy that git does not hold is used where it is."""
    given, of_base = library_names(study, given), library_names(study, of_base)
    new = {n: after.own(p) if after.own(p).exists() else p.resolve() for n, p in given.items()}
    old = {name: before.own(path) for name, path in given.items()}
    old |= {name: path.resolve() for name, path in of_base.items()}
    for name, path in [*given.items(), *of_base.items()]:
        if not path.exists():
            raise InputError(f"library {name}: there is no {path}")
        if not old[name].exists() or old[name] == new.get(name):
            raise InputError(
                f"the base has no copy of its own of {path}; say where that is with "
                f"--base-library {name}=PATH"
            )
    return old, new


def _against_stored(study: Study, results: Path, rules: Rules) -> Comparison:
    bases = {record.id: record for record in records_in(results)}
    method = study.file.measure.model_copy(update={"processes": FIRST_ROUNDS, "seconds": 0})
    records = measure([plan(point) for point in study.points], method)
    exactly = rules.model_copy(update={"exact": True})
    comparison = compared(bases, {record.id: record for record in records}, exactly)
    note = "The base is stored results, so times and memory are not compared."
    return comparison.model_copy(update={"notes": [note, *comparison.notes]})


def _unspent(acceptances: list[Acceptance], in_base: Path, in_tree: Path) -> list[Acceptance]:
    """An entry that the base has too belonged to an earlier change, and must not hide this one."""
    is_older = in_base != in_tree.resolve() and in_base.exists()
    spent = read_acceptances(in_base) if is_older else []
    return [entry for entry in acceptances if entry not in spent]
