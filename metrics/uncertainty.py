"""How far a total could move on new data, judged from how its blocks vary."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtrit

from .arrays import Floats
from .dependence import Cut
from .metric import Better, Metric
from .predictions import Predictions
from .sums import Sums, sum_terms
from .terms import WEIGHT, Term

MOST_COSINES = 16


@dataclass(frozen=True, eq=False)
class Tally:
    """The sums of one cut's blocks."""

    sums: Sums
    cosines: Floats | None
    """Slow waves along the blocks, a column a wave, where the blocks are in sequence."""

    @classmethod
    def of(cls, predictions: Predictions, terms: Collection[Term], cut: Cut) -> Self:
        sums = sum_terms(predictions, dict.fromkeys((WEIGHT, *terms)), cut.blocks)
        rows, count = len(predictions), len(cut.blocks.starts)
        # A short sequence holds fewer waves that are slow beside its own correlation.
        waves = int(np.clip(0.4 * count ** (2 / 3), 8, MOST_COSINES))
        if not cut.in_sequence or count <= waves + 1:
            return cls(sums, None)
        middles = (cut.blocks.starts + cut.blocks.sizes(rows) / 2) / rows
        angles = np.pi * np.outer(middles, np.arange(1, waves + 1))
        return cls(sums, np.cos(angles) * np.sqrt(2 / waves))

    def variances(self, residuals: Floats) -> Iterator[tuple[Floats, Floats]]:
        """Estimates of each line's variance in total, with their degrees of freedom.

        A line of `residuals` holds each block's departure from its fair share, and sums to 0.
        """
        shares = self.sums[WEIGHT][0] / self.sums[WEIGHT].sum()
        # Clustered errors (CR2). With a row a block, this is the ordinary t-test.
        clustered = np.square(residuals) @ (1 / (1 - shares))
        yield clustered, np.full(len(residuals), max(1 / (shares @ shares) - 1, 1))
        if self.cosines is not None:
            # Slow waves grow when neighbours move together (the equal-weighted cosine estimator).
            slow, waves = np.square(residuals @ self.cosines).sum(axis=1), self.cosines.shape[1]
            # Where they plainly do, a few long runs drive every wave, so the waves tell less.
            yield slow, np.where(slow > 2 * clustered, waves / 2, waves)


def cautious_error(tallies: Sequence[Tally], residuals: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The largest standard error that any estimate gives a total, and its degrees of freedom."""
    estimates = [
        estimate
        for tally, lines in zip(tallies, residuals, strict=True)
        for estimate in tally.variances(lines)
    ]
    variances, freedoms = np.array(estimates).transpose(1, 0, 2)
    largest = variances.argmax(axis=0), np.arange(variances.shape[1])
    return np.sqrt(variances[largest]), freedoms[largest]


def residuals_of(losses: Floats, per: Floats) -> Floats:
    """Each block's loss, less its share of the total in proportion to `per`."""
    residuals: Floats = losses - losses.sum(axis=1, keepdims=True) * (per / per.sum())
    return residuals


@np.errstate(all="ignore")
def intervals_of(metric: Metric, tallies: Sequence[Tally]) -> Floats:
    """Each model's 95% interval as (low, high); NaN where there is none."""
    finest = tallies[0].sums
    totals = finest[metric.loss].sum(axis=1)
    if metric.per is None:
        return np.full((len(totals), 2), np.nan)
    error, freedom = cautious_error(
        tallies, [residuals_of(each.sums[metric.loss], each.sums[metric.per]) for each in tallies]
    )
    reach = np.outer(stdtrit(freedom, 0.975) * error, (-1, 1))
    totals = totals[:, None]
    if metric.better is Better.NEAR_ZERO:
        bounds = totals + reach
    else:
        # A mean of losses is skewed and never negative, and its logarithm is nearer to normal.
        bounds = totals * np.exp(reach / np.where(totals > 0, totals, 1))
    ends = np.sort(metric.finish(bounds / finest[metric.per].sum()), axis=1)
    return np.where(np.isfinite(ends).all(axis=1, keepdims=True), ends, np.nan)
