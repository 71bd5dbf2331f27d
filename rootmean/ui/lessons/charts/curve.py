"""RMSLE as a curve over all the predictions for one actual value, with some of them marked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.scoring.registry import RMSLE
from rootmean.metrics.wording.rounding import UNDEFINED, rounded

from .frame import add_plot, colour_of, lesson_figure, mark_across, write


@dataclass(frozen=True, eq=False)
class Curve:
    actual: float
    predicted: Floats
    scores: Floats
    """NaN where RMSLE is undefined."""


@theme()
def curve_chart(
    title: str, curve: Curve, marked: Curve, ticks: Sequence[float], top: int, style: Style
) -> Figure:
    subtitle = (
        f"The RMSLE of one prediction, when the actual value is {rounded(curve.actual, trim=True)}."
    )
    figure = lesson_figure(style, title, subtitle)
    axes = add_plot(figure, style, left=0.3)
    axes.set(xlim=(ticks[0], ticks[-1]), ylim=(0, top), yticks=range(top + 1))
    mark_across(axes, "Prediction", ticks)
    axes.plot(curve.predicted, curve.scores, color=colour_of(RMSLE, style), lw=2.2)
    if (beyond := curve.predicted[np.isnan(curve.scores)]).size:
        axes.axvspan(beyond.min(), beyond.max(), color=style.rule, lw=0)
        write(axes, style, beyond.mean(), top * 0.92, UNDEFINED, ha="center")
    for index, (predicted, score) in enumerate(zip(marked.predicted, marked.scores, strict=True)):
        _mark(axes, predicted, score, top * (0.94 - 0.13 * index), style)
    return figure


def _mark(axes: Axes, predicted: float, score: float, level: float, style: Style) -> None:
    """A dot on the curve, with a stem up to a label that has a level to itself."""
    if np.isnan(score):
        axes.plot(predicted, level / 2, "X", ms=10, color=style.ink, clip_on=False, zorder=3)
        return
    left, right = axes.get_xlim()
    axes.plot([predicted, predicted], [0, level], ":", color=style.soft_ink, lw=1)
    axes.plot(predicted, score, "o", ms=8, color=style.ink, clip_on=False, zorder=3)
    label = f"  {rounded(predicted, trim=True)} scores {rounded(score)}  "
    side = "right" if predicted > left + 0.62 * (right - left) else "left"
    backing = {"fc": style.paper, "lw": 0, "pad": 1}
    write(axes, style, predicted, level, label, ha=side, weight="bold", bbox=backing, zorder=1.9)
