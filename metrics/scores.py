"""Score predictions: a function for each metric, and `score` for all of them at once."""

import math
from typing import Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import registry
from .arrays import as_floats, require_finite
from .metric import Metric
from .predictions import Models, Predictions
from .registry import ALL_TERMS, METRICS
from .sums import sum_terms

_KEYS = pd.Index(list(METRICS))


class ScoreFunction(Protocol):
    def __call__(
        self, actual: ArrayLike, predicted: ArrayLike, *, weights: ArrayLike | None = None
    ) -> float: ...


def score(actual: ArrayLike, models: Models, *, weights: ArrayLike | None = None) -> pd.DataFrame:
    """Every metric for every model: a row a model, a column a metric key, NaN where undefined."""
    predictions = Predictions.of(actual, models, weights=weights).counted()
    sums = sum_terms(predictions, ALL_TERMS)
    values = np.hstack([metric.values(sums) for metric in METRICS.values()])
    return pd.DataFrame(values, pd.Index(list(predictions.models), name="model"), _KEYS.copy())


def _score_one(
    metric: Metric, actual: ArrayLike, predicted: ArrayLike, weights: ArrayLike | None
) -> float:
    if weights is None:
        # A missing or infinite value spoils the score, so only a spoilt score needs the search.
        actual = as_floats(actual, "actual")
        predictions = Predictions(
            actual, {"predicted": as_floats(predicted, "predicted", len(actual))}
        )
    else:
        predictions = Predictions.of(actual, {"predicted": predicted}, weights=weights).counted()
    value: float = metric.values(sum_terms(predictions, metric.terms)).item()
    if math.isnan(value):
        require_finite(predictions.actual, "actual")
        require_finite(predictions.models["predicted"], "predicted")
        reason = metric.why_undefined(predictions, "predicted")
        raise ValueError(f"{metric.label} is undefined: {reason}")
    return value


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
