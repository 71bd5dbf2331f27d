"""Errors drawn as squares, beside the square of their mean area."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from rootmean.charts.canvas import MARGIN
from rootmean.charts.lettering import width_of
from rootmean.charts.rows import ROOM
from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics import Metric
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import rounded

from .frame import TYPE_SIZE, add_sheet, colour_of, lesson_figure, write

FLOOR = 0.45
TALLEST = 1.2
NARROWEST = 0.7
GAP = 0.1


@dataclass(frozen=True)
class Square:
    name: str
    side: float
    area: float


@theme()
def squares_chart(rows: Sequence[Square], mean: Square, metric: Metric, style: Style) -> Figure:
    subtitle = f"The last square has the mean area. Its side is the {metric.label}."
    figure = lesson_figure(style, "Each error, drawn as a square", subtitle, height=2.45)
    sheet, colour, squares = add_sheet(figure), colour_of(metric, style), [*rows, mean]
    slots, sides = _fit(np.abs([square.side for square in squares]))
    middles = MARGIN + np.cumsum(slots) - slots / 2
    for square, middle, slot, side in zip(squares, middles, slots, sides, strict=True):
        fill = to_rgba(colour, 0.9 if square is mean else 0.25)
        sheet.add_artist(Rectangle((middle - side / 2, FLOOR), side, side, fc=fill, ec=colour))
        labels = {
            FLOOR + side + 0.11: f"area {rounded(square.area, trim=True)}",
            FLOOR - 0.14: f"side {rounded(abs(square.side), trim=True)}",
            FLOOR - 0.33: square.name,
        }
        size = TYPE_SIZE * min(1, (slot - GAP) / _widest(list(labels.values())))
        weight = "bold" if square is mean else "normal"
        for y, label in labels.items():
            write(sheet, style, middle, y, label, ha="center", size=size, weight=weight)
    return figure


def _fit(sides: Floats) -> tuple[Floats, Floats]:
    """The inches across for each square with its labels, and the inches along its side."""
    shares = sides / sides.max() if sides.any() else sides
    slots = NARROWEST + (ROOM - NARROWEST * len(sides)) * (shares + 1) / (shares + 1).sum()
    return slots, shares * TALLEST / max(1, (shares * TALLEST / (slots - GAP)).max())


def _widest(labels: Sequence[str]) -> float:
    return width_of(max(labels, key=len), TYPE_SIZE)
