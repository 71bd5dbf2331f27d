"""Judging models series by series, by the geometric mean of their ratios of scores."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import scipy

from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.codes import renumbered
from ..scoring.metric import Metric
from ..scoring.sums import row_terms
from .dependence import alternating_signs, periods_of
from .pairs import ROUNDING, PairTests
from .uncertainty import BlockSums, Estimate, clustered, most_cautious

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
        """None without groups, or where they are all one, or all single rows."""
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
class BySeries:
    """The judge that gives each series one vote."""

    metric: Metric
    logs: Floats
    """The log of each series' total loss, times the metric's power: (n_models, n_series)."""
    votes: Floats
    """Each series' share of the say, in proportion to its rows' mean weight."""
    periods: BlockSums
    shifts: Floats
    """How far each period moves a model's mean log score: (2, n_models, n_periods).

    The first is over all the series, and the second has every other series' sign turned.
    """
    offsets: Floats
    """The log of what each series' loss is divided by, to the same power."""
    these_only: bool
    """Whether to test over time alone, and so speak for no other series."""

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, predictions: Predictions, metric: Metric, series: Series) -> Self:
        codes, weights = series.codes, predictions.row_weights
        sizes = np.bincount(codes, weights)
        votes = sizes / np.bincount(codes)
        votes /= votes.sum()
        fair = weights * (votes / sizes)[codes]
        partition, signs = periods_of(codes, predictions.times), alternating_signs(codes)
        totals, shifts = [], []
        for name in predictions.models:
            losses = row_terms(predictions, metric.loss, name, codes) * weights
            totals.append(np.bincount(codes, losses))
            # To first order, a row moves its series' log loss by its share of that loss.
            moves = np.nan_to_num(losses * (votes / totals[-1])[codes] - fair, posinf=0)
            shifts.append([partition.blocks.sum(each) for each in (moves, moves * signs)])
        assert metric.per is not None
        per = np.bincount(codes, row_terms(predictions, metric.per, name) * weights)
        periods = BlockSums.of(replace(predictions, weights=fair), (), partition)
        return cls(
            metric,
            np.log(totals) * metric.power,
            votes,
            periods,
            np.swapaxes(shifts, 0, 1) * metric.power,
            np.log(per) * metric.power,
            series.count < FEWEST_SERIES,
        )

    @property
    @np.errstate(all="ignore")
    def scores(self) -> Floats:
        """Each model's score in a typical series, which keeps the ratios to the best model's."""
        best, behind = self._best()
        own = self.logs[best] - self.offsets
        known = np.isfinite(own)
        # Without a finite log the best model is exact everywhere, and the others set the scale.
        if not known.any():
            return np.exp(self.logs - self.offsets) @ self.votes
        scores: Floats = np.exp(own[known] @ self.votes[known] / self.votes[known].sum() + behind)
        return scores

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
    def tests(self, leaders: Codes, others: Codes) -> PairTests:
        lead, cautious, across = self._leads(leaders, others)
        size, reach = self.scores[others], cautious.reach()
        return PairTests(
            size * np.expm1(-lead),
            size[:, None] * np.expm1(np.column_stack((-lead - reach, -lead + reach))),
            -np.expm1(-lead),
            lead / reach,
            cautious.p_values(lead),
            across.p_values(lead),
            np.zeros_like(lead),
        )

    @np.errstate(all="ignore")
    def improvements(self, models: Codes, others: Codes, level: float) -> Floats:
        lead, cautious, _ = self._leads(models, others)
        return -np.expm1(-lead[:, None] - np.outer(cautious.reach(level), (0, -1, 1)))

    @np.errstate(all="ignore")
    def log_ratios(self, leader: int, others: Codes) -> Floats:
        """The log of each other's score over the leader's, as (n_others, n_series)."""
        own, its, limit = self.logs[leader], self.logs[others], np.log(WIDEST_RATIO)
        return np.where(own == its, 0, (its - own).clip(-limit, limit))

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

    def _leads(self, leaders: Codes, others: Codes) -> tuple[Floats, Estimate, Estimate]:
        """Each mean log ratio, its most cautious variance, and its variance across series alone."""
        lead, variance, freedom = np.empty((3, len(leaders)))
        noise = np.square(self.votes[None]) / (self.votes @ self.votes)
        for leader in np.unique(leaders):  # All the pairs at once would not fit in memory.
            own = leaders == leader
            ratios = self.log_ratios(leader, others[own])
            lead[own] = ratios @ self.votes
            residuals = (ratios - lead[own, None]) * self.votes
            variance[own], freedom[own] = clustered(residuals, self.votes[None], noise)
        lead[np.abs(lead) <= ROUNDING] = 0
        across = Estimate(variance, freedom)
        if len(self.periods.partition.blocks.starts) < FEWEST_SERIES:
            return lead, across, across
        over_time, unshared = (
            self.periods.estimate(shifts[others] - shifts[leaders]) for shifts in self.shifts
        )
        if self.these_only:
            return lead, over_time, over_time
        return lead, most_cautious([over_time, across.plus_shared(over_time, unshared)]), across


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
