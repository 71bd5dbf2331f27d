"""The best single number to predict for every row, which depends on the metric."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Floats


@dataclass(frozen=True)
class Constant:
    name: str
    """Completes "always predicting …"."""
    of: Callable[[Floats, Floats | None], float]

    def __reduce__(self) -> str:
        """A pickle or a copy refers to this module's own constant, by name."""
        return {id(value): name for name, value in globals().items()}[id(self)]


def _mean(actual: Floats, weights: Floats | None) -> float:
    # Clipping makes the mean of equal values exactly that value.
    return float(np.clip(np.average(actual, weights=weights), actual.min(), actual.max()))


def _median(actual: Floats, weights: Floats | None) -> float:
    if weights is None:
        return float(np.median(actual))
    order = np.argsort(actual)
    below = np.cumsum(weights[order])
    return float(actual[order[np.searchsorted(below, below[-1] / 2)]])


def _log_mean(actual: Floats, weights: Floats | None) -> float:
    return float(np.clip(np.expm1(_mean(np.log1p(actual), weights)), actual.min(), actual.max()))


def _relative_median(actual: Floats, weights: Floats | None) -> float:
    return _median(actual, (1.0 if weights is None else weights) / np.abs(actual))


MEAN = Constant("the mean", _mean)
MEDIAN = Constant("the median", _median)
LOG_MEAN = Constant("the log-scale mean", _log_mean)
RELATIVE_MEDIAN = Constant("the best single value", _relative_median)
MIDRANGE = Constant("the mid-range", lambda actual, _: float(actual.min() / 2 + actual.max() / 2))
