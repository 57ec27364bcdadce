"""A table in Markdown. Whatever a cell holds stays text."""

import re
from pathlib import PurePosixPath

from hegauge.reports.table import Rendered


def to_markdown(table: Rendered) -> str:
    """The last column links each row to its record."""
    linked = any(table.records)

    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [
        f"### {_markdown(table.title)}",
        "",
        line([*map(_markdown, table.headings), *["Record"] * linked]),
        line([*("--:" if numeric else "---" for numeric in table.numeric), *["---"] * linked]),
    ]
    for row, record in zip(table.rows, table.records, strict=True):
        link = f"[{PurePosixPath(record).name[:6]}](../{record})" if record else ""
        lines.append(line([*map(_markdown, row), *[link] * linked]))
    return (
        "\n".join([*lines, "", *(f"- {_markdown(note)}" for note in table.notes)]).rstrip() + "\n"
    )


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~$#]|(?<!\w)_|_(?!\w)", r"\\\g<0>", " ".join(text.split()))
