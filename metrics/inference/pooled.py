"""Judging models on all the rows together, by the difference of their losses on each row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.metric import Better, Metric
from ..scoring.sums import row_terms, total
from ..scoring.terms import SQUARED_ERROR, WEIGHT
from .dependence import Partition, alternating_signs
from .pairs import ROUNDING, PairTests
from .uncertainty import BlockSums, Estimate, most_cautious, residuals_of

MORE_MISSES = 3
"""A leader whose worst miss is the larger must survive this many more like it."""

TAIL, HEAVIER = 10, 4 / 3
"""So must one whose ten worst misses together are this many times its rival's."""


@dataclass(frozen=True, eq=False)
class Pooled:
    """The judge that takes all the rows as one set."""

    metric: Metric
    block_sums: Sequence[BlockSums]
    alternating: Floats | None = None
    """With groups and times, the losses in each period with every other group's sign turned."""

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, predictions: Predictions, metric: Metric, partitions: Sequence[Partition]) -> Self:
        terms = (
            (*metric.terms, SQUARED_ERROR) if metric.better is Better.NEAR_ZERO else metric.terms
        )
        block_sums = [BlockSums.of(predictions, terms, each) for each in partitions]
        return cls.from_sums(predictions, metric, block_sums)

    @classmethod
    @np.errstate(all="ignore")
    def from_sums(
        cls, predictions: Predictions, metric: Metric, block_sums: Sequence[BlockSums]
    ) -> Self:
        """The judge of sums along the file, then across any groups, then over any times."""
        if predictions.groups is None or len(block_sums) < 3 or not metric.testable:
            return cls(metric, block_sums)
        signs = alternating_signs(predictions.groups)
        weights = signs if predictions.weights is None else signs * predictions.weights
        periods = block_sums[-1].partition.blocks
        losses = (row_terms(predictions, metric.loss, name) for name in predictions.models)
        return cls(metric, block_sums, np.array([periods.sum(each * weights) for each in losses]))

    @property
    @np.errstate(all="ignore")
    def scores(self) -> Floats:
        sums = self.block_sums[0].sums
        return self.metric.values(total({term: sums[term] for term in self.metric.terms}))[:, 0]

    @np.errstate(all="ignore")
    def tests(self, leaders: Codes, others: Codes, *, by_ratio: bool = False) -> PairTests:
        """Test each leader against its other. `by_ratio` tests the ratio in every partition."""
        if self.metric.per is None:
            own, its = self.scores[leaders], self.scores[others]
            nothing = np.full(len(leaders), np.nan)
            improvements = np.where(own == its, 0, 1 - own / its)
            return PairTests(own - its, np.outer(nothing, (1, 1)), improvements, *[nothing] * 4)
        losses = self._losses()
        totals = losses[0].sum(axis=1)
        lead, allowance = _leads(losses[0], leaders, others), _allowance(losses[0], leaders, others)
        cautious, paired_t = self._estimates(losses, leaders, others, by_ratio=by_ratio)
        per = self.block_sums[0].sums[self.metric.per].sum()
        scale, reach = _score_per_loss(self.metric, totals[leaders], lead, per), cautious.reach()
        if self.metric.better is Better.NEAR_ZERO:
            improvements = lead / self._bias_scales()[others]
        else:
            improvements = 1 - (totals[leaders] / totals[others]) ** self.metric.power
        bounds = np.column_stack((-lead - reach, -lead + reach + allowance))
        return PairTests(
            np.where(lead == 0, 0, -lead * scale),
            np.sort(bounds * scale[:, None], axis=1),
            np.where(lead == 0, 0, improvements),
            lead / (reach + allowance),
            cautious.p_values(lead - allowance),
            paired_t.p_values(lead),
            allowance / lead,
        )

    @np.errstate(all="ignore")
    def improvements(self, models: Codes, others: Codes, level: float) -> Floats:
        badness = self.metric.badness(self.scores)
        ahead = badness[models] <= badness[others]
        leads = self._sizes(np.where(ahead, models, others), np.where(ahead, others, models), level)
        leads = np.where(ahead[:, None], leads, -leads[:, [0, 2, 1]])
        if self.metric.better is Better.NEAR_ZERO:
            return np.where(leads == 0, 0, leads / self._bias_scales()[others, None])
        return -np.expm1(-leads * self.metric.power)

    def _bias_scales(self) -> Floats:
        """Each model's RMSE, as a total. A good bias is near 0, so a share of it says little."""
        sums = self.block_sums[0].sums
        scales: Floats = np.sqrt(sums[SQUARED_ERROR].sum(axis=1)) * np.sqrt(sums[WEIGHT].sum())
        return scales

    def _sizes(self, leaders: Codes, others: Codes, level: float) -> Floats:
        """The log ratio of each pair's losses, and its ends. For a bias, their difference."""
        if not self.metric.testable:
            improvements = self.tests(leaders, others).improvements
            return np.outer(-np.log1p(-improvements), (1, np.nan, np.nan))
        losses = self._losses()
        lead = _leads(losses[0], leaders, others)
        reach = self._estimates(losses, leaders, others)[0].reach(level)
        least = lead - reach - _allowance(losses[0], leaders, others)
        if self.metric.better is Better.NEAR_ZERO:
            return np.column_stack((lead, least, lead + reach))
        totals = losses[0].sum(axis=1, keepdims=True)
        growth = np.where(lead == 0, 0, np.log(totals[others, 0] / totals[leaders, 0]))
        # Scaled to one total, the losses differ only by what makes their ratio uncertain.
        shares = [loss / totals for loss in losses]
        spread = self._estimates(shares, leaders, others)[0].reach(level)
        low = growth - spread - np.log1p(_allowance(shares[0], leaders, others))
        high = growth + spread + np.log1p(_allowance(shares[0], others, leaders))
        # The two can differ on whether there is a lead at all, and then the test has the last word.
        low = np.where((low > 0) == (least > 0), low, growth * least / lead)
        return np.column_stack((growth, low, high))

    def _losses(self) -> list[Floats]:
        """Each partition's losses, then any alternating ones, turned so no total is negative."""
        losses = [by_block.sums[self.metric.loss] for by_block in self.block_sums]
        losses += [] if self.alternating is None else [self.alternating]
        if self.metric.better is not Better.NEAR_ZERO:
            return losses
        signs = np.where(losses[0].sum(axis=1, keepdims=True) < 0, -1, 1)
        return [loss * signs for loss in losses]

    def _estimates(
        self, losses: list[Floats], leaders: Codes, others: Codes, *, by_ratio: bool = False
    ) -> tuple[Estimate, Estimate]:
        """The most cautious variance of each lead, and that of the ordinary paired t-test."""
        finest, estimates = self.block_sums[0], []
        differences = residuals_of(losses[0][others] - losses[0][leaders], finest.shares)
        paired_t = finest.independent(differences)
        for by_block, loss in zip(self.block_sums, losses, strict=False):
            floors = [paired_t] if by_block is finest and not by_ratio else []
            relative = by_ratio or by_block.partition.scales_differ
            residuals, shares = differences, None
            if relative and self.metric.better is not Better.NEAR_ZERO:
                residuals, shares = _ratios(by_block, loss[leaders], loss[others])
            elif by_block is not finest:
                residuals = residuals_of(loss[others] - loss[leaders], by_block.shares)
            estimate = by_block.estimate(residuals, shares, *floors)
            if not by_block.partition.in_sequence:
                estimate = self._backed_by_all(estimate, by_block, leaders, others)
            estimates.append(estimate)
        if self.alternating is not None:
            apart = residuals_of(losses[-1][others] - losses[-1][leaders], by_block.shares)
            estimates[1] = estimates[1].plus_shared(estimates[2], by_block.estimate(apart))
        return most_cautious(estimates), paired_t

    def _backed_by_all(
        self, estimate: Estimate, groups: BlockSums, leaders: Codes, others: Codes
    ) -> Estimate:
        """A few groups that hold most of the loss count as a few, unless all the others agree."""
        losses = np.abs(groups.sums[self.metric.loss])
        everywhere = (losses[leaders] < losses[others]).all(axis=1)
        return Estimate(
            estimate.variance, np.where(everywhere, losses.shape[1] - 1, estimate.freedom)
        )


