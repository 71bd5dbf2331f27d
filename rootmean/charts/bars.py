"""One metric as one bar per model: from zero, with intervals, and the best constant for scale."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from rootmean.metrics import Comparison, Metric
from rootmean.metrics.inference.scoreboard import ModelScores
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import UNDEFINED
from rootmean.results import Results

from .lettering import fitted, printable, width_of
from .rows import ROOM, THICKNESS, row_chart
from .scale import Scale
from .selection import best_few, charted, describe_charted
from .style import Style
from .theme import theme

BLOWN_UP = 6
"""A model's bar is shortened when its score is this many times as bad as the middle model's."""

SHORTENED = 3
"""A blown-up model's bar ends at this many times the longest whole bar."""

FARTHEST = 1.5
"""A baseline or an interval stretches the chart to at most this many times that bar."""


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
    pooled = "Pooled " if comparison.judged_by == "series" else ""
    return f"{pooled}{metric.label_for(comparison.predictions)} Comparison"


def bar_figure(results: Results, style: Style, metric: Metric) -> Figure:
    """The bars of the best few models on a metric, as the Compare page shows them."""
    return bar_chart(results.comparison, metric, style, best_few(results.comparison))


@theme()
def bar_chart(
    comparison: Comparison, metric: Metric, style: Style, most: int | None = None
) -> Figure:
    """Draw the best `most` models and any added, in the ranking's order whatever the metric."""
    models = charted(comparison, style, most)
    bars = _bars(comparison, models, metric, style)
    starred = comparison.starred(metric)
    remarks = (
        metric.better.value.capitalize(),
        "lines show 95% intervals" if metric.testable else "no interval: it rests on one row",
        describe_charted(comparison, models),
    )
    figure, axes = row_chart(
        style,
        bar_title(comparison, metric),
        " · ".join(filter(None, remarks)),
        [bar.name for bar in bars],
        best=[row for row, model in enumerate(models) if model in starred],
    )
    scale = _scale(metric, bars, len(models))
    labels = [width_of(bar.text, 9, True) for bar in bars if not math.isnan(bar.value)]
    room = 1 - min((max(labels, default=0) + 0.15) / ROOM, 0.5)
    for row, bar in enumerate(bars):
        _draw(axes, row, bar, scale, room, style)
    return figure


def bar_alt(
    comparison: Comparison, metric: Metric, most: int | None = None, style: Style | None = None
) -> str:
    shown, models = comparison.formatted(metric), charted(comparison, style or Style(), most)
    scores = "; ".join(f"{printable(model.name)} {shown[model.name]}" for model in models)
    return f"{bar_title(comparison, metric)}, a bar chart where {metric.better.value}: {scores}."


def _bars(
    comparison: Comparison, models: list[ModelScores], metric: Metric, style: Style
) -> list[Bar]:
    shown, key = comparison.formatted(metric), metric.key
    bars = [
        Bar(
            model.name,
            model.scores[key],
            f"{UNDEFINED}: {model.undefined[key]}" if key in model.undefined else shown[model.name],
            style.colour(model.position),
            model.intervals.get(key),
        )
        for model in models
    ]
    if baseline := comparison.baseline_on(metric):
        text = comparison.formatted_baseline(metric)
        bars.append(
            Bar(f"Baseline: always predict {baseline.name}", baseline.score, text, style.rule)
        )
    return bars


def _longest_whole(metric: Metric, scores: Floats) -> float:
    """The length of the longest bar that is not blown up, or 0 if none has any length."""
    values = scores[np.isfinite(scores) & (scores != 0)]
    if not values.size:
        return 0.0
    badness, lengths = metric.badness(values), np.abs(values)
    middle = np.sort(badness)[(len(values) - 1) // 2]
    usual = lengths[badness <= middle].max()
    return float(lengths[lengths / BLOWN_UP <= usual].max())


def _scale(metric: Metric, bars: list[Bar], models: int) -> Scale:
    """The scale of the bars, of which the first `models` are not the baseline."""
    scores = np.array([bar.value for bar in bars[:models]])
    ends = np.array([0.0, *(end for bar in bars for end in (bar.value, *(bar.interval or ())))])
    if longest := _longest_whole(metric, scores):
        ends = np.append(
            np.clip(ends, -FARTHEST * longest, FARTHEST * longest),
            np.clip(scores, -SHORTENED * longest, SHORTENED * longest),
        )
    ends = ends[np.isfinite(ends)]
    return Scale(ends.min(), ends.max() if ends.any() else 1.0)


def _draw(axes: Axes, row: int, bar: Bar, scale: Scale, room: float, style: Style) -> None:
    if math.isnan(bar.value):
        axes.text(0, row, fitted(bar.text, ROOM, 9), va="center", color=style.soft_ink)
        return
    places = scale.place(np.array([0.0, bar.value, *(bar.interval or (bar.value, bar.value))]))
    zero, tip, low, high = (room * np.clip(places, 0, 1)).tolist()
    # Plain artists, since barh and plot spend longer on their arguments than on drawing.
    top = row - THICKNESS / 2
    axes.add_artist(Rectangle((zero, top), tip - zero, THICKNESS, facecolor=bar.colour))
    _line(axes, [zero, zero], [row - 0.27, row + 0.27], color=style.soft_ink, lw=0.8)
    if not 0 <= places[1] <= 1:
        high = tip
        _break(axes, zero + 0.92 * (tip - zero), row, style)
    elif bar.interval:
        # An end with no cap runs on past the chart.
        caps = [end for end, place in enumerate(places[2:]) if 0 <= place <= 1]
        _line(axes, [low, high], [row, row], marker="|", markevery=caps, c=style.ink, lw=1, ms=5)
    end = max(zero, tip, high) + 0.015
    axes.text(end, row, bar.text, va="center_baseline", color=style.ink, weight="bold")


def _break(axes: Axes, place: float, row: int, style: Style) -> None:
    """Draw the usual mark on a bar that has been shortened."""
    for x in (place, place + 0.016):
        _line(axes, [x - 0.006, x + 0.006], [row + 0.24, row - 0.24], color=style.paper, lw=2.5)


def _line(axes: Axes, x: list[float], y: list[float], **look: Any) -> None:
    axes.add_artist(Line2D(x, y, clip_on=False, **look))
