"""The best single number to predict for every row, which depends on the metric."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Codes, Floats
from .sums import WHOLE, Blocks


@dataclass(frozen=True)
class Constant:
    """A kind of best guess, such as the mean."""

    name: str
    """Completes "always predicting …"."""
    in_runs: Callable[[Floats, Floats | None, Codes], Floats]
    """From actual values, their weights and the starts of runs of rows, the guess for each run."""

    @property
    def per_series(self) -> str:
        """The name where each series has its own."""
        return self.name.replace("the", "each series' own", 1)

    def of(self, actual: Floats, weights: Floats | None) -> float:
        """The one guess for all the rows."""
        return float(self.in_runs(actual, weights, WHOLE.starts)[0])

    def by_group(self, actual: Floats, weights: Floats | None, groups: Codes) -> Floats:
        """The guess for each group, where the groups are numbered from 0 without a gap."""
        blocks = Blocks.of(groups)
        order = slice(None) if blocks.order is None else blocks.order
        return self.in_runs(
            actual[order], None if weights is None else weights[order], blocks.starts
        )

    def __reduce__(self) -> str:
        """A pickle or a copy refers to this module's own constant, by name."""
        return {id(value): name for name, value in globals().items()}[id(self)]


def _mean(actual: Floats, weights: Floats | None, starts: Codes) -> Floats:
    runs = Blocks(starts)
    if weights is None:
        return _within_range(runs.sum(actual) / runs.sizes(len(actual)), actual, starts)
    return _within_range(runs.sum(actual * weights) / runs.sum(weights), actual, starts)


def _median(actual: Floats, weights: Floats | None, starts: Codes) -> Floats:
    if weights is None and len(starts) == 1:
        return np.median(actual, keepdims=True)
    runs, numbers = Blocks(starts), np.arange(len(starts))
    run = np.repeat(numbers, runs.sizes(len(actual)))
    weights = np.ones(len(actual)) if weights is None else weights
    order = np.lexsort((actual, run))
    # Each run's weights are scaled to sum to 1, so the middle of run k lies at k + 0.5.
    below = np.cumsum((weights / runs.sum(weights)[run])[order])
    return actual[order.take(np.searchsorted(below, numbers + 0.5), mode="clip")]


def _log_mean(actual: Floats, weights: Floats | None, starts: Codes) -> Floats:
    return _within_range(np.expm1(_mean(np.log1p(actual), weights, starts)), actual, starts)


def _relative_median(actual: Floats, weights: Floats | None, starts: Codes) -> Floats:
    return _median(actual, (1.0 if weights is None else weights) / np.abs(actual), starts)


def _midrange(actual: Floats, _weights: Floats | None, starts: Codes) -> Floats:
    return np.minimum.reduceat(actual, starts) / 2 + np.maximum.reduceat(actual, starts) / 2


def _within_range(guesses: Floats, actual: Floats, starts: Codes) -> Floats:
    """Undo rounding, so that the mean of equal values is exactly that value."""
    return guesses.clip(np.minimum.reduceat(actual, starts), np.maximum.reduceat(actual, starts))


MEAN = Constant("the mean", _mean)
MEDIAN = Constant("the median", _median)
LOG_MEAN = Constant("the log-scale mean", _log_mean)
RELATIVE_MEDIAN = Constant("the best single value", _relative_median)
MIDRANGE = Constant("the mid-range", _midrange)
