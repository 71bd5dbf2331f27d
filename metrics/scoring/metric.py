"""Metric: what there is to know about one way of scoring."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum

import numpy as np

from ..predictions import Predictions
from ..wording.rounding import format_apart
from .arrays import Floats
from .constants import Constant
from .sums import Sums
from .terms import ERROR_SPREAD, SQUARED_ERROR, SQUARED_LOG_ERROR, WEIGHT, Term


class Better(Enum):
    LOWER = "lower is better"
    HIGHER = "higher is better"
    NEAR_ZERO = "closer to 0 is better"


class Unit(Enum):
    TARGET = "the target's unit"
    SQUARED = "the target's unit, squared"
    NONE = "no unit"
    PERCENT = "a fraction, shown as a percentage"


@dataclass(frozen=True)
class Undefined:
    """The data on which a metric has no value."""

    when: str
    reason: Callable[[Predictions, str], str | None]
    """Why the named model has no score, or None if this is not the cause."""


@dataclass(frozen=True, eq=False)
class Metric:
    """A score of the form finish(sum of `loss` / sum of `per`).

    That form is all that scores, segments, intervals and tests need to know. `METRICS` holds each
    metric under its key.

    Attributes
    ----------
    key, label, name : str
        What code, tables and sentences call it.
    better : Better
        Whether lower, higher or closer to 0 is better.

    Examples
    --------
    >>> from rootmean.metrics import METRICS
    >>> METRICS["mape"].label, METRICS["mape"].format([0.0512, 0.25])
    ('MAPE', ['5.12%', '25.0%'])
    """

    key: str
    label: str
    name: str
    formula: str
    """In LaTeX, with e = y − ŷ."""
    reading: str
    """One plain sentence on how to read it."""
    plain: str
    """What to call the score for someone who does not know the label."""
    loss: Term
    per: Term | None = WEIGHT
    """None for a metric that is no average, and so has no interval and no test."""
    finish: Callable[[Floats], Floats] = np.positive
    unit: Unit = Unit.TARGET
    better: Better = Better.LOWER
    constant: Constant | None = None
    """The baseline to beat. None where a constant is trivially perfect."""
    gap: Undefined | None = None

    def __reduce__(self) -> tuple[Callable[[str], "Metric"], tuple[str]]:
        """Metrics are compared by identity, so a pickle or a copy refers to the registry's own."""
        from .registry import metric_named

        return metric_named, (self.key,)

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.loss,) if self.per is None else (self.loss, self.per)

    @property
    def testable(self) -> bool:
        return self.per is not None

    @property
    def has_ratio(self) -> bool:
        """Whether one score over another says how many times larger the errors are on average."""
        return self.testable and self.better is Better.LOWER

    @property
    def squared(self) -> bool:
        """Whether the loss grows with the square of a miss."""
        return self.loss in (SQUARED_ERROR, SQUARED_LOG_ERROR, ERROR_SPREAD)

    @property
    def power(self) -> float:
        """The exponent that turns a ratio of losses into a ratio of scores."""
        return 0.5 if self.finish is np.sqrt else 1.0

    @np.errstate(all="ignore")
    def values(self, sums: Sums) -> Floats:
        """The score of each model in each block, NaN where it is undefined."""
        loss = sums[self.loss]
        values = self.finish(loss if self.per is None else loss / sums[self.per])
        values[np.isinf(values)] = np.nan
        return values

    def badness(self, values: Floats) -> Floats:
        """Scores turned so that lower is better, with undefined ones worst of all."""
        turn = {Better.LOWER: np.positive, Better.HIGHER: np.negative, Better.NEAR_ZERO: np.abs}
        turned: Floats = np.where(np.isnan(values), np.inf, turn[self.better](values))
        return turned

    def why_undefined(self, predictions: Predictions, model: str) -> str:
        reason = self.gap and self.gap.reason(predictions, model)
        return reason or "the values are too large or too small for 64-bit arithmetic"

    def label_for(self, predictions: Predictions) -> str:
        """The label, which owns up to clipping wherever the score appears."""
        clipped = predictions.clip_negative and self.loss is SQUARED_LOG_ERROR
        return f"{self.label} (clipped)" if clipped else self.label

    def format(self, values: Iterable[float], decimals: int | None = None) -> list[str]:
        """Scores rounded for people, with enough digits to tell them apart."""
        return format_apart(values, percent=self.unit is Unit.PERCENT, decimals=decimals)
