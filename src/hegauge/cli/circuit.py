"""hegauge circuit"""

from dataclasses import asdict
from typing import Annotated

import typer

from hegauge.circuits.bristol.write import to_bristol
from hegauge.circuits.dot import to_dot
from hegauge.circuits.shape import MAX_DEGREE, shape
from hegauge.cli.display import print_json, print_rows
from hegauge.cli.options import Json, WorkloadSpec
from hegauge.errors import one_of
from hegauge.workloads.catalog import load_workload, spec_of, traced

_EXPORTS = {"bristol": to_bristol, "dot": to_dot}


def circuit(
    workload: WorkloadSpec,
    export: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help=f"Print the circuit as: {', '.join(_EXPORTS)}."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Count a workload's gates, and give its depth, degree and ranges."""
    loaded = load_workload(workload)
    write = _EXPORTS[one_of("format", export, _EXPORTS)] if export else None
    graph = traced(loaded)
    exported = write(graph) if write else None
    if exported and not as_json:
        typer.echo(exported, nl=False)
        return
    inputs, outputs = (
        {name: asdict(domain) for name, domain in side.items()} for side in loaded.ports(graph)
    )
    form = shape(graph)
    facts = {"workload": spec_of(loaded), "modulus": graph.modulus} | asdict(form)
    facts["parallelism"] = round(form.parallelism, 2)
    is_exact = form.degree < MAX_DEGREE
    if as_json:
        print_json(
            facts
            | {"degree_is_exact": is_exact}
            | {"inputs": inputs, "outputs": outputs}
            | ({"export": exported} if exported else {})
        )
    else:
        if not is_exact:
            facts["degree"] = f"at least 2^{MAX_DEGREE.bit_length() - 1}"
        rows = [
            (key, "none (the integers)" if value is None else str(value))
            for key, value in facts.items()
        ]
        for kind, vectors in (("input", inputs), ("output", outputs)):
            rows += [
                (f"{kind} {name}", "{length} from {low} to {high}".format_map(v))
                for name, v in vectors.items()
            ]
        print_rows(["", ""], rows)
