"""What one scatterplot panel holds besides its points: axes, density, fit and edge marks."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation

from rootmean.metrics.inference.scoreboard import ModelScores

from . import annotations
from .canvas import themed
from .lettering import fitted
from .plan import Panel, Plan
from .points import CELLS, FAR, PanelPoints, ScatterPoints
from .style import Style

type Limits = tuple[float, float]


def place_panel(axes: Axes, x: float, y: float, side: float) -> None:
    """Make the axes a square with its lower left corner here, in inches."""
    width, height = (dots / axes.figure.dpi for dots in axes.figure.bbox.size)
    axes.set_position((x / width, y / height, side / width, side / height))
    axes.set_visible(True)


def draw_frame(axes: Axes, plan: Plan) -> None:
    """Draw the grid and the labels, which every panel has alike."""
    themed(axes, plan.style)
    axes.set(xlim=plan.limits, ylim=plan.limits, axisbelow=True, title="")
    # Ticks are costly, so each draws only its grid line and one label.
    axes.tick_params(bottom=False, left=False, gridOn=True, grid_linewidth=0.5)
    places, labels = plan.scatter.scale.ticks(*plan.limits)
    axes.set_xticks(places, labels)
    axes.set_yticks(places, labels)
    axes.set_xlabel(fitted(plan.actual_label, 2.4, 9), visible=True)
    axes.set_ylabel("Predicted", visible=True)
    # Placed by hand, or matplotlib would measure every tick a second time.
    below, beside = (
        axes.transAxes + ScaledTranslation(x, y, axes.figure.dpi_scale_trans)
        for x, y in ((0, -0.22), (0.2 - plan.left, 0))
    )
    axes.xaxis.set_label_coords(0.5, 0, below)
    axes.yaxis.set_label_coords(0, 0.5, beside)


def draw_model(axes: Axes, panel: Panel, plan: Plan) -> None:
    """Draw all that goes with a model's points."""
    style, limits, model = plan.style, plan.limits, panel.model
    if not axes.lines:
        axes.add_line(Line2D(limits, limits, ls=(0, (4, 3)), c=style.soft_ink, lw=1, zorder=3))
    _draw_density(axes, panel.cloud, model, style)
    _mark_beyond(axes, panel.cloud, limits, model, style)
    _draw_fit(axes, plan.scatter, limits, model, style)
    if not style.overlay:
        name = fitted(model.name, plan.side, 9.5, bold=True, lines=2, among=plan.names)
        axes.set_title(name, loc="left", y=1, size=9.5, weight="bold", color=style.ink)
        _annotate(axes, annotations.annotation(panel.lines), panel.top_left, style)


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


def _draw_density(axes: Axes, panel: PanelPoints, model: ModelScores, style: Style) -> None:
    if panel.density is None:
        return
    # On a log scale, and never too faint, so that thin regions still show.
    strength = np.log1p(panel.density) / np.log1p(panel.density.max(initial=1))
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


def _mark_beyond(
    axes: Axes, panel: PanelPoints, limits: Limits, model: ModelScores, style: Style
) -> None:
    """Put a triangle on the edge for the points beyond it, pointing their way."""
    x, y = points = panel.points[:, panel.beyond(*limits)]
    start, end = limits
    ways = np.select([y > end, y < start, x > end], ["^", "v", ">"], "<")
    for way in np.unique(ways).tolist():
        # One for each cell is as many as can be seen.
        places = np.unique(np.round(points[:, ways == way] * CELLS) / CELLS, axis=1)
        colour = style.colour(model.position)
        marks = Line2D(*np.clip(places, *limits), ls="", marker=way, ms=6.5, color=colour)
        marks.set(markeredgecolor=style.paper, markeredgewidth=0.3, zorder=6, clip_on=False)
        axes.add_line(marks)


@np.errstate(all="ignore")
def _draw_fit(
    axes: Axes, scatter: ScatterPoints, limits: Limits, model: ModelScores, style: Style
) -> None:
    """Draw the line that was fitted to every row, with its band, where there are actual values."""
    if model.fit is None:
        return
    scale = scatter.scale
    first, last = np.clip(scale.place(np.array(scatter.actual_range)), *limits)
    actual = scale.values_at(np.linspace(first, last, 60))
    curves = np.array([actual, model.fit.at(actual), *model.fit.band(actual)])
    # Agg cannot draw a line to a point that is very far away.
    x, y, low, high = np.clip(scale.place(curves), *np.multiply(FAR, 100))
    if scale.log:
        y[y <= scale.gutter] = np.nan
    colour = style.colour(model.position) if style.overlay else style.ink
    drawn = np.isfinite(low + high)
    outline = np.hstack(([x[drawn], low[drawn]], np.fliplr([x[drawn], high[drawn]])))
    band = PolyCollection([outline.T], facecolor=colour, alpha=0.16, lw=0, zorder=3)
    axes.add_collection(band, autolim=False)
    axes.add_line(Line2D(x, y, color=colour, lw=1.3, zorder=4))
