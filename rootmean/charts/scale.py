"""Scale: values placed from 0 to 1, so that a chart near 1e9 or 1e-13 is drawn like any other."""

import math
import sys
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

import numpy as np
from matplotlib.ticker import MaxNLocator

from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import rounded

GUTTER = 0.1
"""The part of a log scale kept for values of 0 or less, which have no logarithm."""

_LETTERS = 38
"""How many letters fit side by side along an axis."""

_LARGEST = sys.float_info.max
_SUFFIXES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    """On a log scale, the two ends are logarithms to base 10."""
    log: bool = False
    gutter: float = 0.0

    @classmethod
    def linear(cls, low: float, high: float) -> Self:
        if high - low > max(1e-14 * abs(high), 1e-300):
            return cls(low, high)
        reach = abs(high) / 10 if abs(high) > 1e-300 else 1.0
        return cls(max(low - reach, -_LARGEST), min(high + reach, _LARGEST))

    @classmethod
    def logarithmic(cls, low: float, high: float, *, gutter: bool) -> Self:
        """The scale from 10**low to 10**high."""
        ends = cls.linear(low, high)
        return cls(ends.low, ends.high, log=True, gutter=GUTTER * gutter)

    @np.errstate(all="ignore")
    def place(self, values: Floats) -> Floats:
        # In halves, since the difference of two floats can overflow.
        halves = (np.log10(values) if self.log else values) / 2
        places = (halves - self.low / 2) / (self.high / 2 - self.low / 2)
        if not self.log:
            return places
        return np.where(values > 0, self.gutter + (1 - self.gutter) * places, 0.0)

    @np.errstate(all="ignore")
    def values_at(self, places: Floats) -> Floats:
        """The values that `place` puts at these places. The gutter counts as the low end."""
        shares = (places - self.gutter) / (1 - self.gutter)
        shares = np.maximum(shares, 0) if self.gutter else shares
        values = 2 * (self.low / 2 + shares * (self.high / 2 - self.low / 2))
        return np.clip(10**values if self.log else values, -_LARGEST, _LARGEST)

    def ticks(self, start: float = 0.0, end: float = 1.0) -> tuple[list[float], list[str]]:
        """The places and labels of round values, from place `start` to place `end`."""
        first, last = self.values_at(np.array([start, end])).tolist()
        if not self.log:
            values = _round_values(first, last)
        else:
            values = _round_powers(math.log10(max(first, 1e-307)), math.log10(min(last, 1e308)))
        labels = _labels(values, alike=not self.log)
        ticks = [(0.0, "≤0")] if self.gutter else []
        # Labels that are long, or close on a log scale, would run into each other.
        room = (max(map(len, labels), default=0) + 1.5) / _LETTERS * (end - start)
        for place, label in zip(self.place(values).tolist(), labels, strict=True):
            if not ticks or place - ticks[-1][0] >= room:
                ticks.append((place, label))
        return [place for place, _ in ticks], [label for _, label in ticks]


def _round_powers(low: float, high: float) -> Floats:
    """Round values between two powers of 10."""
    if high - low < 1.3:
        return _round_values(10**low, 10**high)
    if high - low > 2.5:
        return np.power(10.0, _round_values(low, high, whole=True))
    values = np.outer(np.power(10.0, np.arange(math.floor(low), high)), (1, 3)).ravel()
    return values[(values >= 10**low) & (values <= 10**high)]


@np.errstate(over="ignore")
def _round_values(low: float, high: float, *, whole: bool = False) -> Floats:
    # The locator gives up on a range that is tiny, in itself or beside its values.
    unit = 1.0 if whole else 10.0 ** math.floor(math.log10(min(high - low, _LARGEST)))
    origin = math.floor(low / unit / 10) * 10
    locator = MaxNLocator(6, steps=[1, 2, 2.5, 5, 10], integer=whole)
    steps = np.asarray(locator.tick_values(low / unit - origin, high / unit - origin))
    values: Floats = np.round(steps + origin, 6) * unit
    slack = unit * 1e-8
    return values[(values + slack >= low) & (values - slack <= high) & np.isfinite(values)]


def _labels(values: Floats, *, alike: bool) -> list[str]:
    """Write 15k rather than 15,000, in one unit for the whole axis where the values are `alike`."""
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
