"""Predicted against actual: a seaborn lmplot with a panel a model, or with all in one."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from rootmean.metrics import Comparison
from rootmean.metrics.inference.scoreboard import ModelScores

from . import annotations
from .canvas import MARGIN, WIDTH, themed
from .lettering import fitted, width_of
from .libraries import seaborn
from .points import PanelPoints, ScatterPoints
from .style import Style

TILE = (3.3, 3.5)
"""A panel's width and height with its labels, in inches."""

COLUMNS = 3
_FOOT, _EDGE, _LEGEND_ROW = 0.45, 0.14, 0.4


def scatter_chart(
    comparison: Comparison, scatter: ScatterPoints, style: Style, most: int | None = None
) -> Figure:
    """The panels follow the ranking. `most` keeps only the first."""
    models = comparison.models[:most]
    figure, panels = _lmplot(models, scatter, style)
    lines = annotations.score_lines(comparison, style)
    # The left margin fits the tick labels, which are longest at the far ends.
    left = 0.3 + max(width_of(label, 8) for label in ["−000", *scatter.scale.ticks(-0.1, 1.5)[1]])
    arrange = _as_overlay if style.overlay else _as_grid
    end = arrange(figure, panels, models, scatter, lines, left, style)
    for axes in panels:
        _frame(axes, scatter, end, comparison.predictions.names.actual, style)
    for index, model in enumerate(models):
        axes = panels[0 if style.overlay else index]
        _draw_density(axes, scatter.models[model.position], model, style)
        _draw_fit(axes, scatter, model, style)
    return figure


