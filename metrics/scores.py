"""Score predictions: a function for each metric, and `score` for all of them at once."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .predictions import Models, Predictions
from .scoring import registry
from .scoring.metric import Metric
from .scoring.registry import ALL_TERMS, METRICS
from .scoring.sums import Sums, sum_terms
from .scoring.terms import Term

_KEYS = pd.Index(list(METRICS))


class ScoreFunction(Protocol):
    def __call__(
        self, actual: ArrayLike, predicted: ArrayLike, *, weights: ArrayLike | None = None
    ) -> float: ...


def score(actual: ArrayLike, models: Models, *, weights: ArrayLike | None = None) -> pd.DataFrame:
    """Every metric for every model: a row a model, a column a metric key, NaN where undefined."""
    predictions = Predictions.unchecked(actual, models, weights)
    sums = _checked_sums(predictions, ALL_TERMS)
    values = np.hstack([metric.values(sums) for metric in METRICS.values()])
    return pd.DataFrame(values, pd.Index(list(predictions.models), name="model"), _KEYS.copy())


def _score_one(
    metric: Metric, actual: ArrayLike, predicted: ArrayLike, weights: ArrayLike | None
) -> float:
    predictions = Predictions.unchecked(actual, {"predicted": predicted}, weights)
    value: float = metric.values(_checked_sums(predictions, metric.terms)).item()
    if math.isnan(value):
        reason = metric.why_undefined(predictions.without_zero_weights(), "predicted")
        raise ValueError(f"{metric.label} is undefined: {reason}")
    return value


def _checked_sums(predictions: Predictions, terms: Sequence[Term]) -> Sums:
    """A missing or infinite value spoils any loss, so only a spoilt sum calls for the search."""
    counted = predictions.without_zero_weights()
    sums = sum_terms(counted, terms)
    if counted is not predictions or not math.isfinite(sum(sums[terms[0]][:, 0].tolist())):
        predictions.finite()
    return sums


def _function_for(metric: Metric) -> ScoreFunction:
    def function(
        actual: ArrayLike, predicted: ArrayLike, *, weights: ArrayLike | None = None
    ) -> float:
        return _score_one(metric, actual, predicted, weights)

    function.__name__ = function.__qualname__ = metric.key
    function.__doc__ = (
        f"The {metric.name}. {metric.reading}\n\nValues pair up by position. Raises ValueError for "
        f"unequal lengths, no rows, text, or a missing or infinite value"
        + (f", and when {metric.gap.when}." if metric.gap else ".")
    )
    return function


rmse = _function_for(registry.RMSE)
rmsle = _function_for(registry.RMSLE)
mae = _function_for(registry.MAE)
mse = _function_for(registry.MSE)
mean_error = _function_for(registry.MEAN_ERROR)
error_sd = _function_for(registry.ERROR_SD)
max_error = _function_for(registry.MAX_ERROR)
r2 = _function_for(registry.R2)
mape = _function_for(registry.MAPE)
wape = _function_for(registry.WAPE)
