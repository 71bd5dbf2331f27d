"""The ranking metric against the horizon, with one line per model."""

from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rootmean.findings import InputError
from rootmean.metrics.scoring.metric import Unit
from rootmean.results import Results

from .canvas import add_heading
from .lines import add_key, line_axes
from .scale import Scale
from .selection import best_few, charted, describe_charted
from .style import Style
from .theme import theme

_RELATIVE = "Series count alike; 1 is the leader overall"


@theme()
def horizon_chart(results: Results, style: Style) -> Figure:
    """Raises InputError where the data has no horizons."""
    comparison, horizons = results.comparison, results.forecast.horizons
    if horizons is None:
        raise InputError("The rows do not have several horizons.", "add a cutoff or horizon column")
    leading = replace(style, added=(*style.added, *(each.model for each in horizons.stretches)))
    models = charted(comparison, leading, best_few(comparison))
    scores = horizons.scores[[model.position for model in models]]
    scale = Scale.linear(np.nanmin(scores, initial=0), np.nanmax(scores, initial=0))
    percent = comparison.metric.unit is Unit.PERCENT and not horizons.relative
    figure, axes = line_axes(style, scale, len(models), percent=percent, x_title=True)
    reading = _RELATIVE if horizons.relative else comparison.metric.better.value.capitalize()
    subtitle = " · ".join(filter(None, (reading, describe_charted(comparison, models))))
    add_heading(figure, style, horizon_title(results), subtitle)
    middles, shapes = (horizons.firsts + horizons.lasts) / 2, replace(style, overlay=True)
    for rank, (model, line) in enumerate(zip(models, scale.place(scores), strict=True), 1):
        axes.plot(
            middles,
            line,
            color=style.colour(model.position),
            marker=shapes.shape(model.position),
            markersize=4.5 if len(middles) <= 20 else 3,
            linewidth=1.3,
            zorder=3 + 1 / rank,
        )
    add_key(figure, style, list(axes.lines), [model.name for model in models])
    for stretch in horizons.stretches[1:]:
        change = middles[stretch.first - 1 : stretch.first + 1].mean()
        axes.axvline(change, color=style.soft_ink, linewidth=0.7, linestyle=":")
    if len(middles) <= 8 and np.diff(middles).min() > np.ptp(middles) / 14:
        axes.set_xticks(middles, [f"{value:g}" for value in middles])
    else:
        axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=True))
    axes.set_xlabel(f"{horizons.unit.capitalize()}s ahead", size=8.5)
    return figure


def horizon_title(results: Results) -> str:
    return f"{results.comparison.metric.label_for(results.dataset.predictions)} by horizon"
