"""The rows as series, and the models ranked by the geometric mean of their ratios of scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy

from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.codes import renumbered
from ..scoring.metric import Metric
from ..scoring.sums import row_terms
from .pairs import ROUNDING

FEWEST_SERIES = 5
"""Fewer series, or periods, cannot speak for others."""

SCALES_APART = 3
"""Scales differ when the series' SDs at the 90th and the 10th percentile are this far apart."""

WIDEST_RATIO = 100
"""A series in which one model is exact has no ratio, so none counts for more than this."""


@dataclass(frozen=True, eq=False)
class Series:
    """The groups of the rows, taken as series."""

    codes: Codes
    """Each row's series, numbered from 0 without a gap."""
    count: int
    scales_differ: bool
    """Whether there are enough series, of such different sizes that pooling would mislead."""

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, predictions: Predictions) -> Self | None:
        """The groups as series. None without groups, with only one, or if all are single rows."""
        if predictions.groups is None:
            return None
        codes = renumbered(predictions.groups)
        sizes = np.bincount(codes)
        if len(sizes) in (1, len(codes)):
            return None
        return cls(codes, len(sizes), _scales_differ(predictions.actual, codes, sizes))


@dataclass(frozen=True)
class SeriesRanking:
    """How the models rank when each series counts alike."""

    count: int
    relative: dict[str, float]
    """The geometric mean of each series' score over the best model's, best first."""
    wins: dict[str, int]
    """The number of series in which each model alone has the best score."""
    pooled_on: float
    """The number of equal series that the pooled score in effect rests on."""


@dataclass(frozen=True, eq=False)
class SeriesLosses:
    """Each model's loss in each series, which is enough to rank them but not to test them."""

    metric: Metric
    logs: Floats
    """The log of each series' total loss, times the metric's power: (n_models, n_series)."""
    votes: Floats
    """Each series' share of the say, in proportion to its rows' mean weight."""

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, predictions: Predictions, metric: Metric, series: Series) -> Self:
        codes, weights = series.codes, predictions.row_weights
        totals = [np.bincount(codes, each) for each in row_losses(predictions, metric, series)]
        return cls(metric, np.log(totals) * metric.power, votes_of(weights, codes))

    @np.errstate(all="ignore")
    def ranking(self, names: list[str]) -> SeriesRanking:
        best, behind = self._best()
        order = [index for index in np.argsort(behind, kind="stable") if np.isfinite(behind[index])]
        logs = self.logs[order]
        lowest = logs <= logs.min(axis=0) + ROUNDING
        wins = np.count_nonzero(lowest & (lowest.sum(axis=0) == 1), axis=1)
        losses = np.exp((self.logs[best] - self.logs[best].max()) / self.metric.power)
        ranked = [names[index] for index in order]
        return SeriesRanking(
            len(self.votes),
            dict(zip(ranked, np.exp(behind[order]).tolist(), strict=True)),
            dict(zip(ranked, wins.tolist(), strict=True)),
            float(np.nan_to_num(losses.sum() ** 2 / (losses @ losses), nan=len(losses))),
        )

    @np.errstate(all="ignore")
    def log_ratios(self, leader: int, others: Codes) -> Floats:
        """The log of each other's score over the leader's, as (n_others, n_series)."""
        own, its, limit = self.logs[leader], self.logs[others], np.log(WIDEST_RATIO)
        ratios: Floats = np.where(own == its, 0, (its - own).clip(-limit, limit))
        return ratios

    def _best(self) -> tuple[int, Floats]:
        """The best model, and each model's mean log ratio to it."""
        everyone = np.arange(len(self.logs))
        scored = (self.logs < np.inf).all(axis=1)
        best, tried = int(scored.argmax()), set()
        # Limited ratios need not be transitive, so pass to whichever does best against the last.
        while best not in tried:
            tried.add(best)
            behind = np.where(scored, self.log_ratios(best, everyone) @ self.votes, np.nan)
            last, best = best, int(np.where(behind < -ROUNDING, behind, everyone != best).argmin())
        return last, np.maximum(behind, 0)


def row_losses(predictions: Predictions, metric: Metric, series: Series) -> Iterator[Floats]:
    """Each model's weighted loss on each row."""
    weights = predictions.row_weights
    for name in predictions.models:
        yield row_terms(predictions, metric.loss, name, series.codes) * weights


def votes_of(weights: Floats, codes: Codes) -> Floats:
    """Each series' share of the say, in proportion to its rows' mean weight."""
    means = np.bincount(codes, weights) / np.bincount(codes)
    votes: Floats = means / means.sum()
    return votes


def _scales_differ(actual: Floats, codes: Codes, sizes: Codes) -> bool:
    # Taken about one of its own values, a constant series has an SD of exactly 0, and no scale.
    anchors = np.empty(len(sizes))
    anchors[codes] = actual
    values = actual - anchors[codes]
    values -= (np.bincount(codes, values) / sizes)[codes]
    spreads = np.sqrt(np.bincount(codes, np.square(values)) / (sizes - 1))
    known = (spreads > 0) & np.isfinite(spreads)
    if np.count_nonzero(known) < FEWEST_SERIES:
        return False
    low, high = np.quantile(spreads[known], (0.1, 0.9))
    # The SDs of a few rows each lie far apart even where the scales are equal.
    freedom = np.median(sizes[known]) - 1
    by_chance = np.sqrt(scipy.special.chdtri(freedom, 0.1) / scipy.special.chdtri(freedom, 0.9))
    return bool(high / low >= max(SCALES_APART, 1.5 * by_chance))
