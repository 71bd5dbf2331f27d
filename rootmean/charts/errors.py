"""Bias or noise: MSE as its two parts, and the errors' distributions on one scale."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from rootmean.metrics.diagnosis.errors import BINS, Histograms, bias_share, describe_lean
from rootmean.metrics.inference.scoreboard import ModelScores
from rootmean.metrics.scoring.registry import MSE
from rootmean.metrics.wording.rounding import format_share
from rootmean.results import Results

from .lettering import width_of
from .rows import ROOM, THICKNESS, add_key, row_chart
from .scale import Scale
from .selection import best_few, charted, describe_charted
from .style import Style
from .theme import theme

FOOT = 0.42


@theme()
def bias_chart(results: Results, style: Style) -> Figure:
    """Each model's MSE as one bar, divided into bias and noise."""
    models, subtitle = models_shown(results, style, "MSE = mean error² + error variance")
    shown = results.comparison.formatted(MSE)
    figure, axes = row_chart(
        style,
        "MSE, as bias and noise",
        subtitle,
        [model.name for model in models],
        asides=[f"bias: {format_share(bias_share(model))}" for model in models],
        foot=FOOT,
    )
    mses = np.nan_to_num([model.scores[MSE.key] for model in models])
    room = 1 - (max(width_of(shown[model.name], 9, True) for model in models) + 0.15) / ROOM
    for row, (model, length) in enumerate(
        zip(models, room * (mses / (mses.max() or 1)), strict=True)
    ):
        axes.barh(row, length, THICKNESS, color=style.colour(model.position))
        axes.barh(row, length * bias_share(model), THICKNESS, color=style.ink)
        axes.text(
            length + 0.015, row, shown[model.name], va="center_baseline", c=style.ink, weight="bold"
        )
    key = {
        "Bias: mean error²": style.ink,
        "Noise: error variance": style.colour(models[0].position),
    }
    add_key(figure, style, key)
    return figure


def spread_chart(results: Results, style: Style) -> Figure:
    """A histogram of each model's errors, all on one scale."""
    return _spread_chart(results, results.diagnosis.histograms, style)


@theme()
def _spread_chart(results: Results, histograms: Histograms, style: Style) -> Figure:
    ends = "; the end bars hold all larger ones" if histograms.clipped else ""
    models, subtitle = models_shown(results, style, f"Actual − predicted{ends}")
    figure, axes = row_chart(
        style,
        "The errors, on one scale",
        subtitle,
        [model.name for model in models],
        asides=[describe_lean(model, results.dataset.unit) for model in models],
        foot=FOOT,
    )
    edges, top = np.linspace(0, 1, BINS + 1), THICKNESS / 2
    for row, model in enumerate(models):
        counts, floor = histograms.counts[model.position], row + 0.33
        # A bin that holds any row stays visible.
        heights = np.where(counts > 0, np.maximum(counts / counts.max(), 0.04), 0) * (top + 0.33)
        axes.stairs(
            floor - heights, edges, baseline=floor, fill=True, color=style.colour(model.position)
        )
        axes.plot([0.5, 0.5], [row - top, floor], color=style.ink, lw=0.8)
    places, labels = Scale(-histograms.reach, histograms.reach).ticks(0.06, 0.94)
    below: dict[str, Any] = {
        "xycoords": "axes fraction",
        "textcoords": "offset points",
        "color": style.soft_ink,
        "size": 8,
    }
    for place, label in zip(places, labels, strict=True):
        axes.annotate(label, (place, 0), (0, -11), ha="center", **below)
    axes.annotate("← predicted too high", (0, 0), (0, -24), **below)
    axes.annotate("predicted too low →", (1, 0), (0, -24), ha="right", **below)
    return figure


def models_shown(
    results: Results, style: Style, subtitle: str = ""
) -> tuple[list[ModelScores], str]:
    """The best few models, and the subtitle, which says so where others are left out."""
    comparison = results.comparison
    models = charted(comparison, style, best_few(comparison))
    return models, " · ".join(
        filter(None, [describe_charted(comparison, models).capitalize(), subtitle])
    )


def bias_alt(results: Results, style: Style) -> str:
    models, _ = models_shown(results, style)
    parts = "; ".join(f"{model.name} {format_share(bias_share(model))}" for model in models)
    return f"Each model's MSE as stacked bars of bias and noise. The share of bias: {parts}."


def spread_alt(results: Results, style: Style) -> str:
    (models, _), unit = models_shown(results, style), results.dataset.unit
    leans = "; ".join(f"{model.name} {describe_lean(model, unit)}" for model in models)
    return f"A histogram of each model's errors, on one scale. {leans}."
