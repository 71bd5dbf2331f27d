"""How far a total could move on new data, judged from how its blocks vary."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import stdtr, stdtrit

from ..predictions import Predictions
from ..scoring.arrays import Floats
from ..scoring.metric import Better, Metric
from ..scoring.sums import Sums, sum_terms
from ..scoring.terms import WEIGHT, Term
from .dependence import Partition

MOST_COSINES = 16


class Estimate(NamedTuple):
    """The variance of each of several totals, and its degrees of freedom."""

    variance: Floats
    freedom: Floats

    @property
    def reach(self) -> Floats:
        """Half the width of the 95% interval."""
        reach: Floats = stdtrit(self.freedom, 0.975) * np.sqrt(self.variance)
        return reach

    def p_values(self, leads: Floats) -> Floats:
        """Two-sided; 1 where there is no lead."""
        statistic = np.where(leads > 0, leads / np.sqrt(self.variance), 0)
        return np.where(np.isfinite(self.variance), 2 * stdtr(self.freedom, -statistic), np.nan)


@dataclass(frozen=True, eq=False)
class BlockSums:
    """The sums of one cut's blocks."""

    partition: Partition
    sums: Sums
    cosines: Floats | None
    """Slow waves along the blocks, a column a wave, where the blocks are in sequence."""

    @classmethod
    def of(cls, predictions: Predictions, terms: Collection[Term], partition: Partition) -> Self:
        sums = sum_terms(predictions, dict.fromkeys((WEIGHT, *terms)), partition.blocks)
        rows, count = len(predictions), len(partition.blocks.starts)
        # A short sequence holds fewer waves that are slow beside its own correlation.
        waves = int(np.clip(0.4 * count ** (2 / 3), 8, MOST_COSINES))
        if not partition.in_sequence or count <= waves + 1:
            return cls(partition, sums, None)
        middles = (partition.blocks.starts + partition.blocks.sizes(rows) / 2) / rows
        angles = np.pi * np.outer(middles, np.arange(1, waves + 1))
        return cls(partition, sums, np.cos(angles) * np.sqrt(2 / waves))

    @property
    def shares(self) -> Floats:
        """Each block's share of the rows, or of their weight."""
        shares: Floats = self.sums[WEIGHT] / self.sums[WEIGHT].sum()
        return shares

    def estimate(self, residuals: Floats, shares: Floats, *floors: Estimate) -> Estimate:
        """The largest variance that these blocks, or `floors`, give each line's total.

        A line of `residuals` holds each block's departure from its fair share, and sums to 0.
        """
        estimates = [*floors, clustered(residuals, shares)]
        if self.cosines is not None:
            estimates.append(_slow(residuals, self.cosines, estimates[-1].variance))
        return _largest(estimates, [estimate.variance for estimate in estimates])


def clustered(residuals: Floats, shares: Floats) -> Estimate:
    """Clustered errors (CR2). With a row a block and equal shares, the ordinary t-test."""
    variance = np.vecdot(np.square(residuals), 1 / np.maximum(1 - shares, 1e-12))
    freedom = np.maximum(1 / np.square(shares).sum(axis=1) - 1, 1)
    return Estimate(variance, freedom + np.zeros_like(variance))


def _slow(residuals: Floats, cosines: Floats, independent: Floats) -> Estimate:
    """Slow waves grow when neighbours move together: the equal-weighted cosine estimator."""
    variance, waves = np.square(residuals @ cosines).sum(axis=1), cosines.shape[1]
    # Where they plainly do, a few long runs drive every wave, so the waves tell less.
    return Estimate(variance, np.where(variance > 2 * independent, waves / 2, waves))


def most_cautious(estimates: Sequence[Estimate]) -> Estimate:
    """For each line, the estimate that gives the widest interval."""
    return (
        estimates[0]
        if len(estimates) == 1
        else _largest(estimates, [each.reach for each in estimates])
    )


def _largest(estimates: Sequence[Estimate], sizes: Sequence[Floats]) -> Estimate:
    chosen = np.argmax(sizes, axis=0)
    return Estimate(*np.array(estimates)[chosen, :, np.arange(len(chosen))].T)


def residuals_of(losses: Floats, per: Floats) -> Floats:
    """Each block's loss, less its share of the total in proportion to `per`."""
    residuals: Floats = losses - losses.sum(axis=1, keepdims=True) * (per / per.sum())
    return residuals


@np.errstate(all="ignore")
def intervals_of(metrics: Sequence[Metric], block_sums: Sequence[BlockSums]) -> dict[str, Floats]:
    """By key, each model's 95% interval as (low, high). One that is not finite is none."""
    # One estimate serves all the metrics, with a line for each metric and model.
    forms = list(dict.fromkeys((metric.loss, metric.per) for metric in metrics if metric.per))
    estimates = [
        by_block.estimate(
            np.vstack(
                [residuals_of(by_block.sums[loss], by_block.sums[per]) for loss, per in forms]
            ),
            by_block.shares,
        )
        for by_block in block_sums
    ]
    reaches = most_cautious(estimates).reach.reshape(len(forms), -1)
    return {
        metric.key: _interval(
            metric, per, block_sums[0].sums, reaches[forms.index((metric.loss, per))]
        )
        for metric in metrics
        if (per := metric.per)
    }


def _interval(metric: Metric, per: Term, sums: Sums, reach: Floats) -> Floats:
    totals, both_ways = sums[metric.loss].sum(axis=1, keepdims=True), reach[:, None] * (-1, 1)
    if metric.better is Better.NEAR_ZERO:
        bounds = totals + both_ways
    else:
        # A mean of losses is skewed and never negative, and its logarithm is nearer to normal.
        bounds = totals * np.exp(both_ways / np.where(totals > 0, totals, 1))
    return np.sort(metric.finish(bounds / sums[per].sum()), axis=1)
