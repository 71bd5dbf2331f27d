"""The verdict's own test, between any two columns of predictions."""

from dataclasses import dataclass, replace

import numpy as np

from ..predictions import Predictions
from ..scoring.metric import Metric
from .by_series import BySeries
from .dependence import dependence_of
from .pairs import LEVEL, Judge, has_enough_rows
from .pooled import Pooled
from .series import Series


@dataclass(frozen=True)
class Duel:
    """How one model fares against one rival."""

    score: float
    rival_score: float
    improvement: float
    """The model's lead as a fraction of the rival's score; below 0 where it is behind."""
    p_value: float
    """Unadjusted. It is 1 without a lead, with too few rows, and where there is no test."""

    @property
    def clear(self) -> bool:
        return self.p_value < LEVEL


def duel(
    predictions: Predictions, metric: Metric, model: str, rival: str, *, by_series: bool = False
) -> Duel:
    """Test whether `model` beats `rival`, allowing for the rows' weights, groups and times.

    With `by_series`, where there are series and the metric has a ratio, each series has one vote,
    and the scores are those of a typical series.
    """
    columns = {"model": predictions.models[model], "rival": predictions.models[rival]}
    rows = replace(predictions, models=columns).without_zero_weights()
    judge: Judge
    if by_series and metric.has_ratio and (series := Series.of(rows)):
        judge = BySeries.of(rows, metric, series)
    else:
        judge = Pooled.of(rows, metric, dependence_of(rows).partitions)
    tests = judge.tests(np.array([0]), np.array([1]))
    tested = has_enough_rows(rows) and np.isfinite(tests.p_values).all()
    score, rival_score = judge.scores.tolist()
    return Duel(
        score, rival_score, tests.improvements.item(), tests.p_values.item() if tested else 1.0
    )
