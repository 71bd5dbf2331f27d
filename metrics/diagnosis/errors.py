"""The errors themselves: which way they lean, how they spread, and which are largest."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..inference.scoreboard import ModelScores, Scoreboard
from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..wording.rounding import format_share, rounded, with_unit

BINS = 61
"""Odd, so that one bin is centred on 0."""

LEAST_BIAS = 0.05
"""The share of a model's MSE from which its bias matters."""

type Span = tuple[float, float]


@dataclass(frozen=True)
class Box:
    """A span of errors, over a span of predicted or actual values."""

    across: str
    """Either "predicted" or "actual"."""
    values: Span
    errors: Span


@dataclass(frozen=True, eq=False)
class Histograms:
    """Every model's errors on one scale, from −reach to reach."""

    reach: float
    counts: Floats
    """The weight of the rows in each bin, with shape (n_models, BINS)."""
    clipped: bool
    """Whether the end bins also hold errors past the scale."""

    @classmethod
    def of(cls, board: Scoreboard) -> Self:
        scores, predictions = board.scores, board.scored
        largest = scores["max_error"].max().item()
        reach = float(np.fmin((abs(scores["mean_error"]) + 3 * scores["error_sd"]).max(), largest))
        counts = []
        for predicted in predictions.models.values():
            places = ((predictions.actual - predicted) / (reach or 1) + 1) * (BINS / 2)
            bins = np.clip(places, 0, BINS - 1, out=places).astype(np.intp)
            counts.append(np.bincount(bins, predictions.weights, BINS))
        return cls(reach or 1, np.array(counts, dtype=np.float64), largest > reach)


def bias_share(model: ModelScores) -> float:
    """The part of the MSE that is the mean error squared. The rest is the errors' variance."""
    rmse = model.scores["rmse"]
    return min((model.scores["mean_error"] / rmse) ** 2, 1.0) if rmse else 0.0


def bias_matters(model: ModelScores) -> bool:
    """Whether the bias is a real part of the MSE, and more than chance would give."""
    low, high = model.intervals.get("mean_error", (0, 0))
    return bias_share(model) >= LEAST_BIAS and not low < 0 < high


def describe_lean(model: ModelScores, unit: str = "") -> str:
    """A model's mean error in words, such as "over-predicts by 12 on average"."""
    lean = model.scores["mean_error"]
    if not bias_share(model) > 1e-18:
        return "leans neither way"
    size = with_unit(rounded(abs(lean), 2, trim=True), unit)
    return f"{'under' if lean > 0 else 'over'}-predicts by {size} on average"


def explain_bias(model: ModelScores, unit: str = "") -> str:
    share, opening = bias_share(model), f"{model.name} {describe_lean(model, unit)}."
    if not share > 1e-18:
        return opening
    rmse, left = (rounded(model.scores[key]) for key in ("rmse", "error_sd"))
    if share < LEAST_BIAS:
        ending = "the rest is noise, so shifting its predictions would barely help"
    elif not bias_matters(model):
        ending = "on these rows, that could be chance"
    else:
        ending = f"shifting its predictions by that much would cut its RMSE from {rmse} to {left}"
    return f"{opening} That bias is {format_share(share)} of its MSE; {ending}."


def rows_in(predictions: Predictions, model: str, box: Box) -> Codes:
    """The rows whose points lie in the box."""
    predicted = predictions.models[model]
    values, errors = (
        predictions.actual if box.across == "actual" else predicted,
        predictions.actual - predicted,
    )
    (left, right), (low, high) = box.values, box.errors
    return np.flatnonzero((left <= values) & (values <= right) & (low <= errors) & (errors <= high))


def biggest_misses(
    predictions: Predictions, model: str, most: int, among: Codes | None = None
) -> tuple[Codes, int]:
    """The rows with the largest errors, worst first, and how many they were chosen from.

    Rows of weight 0 have no say in any score, so they are no misses.
    """
    rows = np.arange(len(predictions)) if among is None else among
    if predictions.weights is not None:
        rows = rows[predictions.weights[rows] > 0]
    closeness = -np.abs(predictions.actual[rows] - predictions.models[model][rows])
    kept = np.argpartition(closeness, most)[:most] if len(rows) > most else np.arange(len(rows))
    return rows[kept[np.lexsort((kept, closeness[kept]))]], len(rows)


def rows_to_plot(predictions: Predictions, model: str, most: int) -> Codes:
    """All the scored rows if they fit. If not, half are the biggest misses and half a sample."""
    weights = predictions.weights
    rows = np.arange(len(predictions)) if weights is None else np.flatnonzero(weights)
    if len(rows) <= most:
        return rows
    sample = rows[np.linspace(0, len(rows) - 1, most // 2).astype(np.intp)]
    return np.union1d(biggest_misses(predictions, model, most // 2)[0], sample)
