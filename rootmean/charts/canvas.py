"""Figures and axes in the one theme, placed in inches: a layout engine would triple the time."""

import io
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .images import SCREEN_DPI
from .lettering import fitted
from .style import Style
from .theme import theme

WIDTH = 5.0
"""The width in inches of a chart that fills half a laptop's page, or all of a phone's."""

MARGIN = 0.08
HEADING = 0.58


class _Canvas(FigureCanvasAgg):
    """What Jupyter's inline backend renders a figure with."""

    print_figure = theme()(FigureCanvasAgg.print_figure)


class Chart(Figure):
    """A figure that pyplot does not hold, and that is rendered in the theme whoever asks."""

    draw = theme()(Figure.draw)
    savefig = theme()(Figure.savefig)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """Jupyter shows a plain figure only once pyplot has loaded the inline backend."""
        width, height = (self.get_size_inches() * self.dpi).round().astype(int).tolist()
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=SCREEN_DPI)
        return file.getvalue(), {"width": width, "height": height}


def new_figure(style: Style, height: float, width: float = WIDTH) -> Figure:
    """An empty chart. Call it, and add to it, under `theme()`."""
    return _Canvas(Chart((width, height), facecolor=style.paper)).figure


def add_heading(figure: Figure, style: Style, title: str, subtitle: str) -> None:
    """Write a title and a subtitle in the top HEADING inches."""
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
    """The axes, in the style's colours and with only two spines."""
    axes.set_facecolor(style.paper)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["bottom", "left"]].set_color(style.rule)
    axes.tick_params(length=0, labelsize=8, labelcolor=style.soft_ink, grid_color=style.rule)
    for axis in (axes.xaxis, axes.yaxis):
        axis.label.set_color(style.soft_ink)
    return axes


def add_legend(figure: Figure, keys: Sequence[Artist], labels: Sequence[str], **look: Any) -> None:
    """Add a legend without a frame. `look` goes to `Figure.legend`."""
    # Before 3.10, matplotlib drops an entry whose label starts with an underscore.
    legend = figure.legend(keys, [""] * len(keys), frameon=False, **look)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
