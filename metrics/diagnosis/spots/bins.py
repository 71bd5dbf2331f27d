"""Cut a column into bins, so that every spot worth trying is a run of neighbouring bins."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...scoring.arrays import Codes, Floats
from ...scoring.labels import label_codes
from ..segments import FEWEST_ROWS
from ..splits import round_cuts

MOST_VALUES = 100
"""A column with this few values, such as an age in years, has a bin for each."""

RANGES, PERIODS = 40, 100
"""Any other column of numbers, or of dates, is cut into about this many bins, at round values."""

type Limit = tuple[str, Any]
"""An operator and a value, such as (">=", 40). None is the missing value."""


@dataclass(frozen=True, eq=False)
class Bins:
    """One column's rows, sorted into bins."""

    column: str
    codes: Codes
    """Each row's bin."""
    lows: list[Limit]
    highs: list[Limit]
    ordered: int = 0
    """How many bins, from the first, lie along a scale. The others are labels or missing values."""

    def __len__(self) -> int:
        return len(self.lows)

    def limits(self, first: int, last: int) -> tuple[Limit, ...]:
        """What a value must meet to be in one of the bins from `first` to `last`."""
        low, high = self.lows[first], self.highs[last]
        if first == last and low[1] == high[1]:
            return (("=", low[1]),)
        ends = [low] * (first > 0) + [high] * (last < self.ordered - 1)
        return tuple(ends) or (("!=", None),)


def bins_of(column: pd.Series, *, as_labels: bool = False) -> list[Bins]:
    """The ways to cut a column. Whole numbers can be amounts or codes, so they may get both."""
    name, kind = str(column.name), column.dtype.kind
    if kind not in "iufM":
        return [_each_value(name, *label_codes(column))]
    if kind == "M":
        values = column.dt.tz_localize(None).to_numpy()
    else:
        values = column.to_numpy(np.float64, na_value=np.nan)
    ordered = np.sort(values[np.isfinite(values)])
    firsts = np.flatnonzero(np.append(len(ordered) > 0, ordered[1:] != ordered[:-1]))
    distinct = ordered[firsts]
    if as_labels or (len(distinct) <= MOST_VALUES and (kind == "M" or _are_short(distinct))):
        return [_by_value(name, values, in_order=not as_labels)]
    repeats = np.diff(firsts, append=len(ordered))
    ranges = _by_range(name, values, ordered, distinct[repeats >= max(len(ordered) / RANGES, 2)])
    could_be_codes = kind != "M" and not (distinct % 1).any() and repeats.max() >= FEWEST_ROWS
    return [ranges, *([_by_value(name, values, in_order=False)] if could_be_codes else [])]


def _each_value(name: str, codes: Codes, values: list[Any], ordered: int = 0) -> Bins:
    lows, highs = ([(operator, value) for value in values] for operator in (">=", "<="))
    return Bins(name, codes, lows, highs, ordered)


def _by_value(name: str, values: np.ndarray, *, in_order: bool) -> Bins:
    codes, distinct = pd.factorize(values, sort=True)
    codes[codes < 0] = len(distinct)
    return _each_value(name, codes, [*distinct, None], len(distinct) if in_order else 0)


def _by_range(name: str, values: np.ndarray, ordered: np.ndarray, common: np.ndarray) -> Bins:
    """Ranges between round cuts. A `common` number, such as a mass of zeros, has its own bin."""
    if values.dtype.kind == "M":
        cuts = dict.fromkeys(_round_dates(_quantiles(ordered, PERIODS)))
    else:
        cuts = dict.fromkeys(round_cuts(_quantiles(ordered, RANGES)))
        for value in filter(_are_short, common[:, None]):
            cuts |= {value[0]: None, np.nextafter(value[0], np.inf): value[0]}
    edges = sorted(cut for cut in cuts if ordered[0] < cut <= ordered[-1])
    lows = [(">=", cut) if cuts[cut] is None else (">", cuts[cut]) for cut in edges]
    highs = [("<", cut) if cuts[cut] is None else ("<=", cuts[cut]) for cut in edges]
    codes = np.searchsorted(np.array(edges, values.dtype), values, "right")
    codes[np.isnan(values)] = len(edges) + 1
    return Bins(
        name,
        codes,
        [(">=", ordered[0]), *lows, (">=", None)],
        [*highs, ("<=", ordered[-1]), ("<=", None)],
        len(edges) + 1,
    )


def _quantiles(ordered: np.ndarray, count: int) -> np.ndarray:
    """The middles of `count` equal parts, with one more value far out in each tail."""
    shares = np.array([0.2, *(np.arange(count) + 0.5), count - 0.2]) / count
    return np.unique(ordered[(shares * len(ordered)).astype(np.intp)])


def _round_dates(dates: np.ndarray) -> np.ndarray:
    """The start of a year, or else of a month, a day and so on, between each two rising dates."""
    lows, highs = dates[:-1], dates[1:]
    starts = [highs.astype(f"datetime64[{unit}]").astype(highs.dtype) for unit in "YMDhms"]
    return np.select([start > lows for start in starts], starts, highs)


def _are_short(numbers: Floats) -> bool:
    """Whether they can be quoted in full, unlike 0.30000000000000004."""
    return all(number % 1 == 0 or float(f"{number:.6g}") == number for number in numbers.tolist())
