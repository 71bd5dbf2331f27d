"""The ranking metric in each segment: lines where segments lie along a scale, dots otherwise."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rootmean.metrics import Comparison
from rootmean.metrics.diagnosis.segments import Segments, notable
from rootmean.metrics.scoring.metric import Unit
from rootmean.results import Results

from .canvas import HEADING, MARGIN, WIDTH, add_axes, add_heading, add_legend, new_figure
from .lettering import fitted, width_of
from .scale import Scale
from .selection import BEST_FEW, charted, describe_charted
from .style import Style
from .theme import theme

MOST_LABELS = 12
"""Segments in a dot chart. Ordered segments are drawn as lines when there are more."""

MOST_ALONG = 60


def segment_chart(results: Results, style: Style, column: str) -> Figure:
    """The ranking metric in a column's segments: all of them, or else those that matter most."""
    segments, losses = results.diagnosis.segments(column), results.diagnosis.losses(column)
    # A line through some of the segments would pass for the whole.
    most = MOST_ALONG if segments.in_order and len(segments.labels) <= MOST_ALONG else MOST_LABELS
    chosen = notable(segments, results.comparison, losses, most)
    return _segment_chart(results.comparison, segments, chosen, style)


@theme()
def _segment_chart(
    comparison: Comparison, segments: Segments, chosen: Sequence[int], style: Style
) -> Figure:
    metric, models = comparison.metric, charted(comparison, style, BEST_FEW)
    scores = segments.scores[metric.key][[model.position for model in models]][:, chosen]
    scale = Scale.linear(np.nanmin(scores, initial=0), np.nanmax(scores, initial=0))
    places, ticks = scale.ticks()
    if metric.unit is Unit.PERCENT:
        ticks = [f"{tick}%" for tick in Scale(100 * scale.low, 100 * scale.high).ticks()[1]]
    labels, along = [segments.labels[index] for index in chosen], len(chosen) > MOST_LABELS
    foot = 0.38 + 0.2 * math.ceil(len(models) / 2)
    figure = new_figure(style, HEADING + foot + (2.3 if along else 0.3 * len(chosen) + 0.1))
    subtitle = [metric.better.value.capitalize(), describe_charted(comparison, models)]
    if len(chosen) < len(segments.labels):
        subtitle.append(f"the {len(chosen)} of {len(segments.labels):,} that matter most")
    title = segment_title(comparison, segments)
    add_heading(figure, style, title, " · ".join(filter(None, subtitle)))
    side = ticks if along else [fitted(label, 1.7, 8, among=labels) for label in labels]
    left = MARGIN + 0.08 + max(width_of(label, 8) for label in side)
    axes = add_axes(figure, style, left=left, bottom=foot, right=0.25, top=HEADING)
    steps, shapes = np.arange(len(chosen)), replace(style, overlay=True)
    lines = [
        axes.plot(
            *((steps, line) if along else (line, steps)),
            color=style.colour(model.position),
            marker=shapes.shape(model.position),
            markersize=3.5 if along else 6.5,
            linewidth=1.3 if along else 0,
            alpha=0.9,
            zorder=3 + 1 / rank,
        )[0]
        for rank, (model, line) in enumerate(zip(models, scale.place(scores), strict=True), 1)
    ]
    if along:
        _label_some(axes, labels, WIDTH - left)
        axes.set(ylim=(-0.02, 1.04))
        axes.set_yticks(places, ticks)
    else:
        axes.set_yticks(steps, side)
        axes.set_xticks(places, ticks)
        axes.set(xlim=(-0.03, 1.03), ylim=(len(chosen) - 0.5, -0.5))
    axes.grid(axis="y", linewidth=0.5)
    names = [model.name for model in models]
    names = [fitted(name, 1.9, 8.5, among=names) for name in names]
    add_legend(figure, lines, names, loc="lower left", ncols=2, fontsize=8.5, labelcolor=style.ink)
    return figure


def segment_title(comparison: Comparison, segments: Segments) -> str:
    return f"{comparison.metric.label_for(comparison.predictions)} by {segments.name}"


def _label_some(axes: Axes, labels: Sequence[str], inches: float) -> None:
    """As many labels as fit side by side."""
    widest = max(width_of(label, 8) for label in labels) + 0.15
    step = math.ceil(len(labels) * widest / inches)
    steps = range(step // 2, len(labels) - step // 2, step)
    axes.set_xticks(steps, [labels[index] for index in steps])