def _leads(losses: Floats, leaders: Codes, others: Codes) -> Floats:
    totals = losses.sum(axis=1)
    lead = totals[others] - totals[leaders]
    return np.where(np.abs(lead) <= ROUNDING * totals[others], 0, lead)


def _allowance(losses: Floats, leaders: Codes, others: Codes) -> Floats:
    """A sample holds too few of a model's rare large misses more often than too many."""
    worst = np.sort(losses, axis=1)[:, -TAIL:]
    tails, excess = worst.sum(axis=1), worst[leaders, -1] - worst[others, -1]
    heavier = np.where(
        tails[leaders] > HEAVIER * np.abs(tails[others]), tails[leaders] - tails[others], 0
    )
    allowance: Floats = MORE_MISSES * np.maximum(excess, heavier)
    return allowance


def _ratios(by_block: BlockSums, leader: Floats, other: Floats) -> tuple[Floats, Floats]:
    """Residuals of the ratio of two losses, in units of loss, and each block's share of the loss.

    A lead that is larger in a large city only because all losses are is no cause for doubt.
    But a few blocks that hold most of the loss count as a few, however many others there are.
    """
    own, its = leader.sum(axis=1, keepdims=True), other.sum(axis=1, keepdims=True)
    its_shares = np.where(its > 0, other / its, by_block.shares)
    own_shares = np.where(own > 0, leader / own, its_shares)
    # The logarithmic mean turns the log of the ratio into the difference of the totals.
    growth = np.log(its / own)
    unit = np.where(np.abs(growth) > 1e-6, (its - own) / growth, own)
    shares = (its_shares + own_shares) / 2
    # A large block pulls the overall ratio toward its own, which hides part of its residual.
    return unit * (its_shares - own_shares) / np.sqrt(np.maximum(1 - shares, 1e-12)), shares


def _score_per_loss(metric: Metric, totals: Floats, lead: Floats, per: float) -> Floats:
    """The slope between the two scores, which carries an interval from losses over to scores."""
    step = np.where(lead != 0, lead, np.where(totals > 0, totals * 1e-6, 1))
    return (metric.finish((totals + step) / per) - metric.finish(totals / per)) / step
