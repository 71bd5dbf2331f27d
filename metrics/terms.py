"""The per-row quantities that every score is built from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import Floats


class Rows(NamedTuple):
    """A run of rows. Arrays have a line for each model, or one line that they share."""

    actual: Floats
    predicted: Floats
    error: Floats
    clip_negative: bool = False
    mean_actual: Floats | float = 0.0
    mean_error: Floats | float = 0.0


@dataclass(frozen=True, eq=False)
class Term:
    of: Callable[[Rows], Floats]
    combine: np.ufunc = np.add
    centred: bool = False
    """Taken about the means, which costs a pass to find them. Raw squares fail near 1e9."""


def _squared_log_error(rows: Rows) -> Floats:
    """(log(1 + a) − log(1 + p))², as log(1 + |a − p| / (1 + the lower one))².

    That takes one logarithm, and loses no digits when the two are close or far apart.
    """
    predicted, error = rows.predicted, rows.error
    if rows.clip_negative:
        predicted = np.maximum(predicted, 0.0)
        error = rows.actual - predicted
    base = np.minimum(rows.actual, predicted)
    base += 1.0
    if not base.min() > 0:
        base[base <= 0] = np.nan
    ratio: Floats = np.abs(np.divide(error, base, out=base), out=base)
    return _square(np.log1p(ratio, out=ratio))


def _relative_error(rows: Rows) -> Floats:
    ratio = rows.error / rows.actual
    np.abs(ratio, out=ratio)
    return ratio


def _square(scratch: Floats) -> Floats:
    scratch *= scratch
    return scratch


WEIGHT = Term(lambda rows: np.ones_like(rows.actual))

ERROR = Term(lambda rows: rows.error)
ABSOLUTE_ERROR = Term(lambda rows: np.abs(rows.error))
LARGEST_ERROR = Term(ABSOLUTE_ERROR.of, combine=np.maximum)
SQUARED_ERROR = Term(lambda rows: np.square(rows.error))
SQUARED_LOG_ERROR = Term(_squared_log_error)
RELATIVE_ERROR = Term(_relative_error)
ERROR_SPREAD = Term(lambda rows: _square(rows.error - rows.mean_error), centred=True)

ACTUAL = Term(lambda rows: rows.actual)
ACTUAL_SIZE = Term(lambda rows: np.abs(rows.actual))
LOWEST_ACTUAL = Term(ACTUAL.of, combine=np.minimum)
HIGHEST_ACTUAL = Term(ACTUAL.of, combine=np.maximum)
ACTUAL_SPREAD = Term(lambda rows: _square(rows.actual - rows.mean_actual), centred=True)

JOINT_SPREAD = Term(
    lambda rows: (rows.actual - rows.mean_actual) * (rows.error - rows.mean_error), centred=True
)
