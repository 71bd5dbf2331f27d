"""Predicted against actual: a seaborn lmplot with one panel per model, or with all in one."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from rootmean.metrics import Comparison
from rootmean.metrics.inference.scoreboard import ModelScores
from rootmean.results import Results

from .annotations import PAD, Placement, annotation, beyond_lines, placement, score_lines
from .canvas import MARGIN, WIDTH, add_legend, new_figure
from .lettering import fitted, printable, width_of
from .panel import annotate, draw_density, draw_fit, draw_frame, mark_beyond, place_panel
from .points import ScatterPoints, scatter_points
from .selection import best_few, charted, describe_charted
from .style import Style
from .theme import theme

TILE = (3.3, 3.5)
"""A panel's width and height with its labels, in inches."""

COLUMNS = 3
_FOOT, _EDGE, _LEGEND_ROW, _NOTE = 0.45, 0.14, 0.4, 0.25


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
    # Seaborn is slow to import. It notes the user's settings as it loads, so this precedes ours.
    from .lmplot import plot_points

    models = charted(comparison, style, most)
    clouds = [scatter.models[model.name] for model in models]
    scores = score_lines(comparison, style)

    def lines_within(end: float) -> list[list[str]]:
        return [
            [*scores[model.name], *beyond_lines(cloud.rows[cloud.beyond(-PAD, end)].sum())]
            for model, cloud in zip(models, clouds, strict=True)
        ]

    # The left margin fits the tick labels, which are longest at the far ends.
    left = 0.3 + max(width_of(label, 8) for label in ["−000", *scatter.scale.ticks(-0.1, 1.5)[1]])
    corners = Placement(1 + PAD, ())
    if not style.overlay:
        texts = [annotation(lines) for lines in lines_within(corners.end)]
        side = TILE[0] - left - _EDGE
        corners = placement(texts, [cloud.occupied for cloud in clouds], side, style)
    limits, lines = (-PAD, corners.end), lines_within(corners.end)
    points = [cloud.points[:, ~cloud.beyond(*limits)] for cloud in clouds]
    with theme():
        figure = new_figure(style, 1)
        panels = plot_points(figure, points, [model.position for model in models], style)
        foot = _FOOT + _NOTE * bool(note)
        if style.overlay:
            _as_overlay(figure, panels[0], models, lines, (left, foot), style)
        else:
            _as_grid(figure, panels, models, lines, corners, (left, foot), style)
        ticks = scatter.scale.ticks(*limits)
        for axes in panels:
            draw_frame(axes, limits, ticks, left, comparison.predictions.names.actual, style)
        for index, (model, cloud) in enumerate(zip(models, clouds, strict=True)):
            axes = panels[0 if style.overlay else index]
            draw_density(axes, cloud, model, style)
            mark_beyond(axes, cloud, limits, model, style)
            draw_fit(axes, scatter, limits, model, style)
        if note:
            figure.text(left, 0.1, note, color=style.soft_ink, transform=figure.dpi_scale_trans)
    return figure


def tiles(image: Image.Image, panels: int) -> list[Image.Image]:
    """A drawn grid cut into its panels, which a page can wrap to any width."""
    columns = min(panels, COLUMNS)
    width, height = image.width // columns, image.height // math.ceil(panels / columns)
    corners = [(index % columns * width, index // columns * height) for index in range(panels)]
    return [image.crop((x, y, x + width, y + height)) for x, y in corners]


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


def _as_grid(
    figure: Figure,
    panels: Sequence[Axes],
    models: Sequence[ModelScores],
    lines: Sequence[list[str]],
    corners: Placement,
    margins: tuple[float, float],
    style: Style,
) -> None:
    """Place, name and annotate each panel. `margins` are the left and the bottom one, in inches."""
    (width, height), (left, foot), rows = TILE, margins, math.ceil(len(models) / COLUMNS)
    figure.set_size_inches(width * min(len(models), COLUMNS), height * rows + foot - _FOOT)
    side, names = width - left - _EDGE, [model.name for model in models]
    for index, (axes, model) in enumerate(zip(panels, models, strict=True)):
        row, column = divmod(index, COLUMNS)
        place_panel(axes, column * width + left, (rows - 1 - row) * height + foot, side)
        name = fitted(model.name, side, 9.5, bold=True, lines=2, among=names)
        axes.set_title("")
        axes.set_title(name, loc="left", y=1, size=9.5, weight="bold", color=style.ink)
        annotate(axes, annotation(lines[index]), corners.top_left[index], style)


def _as_overlay(
    figure: Figure,
    axes: Axes,
    models: Sequence[ModelScores],
    lines: Sequence[list[str]],
    margins: tuple[float, float],
    style: Style,
) -> None:
    """Place the one panel above a legend of the scores."""
    left, foot = margins
    side, below = WIDTH - left - _EDGE, _LEGEND_ROW * len(models) + foot + 0.1
    figure.set_size_inches(WIDTH, side + below + MARGIN)
    place_panel(axes, left, below, side)
    keys = [
        Line2D([], [], color=style.colour(model.position), marker=style.shape(model.position))
        for model in models
    ]
    names, room = [model.name for model in models], side - 0.4
    labels = [
        f"{fitted(name, room, 8.5, among=names)}\n{fitted(' · '.join(scores), room, 8.5)}"
        for name, scores in zip(names, lines, strict=True)
    ]
    corner = (left / WIDTH, (below - _FOOT) / figure.get_figheight())
    options = {"fontsize": 8.5, "labelcolor": style.ink, "borderaxespad": 0}
    add_legend(figure, keys, labels, loc="upper left", bbox_to_anchor=corner, **options)
