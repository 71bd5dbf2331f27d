"""Paired tests: would one model's lead over another survive new data?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..scoring.arrays import Codes, Floats
from ..scoring.metric import Better, Metric
from .uncertainty import BlockSums, clustered, most_cautious, residuals_of

LEVEL = 0.05
FEWEST_ROWS = 10
"""Below this, no lead is called clear."""

MORE_MISSES = 3
"""A leader whose worst miss is the larger must survive this many more like it."""

ROUNDING = 1e-12
"""Scores closer than this, as a share of their size, differ by rounding alone."""


@dataclass(frozen=True)
class Pair:
    """Model `a`, which scores at least as well, against model `b`."""

    a: str
    b: str
    difference: float
    """The score of a less that of b."""
    interval: tuple[float, float] | None
    p_value: float | None
    """Adjusted for the number of pairs."""
    clear: bool = False
    fragile: bool = False
    """It would be clear, but for the leader's few large misses."""
    uneven: bool = False
    """It would be beyond doubt, if the rows were independent."""


@dataclass(frozen=True, eq=False)
class Tests:
    """The tests of several pairs, before any correction for their number."""

    differences: Floats
    intervals: Floats
    p_values: Floats
    plain_p_values: Floats
    """Of the ordinary paired t-test, which allows for nothing."""
    at_risk: Floats
    """The share of each lead that more large misses would take."""


@np.errstate(all="ignore")
def paired_tests(
    metric: Metric,
    block_sums: Sequence[BlockSums],
    leaders: Codes,
    others: Codes,
    *,
    constant: bool = False,
) -> Tests:
    """Test each leader against its other, which may be a `constant`. NaN where there is no test."""
    losses = [by_block.sums[metric.loss] for by_block in block_sums]
    if metric.per is None:
        scores, nothing = losses[0].max(axis=1), np.full(len(leaders), np.nan)
        differences = scores[leaders] - scores[others]
        return Tests(differences, np.outer(nothing, (1, 1)), nothing, nothing, nothing)
    signed = metric.better is Better.NEAR_ZERO
    if signed:
        signs = np.where(losses[0].sum(axis=1, keepdims=True) < 0, -1, 1)
        losses = [loss * signs for loss in losses]

    totals, worst = losses[0].sum(axis=1), losses[0].max(axis=1)
    lead = totals[others] - totals[leaders]
    lead[np.abs(lead) <= ROUNDING * totals[others]] = 0
    paired_t = clustered(*_differences(block_sums[0], losses[0][leaders], losses[0][others]))
    estimates = []
    for by_block, loss in zip(block_sums, losses, strict=True):
        # On a skewed target a few rows hold most of a constant's loss, and would blunt a t-test.
        spread = (
            _ratios
            if (constant or by_block.partition.scales_differ) and not signed
            else _differences
        )
        floors = [paired_t] if by_block is block_sums[0] and not constant else []
        estimates.append(by_block.estimate(*spread(by_block, loss[leaders], loss[others]), *floors))
    cautious = most_cautious(estimates)
    # A sample holds too few of a model's rare large misses more often than too many.
    allowance = MORE_MISSES * np.maximum(worst[leaders] - worst[others], 0)

    scale = _score_per_loss(metric, totals[leaders], lead, block_sums[0].sums[metric.per].sum())
    bounds = np.column_stack((-lead - cautious.reach, -lead + cautious.reach + allowance))
    return Tests(
        -lead * scale,
        np.sort(bounds * scale[:, None], axis=1),
        cautious.p_values(lead - allowance),
        paired_t.p_values(lead),
        allowance / lead,
    )


def pairs_of(
    metric: Metric,
    block_sums: Sequence[BlockSums],
    names: Sequence[str],
    ranking: Codes,
    rows: int,
) -> tuple[Pair, ...]:
    """Every pair of the models in `ranking`, which lists their positions from the best down."""
    leaders, others = (ranking[places] for places in np.triu_indices(len(ranking), 1))
    tests = paired_tests(metric, block_sums, leaders, others)
    p_values = holm(tests.p_values)
    plain, enough = holm(tests.plain_p_values), rows >= FEWEST_ROWS
    clear = (p_values < LEVEL) & enough
    fragile = (plain < LEVEL) & enough & ~clear & (tests.at_risk > 0.2)
    uneven = (plain < LEVEL / 10) & enough & ~clear & ~fragile
    tested = np.isfinite(tests.intervals).all(axis=1) & np.isfinite(p_values)
    return tuple(
        Pair(
            names[leaders[index]],
            names[others[index]],
            tests.differences[index].item() + 0.0,
            (low, high) if tested[index] else None,
            p_values[index].item() if tested[index] else None,
            bool(clear[index]),
            bool(fragile[index]),
            bool(uneven[index]),
        )
        for index, (low, high) in enumerate(tests.intervals.tolist())
    )


def holm(p_values: Floats) -> Floats:
    """Holm's step-down correction, which holds the chance of any false lead to the level."""
    order = np.argsort(p_values)
    adjusted = np.empty_like(p_values)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def _differences(by_block: BlockSums, leader: Floats, other: Floats) -> tuple[Floats, Floats]:
    """Residuals of the difference of two losses, and each block's share of the rows."""
    return residuals_of(other - leader, by_block.shares), by_block.shares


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
