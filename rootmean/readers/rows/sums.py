"""Test whether some rows hold the sums or the means of others.

`columns` is always a list of a table's columns of numbers, and `data` marks its ordinary rows.
Arrays of cells are (n_columns, n_rows).
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rootmean.metrics.scoring.arrays import Codes, Floats, Mask

_ROUNDING = 2e-3
_EXACT = 1e-9
_LONGEST_BLOCK = 5_000
_MOST_NESTED = 60
_TELLING_DIGITS = 5
"""So many digits do not agree by chance, as those of 1 + 2 + 3 = 6 do."""


@np.errstate(all="ignore")
def summarise(columns: list[Floats], suspects: Mask, data: Mask) -> Mask:
    """The suspects that are the sum or mean of all the data, or of the run above or below them."""
    cuts = np.cumsum(data)[suspects]
    edges = np.unique([0, *cuts, data.sum()])
    at = np.searchsorted(edges, cuts)
    above, below = edges[np.maximum(at - 1, 0)], edges[np.minimum(at + 1, len(edges) - 1)]
    cells = _cells(columns, np.flatnonzero(suspects))
    values = _cells(columns, np.flatnonzero(data))
    spread = _spread(values)
    padded = np.pad(values, ((0, 0), (1, 0)), constant_values=np.nan)
    sums, counts = np.nancumsum(padded, axis=1), np.isfinite(padded).cumsum(axis=1)
    agreed = np.zeros(len(data), dtype=bool)
    for start, stop in ([0], [-1]), (above, cuts), (cuts, below):
        total, count = sums[:, stop] - sums[:, start], counts[:, stop] - counts[:, start]
        close = _near(cells, total, count * spread) | _near(cells, total / count, spread)
        agreed[suspects] |= _mostly(close, cells)
    return agreed


@np.errstate(all="ignore")
def describe(columns: list[Floats], rows: Codes, data: Mask) -> Mask:
    """Whether each of the rows is the data's count, least, greatest, median or deviation."""
    cells, values = _cells(columns, rows), _cells(columns, np.flatnonzero(data))
    statistics = pd.DataFrame(values.T).agg(["count", "min", "max", "median", "std"]).to_numpy()
    agreed = [_mostly(_near(cells, each[:, None], _spread(values)), cells) for each in statistics]
    return np.asarray(np.logical_or.reduce(agreed))


@np.errstate(all="ignore")
def add_up(columns: list[Floats], suspects: Mask, data: Mask) -> bool:
    """Whether the suspects together hold the data's sum, once or (with a grand total) twice."""
    own, rest = (np.array([[np.nansum(c[rows])] for c in columns]) for rows in (suspects, data))
    # Forecasts of a total need not be the total of the forecasts, so one exact column will do.
    return bool(2 * suspects.sum() <= data.sum()) and any(
        _mostly(_near(own, times * rest), own)[0]
        or _digits(own, times * rest, _EXACT) >= _TELLING_DIGITS
        for times in (1, 2)
    )


@np.errstate(all="ignore")
def subtotals(columns: list[Floats], data: Mask) -> Codes:
    """From the top down, rows that each add up the rows since an earlier one, like Q1 to Q4."""
    rows = _places(data)
    found: list[int] = []
    blocks: list[Floats] = []
    digits: list[int] = []
    while hit := _next_subtotal(columns, rows, blocks):
        size, total = hit
        cells = _cells(columns, rows[size : size + 1])
        # Among rows of zeros, any row that repeats another is their sum.
        if not _mostly(_near(_cells(columns, rows[:size]), cells), cells).any():
            digits.append(_digits(cells, total))
        blocks += [total] if size else []
        found.append(rows[size])
        rows = rows[size + 1 :]
    telling = len(digits) > 1 and sum(digits) >= (_TELLING_DIGITS - 1) * len(digits)
    return np.array(found if telling else [], dtype=np.intp)


