"""The least-squares line of predicted on actual, and its 95% band."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .predictions import Predictions
from .scoring.arrays import Floats
from .scoring.sums import Sums, sum_terms
from .scoring.terms import ACTUAL, ACTUAL_SPREAD, ERROR, ERROR_SPREAD, JOINT_SPREAD, WEIGHT

FIT_TERMS = (WEIGHT, ACTUAL, ERROR, ACTUAL_SPREAD, ERROR_SPREAD, JOINT_SPREAD)


@dataclass(frozen=True)
class Line:
    """A least-squares line of predicted on actual values, as `fit_line` returns it.

    It is held by its centre rather than its intercept, which keeps it exact far from 0.

    Attributes
    ----------
    slope, intercept : float
        A perfect model has a slope of 1 and an intercept of 0.
    mean_actual, mean_predicted : float
        The centre, through which the line passes.
    centre_margin, slope_margin : float
        Half the width of the 95% intervals for its height there and for its slope. NaN under
        3 rows.

    Examples
    --------
    >>> import numpy as np
    >>> from rootmean.metrics import fit_line
    >>> fit_line([0, 2, 4], [1, 2, 3]).at(np.array([6.0, 8.0])).tolist()
    [4.0, 5.0]
    """

    slope: float
    mean_actual: float
    mean_predicted: float
    centre_margin: float
    slope_margin: float

    @property
    def intercept(self) -> float:
        return self.mean_predicted - self.slope * self.mean_actual

    def at(self, actual: Floats) -> Floats:
        return self.mean_predicted + self.slope * (actual - self.mean_actual)

    def band(self, actual: Floats) -> tuple[Floats, Floats]:
        """The 95% confidence band of the line, taking the rows as independent."""
        margin = np.hypot(self.centre_margin, self.slope_margin * (actual - self.mean_actual))
        return self.at(actual) - margin, self.at(actual) + margin


def fit_line(
    actual: ArrayLike, predicted: ArrayLike, *, weights: ArrayLike | None = None
) -> Line | None:
    """Fit the least-squares line of predicted on actual values.

    Parameters
    ----------
    actual, predicted : array-like of shape (n_rows,)
        The actual and the predicted values, paired by position.
    weights : array-like of shape (n_rows,), optional
        How much each row matters.

    Returns
    -------
    Line or None
        None when the actual values are all equal.

    Examples
    --------
    >>> from rootmean.metrics import fit_line
    >>> line = fit_line([0, 2, 4], [1, 2, 3])
    >>> line.slope, line.intercept
    (0.5, 1.0)
    """
    predictions = Predictions.of(
        actual, {"predicted": predicted}, weights=weights
    ).without_zero_weights()
    return lines_from(sum_terms(predictions, FIT_TERMS), len(predictions))[0]


@np.errstate(all="ignore")
def lines_from(sums: Sums, rows: int) -> list[Line | None]:
    """Each model's line, from the sums of FIT_TERMS over all rows."""
    weight, spread = sums[WEIGHT].item(), sums[ACTUAL_SPREAD].item()
    mean_actual = sums[ACTUAL].item() / weight
    # Predicted is actual less error, so its slope is 1 less that of the errors.
    tilts = sums[JOINT_SPREAD][:, 0] / spread
    unexplained = np.maximum(sums[ERROR_SPREAD][:, 0] - tilts * sums[JOINT_SPREAD][:, 0], 0)
    margins = scipy.special.stdtrit(rows - 2, 0.975) * np.sqrt(unexplained / (rows - 2))
    return [
        Line(
            1 - tilt,
            mean_actual,
            mean_actual - error / weight,
            margin / math.sqrt(weight),
            margin / math.sqrt(spread),
        )
        if math.isfinite(tilt) and math.isfinite(spread)
        else None
        for tilt, error, margin in zip(
            tilts.tolist(), sums[ERROR][:, 0].tolist(), margins.tolist(), strict=True
        )
    ]
