"""Errors drawn as squares, beside the square of their mean area."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from rootmean.charts.canvas import HEADING, MARGIN
from rootmean.charts.lettering import width_of
from rootmean.charts.rows import ROOM
from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics import Metric
from rootmean.metrics.scoring.arrays import Codes, Floats
from rootmean.metrics.wording.rounding import rounded

from .frame import HEIGHT, TYPE_SIZE, add_sheet, colour_of, lesson_figure, write

FLOOR = 0.45
LABELS = 0.67
"""The inches that a line of squares needs for the words above and below it."""
NARROWEST = 0.7
GAP = 0.1
MOST_ABREAST = 6


@dataclass(frozen=True)
class Square:
    name: str
    side: float
    area: float


@theme()
def squares_chart(rows: Sequence[Square], mean: Square, metric: Metric, style: Style) -> Figure:
    subtitle = f"The last square has the mean area. Its side is the {metric.label}."
    squares = [*rows, mean]
    lines = np.array_split(np.arange(len(squares)), math.ceil(len(squares) / MOST_ABREAST))
    height = 2.45 if len(lines) == 1 else HEIGHT
    figure = lesson_figure(style, "Each error, drawn as a square", subtitle, height)
    sheet, colour, pitch = (
        add_sheet(figure),
        colour_of(metric, style),
        (height - HEADING) / len(lines),
    )
    slots, sides = _fit(np.abs([square.side for square in squares]), lines, pitch - LABELS)
    for level, line in enumerate(reversed(lines)):
        middles = MARGIN + np.cumsum(slots[line]) - slots[line] / 2
        floor = FLOOR + level * pitch
        for index, middle in zip(line, middles, strict=True):
            square, side = squares[index], sides[index]
            fill = to_rgba(colour, 0.9 if square is mean else 0.25)
            sheet.add_artist(Rectangle((middle - side / 2, floor), side, side, fc=fill, ec=colour))
            labels = {
                floor + side + 0.11: f"area {rounded(square.area, trim=True)}",
                floor - 0.14: f"side {rounded(abs(square.side), trim=True)}",
                floor - 0.33: square.name,
            }
            size = TYPE_SIZE * min(1, (slots[index] - GAP) / _widest(list(labels.values())))
            weight = "bold" if square is mean else "normal"
            for y, label in labels.items():
                write(sheet, style, middle, y, label, ha="center", size=size, weight=weight)
    return figure


def _fit(sides: Floats, lines: Sequence[Codes], tallest: float) -> tuple[Floats, Floats]:
    """The inches across for each square with its labels, and the inches along its side."""
    shares = sides / sides.max() if sides.any() else sides
    needs = [shares[line] + 1 for line in lines]
    slots = np.concatenate(
        [NARROWEST + (ROOM - NARROWEST * len(need)) * need / need.sum() for need in needs]
    )
    return slots, shares * tallest / max(1, (shares * tallest / (slots - GAP)).max())


def _widest(labels: Sequence[str]) -> float:
    return width_of(max(labels, key=len), TYPE_SIZE)
