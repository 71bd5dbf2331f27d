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
        ranks = _unit_ranks(values)
        is_error = _likeness(ranks, np.vstack([forms, np.abs(forms)])) > 0.99
        is_bound = _likeness(ranks, predicted) > 0.9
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


def _likeness(ranks: Floats, others: Floats) -> Floats:
    """For each row of `ranks`, its greatest rank correlation, of either sign, with `others`."""
    # By their values, a rare flag would pass for the errors if the largest misses came with it.
    return np.asarray(np.abs(ranks @ _unit_ranks(others).T).max(axis=1))


def _unit_ranks(values: Floats) -> Floats:
    """Each row's ranks, centred on 0 and of length 1. A gap has the middle rank."""
    ranks = pd.DataFrame(values).rank(axis=1).to_numpy()
    centred = np.nan_to_num(ranks - (np.isfinite(ranks).sum(axis=1, keepdims=True) + 1) / 2)
    return np.asarray(np.nan_to_num(centred / np.linalg.norm(centred, axis=1, keepdims=True)))
