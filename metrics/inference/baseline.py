"""The best constant guess, and whether the models clearly beat it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..predictions import Predictions
from ..scoring.arrays import Floats
from ..scoring.metric import Metric
from ..scoring.sums import Blocks, sum_terms
from .by_series import BySeries
from .dependence import periods_of
from .pairs import LEVEL
from .pooled import Pooled
from .series import Series

FAR_AHEAD = 4
"""A constant with this many times a model's loss, whichever group is left out, is far behind."""


@dataclass(frozen=True, eq=False)
class Baseline:
    """The best constant under one metric: one for all the rows, or one for each series."""

    name: str
    """Completes "always predicting …"."""
    constant: float | None
    """None where each series has its own."""
    score: float
    """On all the rows together."""
    improvements: Floats
    """Each model's lead over it, as a fraction of its score."""
    beaten: bool
    """Whether any model clearly beats it, allowing for the number that had the chance."""


@np.errstate(all="ignore")
def pooled_baseline(predictions: Predictions, judge: Pooled) -> Baseline | None:
    """One constant for all the rows. None where the metric has none, or it has no score."""
    metric, count = judge.metric, len(predictions.models)
    if metric.constant is None:
        return None
    constant = metric.constant.of(predictions.actual, predictions.weights)
    guesses = np.broadcast_to(constant, len(predictions))
    alone = replace(predictions, models={"": guesses})
    # The constant joins the models as the last of them, and takes the same tests as they do.
    joined = []
    for by_block in judge.block_sums:
        own = sum_terms(alone, [metric.loss], by_block.partition.blocks)[metric.loss]
        losses = np.vstack((by_block.sums[metric.loss], own))
        joined.append(replace(by_block, sums=by_block.sums | {metric.loss: losses}))
    judge, pairs = Pooled(metric, joined), (np.arange(count), np.full(count, count))
    score = judge.scores[-1].item()
    if math.isnan(score):
        return None
    # On a skewed target a few rows hold most of a constant's loss, and would blunt a test of the
    # difference. A model's few large misses blunt that of the ratio. So either will do.
    tests = judge.tests(*pairs, by_ratio=True)
    beaten = (
        _any_clear(tests.p_values)
        or _any_clear(judge.tests(*pairs).p_values)
        or _beaten_in_these_groups(_with_guesses(predictions, guesses), metric)
    )
    return Baseline(metric.constant.name, constant, score, tests.improvements, beaten)


@np.errstate(all="ignore")
def series_baseline(predictions: Predictions, metric: Metric, series: Series) -> Baseline | None:
    """Each series' own constant. None where the metric has none, or it has no score."""
    if metric.constant is None:
        return None
    guesses, score = series_constants(predictions, metric, series)
    count = len(predictions.models)
    if math.isnan(score):
        return None
    name = metric.constant.per_series
    # A series that never moves leaves nothing to predict, and hands its constant a perfect score.
    moves = np.bincount(series.codes, guesses != predictions.actual) > 0
    rows = _with_guesses(predictions, guesses)
    rows = rows if moves.all() else rows.take(np.flatnonzero(moves[series.codes]))
    moving = series if moves.all() else Series.of(rows)
    if moving is None or not metric.has_ratio:
        return Baseline(name, None, score, np.full(count, np.nan), beaten=False)
    judge, pairs = BySeries.of(rows, metric, moving), (np.arange(count), np.full(count, count))
    tests = judge.tests(*pairs)
    everywhere = (judge.log_ratios(count, pairs[0]) < 0).all(axis=1)
    beaten = _any_clear(tests.p_values) or _any_clear(
        np.where(everywhere, replace(judge, these_only=True).tests(*pairs).p_values, 1)
    )
    return Baseline(name, None, score, tests.improvements, beaten)


@np.errstate(all="ignore")
def series_constants(
    predictions: Predictions, metric: Metric, series: Series
) -> tuple[Floats, float]:
    """Each row's guess of its series' own constant, and the pooled score of those guesses."""
    assert metric.constant is not None
    constants = metric.constant.by_group(predictions.actual, predictions.weights, series.codes)
    guesses = constants[series.codes]
    sums = sum_terms(replace(predictions, models={"": guesses}), metric.terms)
    return guesses, metric.values(sums).item()


def _beaten_in_these_groups(rows: Predictions, metric: Metric) -> bool:
    """A few unequal groups have no power, so a lead that rests on none is tested within them."""
    if rows.groups is None or not np.ptp(rows.groups) or not metric.testable:
        return False
    losses = sum_terms(rows, [metric.loss], Blocks.of(rows.groups))[metric.loss]
    others = losses.sum(axis=1, keepdims=True) - losses
    everywhere = (losses[:-1] < losses[-1]).all(axis=1)
    far_ahead = (others[:-1] * FAR_AHEAD < others[-1]).all(axis=1)
    judge = Pooled.of(rows, metric, [periods_of(rows.groups, rows.times)])
    count = len(everywhere)
    tests = judge.tests(np.arange(count), np.full(count, count), by_ratio=True)
    return _any_clear(np.where(everywhere | far_ahead, tests.p_values, 1))


def _with_guesses(predictions: Predictions, guesses: Floats) -> Predictions:
    columns = [*predictions.models.values(), guesses]
    return replace(predictions, models={str(place): each for place, each in enumerate(columns)})


def _any_clear(p_values: Floats) -> bool:
    return bool((p_values * len(p_values) < LEVEL).any())
