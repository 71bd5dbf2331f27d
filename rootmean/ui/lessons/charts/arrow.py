"""Two errors as the sides of a rectangle, whose diagonal is their L2 norm."""

from matplotlib.figure import Figure
from matplotlib.patches import Arc

from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics.scoring.registry import RMSE
from rootmean.metrics.wording.rounding import rounded

from .frame import add_sheet, colour_of, lesson_figure, write

LEFT, FLOOR = 1.25, 0.38
LONGEST = 2.2


@theme()
def arrow_chart(first: float, second: float, norm: float, most: float, style: Style) -> Figure:
    """Draw two errors and their norm, on a scale that lets either grow to `most`."""
    subtitle = "Every pair of errors on the dotted arc has the same RMSE."
    figure = lesson_figure(style, "The errors as one distance", subtitle)
    sheet, inches = add_sheet(figure), LONGEST / (most * 2**0.5)
    x, y, across = LEFT + first * inches, FLOOR + second * inches, 2 * norm * inches
    sheet.plot([LEFT, LEFT, LEFT + LONGEST], [FLOOR + LONGEST, FLOOR, FLOOR], color=style.rule)
    sheet.add_artist(Arc((LEFT, FLOOR), across, across, theta2=90, ls=":", ec=style.soft_ink))
    sheet.plot([LEFT, LEFT, x], [y, FLOOR, FLOOR], color=style.soft_ink, lw=2)
    sheet.plot([LEFT, x, x], [y, y, FLOOR], color=style.rule)
    sheet.plot([LEFT, x], [FLOOR, y], "-o", markevery=[1], color=colour_of(RMSE, style), lw=2.6)
    write(
        sheet,
        style,
        (LEFT + x) / 2,
        FLOOR - 0.17,
        f"first: {rounded(first, trim=True)}",
        ha="center",
    )
    write(
        sheet,
        style,
        LEFT - 0.1,
        (FLOOR + y) / 2,
        f"second: {rounded(second, trim=True)}",
        ha="right",
    )
    write(sheet, style, x + 0.12, y + 0.12, f"L2 norm {rounded(norm, trim=True)}", weight="bold")
    return figure
