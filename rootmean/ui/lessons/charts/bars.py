"""A few cases as rows of bars, in a column for each thing measured."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rootmean.charts.canvas import HEADING, MARGIN, WIDTH
from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics import Metric
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import rounded

from .frame import HEIGHT, add_sheet, colour_of, lesson_figure, write

TOP = HEIGHT - HEADING - 0.14
NAME_ROOM = 1.75
LABEL_ROOM = 0.62


@dataclass(frozen=True)
class BarColumn:
    heading: str
    metric: Metric
    values: Sequence[float]
    reach: float = 0.0
    """The value of a full bar, unless a value is larger. It holds the scale still."""


@theme()
def bars_chart(
    title: str,
    subtitle: str,
    heading: str,
    names: Sequence[str],
    columns: Sequence[BarColumn],
    style: Style,
) -> Figure:
    figure = lesson_figure(style, title, subtitle)
    sheet = add_sheet(figure)
    pitch = (TOP - 0.25) / len(names)
    levels = TOP - 0.2 - pitch * (np.arange(len(names)) + 0.5)
    write(sheet, style, MARGIN, TOP, heading, weight="bold")
    sheet.plot([MARGIN, WIDTH - MARGIN], [TOP - 0.15] * 2, color=style.rule)
    for level, name in zip(levels, names, strict=True):
        write(sheet, style, MARGIN, level, name)
    across = (WIDTH - NAME_ROOM) / len(columns)
    for index, column in enumerate(columns):
        _draw(sheet, column, NAME_ROOM + index * across, across - LABEL_ROOM, levels, style)
    return figure


def _draw(
    sheet: Axes, column: BarColumn, left: float, room: float, levels: Floats, style: Style
) -> None:
    lengths = room * np.array(column.values) / (max(column.reach, *column.values) or 1)
    colour = colour_of(column.metric, style)
    write(sheet, style, left, TOP, column.heading, weight="bold")
    sheet.barh(levels, lengths, 0.28, left=left, color=colour, edgecolor=colour, lw=0.6)
    for level, length, value in zip(levels, lengths, column.values, strict=True):
        write(sheet, style, left + length + 0.05, level, rounded(value))
