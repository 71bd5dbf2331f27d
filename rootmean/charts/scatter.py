"""Predicted against actual: a seaborn lmplot with one panel per model, or with all in one."""

import math
from collections.abc import Callable, Sequence
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from rootmean.metrics import Comparison
from rootmean.results import Results

from .annotations import score_lines
from .canvas import MARGIN, WIDTH, add_legend, new_figure
from .images import SCREEN_DPI, drawn_over, pixels
from .lettering import fitted, printable
from .panel import draw_frame, draw_model, place_panel
from .plan import TILE, Plan
from .points import ScatterPoints, scatter_points
from .selection import best_few, charted, describe_charted
from .style import Style
from .theme import theme

COLUMNS = 3
_FOOT, _LEGEND_ROW, _NOTE = 0.45, 0.4, 0.25


def scatter_figure(results: Results, style: Style) -> Figure:
    """The scatterplots as a figure that stands alone, so it says if it leaves models out."""
    comparison, most = results.comparison, best_few(results.comparison)
    note = describe_charted(comparison, charted(comparison, style, most)).capitalize()
    return scatter_chart(comparison, scatter_points(results, style, most), style, most, note)


def scatter_chart(
    comparison: Comparison,
    scatter: ScatterPoints,
    style: Style,
    most: int | None = None,
    note: str = "",
) -> Figure:
    """Draw the best `most` models and any added, best first, with a `note` below them."""
    plan, plot_points = Plan.of(comparison, scatter, style, most), _plotter()
    foot = _FOOT + _NOTE * bool(note)
    with theme():
        figure = new_figure(style, 1)
        grid = plot_points(figure, plan, apart=not style.overlay)
        (_as_overlay if style.overlay else _as_grid)(figure, grid, plan, foot)
        for axes in grid:
            draw_frame(axes, plan)
        for axes, panel in zip(cycle(grid), plan.panels):
            draw_model(axes, panel, plan)
        if note:
            inches = figure.dpi_scale_trans
            figure.text(plan.left, 0.1, note, color=style.soft_ink, transform=inches)
    return figure


def scatter_images(
    comparison: Comparison,
    scatter: ScatterPoints,
    style: Style,
    most: int | None = None,
    dpi: int = SCREEN_DPI,
) -> list[Image.Image]:
    """Each panel of `scatter_chart` as a picture of its own, which a page can wrap to any width.

    Axes and their ticks cost more than the points, so one frame is drawn, and used for them all.
    """
    if style.overlay:
        return [pixels(scatter_chart(comparison, scatter, style, most), dpi)]
    plan, plot_points = Plan.of(comparison, scatter, style, most), _plotter()
    with theme():
        figure = new_figure(style, 1)
        (axes,) = plot_points(figure, plan, apart=False)
        _as_grid(figure, [axes], plan, _FOOT)
        draw_frame(axes, plan)
        all_dots, images = [*axes.collections], []
        _empty(axes)
        frame = pixels(figure, dpi)
        axes.set_axis_off()
        for dots, panel in zip(all_dots, plan.panels, strict=True):
            axes.add_collection(dots, autolim=False)
            draw_model(axes, panel, plan)
            images.append(drawn_over(frame, axes))
            _empty(axes)
    return images


def scatter_alts(comparison: Comparison, style: Style, most: int | None = None) -> list[str]:
    """The alt text of each panel."""
    lines = score_lines(comparison, style)
    scores = [
        f"{printable(model.name)}: {', '.join(lines[model.name])}".rstrip(": ")
        for model in charted(comparison, style, most)
    ]
    panels = ["; ".join(scores)] if style.overlay else scores
    return [f"Scatterplot of predicted against actual values. {panel}." for panel in panels]


def scatter_caption(scatter: ScatterPoints) -> str:
    parts = [
        "A perfect model sits on the dashed line. The solid line is the fit, with its 95% band."
    ]
    if scatter.cropped:
        parts.append("Triangles mark rows beyond the axes; scores and lines still use every row.")
    if scatter.dense:
        parts.append("Stronger colour means more rows; every row counts, and lone ones are points.")
    if scatter.scale.log:
        parts.append("The line is fitted on the original scale, so log axes can bend it.")
    if scatter.scale.gutter:
        parts.append("Values of 0 or less are drawn at “≤0”.")
    return " ".join(parts)


def _plotter() -> Callable[..., list[Axes]]:
    """Import seaborn, which is slow. It notes the user's settings, so this precedes `theme()`."""
    from .lmplot import plot_points

    return plot_points


def _empty(axes: Axes) -> None:
    for artist in (*axes.collections, *axes.images, *axes.lines, *axes.texts):
        artist.remove()


def _as_grid(figure: Figure, grid: Sequence[Axes], plan: Plan, foot: float) -> None:
    """Place the panels in rows, above `foot` inches."""
    (width, height), rows = TILE, math.ceil(len(grid) / COLUMNS)
    figure.set_size_inches(width * min(len(grid), COLUMNS), height * rows + foot - _FOOT)
    for index, axes in enumerate(grid):
        row, column = divmod(index, COLUMNS)
        place_panel(axes, column * width + plan.left, (rows - 1 - row) * height + foot, plan.side)


def _as_overlay(figure: Figure, grid: Sequence[Axes], plan: Plan, foot: float) -> None:
    """Place the one panel above a legend of the scores."""
    style, room = plan.style, plan.side - 0.4
    below = _LEGEND_ROW * len(plan.panels) + foot + 0.1
    figure.set_size_inches(WIDTH, plan.side + below + MARGIN)
    place_panel(grid[0], plan.left, below, plan.side)
    positions = [panel.model.position for panel in plan.panels]
    keys = [Line2D([], [], color=style.colour(at), marker=style.shape(at)) for at in positions]
    labels = [
        f"{fitted(panel.model.name, room, 8.5, among=plan.names)}\n"
        + fitted(" · ".join(panel.lines), room, 8.5)
        for panel in plan.panels
    ]
    corner = (plan.left / WIDTH, (below - _FOOT) / figure.get_figheight())
    options = {"fontsize": 8.5, "labelcolor": style.ink, "borderaxespad": 0}
    add_legend(figure, keys, labels, loc="upper left", bbox_to_anchor=corner, **options)
