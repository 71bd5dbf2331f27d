"""Each model's loss as one bar, divided by the size of the actual value."""

import math

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from rootmean.metrics import Metric
from rootmean.metrics.diagnosis.segments import Segments
from rootmean.metrics.diagnosis.shares import Shares
from rootmean.metrics.scoring.registry import RMSE
from rootmean.metrics.wording.rounding import UNDEFINED, format_share
from rootmean.results import Results

from .errors import models_shown
from .lettering import fitted
from .rows import ROOM, THICKNESS, add_key, row_chart
from .style import Style
from .theme import theme


def share_chart(results: Results, style: Style, metric: Metric = RMSE) -> Figure:
    """The loss behind RMSE or RMSLE, as one bar per model, divided by size of actual value."""
    return _share_chart(results, results.diagnosis.sizes, results.diagnosis.shares(metric), style)


def _title(results: Results, metric: Metric) -> str:
    loss = "Squared error" if metric is RMSE else "Squared log error"
    return f"{loss}, behind {metric.label_for(results.dataset.predictions)}"


@theme()
def _share_chart(results: Results, sizes: Segments, shares: Shares, style: Style) -> Figure:
    models, subtitle = models_shown(results, style, f"Its share by size of {sizes.name}")
    key = shares.metric.key
    worst = [shares.worst[model.position] for model in models]
    figure, axes = row_chart(
        style,
        _title(results, shares.metric),
        subtitle,
        [model.name for model in models],
        asides=[
            "" if math.isnan(part) else f"{shares.worst_rows}: {format_share(part)}"
            for part in worst
        ],
        foot=0.12 + 0.2 * math.ceil(len(sizes.labels) / 3),
    )
    depths = np.linspace(0.15, 0.9, len(sizes.labels))
    colours = colormaps["Purples"](depths)
    for row, model in enumerate(models):
        parts = shares.by_size[model.position]
        if np.isnan(parts).any():
            why = f"{UNDEFINED}: {model.undefined[key]}" if key in model.undefined else "no error"
            axes.text(0, row, fitted(why, ROOM, 9), va="center", color=style.soft_ink)
            continue
        lefts = np.cumsum(parts) - parts
        axes.barh(row, parts, THICKNESS, left=lefts, color=colours, edgecolor=style.paper, lw=0.6)
        for left, part, depth in zip(lefts, parts, depths, strict=True):
            if part >= 0.075:
                ink = "white" if depth > 0.6 else "black"
                axes.text(
                    left + part / 2,
                    row,
                    format_share(part),
                    ha="center",
                    va="center_baseline",
                    color=ink,
                    size=8,
                )
    add_key(figure, style, dict(zip(sizes.labels, map(tuple, colours), strict=True)))
    return figure


def share_alt(results: Results, style: Style, metric: Metric) -> str:
    sizes, shares = results.diagnosis.sizes, results.diagnosis.shares(metric)
    largest = "; ".join(
        f"{model.name} {format_share(part)}"
        for model in models_shown(results, style)[0]
        if not math.isnan(part := shares.by_size[model.position, -1])
    )
    title = _title(results, metric)
    return (
        f"{title}, as stacked bars. The share where {sizes.name} is {sizes.labels[-1]}: {largest}."
    )
