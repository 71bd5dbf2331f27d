"""Bias or noise: MSE as its two parts, and the errors' distributions on one scale."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from rootmean.metrics import Comparison
from rootmean.metrics.diagnosis.errors import BINS, Histograms, bias_share, describe_lean
from rootmean.metrics.scoring.registry import MSE
from rootmean.metrics.wording.rounding import format_share

from .lettering import width_of
from .rows import ROOM, THICKNESS, add_key, row_chart
from .scale import Scale
from .style import Style

FOOT = 0.42


def bias_chart(comparison: Comparison, style: Style) -> Figure:
    models, shown = comparison.models, comparison.formatted(MSE)
    figure, axes = row_chart(
        style,
        "MSE, as bias and noise",
        "MSE = mean error² + variance of the errors",
        [model.name for model in models],
        asides=[f"bias: {format_share(bias_share(model))}" for model in models],
        foot=FOOT,
    )
    mses = np.nan_to_num([model.scores[MSE.key] for model in models])
    room = 1 - (max(width_of(text, 9, True) for text in shown.values()) + 0.15) / ROOM
    for row, (model, length) in enumerate(
        zip(models, room * mses / (mses.max() or 1), strict=True)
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


def spread_chart(comparison: Comparison, histograms: Histograms, unit: str, style: Style) -> Figure:
    models = comparison.models
    ends = "; the end bars hold all larger ones" if histograms.clipped else ""
    figure, axes = row_chart(
        style,
        "The errors, on one scale",
        f"Actual − predicted{ends}",
        [model.name for model in models],
        asides=[describe_lean(model, unit) for model in models],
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


def bias_alt(comparison: Comparison) -> str:
    parts = "; ".join(f"{each.name} {format_share(bias_share(each))}" for each in comparison.models)
    return f"Each model's MSE as stacked bars of bias and noise. The share of bias: {parts}."


def spread_alt(comparison: Comparison, unit: str) -> str:
    leans = "; ".join(f"{model.name} {describe_lean(model, unit)}" for model in comparison.models)
    return f"A histogram of each model's errors, on one scale. {leans}."
