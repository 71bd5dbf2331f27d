"""Scale: values placed from 0 to 1, so that a chart near 1e9 or 1e-13 is drawn like any other."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

import numpy as np
from matplotlib.ticker import MaxNLocator

from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import rounded

GUTTER = 0.1
"""The part of a log scale kept for values of 0 or less, which have no logarithm."""

_SUFFIXES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    """On a log scale, both ends are powers of 10."""
    log: bool = False
    gutter: float = 0.0

    @classmethod
    def linear(cls, low: float, high: float) -> Self:
        if high - low > 1e-14 * abs(high):
            return cls(low, high)
        reach = abs(high) / 10 or 1.0
        return cls(low - reach, high + reach)

    @classmethod
    def logarithmic(cls, least_positive: float, high: float, *, gutter: bool) -> Self:
        ends = cls.linear(math.log10(least_positive), math.log10(high))
        return cls(ends.low, ends.high, log=True, gutter=GUTTER * gutter)

    @np.errstate(all="ignore")
    def place(self, values: Floats) -> Floats:
        if not self.log:
            return (values - self.low) / (self.high - self.low)
        places = (np.log10(values) - self.low) / (self.high - self.low)
        return np.where(values > 0, self.gutter + (1 - self.gutter) * places, 0.0)

    def between(self, low: float, high: float, count: int) -> Floats:
        """Values that are evenly spaced on this scale."""
        if not self.log:
            return np.linspace(low, high, count)
        return np.geomspace(max(low, 10**self.low), max(high, 10**self.low), count)

    def ticks(self, start: float = 0.0, end: float = 1.0) -> tuple[list[float], list[str]]:
        """The places and labels of round values, from place `start` to place `end`."""
        span = (self.high - self.low) / (1 - self.gutter)
        first = self.low + (0 if self.gutter else start * span)
        last = self.low + (end - self.gutter) * span
        if not self.log:
            values = _round_values(first, last)
        else:
            values = _round_powers(first, min(last, 308))
        labels = _labels(values, alike=not self.log)
        # Long labels would run into each other.
        step = math.ceil(sum(len(label) + 2 for label in labels) / 38) or 1
        places, labels = self.place(values).tolist()[::step], labels[::step]
        return ([0.0, *places], ["≤0", *labels]) if self.gutter else (places, labels)


def _round_powers(low: float, high: float) -> Floats:
    """Round values between two powers of 10."""
    if high - low < 1.3:
        return _round_values(10**low, 10**high)
    if high - low > 2.5:
        return np.power(10.0, _round_values(low, high, whole=True))
    values = np.outer(np.power(10.0, np.arange(math.floor(low), high)), (1, 3)).ravel()
    return values[(values >= 10**low) & (values <= 10**high)]


def _round_values(low: float, high: float, *, whole: bool = False) -> Floats:
    # The locator gives up on a range that is tiny, in itself or beside its values.
    unit = 1.0 if whole else 10.0 ** math.floor(math.log10(high - low))
    origin = math.floor(low / unit / 10) * 10
    locator = MaxNLocator(6, steps=[1, 2, 2.5, 5, 10], integer=whole)
    steps = np.asarray(locator.tick_values(low / unit - origin, high / unit - origin))
    values: Floats = np.round(steps + origin, 6) * unit
    slack = (high - low) * 1e-9
    return values[(values >= low - slack) & (values <= high + slack)]


def _labels(values: Floats, *, alike: bool) -> list[str]:
    """15k rather than 15,000, in one unit for the whole axis where the values are `alike`."""
    exact = (Decimal(f"{value:.15g}").normalize() for value in values.tolist())
    digits = max((len(value.as_tuple().digits) for value in exact), default=1)
    largest = np.abs(values).max(initial=0)
    labels = []
    for value in values.tolist():
        size = largest / 8 if alike else value
        short = value and digits <= 3 and size < 1e15
        unit, suffix = next((pair for pair in _SUFFIXES if short and size >= pair[0]), (1, ""))
        labels.append(rounded(value / unit, digits, trim=True) + suffix)
    return labels
