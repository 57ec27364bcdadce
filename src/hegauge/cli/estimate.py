"""hegauge estimate"""

import logging
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

import hegauge_estimators as estimators
from hegauge.cli.display import pairs, print_json, print_rows
from hegauge.cli.options import Json, whole_bits
from hegauge.errors import InputError, one_of
from hegauge.reports.units import quantity
from hegauge.security import described, from_estimate
from hegauge_estimators import agcd, factoring, lwe, pairing

app = typer.Typer(
    no_args_is_help=True,
    help="Estimate the security of a problem, or with --security find parameters that reach it.",
)

Target = Annotated[
    float | None,
    typer.Option("--security", metavar="BITS", help="Find the sizes that are left out."),
]


@app.callback()
def _show_progress(context: typer.Context) -> None:
    log, handler = logging.getLogger(estimators.__name__), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    context.call_on_close(lambda: log.removeHandler(handler))


def _model_option(models: tuple[str, ...]) -> Any:
    return typer.Option(help=f"One of {', '.join(models)}.")


@app.command("lwe")
def estimate_lwe(
    n: Annotated[int | None, typer.Option(help="The dimension, or the ring's degree.")] = None,
    log_q: Annotated[
        float | None, typer.Option(metavar="BITS", help="With key-switching primes.")
    ] = None,
    secret: Annotated[
        str,
        typer.Option(metavar="KIND", help="ternary, binary, gaussian, uniform or sparse:WEIGHT."),
    ] = "ternary",
    stddev: Annotated[
        float | None, typer.Option(help="The error's standard deviation; by default 3.19.")
    ] = None,
    width: Annotated[
        float | None, typer.Option(help="Or its Gaussian width, sqrt(2 pi) times as large.")
    ] = None,
    secret_stddev: Annotated[
        float | None, typer.Option(help="Of a gaussian secret; by default the error's.")
    ] = None,
    samples: Annotated[
        int | None, typer.Option(help="By default, as many as an attack wants.")
    ] = None,
    model: Annotated[str, _model_option(lwe.MODELS)] = lwe.MODELS[0],
    target: Target = None,
    as_json: Json = False,
) -> None:
    """LWE and ring LWE."""
    if stddev is not None and width is not None:
        raise InputError("give --stddev or --width, not both")
    stddev = (
        width / math.sqrt(2 * math.pi) if width is not None else 3.19 if stddev is None else stddev
    )
    model = model.lower()
    if target is not None:
        if (n is None) == (log_q is None) or (secret_stddev, samples) != (None, None):
            raise InputError(
                "--security takes one of --n and --log-q, and neither --samples nor --secret-stddev"
            )
        if n is not None:
            log_q = lwe.largest_log_q(n, target, secret=secret, stddev=stddev, model=model)
        elif log_q is not None:
            n = lwe.smallest_n(log_q, target, secret=secret, stddev=stddev, model=model)
        if n is None or log_q is None:
            raise InputError(f"no parameters reach {target:g} bits; raise --n or lower --log-q")
    if n is None or log_q is None:
        raise InputError("give --n and --log-q, or one of them and --security")
    _report(estimators.Lwe(n, log_q, secret, stddev, secret_stddev, samples), model, as_json)


@app.command("pairing")
def estimate_pairing(
    curve: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(pairing.CURVES)}.")
    ] = None,
    family: Annotated[
        str | None, typer.Option(help=f"One of {', '.join(pairing.FAMILIES)}, or composite.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="X", help="Decimal, 0x..., or like -2^77+2^50+2^33.")
    ] = None,
    order_bits: Annotated[
        int | None, typer.Option(help="Of a supersingular curve of composite order.")
    ] = None,
    model: Annotated[str, _model_option(pairing.MODELS)] = pairing.MODELS[0],
    target: Target = None,
    as_json: Json = False,
) -> None:
    """Pairing-friendly curves."""
    composite = (family or "").lower() == "composite"
    problem: estimators.Problem
    if sum(option is not None for option in (curve, seed, order_bits, target)) != 1:
        raise InputError("give --curve, or --order-bits, or --family with --seed or --security")
    if curve is not None and family is None:
        problem = estimators.PairingCurve.named(curve)
    elif order_bits is not None and (composite or family is None):
        problem = estimators.CompositeCurve(order_bits)
    elif target is not None and composite:
        problem = pairing.smallest_composite(target, model)
    elif target is not None and family is not None:
        problem = pairing.smallest_curve(family, target, model)
    elif seed is not None and family is not None:
        problem = estimators.PairingCurve(family, _seed(seed))
    else:
        raise InputError("--family goes with --seed or --security, and they need it")
    sizes = (
        {"p_bits": problem.p.bit_length(), "r_bits": problem.r.bit_length()}
        if isinstance(problem, estimators.PairingCurve)
        else {}
    )
    _report(problem, model, as_json, sizes)


@app.command("factoring")
def estimate_factoring(
    bits: Annotated[int | None, typer.Option(help="Of the modulus.")] = None,
    factor_bits: Annotated[
        int | None, typer.Option(help="Of its smallest factor; by default half.")
    ] = None,
    model: Annotated[str, _model_option(factoring.MODELS)] = factoring.MODELS[0],
    target: Target = None,
    as_json: Json = False,
) -> None:
    """Factoring, beside NIST's and ECRYPT's figures."""
    if target is not None and bits is None and factor_bits is None:
        bits = factoring.smallest_modulus(target, model)
    elif bits is None or target is not None:
        raise InputError("give --bits, or --security alone")
    _report(estimators.Factoring(bits, factor_bits), model, as_json, beside=factoring.MODELS)


