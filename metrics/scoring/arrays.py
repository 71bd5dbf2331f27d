"""Turn a caller's values into flat float64 arrays, or say what is wrong with them."""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]
type Codes = NDArray[np.intp]
type Mask = NDArray[np.bool_]


def as_flat(values: ArrayLike, name: str, rows: int | None = None) -> NDArray[Any]:
    """The values as a flat array with one per row. A column vector counts as flat."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.getmaskarray(values).any():
        raise missing_value(name, np.ma.getmaskarray(values).ravel())
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} must hold one value a row, but its shape is {array.shape}")
    if rows is not None and len(array) != rows:
        raise ValueError(f"unequal lengths: {name} has {len(array):,} rows and actual has {rows:,}")
    if not len(array):
        raise ValueError(f"{name} is empty: there are no rows to score")
    return array


def as_floats(values: ArrayLike, name: str, rows: int | None = None) -> Floats:
    """Numbers of any type as float64. They may still be NaN or infinite."""
    array = as_flat(values, name, rows)
    if array.dtype.kind in "fiub":
        return array.astype(np.float64, copy=False)
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or durations, not numbers, from position 0")
    # NumPy turns [1, "a"] into all text, so look at the caller's own values.
    cells = np.asarray(values, dtype=object).ravel()
    absent = pd.isna(cells)
    for position, cell in enumerate(cells):
        if absent[position]:
            raise missing_value(name, absent)
        if not isinstance(cell, Real | Decimal | np.bool_):
            kind = "text" if isinstance(cell, str | bytes) else "a value that is not a number"
            raise ValueError(f"{name} has {kind} at position {position}: {cell!r}")
    return cells.astype(np.float64)


def require_finite(array: Floats, name: str) -> Floats:
    finite = np.isfinite(array)
    if finite.all():
        return array
    position = int(finite.argmin())
    if np.isnan(array[position]):
        raise missing_value(name, ~finite)
    raise ValueError(f"{name} has an infinite value at position {position}")


def as_weights(values: ArrayLike, rows: int) -> Floats:
    weights = require_finite(as_floats(values, "weights", rows), "weights")
    if weights.min() < 0:
        raise ValueError(f"weights has a negative value at position {(weights < 0).argmax()}")
    if not weights.any():
        raise ValueError("weights are all 0, so no row counts")
    return weights


def missing_value(name: str, absent: Mask) -> ValueError:
    return ValueError(f"{name} has a missing value (NaN) at position {absent.argmax()}")
