"""How far a total could move on new data, judged from how its blocks vary."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import scipy

from ..predictions import Predictions
from ..scoring.arrays import Floats
from ..scoring.sums import Sums, sum_terms
from ..scoring.terms import WEIGHT, Term
from .dependence import Partition
from .pairs import LEVEL

MOST_COSINES = 16

SHARED = 1.5
"""Groups share shocks where their variance over time is this many times what they have apart."""


class Estimate(NamedTuple):
    """The variance of each of several totals, and its degrees of freedom."""

    variance: Floats
    freedom: Floats

    def reach(self, level: float = LEVEL) -> Floats:
        """Half the width of the interval that misses with a chance of `level`."""
        reach: Floats = scipy.special.stdtrit(self.freedom, 1 - level / 2) * np.sqrt(self.variance)
        return reach

    def p_values(self, leads: Floats) -> Floats:
        """Two-sided p-values; 1 where there is no lead."""
        statistic = np.where(leads > 0, leads / np.sqrt(self.variance), 0)
        tails: Floats = 2 * scipy.special.stdtr(self.freedom, -statistic)
        return np.where(np.isfinite(self.variance), tails, np.nan)

    def plus_shared(self, over_time: "Estimate", unshared: "Estimate") -> "Estimate":
        """This variance across groups, plus that over time where the groups share shocks.

        `unshared` is the variance over time with every other group's sign turned, which cancels
        whatever they share.
        """
        shared = np.where(over_time.variance > SHARED * unshared.variance, over_time.variance, 0)
        variance = self.variance + shared
        part = np.where(shared > 0, shared / variance, 0)
        return Estimate(variance, 1 / ((1 - part) / self.freedom + part / over_time.freedom))


@dataclass(frozen=True, eq=False)
class BlockSums:
    """The sums of some terms in each block of one partition."""

    partition: Partition
    sums: Sums
    shares: Floats
    """Each block's share of the rows, or of their weight, shaped (1, n_blocks)."""
    noise: Floats
    """Each block's share of the squared weights, and so of the variance of independent rows."""
    cosines: Floats | None
    """Slow waves along the blocks, shaped (n_blocks, n_waves), where they are in sequence."""

    @classmethod
    def of(cls, predictions: Predictions, terms: Collection[Term], partition: Partition) -> Self:
        sums = sum_terms(predictions, dict.fromkeys((WEIGHT, *terms)), partition.blocks)
        shares = noise = sums[WEIGHT] / sums[WEIGHT].sum()
        if predictions.weights is not None:
            squares = partition.blocks.sum(np.square(predictions.row_weights))[None]
            noise = squares / squares.sum()
        return cls(partition, sums, shares, noise, _cosines(partition, len(predictions)))

    def independent(self, residuals: Floats, shares: Floats | None = None) -> Estimate:
        """The variance of each total if the blocks are independent.

        `residuals` is (n_totals, n_blocks): each block's departure from its fair share of a total.
        That is its share of the weight, unless `shares` gives another.
        """
        if shares is None:
            return clustered(residuals, self.shares, self.noise)
        return self._within_freedom(clustered(residuals, shares, shares))

    def estimate(
        self, residuals: Floats, shares: Floats | None = None, *floors: Estimate
    ) -> Estimate:
        """The largest variance that these blocks, their slow waves or `floors` give each total."""
        estimates = [*floors, self.independent(residuals, shares)]
        if self.cosines is not None:
            slow = _slow(residuals, self.cosines, estimates[-1].variance)
            estimates.append(self._within_freedom(slow))
        return _largest(estimates, [estimate.variance for estimate in estimates])

    def _within_freedom(self, estimate: Estimate) -> Estimate:
        """However a variance is estimated, a few heavily weighted rows say only a few things."""
        if self.noise is self.shares:
            return estimate
        return Estimate(estimate.variance, np.minimum(estimate.freedom, _freedom(self.noise)))


def clustered(residuals: Floats, shares: Floats, noise: Floats) -> Estimate:
    """Clustered errors (CR2). With one row per block and equal shares, the ordinary t-test."""
    # A block pulls the mean toward itself, which leaves only this part of its variance to be seen.
    seen = 1 - shares
    if noise is not shares:
        seen = np.square(seen) + np.square(shares) * (1 / np.maximum(noise, 1e-300) - 1)
    variance = np.vecdot(np.square(residuals), 1 / np.maximum(seen, 1e-12))
    return Estimate(variance, _freedom(noise) + np.zeros_like(variance))


def most_cautious(estimates: Sequence[Estimate]) -> Estimate:
    """For each total, the estimate that gives the widest interval."""
    if len(estimates) == 1:
        return estimates[0]
    return _largest(estimates, [each.reach() for each in estimates])


def residuals_of(losses: Floats, per: Floats) -> Floats:
    """Each block's loss, less its share of the total in proportion to `per`."""
    residuals: Floats = losses - losses.sum(axis=1, keepdims=True) * (per / per.sum())
    return residuals


def _freedom(noise: Floats) -> Floats:
    freedom: Floats = np.maximum(1 / np.vecdot(noise, noise) - 1, 1)
    return freedom


def _cosines(partition: Partition, rows: int) -> Floats | None:
    count = len(partition.blocks.starts)
    # A short sequence holds fewer waves that are slow beside its own correlation.
    waves = int(min(max(0.4 * count ** (2 / 3), 8), MOST_COSINES))
    if not partition.in_sequence or count <= waves + 1:
        return None
    middles = (partition.blocks.starts + partition.blocks.sizes(rows) / 2) / rows
    # These are the real parts of powers, and multiplying is several times quicker than np.cos.
    turns = np.broadcast_to(np.exp(1j * np.pi * middles), (waves, count))
    cosines: Floats = np.cumprod(turns, axis=0).real.T * np.sqrt(2 / waves)
    return cosines


def _slow(residuals: Floats, cosines: Floats, independent: Floats) -> Estimate:
    """Slow waves grow when neighbours move together: the equal-weighted cosine estimator."""
    variance, waves = np.square(residuals @ cosines).sum(axis=1), cosines.shape[1]
    # Where they plainly do, a few long runs drive every wave, so the waves tell less.
    return Estimate(variance, np.where(variance > 2 * independent, waves / 2, waves))


def _largest(estimates: Sequence[Estimate], sizes: Sequence[Floats]) -> Estimate:
    chosen = np.argmax(sizes, axis=0)
    return Estimate(*np.array(estimates)[chosen, :, np.arange(len(chosen))].T)
