"""The frame of every lesson's picture: one size, type for a projector, and a colour a metric."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import blended_transform_factory

from rootmean.charts.canvas import HEADING, MARGIN, add_axes, add_heading, new_figure
from rootmean.charts.style import Style
from rootmean.metrics import Metric
from rootmean.metrics.scoring.registry import MAE, RMSE, RMSLE
from rootmean.metrics.wording.rounding import rounded

HEIGHT = 3.2
TYPE_SIZE = 10.0


def colour_of(metric: Metric, style: Style) -> str:
    return style.colour((RMSE, RMSLE, MAE).index(metric))


def lesson_figure(style: Style, title: str, subtitle: str, height: float = HEIGHT) -> Figure:
    figure = new_figure(style, height)
    add_heading(figure, style, title, subtitle)
    return figure


def add_sheet(figure: Figure) -> Axes:
    """Unseen axes over the whole figure, in inches from its lower left corner."""
    width, height = figure.get_size_inches()
    sheet = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    sheet.set_axis_off()
    return sheet


def add_plot(
    figure: Figure, style: Style, *, left: float = MARGIN, bottom: float = 0.5, right: float = 0.25
) -> Axes:
    """Axes under the heading, bare of ticks: each one costs a millisecond at every move."""
    axes = add_axes(figure, style, left=left, bottom=bottom, right=right, top=HEADING + 0.05)
    axes.set(xticks=[], yticks=[])
    axes.tick_params(labelsize=TYPE_SIZE - 1, pad=5)
    axes.spines["left"].set_visible(left > MARGIN)
    return axes


def mark_across(axes: Axes, label: str, ticks: Sequence[float], names: Sequence[str] = ()) -> None:
    """Label the x axis, and write these names or else the numbers at its ticks."""
    axes.set_xticks(ticks, names or [rounded(tick, trim=True) for tick in ticks])
    # Placed by hand, or matplotlib would measure every tick a second time.
    axes.set_xlabel(label, size=TYPE_SIZE - 1)
    across_and_up = blended_transform_factory(axes.transAxes, axes.figure.dpi_scale_trans)
    axes.xaxis.set_label_coords(0.5, 0.22, transform=across_and_up)


def write(axes: Axes, style: Style, x: float, y: float, text: str, **look: Any) -> None:
    usual: dict[str, Any] = {"color": style.ink, "size": TYPE_SIZE, "va": "center_baseline"}
    axes.text(x, y, text, **(usual | look))
