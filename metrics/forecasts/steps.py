"""Count time in a series' own steps: hours, days, working days, months."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..scoring.arrays import Codes, Floats
from ..scoring.codes import combined

YEAR = 365.2425
DAYS = {
    "second": 1 / 86_400,
    "minute": 1 / 1440,
    "hour": 1 / 24,
    "day": 1.0,
    "week": 7.0,
    "month": YEAR / 12,
    "quarter": YEAR / 4,
    "year": YEAR,
}
"""The length of each named step."""

SLACK = 0.1
"""The share of a step by which a real one may differ from it, as February does from a month."""

_FEWEST_WORKING_DAYS = 10
_SINCE_MONDAY = 3  # 1970 began on a Thursday.


def in_days(moments: NDArray[np.datetime64]) -> Floats:
    """Days since 1970, NaN for a missing date."""
    days: Floats = (moments - np.datetime64(0, "s")) / np.timedelta64(1, "D")
    return days


def holidays_of(*days: Floats) -> Floats | None:
    """The holidays as weekday numbers, if the first array is daily but never has a weekend.

    A holiday is a gap of a weekday or two that none of the arrays fills.
    """
    own = _distinct(days[0])
    if len(own) < _FEWEST_WORKING_DAYS or on_weekend(own).any() or np.median(np.diff(own)) != 1:
        return None
    every = _distinct(_weekday_numbers(_distinct(np.concatenate([own, *days[1:]]))))
    gaps, before = np.diff(every), every[:-1]
    return np.sort(np.append(before[(gaps == 2) | (gaps == 3)] + 1, before[gaps == 3] + 2))


def in_working_days(days: Floats, holidays: Floats) -> Floats:
    """A day off counts as the working day before it."""
    numbers = _weekday_numbers(days)
    return numbers - np.searchsorted(holidays, numbers, "right")


def usual_step(gaps: Floats) -> float:
    """The mean of the gaps that are about as long as the median one. NaN if there are none."""
    sample = gaps[:: len(gaps) // 10_000 | 1]
    if not len(sample):
        return np.nan
    return float(sample[alike(sample, np.quantile(sample, 0.5, method="lower"))].mean())


def step_name(days: Floats) -> str:
    """What to call steps of these lengths: "month" if they are all a month long."""
    ends = np.array([days.min(), days.max()])
    return next(
        (name for name, length in DAYS.items() if np.allclose(ends, length, 1e-3, 0)), "step"
    )


def alike(gaps: Floats, step: Floats | float) -> NDArray[np.bool_]:
    return np.abs(gaps - step) <= SLACK * step


@np.errstate(invalid="ignore", divide="ignore")
def steps_ahead(
    ticks: Floats, cutoffs: Floats, series: Codes, *, dated: bool
) -> tuple[Floats, Floats] | None:
    """Each row's horizon, and the length of each series' step. None if there is no step.

    A cutoff may fall between two times of its series, and the first time after it is step 1.
    """
    windows = combined([pd.factorize(cutoffs, use_na_sentinel=False)[0], series])
    leads = ticks - cutoffs
    first = _least(leads, windows)
    since = leads - first[windows]
    gaps = _least(np.where(since > 0, since, np.nan), windows)
    usual = usual_step(gaps[np.isfinite(gaps)])
    if np.isnan(usual):  # Each forecast has one row.
        usual = usual_step(np.diff(_distinct(ticks)))
    if np.isnan(usual):
        return None
    common = _common_step(since, usual, DAYS.values() if dated else [1.0])

    owners = np.zeros(len(first), dtype=np.intp)
    owners[windows] = series
    # A series keeps a step of its own only if it has no gaps that could pass for one.
    rows, spans = np.bincount(windows), -_least(-since, windows)
    uneven = (rows < 3) | ~alike(spans / (rows - 1), gaps)
    own = _least(gaps, owners)
    steps = np.where((np.bincount(owners, uneven) > 0) | alike(own, usual), common, own)
    if dated and np.nanmax(since % steps[series], initial=0) > 0:
        for length in (DAYS["month"], DAYS["quarter"], YEAR):  # These vary in length.
            steps[alike(steps, length)] = length

    start = np.ceil(first / steps[owners] - SLACK)
    start = np.where(first > 0, np.maximum(start, 1), start)
    return start[windows] + np.round(since / steps[series]) + 0.0, steps[owners]


def _common_step(spans: Floats, usual: float, units: Iterable[float]) -> float:
    """The usual gap, or a shorter unit if only that fits, as with 1, 3 and 12 months ahead."""
    sample = spans[:: len(spans) // 10_000 | 1]
    sample = sample[sample > 0]
    shorter = sorted((unit for unit in units if unit < usual * (1 + SLACK)), reverse=True)
    for step in usual, *shorter:
        odd = np.abs(sample / step - np.round(sample / step)) > SLACK
        if np.count_nonzero(odd) <= len(sample) / 5:
            return step
    return usual


def _least(values: Floats, codes: Codes) -> Floats:
    """The least value under each code, infinite where all are NaN."""
    least = np.full(codes.max() + 1, np.inf)
    np.minimum.at(least, codes, np.where(np.isnan(values), np.inf, values))
    return least


def _distinct(ticks: Floats) -> Floats:
    distinct: Floats = np.sort(pd.unique(ticks))
    return distinct[np.isfinite(distinct)]


def on_weekend(days: Floats) -> NDArray[np.bool_]:
    return (days + _SINCE_MONDAY) % 7 >= 5


def _weekday_numbers(days: Floats) -> Floats:
    weeks, rest = np.divmod(np.floor(days) + _SINCE_MONDAY, 7)
    numbers: Floats = 5 * weeks + np.minimum(rest, 4)
    return numbers
