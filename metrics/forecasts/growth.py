"""Whether a model's error has clearly grown over time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.codes import combined
from .history import Record, cutoffs_of, series_of

MOST_PERIODS = 24
FEWEST_PERIODS = 12
FEWEST_ROWS = 24
LEVEL = 0.003
"""Strict, since several shapes of rise are tried and errors come in spells."""

LARGE = 1.25
"""An error that has grown by less than this is not worth a sentence."""

HUGE = 3
"""A clear rise of this much beside the size of the values needs no second test."""

LATE_SHARES = (3 / 4, 2 / 3, 1 / 2, 1 / 3, 1 / 4, 1 / 6, 1 / 12)
"""The shares of the periods, counted from the end, in which a rise is looked for."""


@dataclass(frozen=True)
class Growth:
    """A clear rise in the error."""

    since: int
    """The position of the earliest row in the later part."""
    ratio: float
    """The mean absolute error from then on, over that before, for like series and horizons."""


@np.errstate(all="ignore")
def error_growth(predictions: Predictions, model: str) -> Growth | None:
    """A clear rise in a model's error, both in itself and beside the size of the values, if any.

    Each row is measured against its own series and horizon, so that neither a large series that
    starts late nor a forecast that reaches further ahead passes for a rise.
    """
    inputs = predictions.forecast
    if inputs is None or inputs.timeline is None or len(predictions) < FEWEST_ROWS:
        return None
    ticks = made = inputs.timeline.ticks
    cells = series_of(predictions)
    if inputs.horizons:
        cells = combined([cells, pd.factorize(inputs.horizons.values)[0]])
        # The rows of one forecast miss together, so it must lie in one period.
        if (record := Record.of(inputs.timeline.history)) and record.step > 0:
            made = cutoffs_of(inputs.timeline, inputs.horizons, record.step)
            made = np.round((made - np.nanmin(made)) / record.step)
    periods = _periods(made)
    count = periods.max() + 1
    if count < FEWEST_PERIODS:
        return None
    weights = np.where(periods < 0, 0, predictions.row_weights)
    periods = np.maximum(periods, 0)
    sizes = np.bincount(periods, weights)

    def by_period(values: Floats) -> Floats:
        usual = (np.bincount(cells, values * weights) / np.bincount(cells, weights))[cells]
        return np.bincount(periods, np.where(usual > 0, values / usual, 1) * weights) / sizes

    errors = by_period(np.abs(predictions.actual - predictions.models[model]))
    levels = by_period(np.abs(predictions.actual))
    start = _rise(errors)
    if start is None:
        return None
    relative = errors / levels
    if not relative[start:].mean() > HUGE * relative[:start].mean() and _rise(relative) is None:
        return None
    late = np.arange(count) >= start
    ratio = np.average(errors, weights=sizes * late) / np.average(errors, weights=sizes * ~late)
    since = np.nanargmin(np.where(periods >= start, ticks, np.nan))
    return Growth(int(since), float(ratio)) if LARGE <= ratio < np.inf else None


def _periods(ticks: Floats) -> Codes:
    """Runs of about equally many rows, which never part rows at one time. -1 without a time."""
    codes = pd.factorize(ticks, sort=True)[0]
    sizes = np.bincount(codes + 1)[1:]
    runs = pd.factorize((np.cumsum(sizes) - sizes) * MOST_PERIODS // (sizes.sum() or 1))[0]
    return np.append(runs, -1)[codes]


def _rise(errors: Floats) -> int | None:
    """The first period of a clear rise, be it a step or a climb."""
    count = len(errors)
    places = np.arange(count, dtype=np.float64)
    starts = [count - max(round(count * share), 2) for share in LATE_SHARES]
    steps = np.array([places >= start for start in starts], dtype=np.float64)
    # A period without any error has no logarithm.
    logs: Floats = np.log(np.maximum(errors, errors.mean() / 20))
    step_p_values, misfits = _fit(logs, steps)
    # In ranks, a climb is a straight line however it curves.
    ranks = np.asarray(pd.Series(errors).rank(), dtype=np.float64)
    climb_p_values = [_fit(each, places[None])[0] for each in (logs, ranks)]
    if not np.nanmin(np.concatenate([step_p_values, *climb_p_values]), initial=1) < LEVEL:
        return None
    # The step that fits best dates the rise, even where it is a climb.
    start = starts[int(misfits.argmin())]
    return start if errors[start:].mean() >= LARGE * errors[:start].mean() else None


def _fit(values: Floats, shapes: Floats) -> tuple[Floats, Floats]:
    """For each shape, the p-value of a rise like it, and the sum of squares that it leaves."""
    count, shapes = len(values), shapes - shapes.mean(axis=1, keepdims=True)
    spreads = np.square(shapes).sum(axis=1)
    slopes = shapes @ values / spreads
    residuals = values - values.mean() - slopes[:, None] * shapes
    squares = np.square(residuals).sum(axis=1)
    # Periods that resemble their neighbours count as fewer. The estimate of that runs low.
    carry = np.nan_to_num(np.vecdot(residuals[:, 1:], residuals[:, :-1]) / squares) + 3 / count
    carry = np.clip(carry, 0, 0.9)
    freedom = (count - 2) * (1 - carry) / (1 + carry)
    statistics = slopes / np.sqrt(squares / spreads / freedom)
    p_values = scipy.special.stdtr(np.maximum(freedom, 4), -statistics)
    return p_values, np.where(slopes > 0, squares, np.inf)
