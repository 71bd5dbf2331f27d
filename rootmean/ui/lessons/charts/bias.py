"""Predictions scattered about the actual value, above a bar of MSE in its two parts."""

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
    predicted: Floats, bias: float, lean: str, variance: float, most: float, style: Style
) -> Figure:
    """Draw predictions of 0, with the bias in words as `lean`. `most` fixes both scales."""
    subtitle = f"Each dot is one of {len(predicted)} predictions, placed by how far off it is."
    figure = lesson_figure(style, "MSE is bias² plus variance", subtitle)
    sheet = add_sheet(figure)
    _draw_predictions(sheet, predicted, bias, lean, ROOM / (7 * most), style)
    _draw_parts(sheet, bias**2, variance, ROOM / (2 * most**2), style)
    write(
        sheet,
        style,
        MARGIN,
        0.92,
        f"MSE {rounded(bias**2 + variance, 4, trim=True)}",
        weight="bold",
    )
    return figure


def _draw_predictions(
    sheet: Axes, predicted: Floats, bias: float, lean: str, inches: float, style: Style
) -> None:
    zero, centre = WIDTH / 2, WIDTH / 2 + bias * inches
    # Steps of the golden ratio spread the dots evenly up the band, the same way every time.
    heights = 1.5 + 0.75 * (np.arange(len(predicted)) * GOLDEN_RATIO % 1)
    sheet.plot(zero + predicted * inches, heights, "o", ms=4.5, c=style.colour(VARIANCE_COLOUR))
    sheet.plot([MARGIN, WIDTH - MARGIN], [1.4, 1.4], color=style.rule)
    sheet.plot([zero, zero], [1.4, 2.33], color=style.soft_ink, lw=1)
    sheet.plot([centre, centre], [1.4, 2.33], "--", color=style.colour(BIAS_COLOUR), lw=2.2)
    write(sheet, style, centre, 2.45, f"bias: {lean}", ha="center", weight="bold")
    for x, side, label in (
        (MARGIN, "left", "← predicted too low"),
        (zero, "center", "no error"),
        (WIDTH - MARGIN, "right", "predicted too high →"),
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
