"""Rows of a spreadsheet that sum up the others, and are no data themselves."""

import math
import re
from collections.abc import Sequence

from hegauge.errors import InputError

_TOTAL = (
    r"(sub|grand)?[ -]?tota(l|ls|le|les|ux|al)|\w*summe|(ins)?gesamt\w*|итого|всего|合计|合計|总计"
)
_STATISTIC = r"sums?|somme|suma|σ|∑|mean|average|avg|median|std ?dev|stdev|moyenne|mittelwert"  # noqa: RUF001
_CERTAIN = re.compile(rf"\W*((grand |running )?({_TOTAL}|{_STATISTIC}))( ?\d*| \(.*\))\W*")
_POSSIBLE = re.compile(
    rf"(?<!\w)({_TOTAL}|{_STATISTIC}|min|minimum|max|maximum|count|all|overall)(?!\w)"
)
_MAX_LABEL = 60
_NO_COINCIDENCE = 1000
"""The product of a row's values, from which on it is not by chance that all of them are sums."""


def may_label_a_summary(label: str) -> bool:
    return bool(_POSSIBLE.search(label[:_MAX_LABEL].lower()))


def is_sum_or_mean(values: Sequence[float], columns: Sequence[Sequence[float]]) -> bool:
    """Whether each value is its column's sum, or each its mean, which may have been rounded."""
    pairs = list(zip(values, columns, strict=True))
    return all(columns) and (
        all(value == sum(column) for value, column in pairs)
        or all(2 * abs(value * len(column) - sum(column)) <= len(column) for value, column in pairs)
    )


class Summaries:
    """Refuses such rows in a table of integers. Leaving one out might lose real data unseen."""

    def __init__(self, columns: Sequence[list[int]]) -> None:
        """The caller fills `columns` as it reads."""
        self._columns = columns
        self._suspects: dict[str, tuple[int, int]] = {}
        """The number and index of the first row with each doubtful label."""
        self._labelled: list[bool] = []
        """For each column of labels, whether every row so far has one."""
        self._count = 0
        self._last = (0, False)
        """The number of the last row, and whether it has a label."""

    def note(self, number: int, labels: list[str]) -> None:
        """Each row in turn, with its cells outside `columns`."""
        if not self._count:
            self._labelled = list(map(bool, labels))
        for place, label in enumerate(labels):
            if self._labelled[place] and not label:
                self._labelled[place] = False
                self._suspects.setdefault(f"no label {place}", (number, self._count))
            elif found := _POSSIBLE.search(label[:_MAX_LABEL].lower()):
                if _CERTAIN.fullmatch(label.lower()):
                    raise InputError(
                        f"row {number} is labelled {label!r:.40}, so it seems to sum up other "
                        "rows; delete it, or change its label if it is data"
                    )
                self._suspects.setdefault(found[0][-8:], (number, self._count))
        self._last = (number, any(labels))
        self._count += 1

    def check(self) -> None:
        """Once all rows are read: those that only their arithmetic can give away."""
        columns = [column for column in self._columns if len(column) == self._count]
        if not columns or self._count < 2:
            return
        for label, (number, index) in self._suspects.items():
            values = [column[index] for column in columns]
            others = [column[:index] or column[1:] for column in columns]
            if label.startswith("no label"):
                if index > 1 and is_sum_or_mean(values, others):
                    raise _refusal(number)
            elif is_sum_or_mean(values, others) or any(
                values == list(map(statistic, others)) for statistic in (min, max, len)
            ):
                raise _refusal(number)
        if _ends_in_totals(columns, labelled=self._last[1]):
            raise _refusal(self._last[0])


def _ends_in_totals(columns: list[list[int]], labelled: bool) -> bool:
    if any(2 * column[-1] != sum(column) for column in columns):
        return False
    addends = [len(column) - 1 - column[:-1].count(0) for column in columns]
    if labelled:
        sizes = (min(abs(column[-1]), _NO_COINCIDENCE) for column in columns)
        return min(addends) > 2 and math.prod(sizes) >= _NO_COINCIDENCE
    # 0, 1, 1 and 1, 2, 3 end in their sums too, and are what people type to try a workload.
    return any(
        count > 2 or (count == 2 and column[-1] != 3 * column[0])
        for count, column in zip(addends, columns, strict=True)
    )


def _refusal(number: int) -> InputError:
    return InputError(
        f"row {number} holds the sums, means or extremes of other rows; delete it, or give the "
        "inputs as JSON if it is data"
    )
