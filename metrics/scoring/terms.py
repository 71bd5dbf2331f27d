"""The per-row quantities that every score is built from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Floats


@dataclass(eq=False)
class Rows:
    """A run of rows. Arrays are (n_models, n_rows), or (1, n_rows) where the models share them."""

    actual: Floats
    predicted: Floats
    clip_negative: bool = False
    mean_actual: Floats | float = 0.0
    mean_error: Floats | float = 0.0

    def __post_init__(self) -> None:
        self.error = self.actual - self.predicted

    @cached_property
    def distance(self) -> Floats:
        return np.abs(self.error)


@dataclass(frozen=True, eq=False)
class Term:
    """A quantity that is worked out for each row, and then combined over the rows."""

    of: Callable[[Rows], Floats]
    combine: np.ufunc = np.add
    centred: bool = False
    """Taken about the means, which costs a pass to find them. Raw squares fail near 1e9."""

    def __reduce__(self) -> str:
        """Terms are compared by identity, so a pickle or a copy refers to this module's own."""
        return {id(value): name for name, value in globals().items()}[id(self)]


def _squared_log_error(rows: Rows) -> Floats:
    """(log(1 + a) − log(1 + p))², as log(1 + |a − p| / (1 + the lower one))².

    That takes one logarithm, and loses no digits when the two are close or far apart.
    """
    if rows.clip_negative:
        rows = Rows(rows.actual, np.maximum(rows.predicted, 0.0))
    base = np.minimum(rows.actual, rows.predicted)
    base += 1.0
    if not base.min() > 0:
        base[base <= 0] = np.nan
    return _square(np.log1p(np.divide(rows.distance, base, out=base), out=base))


def _square(scratch: Floats) -> Floats:
    scratch *= scratch
    return scratch


WEIGHT = Term(lambda rows: np.ones_like(rows.actual))

ERROR = Term(lambda rows: rows.error)
ABSOLUTE_ERROR = Term(lambda rows: rows.distance)
LARGEST_ERROR = Term(ABSOLUTE_ERROR.of, combine=np.maximum)
SQUARED_ERROR = Term(lambda rows: np.square(rows.error))
SQUARED_LOG_ERROR = Term(_squared_log_error)
RELATIVE_ERROR = Term(lambda rows: rows.distance / np.abs(rows.actual))
ERROR_SPREAD = Term(lambda rows: _square(rows.error - rows.mean_error), centred=True)

ACTUAL = Term(lambda rows: rows.actual)
ACTUAL_SIZE = Term(lambda rows: np.abs(rows.actual))
LOWEST_ACTUAL = Term(ACTUAL.of, combine=np.minimum)
HIGHEST_ACTUAL = Term(ACTUAL.of, combine=np.maximum)
ACTUAL_SPREAD = Term(lambda rows: _square(rows.actual - rows.mean_actual), centred=True)

JOINT_SPREAD = Term(
    lambda rows: (rows.actual - rows.mean_actual) * (rows.error - rows.mean_error), centred=True
)
