"""Score predictions: a function for each metric, and `score` for all of them at once."""

# Unevaluated annotations keep help() to "ArrayLike", in place of its 400-letter definition.
from __future__ import annotations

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

_DOCSTRING = """Compute the {metric.name}.

{metric.reading}

Parameters
----------
actual, predicted : array-like of shape (n_rows,)
    The actual and the predicted values, paired by position.
weights : array-like of shape (n_rows,), optional
    How much each row matters.

Returns
-------
float
    The score: {metric.better.value}.

Raises
------
ValueError
    For unequal lengths, no rows, text, or a missing or infinite value{undefined}.

Examples
--------
>>> from rootmean.metrics import {metric.key}
>>> round({metric.key}([10, 20, 40], [11, 18, 44]), 3)
{example}
"""


class ScoreFunction(Protocol):
    """The signature that the function of every metric has."""

    def __call__(
        self, actual: ArrayLike, predicted: ArrayLike, *, weights: ArrayLike | None = None
    ) -> float: ...


def score(actual: ArrayLike, models: Models, *, weights: ArrayLike | None = None) -> pd.DataFrame:
    """Score every model on every metric.

    Parameters
    ----------
    actual : array-like of shape (n_rows,)
        The actual values.
    models : dict or DataFrame
        Each model's predictions by its name, paired with `actual` by position.
    weights : array-like of shape (n_rows,), optional
        How much each row matters.

    Returns
    -------
    DataFrame
        One row per model and one column per metric key, with NaN where a score is undefined.

    Examples
    --------
    >>> from rootmean.metrics import score
    >>> scores = score([10, 20], {"low": [9, 13], "high": [12, 22]})
    >>> scores["rmse"].to_dict()
    {'low': 5.0, 'high': 2.0}
    """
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


def _function_for(metric: Metric, example: float) -> ScoreFunction:
    def function(
        actual: ArrayLike, predicted: ArrayLike, *, weights: ArrayLike | None = None
    ) -> float:
        return _score_one(metric, actual, predicted, weights)

    function.__name__ = function.__qualname__ = metric.key
    function.__doc__ = _DOCSTRING.format(
        metric=metric,
        undefined=f",\n    and when {metric.gap.when}" if metric.gap else "",
        example=example,
    )
    return function


rmse = _function_for(registry.RMSE, example=2.646)
rmsle = _function_for(registry.RMSLE, example=0.094)
mae = _function_for(registry.MAE, example=2.333)
mse = _function_for(registry.MSE, example=7.0)
mean_error = _function_for(registry.MEAN_ERROR, example=-1.0)
error_sd = _function_for(registry.ERROR_SD, example=2.449)
max_error = _function_for(registry.MAX_ERROR, example=4.0)
r2 = _function_for(registry.R2, example=0.955)
mape = _function_for(registry.MAPE, example=0.1)
wape = _function_for(registry.WAPE, example=0.1)
