"""What a column's values say about it: whether it is on another's scale, and moves with it.

Everything is judged on the table's sample, by quartiles and ranks, so that totals, training rows
and codes such as -9999 do not sway it. Values never decide between two models.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from rootmean.metrics.scoring.arrays import Floats
from rootmean.readers.parse.table import Table

_FEWEST_ROWS = 5
_DIGITS_SEEN = 50
_SAME_SCALE = 3.0
"""The most that two sizes can differ by, as a factor, and still be on one scale."""
_WEAKEST_LINK, _SURE_LINK = 0.1, 0.8
_AROUND_ZERO = 0.1
"""Values lie around 0 if this share of them is on each side of it."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """Some values taken as predictions of some actual values, on the rows that have both."""

    values: Floats
    actual: Floats

    @classmethod
    def of(cls, table: Table, column: str, actual: str) -> Self:
        values, truth = table.sample.numbers(column), table.sample.numbers(actual)
        both = np.isfinite(values) & np.isfinite(truth)
        # Halved, so that no difference of two of them overflows.
        return cls(values[both] / 2, truth[both] / 2)

    @property
    def scant(self) -> bool:
        """Whether there are too few rows to contradict a name."""
        return len(self.values) < _FEWEST_ROWS

    @property
    def constant(self) -> bool:
        return _is_constant(self.values)

    @property
    def flat(self) -> bool:
        """Whether the values vary, but too little to show which column they predict."""
        if self.scant or self.constant:
            return False
        low, _, high = _quartiles(self.actual)
        return bool(np.ptp(self.values) < (high - low) / 100)

    @cached_property
    def on_scale(self) -> bool:
        return same_scale(self.values, self.actual)

    @cached_property
    def tracks(self) -> bool:
        """Whether the values rise and fall with the actual ones, by more than chance."""
        if self.scant or self.constant or _is_constant(self.actual):
            return False
        ranks = pd.DataFrame({0: self.values, 1: self.actual}).rank().to_numpy()
        chance = np.clip(2 / np.sqrt(len(ranks)), _WEAKEST_LINK, _SURE_LINK)
        return bool(np.corrcoef(ranks.T)[0, 1] >= chance)

    @property
    def fits(self) -> bool:
        """Whether the values are on the scale, and move with the actual ones where that shows."""
        return self.on_scale and (self.scant or self.constant or self.tracks)

    @property
    def could_be_a_guess(self) -> bool:
        """Whether the values are on the scale, no flag, and near the actual ones or track them."""
        if self.scant or not self.on_scale:
            return self.scant
        if _is_flag(self.values * 2) and not _is_flag(self.actual * 2):
            return False
        low, _, high = _quartiles(self.actual)
        reach = 1.5 * (high - low)
        least, most = max(low - reach, self.actual.min()), min(high + reach, self.actual.max())
        return not reach or least <= _quartiles(self.values)[1] <= most or self.tracks

    @property
    def predicts(self) -> bool:
        """Whether the values have real skill, which few features have by chance."""
        return self.on_scale and self.tracks and self.beats_a_constant

    @property
    def miss(self) -> float:
        """The median distance from the actual values."""
        return _quartiles(np.abs(self.values - self.actual))[1] if len(self.values) else np.inf

    @property
    def near(self) -> bool:
        """Whether the values are typically within a quarter of the actual ones."""
        return self.scant or 4 * self.miss <= _sizes(self.actual)[0]

    @property
    def beats_a_constant(self) -> bool:
        if self.scant:
            return True
        return self.miss <= _quartiles(np.abs(self.actual - _quartiles(self.actual)[1]))[1]

    def keeps_to_one_side(self, share: float) -> bool:
        """Whether this share of the values that differ are all above, or all below."""
        above, below = (self.values > self.actual).sum(), (self.values < self.actual).sum()
        return bool(max(above, below) >= share * (above + below))


def same_scale(values: Floats, actual: Floats) -> bool:
    """Whether two sets of numbers are of a size. They need not be paired."""
    values, actual = values[np.isfinite(values)], actual[np.isfinite(actual)]
    if min(len(values), len(actual)) < _FEWEST_ROWS:
        return True
    (low, _, high), middle = _quartiles(actual), _quartiles(values)[1]
    own, other = _sizes(values), _sizes(actual)
    # Counts that are mostly 0 have a size only by their mean.
    alike = (other > 0) & (own / _SAME_SCALE <= other) & (other / _SAME_SCALE <= own)
    # A weak model of values around 0, such as returns, stays much nearer to 0 than they do.
    if min(np.mean(actual < 0), np.mean(actual > 0)) >= _AROUND_ZERO:
        low, high = min(low, 0), max(high, 0)
    shrunk = low <= middle <= high and own[1] <= other[1]
    return bool(alike.any() or shrunk or not other.any())


def is_error_of(table: Table, column: str, model: str, actual: str) -> bool:
    """Whether a column is a model's error in any usual form, with any sign, up to rounding."""
    sample = table.sample
    with np.errstate(all="ignore"):
        own, predicted, truth = map(sample.numbers, (column, model, actual))
        errors = truth - predicted
        shares = errors / np.array([truth, predicted])
        forms = np.abs([errors, errors**2, *shares, *100 * shares])
        # Where the actual value is 0, a prediction is the size of its own error.
        known = np.isfinite(own) & np.isfinite(errors) & (own != 0) & (truth != 0)
        # A good model is near the error of one that predicts almost 0, but nearer the truth.
        room = np.minimum(0.02 * forms, np.abs(np.abs(own) - np.abs(truth)) / 2)
        matches = (np.abs(np.abs(own) - forms) < room) & known
    return bool(2 * matches.sum(axis=1).max() > known.sum() >= _FEWEST_ROWS)


def are_identical(table: Table, one: str, other: str) -> bool:
    return np.array_equal(table.sample.numbers(one), table.sample.numbers(other), equal_nan=True)


def hold_the_same(values: Floats, given: Floats) -> bool:
    """Whether one file's column repeats another's, in any order, as a feature does."""
    if len(values) == len(given):
        return np.allclose(np.sort(values), np.sort(given), 1e-6, 0, equal_nan=True)
    return bool(np.isin(values[np.isfinite(values)], given).all())


def is_constant(table: Table, column: str) -> bool:
    return Evidence.of(table, column, column).constant


def are_whole(table: Table, column: str) -> bool:
    values = table.sample.numbers(column)
    return not np.any(values[np.isfinite(values)] % 1)


def look_computed(table: Table, column: str) -> bool:
    """Whether most values have over four significant digits, as few recorded ones do."""
    values = table.sample.numbers(column)
    values = values[np.isfinite(values) & (values != 0)][:_DIGITS_SEEN].tolist()
    return 2 * sum(float(f"{value:.4g}") != value for value in values) > len(values)


def _quartiles(values: Floats) -> tuple[float, float, float]:
    # np.quantile costs ten times as much on a sample, and a table can have 2,000 columns.
    low, middle, high = np.sort(values)[np.arange(1, 4) * len(values) // 4].tolist()
    return low, middle, high


def _sizes(values: Floats) -> Floats:
    sizes = np.abs(values)
    return np.array([_quartiles(sizes)[2], (sizes / len(sizes)).sum()])


def _is_constant(values: Floats) -> bool:
    return not (values != values[:1]).any()


def _is_flag(values: Floats) -> bool:
    return not _is_constant(values) and bool(((values == 0) | (values == 1)).all())
