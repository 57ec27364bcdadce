"""The estimators' own tables, beside published figures. They need no records."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any

import hegauge_estimators as estimators
from hegauge.families.integer import Sizes
from hegauge.files import SHIPPED
from hegauge.forms import YamlFile
from hegauge.records.record import Record
from hegauge.reports.sources import Source
from hegauge.reports.table import Column, Row, Table
from hegauge.security import assess, described, from_estimate

_LEVELS = (80, 100, 128, 192, 256)
_TARGET = Column("target", "Target", "number")
_LOG_Q = 200
"""Of the RLWE row of the key sizes: about what three levels take with a 17-bit plaintext."""


def largest_log_q(_: list[Record]) -> Table:
    rows = []
    for target in (128, 192, 256):
        for n in (2**k for k in range(10, 18)):
            old, new = (_published()["largest_log_q"][year][target].get(n) for year in (2018, 2024))
            today = estimators.estimate(estimators.Lwe(n, old)).bits if old else None
            ours = estimators.largest_log_q(n, target)
            rows.append(
                {
                    "target": target,
                    "n": n,
                    "computed": ours,
                    "2024": new,
                    "2018": old,
                    "today": today,
                }
            )
    return Table(
        "The largest log q, for a ternary secret and an error of standard deviation 3.19",
        [_TARGET, Column("n", "n", "number")],
        [
            Column("computed", "Largest log q, computed", "number"),
            Column("2024", "2024 guidelines (published)", "number"),
            Column("2018", "2018 standard (published)", "number"),
            Column("today", "Bits of the 2018 set today", "bits"),
        ],
        rows,
        ["Computed under the model matzov."],
    )


def key_sizes(_: list[Record]) -> Table:
    rows = [
        {
            "target": target,
            "family": family,
            "parameters": parameters,
            "public_key": math.ceil(bits / 8),
        }
        for target in _LEVELS
        for family, parameters, bits in _smallest_keys(target)
    ]
    return Table(
        "The smallest parameters and public key for each level",
        [_TARGET, Column("family", "Family")],
        [
            Column("parameters", "Parameters"),
            Column("public_key", "Public key (calculated)", "bytes"),
        ],
        rows,
        [
            "Each family is under its default model. A key is calculated, in the fewest bits.",
            "Pairing curves: a compressed point in each source group.",
            "Composite order: the order and two compressed points. Factoring: the modulus.",
            f"RLWE: two ring elements, with log q = {_LOG_Q} and n a power of two.",
            "Approximate GCD: 2 beta + 1 integers, with beta^2 = gamma / eta; no key for Recrypt.",
        ],
    )


def _smallest_keys(target: int) -> Iterator[tuple[str, str, int]]:
    for family, twist_degree in (("bn", 2), ("bls12", 2), ("kss16", 4), ("bls24", 4)):
        p_bits = estimators.smallest_curve_bits(family, target)
        yield family.upper(), f"p of {p_bits} bits", (1 + twist_degree) * p_bits + 2
    modulus = estimators.smallest_modulus(target)
    yield "factoring", f"modulus of {modulus} bits", modulus
    curve = estimators.smallest_composite(target)
    yield (
        "composite order",
        f"order of {curve.order_bits} bits",
        curve.order_bits + 2 * (curve.p_bits + 1),
    )
    if n := estimators.smallest_n(_LOG_Q, target):
        yield "RLWE", f"n={n} log_q={_LOG_Q}", 2 * n * _LOG_Q
    agcd = estimators.smallest_agcd(target)
    beta = math.ceil(math.sqrt(agcd.gamma / agcd.eta))
    parameters = f"rho={agcd.rho} eta={agcd.eta} gamma={agcd.gamma:.2e}"
    yield "approximate GCD", parameters, (2 * beta + 1) * agcd.gamma


def moduli(_: list[Record]) -> Table:
    published = _published()["modulus_bits"]
    rows = [
        {"target": target, "computed": estimators.smallest_modulus(target)}
        | {source: sizes.get(target) for source, sizes in published.items()}
        for target in (80, 96, 112, 128, 192, 256)
    ]
    return Table(
        "Bits of the smallest modulus that resists factoring",
        [_TARGET],
        [
            Column("computed", "Computed from the records", "number"),
            Column("nist", "NIST (published)", "number"),
            Column("ecrypt", "ECRYPT II (published)", "number"),
        ],
        rows,
    )


def curves(_: list[Record]) -> Table:
    models = {
        "asymptotic": "Before 2016 (asymptotic)",
        "barbulescu-duquesne": "Barbulescu-Duquesne",
        "guillevic-singh": "Guillevic-Singh",
    }
    rows = []
    for name, curve in estimators.CURVES.items():
        estimates = {model: estimators.estimate(curve, model) for model in models}
        best = from_estimate(estimates["guillevic-singh"]).cheapest
        sizes = {
            "curve": name,
            "p": curve.p.bit_length(),
            "r": curve.r.bit_length(),
            "attack": best.name,
        }
        rows.append(sizes | {model: estimate.bits for model, estimate in estimates.items()})
    return Table(
        "Bits of security of pairing curves, before and after the tower number field sieve",
        [Column("curve", "Curve")],
        [
            Column("p", "Bits of p", "number"),
            Column("r", "Bits of r", "number"),
            *(Column(model, heading, "bits") for model, heading in models.items()),
            Column("attack", "Cheapest attack today"),
        ],
        rows,
    )


def papers(_: list[Record]) -> Table:
    entries = _published()["parameter_sets"] + [
        {
            "paper": "cmnt",
            "set": f"{name}, {key} key",
            "claimed": _published()["cmnt_levels"][name],
            "problem": described(Sizes.around(problem, layout=layout).problem()),
            "note": "The paper compresses the secret key (section 7.3), which as we read it leaks "
            "the key. The safe key gives each box a choice of its own.",
        }
        for name, problem in estimators.CMNT_SETS.items()
        for layout, key in (("paper", "compressed"), ("safe", "safe"))
    ]
    rows: list[Row] = []
    notes: dict[str, None] = {}
    for entry in entries:
        row: Row = {"paper": entry["paper"], "set": entry["set"], "claimed": entry.get("claimed")}
        row |= {"name": f"{entry['paper']}: {entry['set']}", "verdict": "incomplete"}
        if "problem" in entry:
            security = assess([entry["problem"]])
            holds = "holds" if security.reaches(row["claimed"] or 0) else "below the claim"
            verdict = (
                security.status
                if security.status != "ok"
                else holds
                if row["claimed"]
                else "no claim"
            )
            row |= {
                "today": security.bits,
                "model": security.model,
                "attack": security.cheapest.name,
                "verdict": verdict,
            }
        if "note" in entry:
            notes[f"{entry['paper']}: {entry['note']}"] = None
        rows.append(row)
    return Table(
        "The five papers' parameter sets, as claimed and today",
        [Column("paper", "Paper"), Column("set", "Set"), Column("name", "Parameter set")],
        [
            Column("claimed", "Claimed (published)", "bits"),
            Column("today", "Today", "bits"),
            Column("verdict", "Verdict"),
            Column("attack", "Cheapest attack"),
            Column("model", "Model"),
        ],
        rows,
        [
            *notes,
            "The bits of a broken set are the floor of its model, not the cost of breaking it.",
        ],
    )


@cache
def _published() -> Any:
    return YamlFile(SHIPPED / "params" / "published" / "security.yaml").data


TABLES: dict[str, Source] = {
    "largest-log-q": largest_log_q,
    "key-sizes": key_sizes,
    "moduli": moduli,
    "curves": curves,
    "papers": papers,
}
