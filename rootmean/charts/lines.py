"""The frame of a line chart: a heading's room, a scale of values on the left, a legend below."""

import math
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .canvas import HEADING, MARGIN, WIDTH, add_axes, add_legend, new_figure
from .lettering import fitted, width_of
from .scale import Scale
from .style import Style

PLOT_HEIGHT = 2.1
LEGEND_COLUMN = 2.4
"""Both in inches."""


def line_axes(
    style: Style,
    scale: Scale,
    entries: int,
    *,
    width: float = WIDTH,
    percent: bool = False,
    x_title: bool = False,
) -> tuple[Figure, Axes]:
    """A figure with room for a legend of this many entries. Draw on it at `scale.place`."""
    places, ticks = ticks_of(scale, percent=percent)
    foot = 0.38 + 0.2 * x_title + 0.2 * math.ceil(entries / (width // LEGEND_COLUMN))
    figure = new_figure(style, HEADING + PLOT_HEIGHT + foot, width)
    left = MARGIN + 0.08 + max((width_of(tick, 8) for tick in ticks), default=0)
    axes = add_axes(figure, style, left=left, bottom=foot, right=0.25, top=HEADING)
    axes.set_yticks(places, ticks)
    axes.set(ylim=(-0.03, 1.04))
    axes.grid(axis="y", linewidth=0.5)
    return figure, axes


def ticks_of(scale: Scale, *, percent: bool) -> tuple[list[float], list[str]]:
    """A scale's ticks, with fractions labelled as percentages on request."""
    places, ticks = scale.ticks()
    if percent:
        ticks = [f"{tick}%" for tick in Scale(100 * scale.low, 100 * scale.high).ticks()[1]]
    return places, ticks


def add_key(figure: Figure, style: Style, marks: Sequence[Artist], names: Sequence[str]) -> None:
    """Fill the room that `line_axes` left for a legend."""
    add_legend(
        figure,
        marks,
        [fitted(name, LEGEND_COLUMN - 0.5, 8.5, among=names) for name in names],
        loc="lower left",
        ncols=int(figure.get_figwidth() // LEGEND_COLUMN),
        fontsize=8.5,
        labelcolor=style.ink,
    )
