"""Judging models series by series, with one vote for each series."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.metric import Metric
from ..scoring.sums import row_terms
from .dependence import alternating_signs, periods_of
from .pairs import ROUNDING, PairTests
from .series import FEWEST_SERIES, Series, SeriesLosses, row_losses, votes_of
from .uncertainty import BlockSums, Estimate, clustered, most_cautious


@dataclass(frozen=True, eq=False)
class BySeries(SeriesLosses):
    """The judge that gives each series one vote."""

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
        votes = votes_of(weights, codes)
        fair = weights * (votes / np.bincount(codes, weights))[codes]
        partition, signs = periods_of(codes, predictions.times), alternating_signs(codes)
        totals, shifts = [], []
        for losses in row_losses(predictions, metric, series):
            totals.append(np.bincount(codes, losses))
            # To first order, a row moves its series' log loss by its share of that loss.
            moves = np.nan_to_num(losses * (votes / totals[-1])[codes] - fair, posinf=0)
            shifts.append([partition.blocks.sum(each) for each in (moves, moves * signs)])
        assert metric.per is not None
        any_model = next(iter(predictions.models))
        per = np.bincount(codes, row_terms(predictions, metric.per, any_model) * weights)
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
            return np.asarray(np.exp(self.logs - self.offsets) @ self.votes)
        scores: Floats = np.exp(own[known] @ self.votes[known] / self.votes[known].sum() + behind)
        return scores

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
        return np.asarray(-np.expm1(-lead[:, None] - np.outer(cautious.reach(level), (0, -1, 1))))

    def _leads(self, leaders: Codes, others: Codes) -> tuple[Floats, Estimate, Estimate]:
        """Each mean log ratio, its most cautious variance, and its variance across series alone."""
        lead, variance, freedom = np.empty((3, len(leaders)))
        noise = np.square(self.votes[None]) / (self.votes @ self.votes)
        for leader in np.unique(leaders):  # All the pairs at once would not fit in memory.
            own = leaders == leader
            ratios = self.log_ratios(int(leader), others[own])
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
