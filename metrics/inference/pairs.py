"""Paired tests: would one model's lead over another survive new data?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.metric import Metric

LEVEL = 0.05
"""How often luck alone may pass for a lead."""

FEWEST_ROWS = 10
"""With fewer effective rows, no lead is called clear."""

ROUNDING = 1e-12
"""Scores closer than this, as a share of their size, differ by rounding alone."""


@dataclass(frozen=True)
class Pair:
    """The test of model `a`, which scores at least as well, against model `b`."""

    a: str
    b: str
    difference: float
    """The score of a less that of b. Judged by series, it is that of a typical series."""
    interval: tuple[float, float] | None
    p_value: float | None
    """Adjusted for the number of pairs, or of challengers if either model is the champion."""
    improvement: float
    """The lead as a fraction of b's score: for R², of 1 − R², and for mean error, of RMSE."""
    strength: float
    """The lead over the least that would be clear in a single test."""
    clear: bool
    fragile: bool
    """It would be clear, but for the leader's few large misses."""
    uneven: bool
    """It would be beyond doubt, if the rows were independent."""


@dataclass(frozen=True, eq=False)
class PairTests:
    """The tests of several pairs, not yet corrected for their number. NaN stands for no test."""

    differences: Floats
    intervals: Floats
    improvements: Floats
    strengths: Floats
    p_values: Floats
    plain_p_values: Floats
    """Of the ordinary paired t-test, which allows for nothing."""
    at_risk: Floats
    """The share of each lead that more large misses would take."""


class Judge(Protocol):
    """A way to rank and test models on one metric. Models go by their position."""

    @property
    def metric(self) -> Metric: ...

    @property
    def scores(self) -> Floats:
        """The scores that decide the ranking, NaN where undefined."""

    def tests(self, leaders: Codes, others: Codes) -> PairTests:
        """Test each leader against its other."""

    def improvements(self, models: Codes, others: Codes, level: float) -> Floats:
        """Each model's improvement on its other, ahead or not, and its two ends: (n_pairs, 3)."""


def has_enough_rows(predictions: Predictions) -> bool:
    """Whether a lead on these rows can be called clear. Equal weights may round to just under."""
    return predictions.effective_rows >= FEWEST_ROWS - 1e-9


def pairs_of(
    judge: Judge, names: Sequence[str], ranking: Codes, champion: int | None, *, enough: bool
) -> tuple[Pair, ...]:
    """Every pair of the models in `ranking`, which lists their positions from the best down."""
    if len(ranking) < 2:
        return ()
    places = np.arange(len(ranking))
    leaders, others = (ranking[side] for side in np.nonzero(places[:, None] < places))
    tests = judge.tests(leaders, others)
    p_values, plain = holm(tests.p_values), holm(tests.plain_p_values)
    if champion is not None:
        own = (leaders == champion) | (others == champion)
        p_values[own] = np.minimum(tests.p_values[own] * np.count_nonzero(own), 1)
    clear = (p_values < LEVEL) & enough
    fragile = (plain < LEVEL) & enough & ~clear & (tests.at_risk > 0.2)
    uneven = (plain < LEVEL / 10) & enough & ~clear & ~fragile
    tested = np.isfinite(tests.intervals).all(axis=1) & np.isfinite(p_values)
    columns = (
        *(leaders, others, tests.differences + 0.0, tested, tests.intervals, p_values),
        *(tests.improvements, tests.strengths, clear, fragile, uneven),
    )
    return tuple(
        Pair(
            names[a],
            names[b],
            difference,
            tuple(ends) if known else None,
            p if known else None,
            *rest,
        )
        for a, b, difference, known, ends, p, *rest in zip(
            *(column.tolist() for column in columns), strict=True
        )
    )


def holm(p_values: Floats) -> Floats:
    """Holm's step-down correction, which holds the chance of any false lead to the level."""
    order = np.argsort(p_values)
    adjusted = np.empty_like(p_values)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)