def _next_subtotal(
    columns: list[Floats], rows: pd.Index, blocks: list[Floats]
) -> tuple[int, Floats] | None:
    """How many of the rows come before the next subtotal, and what it should be."""
    if len(blocks) > 1 and len(rows):
        # A half year adds up the quarters before it.
        sums = np.hstack(blocks[:-_MOST_NESTED:-1]).cumsum(axis=1)[:, 1:]
        cells = _cells(columns, rows[:1])
        for place in np.flatnonzero(_mostly(_near(cells, sums), cells)):
            return 0, sums[:, [place]]
    for window in 50, _LONGEST_BLOCK:
        cells = _cells(columns, rows[:window])
        sums = np.nancumsum(cells[:, :-1], axis=1)
        for place in np.flatnonzero(_mostly(_near(cells[:, 1:], sums), cells[:, 1:])):
            if place or blocks:
                return int(place) + 1, sums[:, [place]]
    return None


@np.errstate(all="ignore")
def edge_summaries(columns: list[Floats], data: Mask) -> list[tuple[pd.Index, bool]]:
    """Last or first rows that sum or average the rest, and whether that is beyond chance."""
    rows, found = _places(data), []
    edges = [edge for edge in (rows[-2:], rows[-1:], rows[:1]) if len(rows) > len(edge) + 1]
    sums, counts = np.array([_sum_and_count(column, data) for column in columns]).T[..., None]
    for edge in edges:
        cells, spread = _cells(columns, edge), _spread(_cells(columns, rows[:200]))
        total = sums - np.nansum(cells, axis=1, keepdims=True)
        count = counts - np.isfinite(cells).sum(axis=1, keepdims=True)
        close = _near(cells, total, count * spread) | _near(cells, total / count, spread)
        if _mostly(close, cells).all():
            others = columns[0][rows.drop(edge)]
            found.append((edge, _beyond_chance(cells, total, count, others)))
    return found


def _beyond_chance(cells: Floats, total: Floats, count: Floats, others: Floats) -> bool:
    """`others` is the first column's values on the rows that the cells may sum up."""
    # Chance hardly ever makes a row several times as large as any other.
    towering = abs(cells[0]).max() > 4 * np.fmax.reduce(np.abs(others))
    if len(others) >= 3 and _digits(cells, total) + 2 * towering >= _TELLING_DIGITS:
        return True
    # An ordinary row can be near the mean, so only an exact and long one tells anything.
    return len(others) >= 5 and _digits(cells, total / count, _EXACT) >= 2 * _TELLING_DIGITS


@np.errstate(all="ignore")
def _sum_and_count(column: Floats, data: Mask) -> tuple[float, int]:
    if data.all() and np.isfinite(total := column.sum()):
        return total, len(column)
    values = column[data & np.isfinite(column)]
    return values.sum(), len(values)


def _places(data: Mask) -> pd.Index:
    return pd.RangeIndex(len(data)) if data.all() else pd.Index(np.flatnonzero(data))


def _cells(columns: list[Floats], rows: Codes | pd.Index) -> Floats:
    cells = np.array([column[rows] for column in columns])
    return np.where(np.isfinite(cells), cells, np.nan)


@np.errstate(all="ignore")
def _spread(cells: Floats) -> Floats:
    """Each column's range, as (n_columns, 1)."""
    return np.asarray(np.fmax.reduce(cells, axis=1) - np.fmin.reduce(cells, axis=1))[:, None]


def _near(cells: Floats, expected: Floats, spread: ArrayLike = np.inf) -> Mask:
    """Equal but for rounding. Where all values are alike, as kelvins are, that must be closer."""
    tolerance = np.minimum(_ROUNDING * np.abs(expected), 0.01 * np.asarray(spread))
    return np.asarray((np.abs(cells - expected) <= tolerance) & (cells != 0))


def _mostly(close: Mask, cells: Floats) -> Mask:
    """For each row, whether most of its cells agree: a total may leave out or misstate a few."""
    count, filled = close.sum(axis=0), (np.isfinite(cells) & (cells != 0)).sum(axis=0)
    return np.asarray((2 * count > filled) & (count >= min(2, len(cells))))


def _digits(cells: Floats, expected: Floats, tolerance: float = _ROUNDING) -> int:
    """How many significant digits of the cells are as expected."""
    misses = np.abs(cells / expected - 1)
    close = misses <= tolerance
    return sum(
        len(f"{abs(cell):.{5 if miss <= _EXACT else 2}e}".split("e")[0].replace(".", "").strip("0"))
        for cell, miss in zip(cells[close], misses[close], strict=True)
    )
