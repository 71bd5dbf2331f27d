"""A curve through training rows, beside its RMSE on them and on held-out rows as it bends more."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rootmean.charts.canvas import MARGIN, WIDTH
from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import format_apart

from .frame import TYPE_SIZE, add_plot, lesson_figure, mark_across, write

TRAINING_COLOUR, HELD_OUT_COLOUR = 0, 1
SPLIT = 2.85
"""The inches from the left at which the rows end and the scores begin."""


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    y: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted curve, as its predictions for the held-out rows, and its RMSE on each set."""

    degree: int
    predicted: Floats
    training: float
    held_out: float


@theme()
def fits_chart(
    training: Points, held_out: Points, fits: Sequence[Fit], most: float, style: Style
) -> Figure:
    """Draw the last of the fits, and the scores of them all. `most` is the highest degree."""
    subtitle = "The curve is fitted to the filled dots. The rings are held out."
    figure = lesson_figure(style, "Bending never raises the training RMSE", subtitle)
    rows = add_plot(figure, style, right=WIDTH - SPLIT)
    rows.set(xlim=(-1.05, 1.05), ylim=(-15, 15))
    rings, dots = style.colour(HELD_OUT_COLOUR), style.colour(TRAINING_COLOUR)
    rows.plot(held_out.x, held_out.y, "o", ms=3, mew=0.7, mfc="none", color=rings)
    rows.plot(held_out.x, fits[-1].predicted, color=style.ink, lw=1.6)
    rows.plot(training.x, training.y, "o", ms=5.5 if len(training.x) < 50 else 3.5, color=dots)
    mark_across(rows, f"A curve of degree {fits[-1].degree}", [])
    _draw_scores(add_plot(figure, style, left=SPLIT + 0.2, right=MARGIN), fits, most, style)
    return figure


def _draw_scores(axes: Axes, fits: Sequence[Fit], most: float, style: Style) -> None:
    lines = (
        ("Held-out", [fit.held_out for fit in fits], HELD_OUT_COLOUR, style.paper),
        ("Training", [fit.training for fit in fits], TRAINING_COLOUR, None),
    )
    top = 1.36 * max(6, *lines[0][1])
    axes.set(xlim=(0.4, most + 0.6), ylim=(0, top))
    mark_across(axes, "RMSE by degree", [1, 5, 10, most])
    labels = format_apart(scores[-1] for _, scores, *_ in lines)
    for index, (name, scores, position, fill) in enumerate(lines):
        look: dict[str, Any] = {"color": style.colour(position), "mfc": fill, "clip_on": False}
        axes.plot([fit.degree for fit in fits], scores, "-o", ms=3.5, lw=1.6, **look)
        level = top * (0.96 - 0.1 * index)
        axes.plot(1.4, level, "o", ms=6, **look)
        write(axes, style, 2.3, level, f"{name} {labels[index]}", weight="bold", size=TYPE_SIZE)
