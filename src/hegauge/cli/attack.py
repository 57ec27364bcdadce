"""hegauge attack"""

from typing import Annotated

import typer

from hegauge.attacks.attack import Secret, Sizes
from hegauge.attacks.catalog import ATTACKS
from hegauge.attacks.trial import MAX_SECONDS, Measurement, attempt, refuse_if_hopeless
from hegauge.cli.display import pairs, print_json, print_rows
from hegauge.cli.options import Json, whole_bits
from hegauge.errors import InputError, one_of
from hegauge.forms import fill
from hegauge.reports.units import quantity
from hegauge_estimators import CMNT_SETS


def attack(
    name: Annotated[str, typer.Argument(help=f"One of {', '.join(ATTACKS)}.")],
    preset: Annotated[
        str | None, typer.Option(help=f"A set of CMNT: {', '.join(CMNT_SETS)}. Sizes override it.")
    ] = None,
    rho: Annotated[int | None, typer.Option(help="Bits of the noise.")] = None,
    eta: Annotated[int | None, typer.Option(help="Bits of the secret prime.")] = None,
    gamma: Annotated[str | None, typer.Option(help="Bits of a ciphertext, such as 1.6e5.")] = None,
    big_theta: Annotated[int | None, typer.Option(help="Terms of the subset sum.")] = None,
    n: Annotated[int | None, typer.Option(help="LWE: the dimension.")] = None,
    log_q: Annotated[float | None, typer.Option(help="LWE: bits of the modulus.")] = None,
    secret: Annotated[str | None, typer.Option(help="LWE: ternary (default) or gaussian.")] = None,
    stddev: Annotated[float | None, typer.Option(help="LWE: of the error; 3.19.")] = None,
    seed: Annotated[int, typer.Option(help="Of the instance.")] = 1,
    seconds: Annotated[
        float, typer.Option(help="The limit on CPU time, to make the instance and to attack it.")
    ] = 600,
    as_json: Json = False,
) -> None:
    """Generate an instance, attack its public values, and compare the result with the secret."""
    chosen = ATTACKS[one_of("attack", name, ATTACKS)]
    if not 0 < seconds <= MAX_SECONDS:
        raise InputError(f"--seconds must be above 0 and at most {MAX_SECONDS:,}")
    bits = None if gamma is None else whole_bits("--gamma", gamma)
    integer = {"preset": preset, "rho": rho, "eta": eta, "gamma": bits, "big_theta": big_theta}
    sizes = fill(Sizes, integer | {"n": n, "log_q": log_q, "secret": secret, "stddev": stddev})
    refuse_if_hopeless(chosen, sizes, seconds)
    result = attempt(chosen, sizes, seed, seconds)
    if as_json:
        print_json(result.model_dump(mode="json"))
    else:
        print_rows(["", ""], _rows(result))
    raise typer.Exit(0 if result.status == "ok" else 1)


def _rows(result: Measurement) -> list[tuple[str, str]]:
    verdict = f"{result.status}: {result.reason or 'the recovered secret is the real one'}"
    rows = [
        ("Attack", result.attack),
        ("Problem", f"{pairs(result.problem)}, seed={result.seed}"),
        ("Status", verdict),
        ("CPU time", quantity(result.seconds, "seconds") if result.seconds else ""),
        ("At", pairs(result.details)),
        ("Recovered", _shortened(result.recovered)),
        ("Real", _shortened(result.real)),
    ]
    return [row for row in rows if row[1]]


def _shortened(secret: Secret | None) -> str:
    text = str(secret or "")
    return text if len(text) <= 64 else f"{text[:30]}...{text[-30:]}"
