"""Chosen parameters as a library's own set-up code, or as a study."""

import textwrap
from pathlib import Path

import jinja2
import yaml

from hegauge.choosing.candidates import Candidate
from hegauge.choosing.choice import warning_about
from hegauge.choosing.packing import packing_remarks, summed_slots
from hegauge.errors import InputError
from hegauge.families.rlwe.primes import primes_of
from hegauge.reports.units import quantity
from hegauge.workloads.catalog import is_workload_file


def as_code(chosen: Candidate) -> str:
    """From the manifest's `template`, which gets the effective parameters. Else a study."""
    manifest, record = chosen.plan.point.manifest, chosen.record
    if manifest.template is None:
        return as_study(chosen)
    if "calls" in manifest.settings and record.params.get("calls") != "ordinary":
        raise InputError("only a choice that was made for ordinary calls can be emitted as code")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(manifest.folder),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    assert chosen.plan.proposal
    gates = chosen.plan.proposal.worst_program.gates
    try:
        return environment.get_template(manifest.template).render(
            record.params,
            remarks=_wrapped([*_remarks(chosen), *packing_remarks(chosen.plan.proposal)]),
            summed=summed_slots(chosen.plan.proposal),
            primes_of=primes_of,
            gates={gate.op for gate in gates},
            rotations=sorted({gate.steps for gate in gates if gate.steps}),
        )
    except jinja2.TemplateError as error:
        raise InputError(f"{manifest.folder / manifest.template}: {error}") from error


def as_study(chosen: Candidate) -> str:
    point, params = chosen.plan.point, chosen.plan.record.params
    pinned = point.settings | {key: params[key] for key in point.family.keys() if key in params}  # noqa: SIM118
    # In a study a list is an axis.
    pinned = {k: "+".join(map(str, v)) if isinstance(v, list) else v for k, v in pinned.items()}
    is_file = is_workload_file(point.workload)
    sweep = {
        "driver": {"name": point.driver} | pinned,
        "workload": {"name": str(Path(point.workload).resolve()) if is_file else point.workload}
        | point.workload_params,
        "security": point.target,
        "threads": point.threads,
    }
    study = {"driver_path": str(point.driver_folder)} if not point.manifest.is_shipped else {}
    head = "".join(f"# {line}\n" for line in _wrapped(_remarks(chosen)))
    return head + yaml.safe_dump(study | {"sweeps": [sweep]}, sort_keys=False)


def _remarks(chosen: Candidate) -> list[str]:
    record, costs = chosen.record, chosen.costs
    assert record.security and costs
    keys = len(record.samples)
    proof = f"Ran under {keys} key{'s' * (keys > 1)}" if keys else "Predicted, never run"
    return [
        f"Chosen by hegauge {record.hegauge_version} for {record.workload}.",
        f"Security: {quantity(record.security.bits, 'bits')} bits ({record.security.model}).",
        f"{proof}. The failure probability is {costs.failure} for this circuit, with its gates in "
        "their order. Choose again if it changes.",
        warning_about(chosen),
    ]


def _wrapped(lines: list[str]) -> list[str]:
    """For a comment. Only printable text reaches it, so nothing can end it."""
    printable = ("".join(filter(str.isprintable, line)) for line in lines)
    return [part for line in printable for part in textwrap.wrap(line, 96)]
