"""Paired tests: would one model's lead over another survive new data?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from .arrays import Codes, Floats
from .metric import Better, Metric
from .terms import WEIGHT
from .uncertainty import Tally, cautious_error, residuals_of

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


@dataclass(frozen=True, eq=False)
class Tests:
    """The tests of several pairs, before any correction for their number."""

    differences: Floats
    intervals: Floats
    p_values: Floats
    unguarded_p_values: Floats
    """Without the allowance for more large misses."""


@np.errstate(all="ignore")
def paired_tests(metric: Metric, tallies: Sequence[Tally], leaders: Codes, others: Codes) -> Tests:
    """Test each leader against its other, on the differences of their losses. NaN if no test."""
    losses = [tally.sums[metric.loss] for tally in tallies]
    if metric.per is None:
        scores, nothing = losses[0].max(axis=1), np.full(len(leaders), np.nan)
        return Tests(scores[leaders] - scores[others], np.outer(nothing, (1, 1)), nothing, nothing)
    if metric.better is Better.NEAR_ZERO:
        signs = np.where(losses[0].sum(axis=1, keepdims=True) < 0, -1, 1)
        losses = [loss * signs for loss in losses]

    totals, worst = losses[0].sum(axis=1), losses[0].max(axis=1)
    lead = totals[others] - totals[leaders]
    lead[np.abs(lead) <= ROUNDING * totals[others]] = 0
    error, freedom = cautious_error(
        tallies,
        [
            residuals_of(loss[others] - loss[leaders], tally.sums[WEIGHT])
            for loss, tally in zip(losses, tallies, strict=True)
        ],
    )
    # A sample holds too few of a model's rare large misses more often than too many.
    allowance = MORE_MISSES * np.maximum(worst[leaders] - worst[others], 0)

    def p_values(margin: Floats) -> Floats:
        statistic = np.where(margin > 0, margin / error, 0)
        return np.where(np.isfinite(error), 2 * stdtr(freedom, -statistic), np.nan)

    reach = stdtrit(freedom, 1 - LEVEL / 2) * error
    scale = _score_per_loss(metric, totals[leaders], lead, tallies[0].sums[metric.per].sum())
    bounds = np.column_stack((-lead - reach, -lead + reach + allowance)) * scale[:, None]
    return Tests(-lead * scale, np.sort(bounds, axis=1), p_values(lead - allowance), p_values(lead))


def pairs_of(
    metric: Metric, tallies: Sequence[Tally], names: Sequence[str], ranking: Codes, rows: int
) -> tuple[Pair, ...]:
    """Every pair of the models in `ranking`, which lists their positions from the best down."""
    leaders, others = (ranking[places] for places in np.triu_indices(len(ranking), 1))
    tests = paired_tests(metric, tallies, leaders, others)
    p_values = holm(tests.p_values)
    clear = (p_values < LEVEL) & (rows >= FEWEST_ROWS)
    fragile = (holm(tests.unguarded_p_values) < LEVEL) & (rows >= FEWEST_ROWS) & ~clear
    fragile &= tests.unguarded_p_values < tests.p_values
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
        )
        for index, (low, high) in enumerate(tests.intervals.tolist())
    )


def holm(p_values: Floats) -> Floats:
    """Holm's step-down correction, which holds the chance of any false lead to the level."""
    order = np.argsort(p_values)
    adjusted = np.empty_like(p_values)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def _score_per_loss(metric: Metric, totals: Floats, lead: Floats, per: float) -> Floats:
    """The slope between the two scores, which carries an interval from losses over to scores."""
    step = np.where(lead != 0, lead, np.where(totals > 0, totals * 1e-6, 1))
    return (metric.finish((totals + step) / per) - metric.finish(totals / per)) / step
