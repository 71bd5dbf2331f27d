"""Find the codes, such as -9999, that stand in for a missing number."""

import numpy as np

from rootmean.metrics.scoring.arrays import Floats, Mask

_NINES = [float("9" * digits + tail) for digits in range(3, 10) for tail in ("", ".9", ".99")]
_EITHER_SIGN = [*_NINES, 1e20, 1e30, 9.96921e36, 3.40282e38, 3.4028235e38]
_NEGATIVE = [1, 9, 99, 99.9, 99.99, 999.25, 7777, 8888, 32767, 32768, 2147483648]
_WRITTEN = np.array([*_EITHER_SIGN, *np.negative([*_EITHER_SIGN, *_NEGATIVE])])
_STORED = _WRITTEN.astype(np.float32).astype(np.float64)
_CODES = np.union1d(_WRITTEN, _STORED[(np.abs(_STORED) < 1e5) | (np.abs(_STORED) > 1e19)])
"""As written, and as float32 keeps them where that does not round them to an ordinary number."""

_FAR = 3
"""How many times the data's range a code must lie beyond it."""
_FEWEST_VALUES = 3


@np.errstate(all="ignore")
def find_placeholders(columns: list[Floats]) -> list[Mask | None]:
    """For the actual values and then each model, the rows with a code far outside the data."""
    codes = [_coded(column) for column in columns]
    if all(found is None for found in codes):
        return codes
    plain = [
        np.where(np.isinf(column) if found is None else found | np.isinf(column), np.nan, column)
        for column, found in zip(columns, codes, strict=True)
    ]
    return [
        None if found is None else _far_outside(column, found, [plain[0], own], plain)
        for column, found, own in zip(columns, codes, plain, strict=True)
    ]


def _coded(column: Floats) -> Mask | None:
    """The rows whose value looks like a code. Only an extreme value can be one."""
    extremes = np.array([np.fmin.reduce(column), np.fmax.reduce(column)])
    if not (np.isin(extremes, _CODES) | np.isinf(extremes)).any():
        return None
    return np.isin(column, _CODES)


def _far_outside(
    column: Floats, coded: Mask, data: list[Floats], plain: list[Floats]
) -> Mask | None:
    if max(np.isfinite(values).sum() for values in data) < _FEWEST_VALUES:
        return None
    low, high = np.fmin.reduce(np.fmin(*data)), np.fmax.reduce(np.fmax(*data))
    rows = np.flatnonzero(coded)
    values = column[rows]
    gaps = np.maximum(low - values, values - high)
    # A long negative code needs less distance, and none where nothing else is negative.
    far = gaps > np.where(values > -99, _FAR, 0 if low >= 0 else 1) * (high - low)
    # A 999 that the row's other columns come close to is a real value.
    for other in plain:
        far &= ~(np.abs(other[rows] - values) < gaps / 2)
    found = np.zeros(len(column), dtype=bool)
    found[rows[far]] = True
    return found if far.any() else None
