"""The paragraph under a table that says how its figures were measured."""

from collections.abc import Iterable, Sequence
from typing import Any

from hegauge.reports.table import Column, Row

APART = "timed apart"
"""The mark of a ratio that rests on a sample taken out of turn."""
_OUT_OF_TURN = (
    "Some processes did not take turns, as after a timeout, a crash or an interruption. A ratio "
    f"that rests on one is marked {APART}, and any drift of the machine is part of it."
)


def method_paragraph(rows: Sequence[Row], columns: Sequence[Column]) -> list[str]:
    """Of tidy rows, as far as it concerns these columns. There is none without a figure."""
    done = [row for row in rows if row["status"] == "ok" and row["processes"]]
    if not done:
        return []

    def each(key: str, of: Iterable[Row] = done) -> list[Any]:
        return list(dict.fromkeys(row[key] for row in of if row[key] is not None))

    counts = sorted(each("processes"))
    processes = " or ".join(map(str, counts)) + (" process" if counts == [1] else " processes")
    sentences = [f"Method: each point ran in {processes} with fresh keys, and was checked."]
    if any(column.unit == "seconds" for column in columns):
        levels = each("confidence")
        if any(row.get("out_of_turn") for row in done):
            sentences.append(_OUT_OF_TURN)
        elif levels:
            sentences.append("Points that are compared took turns.")
        sentences.append(
            "A time is the median over processes, "
            f"\N{PLUS-MINUS SIGN} the wider side of its {min(levels):.0%} interval."
            if levels
            else "One process gives no interval."
        )
    if any(column.key == "security" for column in columns):
        models = ", ".join(each("security_model"))
        sentences.append(f"Security is computed from the effective parameters ({models}).")
    if any(column.unit == "bytes" and "memory" not in column.key for column in columns):
        for encoding in each("encoding"):
            users = each("driver", [row for row in done if row["encoding"] == encoding])
            sentences.append(f"Encoding of {', '.join(users)}: {encoding}.")
    sentences.append(f"Libraries: {', '.join(each('library'))}.")
    for origin in each("origin"):
        machines = each("machine", [row for row in done if row["origin"] == origin])
        which = "Stored records were measured" if origin == "stored" else "Measured"
        sentences.append(f"{which} on {'; '.join(machines)}.")
    return [" ".join(sentences)]
