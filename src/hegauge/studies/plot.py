"""Write a study's figures."""

from hegauge.reports.figure import Axes, draw, overlaid
from hegauge.reports.tidy import distinguishing
from hegauge.studies.folders import FIGURE_FORMATS, Folders
from hegauge.studies.views import Views


def plot(views: Views, folders: Folders) -> None:
    for spec in views.study.figures:
        fixed = [spec.x, *spec.panels]
        series = spec.series
        if not series and spec.source is None:
            series = distinguishing(views.arranged(spec, fixed, spec.y).rows, fixed)
        table = views.arranged(spec, [*fixed, *series], spec.y)
        table = overlaid(table, spec.overlay) if spec.overlay else table
        x, *others = table.labels
        panels, lines = others[: len(spec.panels)], others[len(spec.panels) :]
        axes = Axes(x, panels, lines, spec.x_scale, spec.y_scale, spec.scatter)
        draw(table, axes, [folders.figure(spec.name, form) for form in FIGURE_FORMATS])