@app.command("field-log")
def estimate_field_log(
    bits: Annotated[int, typer.Option(help="Of the prime.")],
    subgroup_bits: Annotated[
        int | None, typer.Option(help="Of the base's order; by default a safe prime's.")
    ] = None,
    model: Annotated[str, _model_option(factoring.MODELS)] = factoring.MODELS[0],
    as_json: Json = False,
) -> None:
    """Discrete logarithms in a prime field, beside NIST's and ECRYPT's figures."""
    _report(estimators.FieldLog(bits, subgroup_bits), model, as_json, beside=factoring.MODELS)


@app.command("agcd")
def estimate_agcd(
    rho: Annotated[int | None, typer.Option(help="Bits of the noise.")] = None,
    eta: Annotated[int | None, typer.Option(help="Bits of the secret prime.")] = None,
    gamma: Annotated[str | None, typer.Option(help="Bits of a ciphertext, such as 1.6e5.")] = None,
    preset: Annotated[
        str | None,
        typer.Option(help=f"A set of CMNT, with its subset sums: {', '.join(agcd.CMNT_SETS)}."),
    ] = None,
    compressed_key: Annotated[
        bool,
        typer.Option("--compressed-key", help="With --preset: compress the key as CMNT does."),
    ] = False,
    exact_multiple: Annotated[
        bool, typer.Option(help="Whether x0, a multiple of the prime with no noise, is public.")
    ] = True,
    degree: Annotated[
        int, typer.Option(help="With --security: of the polynomials to evaluate.")
    ] = 60,
    model: Annotated[str, _model_option(agcd.MODELS)] = agcd.MODELS[0],
    calibration: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Measured costs: results/attacks/calibration.json."),
    ] = None,
    target: Target = None,
    as_json: Json = False,
) -> None:
    """The approximate GCD problem."""
    if calibration and one_of("model", model, agcd.MODELS) != agcd.MODELS[0]:
        raise InputError(f"--calibration goes with the model {agcd.MODELS[0]}")
    costs = agcd.calibrated(agcd.Calibration.read(calibration)) if calibration else None
    sized = (rho, eta, gamma) != (None, None, None) or not exact_multiple
    if (
        rho is not None
        and eta is not None
        and gamma is not None
        and (preset, target) == (None, None)
    ):
        problem = estimators.Agcd(rho, eta, whole_bits("--gamma", gamma), exact_multiple)
    elif preset is not None and target is None and not sized:
        problem = agcd.CMNT_SETS[one_of("preset", preset, agcd.CMNT_SETS)]
    elif target is not None and preset is None and not sized:
        problem = agcd.smallest_agcd(target, degree=degree, model=model, costs=costs)
    else:
        raise InputError("give --rho, --eta and --gamma, or --preset, or --security")
    if compressed_key:
        if preset is None:
            raise InputError("--compressed-key goes with --preset")
        problem = replace(problem, compressed_key=True)
    _report(problem, model, as_json, costed=agcd.estimate(problem, model, costs=costs))


def _seed(text: str) -> int:
    """A sum of signed terms, each a number or a power, which is how papers print seeds."""
    term = r"([+-])(0x[0-9a-f]{1,800}|[0-9]{1,900})(?:\^([0-9]{1,3}))?"
    compact = text.lower().replace(" ", "").replace("**", "^").replace("\N{MINUS SIGN}", "-")
    compact = compact if compact.startswith(("+", "-")) else f"+{compact}"
    if len(compact) > 2000 or not re.fullmatch(f"(?:{term})+", compact):
        raise InputError(f"--seed {text:.60}: expected decimal, 0x..., or a sum like -2^77+2^50+1")
    return sum(
        int(f"{sign}1") * int(base, 16 if "x" in base else 10) ** int(power or 1)
        for sign, base, power in re.findall(term, compact)
    )


def _report(
    problem: estimators.Problem,
    model: str,
    as_json: bool,
    derived: Mapping[str, int] | None = None,
    beside: Sequence[str] = (),
    costed: estimators.Estimate | None = None,
) -> None:
    """The problem as it was understood, the verdict, and every attack."""
    security = from_estimate(costed or estimators.estimate(problem, model))
    understood = described(problem) | dict(derived or {})
    others = {
        other: estimators.estimate(problem, other).bits
        for other in beside
        if other != security.model
    }
    if as_json:
        print_json(
            security.model_dump()
            | {"problem": understood}
            | ({"other_models": others} if others else {})
        )
        return
    verdict = f"{quantity(security.bits, 'bits')} bits" if security.bits is not None else "unknown"
    rows = [
        ("Problem", pairs(understood)),
        ("Security", f"{verdict} ({security.model})"),
        ("Status", ": ".join(filter(None, [security.status, security.note]))),
        *((f"By {other}", f"{quantity(bits, 'bits')} bits") for other, bits in others.items()),
    ]
    print_rows(["", ""], rows)
    typer.echo()
    attacks = [
        (a.name, quantity(a.bits, "bits") or "failed", pairs(a.details)) for a in security.attacks
    ]
    print_rows(["Attack", "Bits", "At"], attacks)
