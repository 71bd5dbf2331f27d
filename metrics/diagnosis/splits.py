"""Split rows into segments: by a label, by the size of a number, or by period."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..scoring.arrays import Codes, Floats
from ..scoring.labels import BLANK, label_codes
from ..wording.rounding import digits_apart, rounded

MOST_SEGMENTS = 20_000
MOST_PERIODS = 40
MOST_WHOLE_NUMBERS = 24
"""A column with this few whole numbers, such as a month or an hour, holds labels."""

_CLOCK = {"s": "%Y-%m-%d %H:%M:%S", "min": "%Y-%m-%d %H:%M", "h": "%Y-%m-%d %H:00"}
_CALENDAR = {"D": "%Y-%m-%d", "W": "week to %Y-%m-%d", "M": "%Y-%m", "Q": "%Y Q%q", "Y": "%Y"}


@dataclass(frozen=True, eq=False)
class Split:
    name: str
    codes: Codes
    """Each row's segment, as a position in `labels`."""
    labels: list[str]
    in_order: bool
    """Whether the segments lie along a scale. If not, the largest come first."""


def split_by(column: pd.Series) -> Split:
    """Dates by period, measurements by size, and anything else by label."""
    name = str(column.name)
    if pd.api.types.is_datetime64_any_dtype(column):
        return _by_period(name, column)
    if pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column):
        return split_by_size(name, column.to_numpy(np.float64, na_value=np.nan))
    codes, labels = label_codes(column)
    if len(labels) > MOST_SEGMENTS:
        raise ValueError(
            f"{name} has {len(labels):,} different labels, and the limit is "
            f"{MOST_SEGMENTS:,} segments. Choose a coarser column."
        )
    numbers = pd.to_numeric(pd.Series(labels), errors="coerce").to_numpy(np.float64)
    numbered = not np.isnan(numbers).any()
    order = np.argsort(numbers if numbered else -np.bincount(codes), kind="stable")
    return Split(name, np.argsort(order)[codes], [labels[index] for index in order], numbered)


def split_by_size(name: str, values: Floats, bins: int = 5) -> Split:
    """Bins of about equally many rows, each labelled with the values that it really spans."""
    known = np.isfinite(values)
    ordered = np.sort(values[known])
    firsts = np.flatnonzero(np.diff(ordered, prepend=-np.inf))
    whole = len(firsts) <= MOST_WHOLE_NUMBERS and not (ordered[firsts] % 1).any()
    if len(firsts) > bins and not (whole and 2 * len(firsts) <= len(ordered)):
        cuts = np.searchsorted(
            ordered, ordered[np.arange(1, bins) * len(ordered) // bins - 1], "right"
        )
        # A cut among the highest values, such as a cap that many reach, moves to just below them.
        firsts = np.unique(np.append(0, np.minimum(cuts, firsts[-1])))
    lows = ordered[firsts]
    highs = np.append(ordered[firsts[1:] - 1], ordered[-1:])
    if (whole and np.abs(ordered).max(initial=0) < 1e15) or _could_be_years(ordered):
        ends = [f"{value:z.0f}" for value in (*lows, *highs)]
    else:
        digits = digits_apart(lows.tolist(), most=17)
        ends = [rounded(value, digits, trim=True) for value in (*lows, *highs)]
    labels = [
        " to ".join(dict.fromkeys(span)) for span in zip(ends, ends[len(lows) :], strict=False)
    ]
    return _with_blanks(name, np.searchsorted(lows, values, "right") - 1, labels, known)


def round_cuts(values: Floats) -> list[float]:
    """The roundest number above each of these rising values, and no higher than the next."""
    lows, highs = values[:-1], values[1:]
    steps = 10 ** np.ceil(np.log10(highs - lows)) * np.array([[1], [0.5], [0.1], [0.05]])
    if not (values % 1).any():
        steps = np.maximum(steps, 1)
    multiples = np.round((lows / 2 + highs / 2) / steps) * steps
    multiples = np.where(multiples > lows, multiples, multiples + steps)
    roundest = multiples[(multiples <= highs).argmax(axis=0), np.arange(len(lows))]
    return [float(f"{number:.15g}") + 0.0 for number in roundest.tolist()]


def _could_be_years(ordered: Floats) -> bool:
    return (
        len(ordered) > 0 and 1000 <= ordered[0] <= ordered[-1] <= 2200 and not (ordered % 1).any()
    )


def _by_period(name: str, column: pd.Series) -> Split:
    codes, moments = pd.factorize(column, sort=True)
    known = codes >= 0
    if not known.any():
        return _with_blanks(name, codes, [], known)
    clock = pd.DatetimeIndex(moments).tz_localize(None)
    formats = _CALENDAR if (clock == clock.normalize()).all() else _CLOCK | _CALENDAR
    for unit in formats:
        period_codes, periods = pd.factorize(clock.to_period(unit), sort=True)
        if len(periods) <= MOST_PERIODS:
            break
    labels = pd.PeriodIndex(periods).strftime(formats[unit])
    return _with_blanks(name, period_codes[codes], labels.tolist(), known)


def _with_blanks(name: str, codes: Codes, labels: list[str], known: np.ndarray) -> Split:
    if known.all():
        return Split(name, codes, labels, in_order=True)
    return Split(name, np.where(known, codes, len(labels)), [*labels, BLANK], in_order=True)
