"""One metric as a bar a model: from zero, with intervals, and the best constant for scale."""

import math
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rootmean.metrics import Comparison, Metric
from rootmean.metrics.wording.rounding import UNDEFINED

from .lettering import fitted, width_of
from .rows import ROOM, THICKNESS, row_chart
from .scale import Scale
from .style import Style

FARTHEST = 1.5
"""A baseline or an interval is cut off at this many times the longest bar, not to dwarf it."""


@dataclass(frozen=True)
class Bar:
    name: str
    value: float
    text: str
    colour: str
    interval: tuple[float, float] | None = None


def bar_metrics(comparison: Comparison, style: Style) -> list[Metric]:
    """The metric that ranks the models always has a chart, and it comes first if it was added."""
    return [*style.bars] if comparison.metric in style.bars else [comparison.metric, *style.bars]


def bar_title(comparison: Comparison, metric: Metric) -> str:
    return f"{metric.label_for(comparison.predictions)} Comparison"


def bar_chart(
    comparison: Comparison, metric: Metric, style: Style, most: int | None = None
) -> Figure:
    """The models stand in the ranking's order whatever the metric. `most` keeps only the first."""
    models = comparison.models[:most]
    bars = _bars(comparison, metric, style, most)
    leaders = comparison.leaders(metric) if len(comparison.models) > 1 else []
    lines = "lines show 95% intervals" if metric.testable else "no interval: it rests on one row"
    figure, axes = row_chart(
        style,
        bar_title(comparison, metric),
        f"{metric.better.value.capitalize()} · {lines}",
        [bar.name for bar in bars],
        best=[row for row, model in enumerate(models) if model in leaders],
    )
    scale = _scale(bars, len(models))
    labels = [width_of(bar.text, 9, True) for bar in bars if not math.isnan(bar.value)]
    room = 1 - min((max(labels, default=0) + 0.15) / ROOM, 0.5)
    for row, bar in enumerate(bars):
        _draw(axes, row, bar, scale, room, style)
    return figure


def bar_alt(comparison: Comparison, metric: Metric, most: int | None = None) -> str:
    scores = "; ".join(map(" ".join, list(comparison.formatted(metric).items())[:most]))
    return f"{bar_title(comparison, metric)}, a bar chart where {metric.better.value}: {scores}."


def _bars(comparison: Comparison, metric: Metric, style: Style, most: int | None) -> list[Bar]:
    shown, key = comparison.formatted(metric), metric.key
    bars = [
        Bar(
            model.name,
            model.scores[key],
            f"{UNDEFINED}: {model.undefined[key]}" if key in model.undefined else shown[model.name],
            style.colour(model.position),
            model.intervals.get(key),
        )
        for model in comparison.models[:most]
    ]
    if baseline := comparison.board.baseline(metric):
        text = comparison.formatted_baseline(metric)
        bars.append(
            Bar(f"Baseline: always predict {baseline.name}", baseline.score, text, style.rule)
        )
    return bars


def _scale(bars: list[Bar], models: int) -> Scale:
    longest = np.nanmax(np.abs([0.0, *(bar.value for bar in bars[:models])]))
    ends = np.array([0.0, *(end for bar in bars for end in (bar.value, *(bar.interval or ())))])
    if longest:
        ends = np.clip(ends, -FARTHEST * longest, FARTHEST * longest)
    low, high = np.nanmin(ends), np.nanmax(ends)
    return Scale(low, high if high > low else 1.0)


def _draw(axes: Axes, row: int, bar: Bar, scale: Scale, room: float, style: Style) -> None:
    if math.isnan(bar.value):
        axes.text(0, row, fitted(bar.text, ROOM, 9), va="center", color=style.soft_ink)
        return
    places = scale.place(np.array([0.0, bar.value, *(bar.interval or (bar.value, bar.value))]))
    zero, tip, low, high = (room * np.clip(places, 0, 1)).tolist()
    axes.barh(row, tip - zero, THICKNESS, left=zero, color=bar.colour)
    axes.plot([zero, zero], [row - 0.27, row + 0.27], color=style.soft_ink, lw=0.8, clip_on=False)
    if bar.interval:
        # An end with no cap runs on past the chart.
        caps = [end for end, place in enumerate(places[2:]) if 0 <= place <= 1]
        axes.plot([low, high], [row, row], "-|", markevery=caps, color=style.ink, lw=1, ms=5)
    if not 0 <= places[1] <= 1:
        _break(axes, zero + 0.92 * (tip - zero), row, style)
    end = max(zero, tip, high) + 0.015
    axes.text(end, row, bar.text, va="center_baseline", color=style.ink, weight="bold")


def _break(axes: Axes, place: float, row: int, style: Style) -> None:
    """The usual mark on a bar that has been shortened."""
    for x in (place, place + 0.016):
        axes.plot([x - 0.006, x + 0.006], [row + 0.24, row - 0.24], color=style.paper, lw=2.5)