def tiles(image: Image.Image, panels: int) -> list[Image.Image]:
    """A drawn grid cut into its panels, which a page can wrap to any width."""
    columns = min(panels, COLUMNS)
    width, height = image.width / columns, image.height / math.ceil(panels / columns)
    corners = [(index % columns * width, index // columns * height) for index in range(panels)]
    return [image.crop((x, y, x + width, y + height)) for x, y in corners]


def scatter_alts(comparison: Comparison, style: Style, most: int | None = None) -> list[str]:
    """One for each panel."""
    scores = [
        f"{name}: {', '.join(lines)}".rstrip(": ")
        for name, lines in annotations.score_lines(comparison, style).items()
    ][:most]
    panels = ["; ".join(scores)] if style.overlay else scores
    return [f"Scatterplot of predicted against actual values. {panel}." for panel in panels]


def scatter_caption(scatter: ScatterPoints) -> str:
    parts = [
        "A perfect model sits on the dashed line. The solid line is the fit, with its 95% band."
    ]
    if scatter.dense:
        parts.append("Stronger colour means more rows; every row counts, and lone ones are points.")
    if scatter.scale.log:
        parts.append("The line is fitted on the original scale, so log axes can bend it.")
    if scatter.scale.gutter:
        parts.append("Values of 0 or less are drawn at “≤0”.")
    return " ".join(parts)


def _lmplot(
    models: Sequence[ModelScores], scatter: ScatterPoints, style: Style
) -> tuple[Figure, list[Axes]]:
    """The points alone: lmplot's own line is slow to band, and wrong far from 0."""
    import matplotlib.pyplot as plt

    points = [scatter.models[model.position].points for model in models]
    order = list(range(len(models)))
    table = pd.DataFrame(np.hstack(points).T, columns=["actual", "predicted"])
    table["model"] = np.repeat(order, [each.shape[1] for each in points])
    panels: dict[str, Any] = {"col": "model", "col_order": order, "col_wrap": COLUMNS}
    grid = seaborn().lmplot(
        table,
        x="actual",
        y="predicted",
        hue="model",
        hue_order=order,
        palette=[style.colour(model.position) for model in models],
        markers=[style.shape(model.position) for model in models],
        fit_reg=False,
        legend=False,
        scatter_kws={"s": style.point_size**2, "alpha": style.opacity, "linewidths": 0},
        # Hidden axes cost its layout passes nothing. They get their places and limits later.
        facet_kws={"sharex": False, "sharey": False, "subplot_kws": {"visible": False}},
        **({} if style.overlay else panels),
    )
    plt.close(grid.figure)
    grid.figure.set_facecolor(style.paper)
    return grid.figure, list(grid.axes.flat)


def _as_grid(
    figure: Figure,
    panels: Sequence[Axes],
    models: Sequence[ModelScores],
    scatter: ScatterPoints,
    lines: dict[str, list[str]],
    left: float,
    style: Style,
) -> float:
    """Place, name and annotate each panel, and return where the axes end."""
    (width, height), rows = TILE, math.ceil(len(models) / COLUMNS)
    figure.set_size_inches(width * min(len(models), COLUMNS), height * rows)
    side = width - left - _EDGE
    texts = [annotations.annotation(lines[model.name]) for model in models]
    points = [scatter.models[model.position].occupied for model in models]
    placement = annotations.placement(texts, points, side, style)
    for index, (axes, model) in enumerate(zip(panels, models, strict=True)):
        row, column = divmod(index, COLUMNS)
        _place(axes, column * width + left, (rows - 1 - row) * height + _FOOT, side)
        name = fitted(model.name, side, 9.5, bold=True, lines=2)
        axes.set_title("")
        axes.set_title(name, loc="left", y=1, size=9.5, weight="bold", color=style.ink)
        _annotate(axes, texts[index], placement.top_left[index], style)
    return placement.end


def _as_overlay(
    figure: Figure,
    panels: Sequence[Axes],
    models: Sequence[ModelScores],
    _scatter: ScatterPoints,
    lines: dict[str, list[str]],
    left: float,
    style: Style,
) -> float:
    """Place the one panel above a legend of the scores, and return where the axes end."""
    side, below = WIDTH - left - _EDGE, _LEGEND_ROW * len(models) + _FOOT + 0.1
    figure.set_size_inches(WIDTH, side + below + MARGIN)
    _place(panels[0], left, below, side)
    keys = [
        Line2D([], [], color=style.colour(model.position), marker=style.shape(model.position))
        for model in models
    ]
    labels = [
        "\n".join(
            fitted(text, side - 0.4, 8.5) for text in (model.name, " · ".join(lines[model.name]))
        )
        for model in models
    ]
    corner = (left / WIDTH, (below - _FOOT) / figure.get_figheight())
    options = {"frameon": False, "fontsize": 8.5, "labelcolor": style.ink, "borderaxespad": 0}
    figure.legend(keys, labels, loc="upper left", bbox_to_anchor=corner, **options)
    return 1 + annotations.PAD


def _place(axes: Axes, left: float, bottom: float, side: float) -> None:
    width, height = (dots / axes.figure.dpi for dots in axes.figure.bbox.size)
    axes.set_position((left / width, bottom / height, side / width, side / height))
    axes.set_visible(True)


def _annotate(axes: Axes, text: str, top_left: bool, style: Style) -> None:
    near, far = annotations.INSET, 1 - annotations.INSET
    x, y, across, up = (near, far, "left", "top") if top_left else (far, near, "right", "bottom")
    axes.text(
        x,
        y,
        text,
        ha=across,
        va=up,
        transform=axes.transAxes,
        size=annotations.SIZE,
        linespacing=annotations.SPACING,
        color=style.ink,
        bbox={"facecolor": style.paper, "alpha": 0.85, "linewidth": 0, "pad": 1.5},
        zorder=5,
    )


def _frame(axes: Axes, scatter: ScatterPoints, end: float, actual: str, style: Style) -> None:
    limits = (-annotations.PAD, end)
    places, labels = scatter.scale.ticks(*limits)
    themed(axes, style)
    axes.set_xticks(places, labels)
    axes.set_yticks(places, labels)
    axes.set(xlim=limits, ylim=limits, axisbelow=True)
    axes.grid(linewidth=0.5)
    name = re.sub("^actual", "Actual", actual) if "actual" in actual.lower() else f"Actual {actual}"
    axes.set_xlabel(fitted(name, 2.4, 9), visible=True)
    axes.set_ylabel("Predicted", visible=True)
    axes.plot(limits, limits, linestyle=(0, (4, 3)), color=style.soft_ink, lw=1, zorder=3)


def _draw_density(axes: Axes, panel: PanelPoints, model: ModelScores, style: Style) -> None:
    if panel.density is None:
        return
    # On a log scale, and never fainter than a quarter, so that thin regions still show.
    strength = np.log1p(panel.density) / np.log1p(max(panel.density.max(), 1))
    image = np.empty((*strength.shape, 4))
    image[..., :3] = to_rgb(style.colour(model.position))
    alpha = np.where(panel.density > 0, 0.15 + 0.85 * strength, 0)
    image[..., 3] = alpha * min(style.opacity * (1 if style.overlay else 2), 1)
    axes.imshow(
        (image * 255).astype(np.uint8),
        extent=(0, 1, 0, 1),
        origin="lower",
        aspect="auto",
        interpolation="nearest",
        zorder=1,
    )


def _draw_fit(axes: Axes, scatter: ScatterPoints, model: ModelScores, style: Style) -> None:
    if model.fit is None:
        return
    scale = scatter.scale
    actual = scale.between(*scatter.actual_range, 60)
    x, y = scale.place(actual), scale.place(model.fit.at(actual))
    low, high = (scale.place(edge) for edge in model.fit.band(actual))
    if scale.log:
        y[y < scale.gutter] = np.nan
    colour = style.colour(model.position) if style.overlay else style.ink
    axes.fill_between(x, low, high, where=~np.isnan(y), color=colour, alpha=0.16, lw=0, zorder=3)
    axes.plot(x, y, color=colour, lw=1.3, zorder=4)
