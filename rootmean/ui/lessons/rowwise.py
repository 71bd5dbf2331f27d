"""Scores taken a row at a time, for the lessons that set single predictions side by side."""

import numpy as np
from numpy.typing import ArrayLike

from rootmean.metrics import Metric, Predictions
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.scoring.sums import Blocks, sum_terms
from rootmean.metrics.wording.rounding import rounded


def row_losses(metric: Metric, actual: ArrayLike, predicted: ArrayLike) -> Floats:
    """What each row adds to the metric's total, NaN where that is undefined."""
    actuals, predictions = np.broadcast_arrays(actual, predicted)
    rows = Predictions.of(actuals, {"predicted": predictions})
    losses: Floats = sum_terms(rows, [metric.loss], Blocks(np.arange(len(rows))))[metric.loss][0]
    return losses


def row_scores(metric: Metric, actual: ArrayLike, predicted: ArrayLike) -> Floats:
    """The score that each row would have if it were the only one."""
    return metric.finish(row_losses(metric, actual, predicted))


def row_name(actual: float, predicted: float) -> str:
    """A row's actual value and its prediction, such as "10 → 20"."""
    return f"{rounded(actual, 4, trim=True)} → {rounded(predicted, 4, trim=True)}"


def written(values: ArrayLike) -> str:
    """One number or several, rounded and without trailing zeros: "2, 2.5, 8"."""
    return ", ".join(rounded(value, trim=True) for value in np.ravel(values).tolist())
