"""What the Snakemake rules read: every job of a study, with its files and its orders."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from hegauge.errors import InputError
from hegauge.files import cache_folder, digest, write_atomically
from hegauge.forms import Form, OneOrMany, fill
from hegauge.studies.folders import Folders
from hegauge.studies.jobs import Job, Jobs
from hegauge.studies.study import load_study


class _Config(Form):
    study: str
    driver_path: OneOrMany[Path] = []
    full: bool = False


class Workflow(BaseModel):
    python: str
    receipt: str
    """The output of a build, with a wildcard for its name."""
    work: Path
    jobs: dict[str, dict[str, Job]]
    """By step, and then by name."""

    def outputs(self, *steps: str) -> list[str]:
        return [path for step in steps for job in self.jobs[step].values() for path in job.outputs]

    def job(self, step: str, key: Any) -> Job:
        """By its name, or by a rule's wildcards."""
        if not isinstance(key, str):
            key = "/".join(filter(None, [key.get("study"), key.name]))
        return self.jobs[step][key]


def planned(config: Mapping[str, Any], is_main_process: bool = True) -> Workflow:
    """From `--config study=... driver_path=... full=...`.

    A cluster's node reads the rules again. It takes the jobs as the main process planned them,
    since their names depend on the machine.

    Snakemake would bury bad input in its stack, so `run` names a `mistake_file` to receive it.
    """
    try:
        return _planned(config, is_main_process)
    except InputError as error:
        if "mistake_file" not in config:
            raise
        Path(config["mistake_file"]).write_text(json.dumps(str(error)))
        sys.exit(2)


def _planned(config: Mapping[str, Any], is_main_process: bool) -> Workflow:
    if "study" not in config:
        raise InputError("name a study: snakemake --config study=quick")
    asked = fill(_Config, {key: config[key] for key in _Config.model_fields if key in config})
    kept = Path(".snakemake", "hegauge", f"{digest(asked.model_dump_json())}.json")
    if not is_main_process:
        return Workflow.model_validate_json(kept.read_bytes())
    driver_path = [folder.resolve() for folder in asked.driver_path]
    study = load_study(asked.study, driver_path, full=asked.full)
    workflow = Workflow(
        python=sys.executable,
        receipt=str(cache_folder() / "builds" / "{name}" / "receipt.json"),
        work=Folders.of(study.name).work,
        jobs=Jobs(study, driver_path).by_step,
    )
    write_atomically(kept, workflow.model_dump_json())
    return workflow
