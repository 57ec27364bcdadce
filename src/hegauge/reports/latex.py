"""A table for pdflatex. Whatever a cell holds stays text."""

import re
import unicodedata
from collections.abc import Iterator

from hegauge.reports.table import Rendered

_ESCAPES = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"{}\`{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\N{MICRO SIGN}": r"\ensuremath{\mu}",
    "\N{PLUS-MINUS SIGN}": r"\ensuremath{\pm}",
    "\N{MULTIPLICATION SIGN}": r"\ensuremath{\times}",
    "\N{LATIN SMALL LETTER SHARP S}": r"\ss{}",
    "\N{LATIN SMALL LETTER O WITH STROKE}": r"\o{}",
    "\N{EN DASH}": r"\textendash{}",
    "\N{EM DASH}": r"\textemdash{}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))
"""The combining marks that LaTeX's default fonts have."""
_WRAPPED = 44
"""Characters. A column with a longer cell is set as paragraphs."""
_MOST_LINES = 48
"""Of one float."""


def to_latex(table: Rendered, label: str) -> str:
    """Floats for `\\input`, each of a page at most, and shrunk to the text's width if wider."""
    kinds = [
        "r" if numeric else "p{5.5cm}" if max(map(len, cells)) > _WRAPPED else "l"
        for numeric, *cells in zip(table.numeric, table.headings, *table.rows, strict=True)
    ]
    pages = list(_pages(table))
    lines = ["% Needs the packages booktabs and graphicx."]
    for page in pages:
        caption = _latex(table.title)
        lines += [
            r"\begin{table*}",
            r"\centering\footnotesize",
            rf"\caption{{{caption}}}\label{{tab:{label}}}"
            if page.start == 0
            else rf"\addtocounter{{table}}{{-1}}\caption{{{caption} (continued)}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{''.join(kinds)}}}",
            r"\toprule",
            " & ".join(map(_latex, table.headings)) + r" \\",
        ]
        for number in page:
            record = table.records[number]
            lines += [r"\midrule"] * (table.starts[number] or number == page.start)
            row = table.whole_row(number) if number == page.start else table.rows[number]
            lines.append(" & ".join(map(_latex, row)) + r" \\" + f" % {record}" * bool(record))
        lines += [r"\bottomrule", r"\end{tabular}}", r"\par\smallskip\raggedright"]
        lines += [rf"{_latex(note)}\par" for note in table.notes if page is pages[-1]]
        lines += [r"\end{table*}", *[r"\clearpage"] * (page is not pages[-1])]
    return "\n".join([*lines, ""])


def _pages(table: Rendered) -> Iterator[range]:
    start, lines = 0, 0
    for number, row in enumerate(table.rows):
        if lines >= _MOST_LINES:
            yield range(start, number)
            start, lines = number, 0
        lines += 1 + max(map(len, row)) // _WRAPPED
    yield range(start, len(table.rows))


def _latex(text: str) -> str:
    escaped = "".join(map(_character, unicodedata.normalize("NFC", " ".join(text.split()))))
    return re.sub("-(?=-)", "-{}", escaped)


def _character(character: str) -> str:
    """One that the fonts lack is written as its code point."""
    if character in _ESCAPES or " " <= character <= "~":
        return _ESCAPES.get(character, character)
    parts = unicodedata.normalize("NFD", character)
    if parts[0].isascii() and parts[1:] in _ACCENTS:
        return f"\\{_ACCENTS[parts[1:]]}{{{parts[0]}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"
