"""Tell the features of a row from numbers that were worked out from its predictions."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rootmean.metrics.scoring.arrays import Floats
from rootmean.readers.names import name_means
from rootmean.readers.parse.grid import spread

_SAMPLE_ROWS = 200
_FEWEST_ROWS = 10
_MOST_MODELS = 10


def features_among(
    numeric: list[str], frame: pd.DataFrame, actual: str, models: Sequence[str]
) -> list[str]:
    """Every column of numbers but the ids, errors, bounds and unscored models."""
    names = [name for name in numeric if not name_means(name, "id")]
    if not names:
        return []
    rows, models = spread(len(frame), _SAMPLE_ROWS), models[:_MOST_MODELS]
    sample = frame[[actual, *models, *names]].take(rows).to_numpy().T
    truth, predicted, values = sample[0], sample[1 : 1 + len(models)], sample[1 + len(models) :]
    if len(rows) < _FEWEST_ROWS:
        return [
            name for name in names if not name_means(name, "error", "bound", "quantile", "derived")
        ]
    with np.errstate(all="ignore"):
        errors = truth - predicted
        forms = np.vstack([errors, errors / truth, errors / predicted])
        is_error = _likeness(values, np.vstack([forms, np.abs(forms), forms**2])) > 0.99
        is_bound = _likeness(values, predicted) > 0.9
    return [
        name
        for name, error, bound in zip(names, is_error, is_bound, strict=True)
        if not _said_to_be_derived(name)
        and not (error and not bound)
        and not (bound and name_means(name, "bound", "derived", "prediction", "model"))
    ]


def _said_to_be_derived(name: str) -> bool:
    """Words such as max and median fit a feature too, unless the header also names a model."""
    of_a_model = name_means(name, "prediction", "model") and name_means(name, "bound", "derived")
    return of_a_model or name_means(name, "error", "quantile")


def _likeness(values: Floats, others: Floats) -> Floats:
    """Each row of `values`' greatest correlation, of either sign, with a row of `others`."""
    return np.asarray(np.abs(_standardised(values) @ _standardised(others).T).max(axis=1))


def _standardised(values: Floats) -> Floats:
    known = np.isfinite(values)
    means = np.sum(values, axis=1, where=known, keepdims=True) / known.sum(axis=1, keepdims=True)
    centred = np.where(known, values - means, 0)
    return np.asarray(np.nan_to_num(centred / np.linalg.norm(centred, axis=1, keepdims=True)))
