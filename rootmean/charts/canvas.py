"""Figures and axes in the one theme, placed in inches: a layout engine would triple the time."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .lettering import fitted
from .style import Style

WIDTH = 5.0
"""Of a chart that fills half a laptop's page, or all of a phone's."""

MARGIN = 0.08
HEADING = 0.58


def new_figure(style: Style, height: float, width: float = WIDTH) -> Figure:
    return Figure((width, height), facecolor=style.paper)


def add_heading(figure: Figure, style: Style, title: str, subtitle: str) -> None:
    """Fills the top HEADING inches."""
    width, height = figure.get_size_inches()
    room, inches = width - 2 * MARGIN, figure.dpi_scale_trans
    title, subtitle = fitted(title, room, 12, bold=True), fitted(subtitle, room, 8.5)
    figure.text(MARGIN, height - 0.22, title, size=12, weight="bold", c=style.ink, transform=inches)
    figure.text(MARGIN, height - 0.42, subtitle, size=8.5, c=style.soft_ink, transform=inches)


def add_axes(
    figure: Figure, style: Style, *, left: float, bottom: float, right: float, top: float
) -> Axes:
    """Themed axes, this many inches from each edge of the figure."""
    width, height = figure.get_size_inches()
    box = (left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height)
    return themed(figure.add_axes(box), style)


def themed(axes: Axes, style: Style) -> Axes:
    axes.set_facecolor(style.paper)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["bottom", "left"]].set_color(style.rule)
    axes.tick_params(length=0, labelsize=8, labelcolor=style.soft_ink, grid_color=style.rule)
    for axis in (axes.xaxis, axes.yaxis):
        axis.label.set_color(style.soft_ink)
    return axes
