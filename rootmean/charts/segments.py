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

from .canvas import HEADING, MARGIN, WIDTH, add_axes, add_heading, new_figure
from .lettering import fitted, width_of
from .lines import add_key, line_axes, ticks_of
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
    labels, along = [segments.labels[index] for index in chosen], len(chosen) > MOST_LABELS
    frame = _line_frame if along else _dot_frame
    figure, axes = frame(style, scale, labels, len(models), percent=metric.unit is Unit.PERCENT)
    subtitle = [metric.better.value.capitalize(), describe_charted(comparison, models)]
    if len(chosen) < len(segments.labels):
        subtitle.append(f"the main {len(chosen)} of {len(segments.labels):,} segments")
    title = segment_title(comparison, segments)
    add_heading(figure, style, title, " · ".join(filter(None, subtitle)))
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
    add_key(figure, style, lines, [model.name for model in models])
    return figure


def segment_title(comparison: Comparison, segments: Segments) -> str:
    return f"{comparison.metric.label_for(comparison.predictions)} by {segments.name}"


def _line_frame(
    style: Style, scale: Scale, labels: Sequence[str], models: int, *, percent: bool
) -> tuple[Figure, Axes]:
    """The segments along the foot, with as many labels as fit side by side."""
    figure, axes = line_axes(style, scale, models, percent=percent)
    widest = max(width_of(label, 8) for label in labels) + 0.15
    step = math.ceil(len(labels) * widest / (axes.get_position().width * WIDTH))
    steps = range(step // 2, len(labels) - step // 2, step)
    axes.set_xticks(steps, [labels[index] for index in steps])
    return figure, axes


def _dot_frame(
    style: Style, scale: Scale, labels: Sequence[str], models: int, *, percent: bool
) -> tuple[Figure, Axes]:
    """One named row per segment."""
    names, foot = (
        [fitted(label, 1.7, 8, among=labels) for label in labels],
        0.38 + 0.2 * math.ceil(models / 2),
    )
    figure = new_figure(style, HEADING + foot + 0.3 * len(names) + 0.1)
    left = MARGIN + 0.08 + max(width_of(name, 8) for name in names)
    axes = add_axes(figure, style, left=left, bottom=foot, right=0.25, top=HEADING)
    axes.set_yticks(range(len(names)), names)
    axes.set_xticks(*ticks_of(scale, percent=percent))
    axes.set(xlim=(-0.03, 1.03), ylim=(len(names) - 0.5, -0.5))
    axes.grid(axis="y", linewidth=0.5)
    return figure, axes
