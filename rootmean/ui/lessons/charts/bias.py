"""Errors scattered about their mean, above a bar of MSE in its two parts."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rootmean.charts.canvas import MARGIN, WIDTH
from rootmean.charts.rows import ROOM
from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import rounded

from .frame import TYPE_SIZE, add_sheet, lesson_figure, write

BIAS_COLOUR, VARIANCE_COLOUR = 5, 4
GOLDEN_RATIO = (1 + 5**0.5) / 2


@theme()
def bias_chart(
    errors: Floats, bias: float, variance: float, mse: float, most: float, style: Style
) -> Figure:
    """`most` is the largest bias or spread that there can be, which fixes both scales."""
    subtitle = f"Each dot is the error of one of {len(errors)} predictions."
    figure = lesson_figure(style, "MSE is bias² plus variance", subtitle)
    sheet = add_sheet(figure)
    _draw_errors(sheet, errors, bias, ROOM / (7 * most), style)
    _draw_parts(sheet, bias**2, variance, ROOM / (2 * most**2), style)
    write(sheet, style, MARGIN, 0.92, f"MSE {rounded(mse, 4, trim=True)}", weight="bold")
    return figure


def _draw_errors(sheet: Axes, errors: Floats, bias: float, inches: float, style: Style) -> None:
    zero, centre = WIDTH / 2, WIDTH / 2 + bias * inches
    # Steps of the golden ratio spread the dots evenly up the band, the same way every time.
    heights = 1.5 + 0.75 * (np.arange(len(errors)) * GOLDEN_RATIO % 1)
    sheet.plot(zero + errors * inches, heights, "o", ms=4.5, c=style.colour(VARIANCE_COLOUR))
    sheet.plot([MARGIN, WIDTH - MARGIN], [1.4, 1.4], color=style.rule)
    sheet.plot([zero, zero], [1.4, 2.33], color=style.soft_ink, lw=1)
    sheet.plot([centre, centre], [1.4, 2.33], "--", color=style.colour(BIAS_COLOUR), lw=2.2)
    write(
        sheet,
        style,
        centre,
        2.45,
        f"bias {rounded(bias, trim=True)}",
        ha="center",
        weight="bold",
    )
    for x, side, label in (
        (MARGIN, "left", "← predicted too high"),
        (zero, "center", "no error"),
        (WIDTH - MARGIN, "right", "predicted too low →"),
    ):
        write(sheet, style, x, 1.28, label, ha=side, color=style.soft_ink, size=TYPE_SIZE - 1)


def _draw_parts(sheet: Axes, squared: float, variance: float, inches: float, style: Style) -> None:
    start = MARGIN
    parts = (("bias²", squared, BIAS_COLOUR), ("variance", variance, VARIANCE_COLOUR))
    for index, (name, part, position) in enumerate(parts):
        colour, key = style.colour(position), MARGIN + 0.06 + 1.3 * index
        sheet.barh(0.58, part * inches, 0.4, left=start, color=colour, edgecolor=style.paper)
        sheet.plot(key, 0.2, "s", ms=8, color=colour)
        write(sheet, style, key + 0.12, 0.2, f"{name} {rounded(part, 4, trim=True)}")
        start += part * inches
