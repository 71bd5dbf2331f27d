"""Recognise predictions that were left on another scale than the actual values."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..scoring.arrays import Floats

KELVIN = 273.15
WEATHER = 30.0
"""Among values that vary more than this, an offset of 273 could be any bias."""


@dataclass(frozen=True)
class Conversion:
    state: str
    """Completes "the predictions look to be …"."""
    undo: Callable[[Floats], Floats]
    widest: float = np.inf
    """The largest SD of the actual values for which it is believable."""
    floor: float = -np.inf
    """What the actual values must keep above, apart from a few such as refunds."""


def _factor(size: float) -> tuple[Conversion, Conversion]:
    return (
        Conversion(f"{size:,.0f} times too small", lambda values: values * size),
        Conversion(f"{size:,.0f} times too large", lambda values: values / size),
    )


CONVERSIONS = (
    Conversion("in logarithms", np.exp, floor=0),
    Conversion("in logarithms", np.expm1, floor=-1),
    Conversion("in base-10 logarithms", lambda values: 10**values, floor=0),
    Conversion("on the original scale, with the actual values in logarithms", np.log),
    Conversion("on the original scale, with the actual values in logarithms", np.log1p),
    *(conversion for size in (1e2, 1e3, 1e6, 1e9) for conversion in _factor(size)),
    Conversion("of the wrong sign", np.negative),
    Conversion("in kelvin", lambda values: values - KELVIN, WEATHER),
    Conversion("in Celsius, against kelvin", lambda values: values + KELVIN, WEATHER),
    Conversion("in Fahrenheit", lambda values: (values - 32) / 1.8, WEATHER),
    Conversion("in Celsius, against Fahrenheit", lambda values: values * 1.8 + 32, WEATHER),
)


def other_scale(actual: Floats, predicted: Floats) -> Conversion | None:
    """The conversion that makes sense of predictions that are useless as they stand."""
    useless = _miss(actual, predicted) > 0.95 * actual.std()
    if not useless or not np.ptp(predicted):
        return None
    fitting = [each for each in CONVERSIONS if _explains(each, actual, predicted)]
    if fitting:
        return min(fitting, key=lambda each: _miss(actual, each.undo(predicted)))
    return _straight_line(actual, predicted)


def _explains(conversion: Conversion, actual: Floats, predicted: Floats) -> bool:
    converted, spread = conversion.undo(predicted), actual.std()
    if not np.isfinite(converted).all() or spread > conversion.widest:
        return False
    if np.quantile(actual, 0.1) < conversion.floor or _far_apart(actual, converted):
        return False
    if not np.corrcoef(actual, converted)[0, 1] > 2 / np.sqrt(len(actual)):
        return False
    if _far_apart(actual, predicted):
        # Even a weak model then gives itself away, by landing where the actual values lie.
        lower, upper = np.quantile(actual, (0.25, 0.75))
        return bool(lower <= np.median(converted) <= upper and 0.03 < converted.std() / spread < 2)
    # Otherwise a plain bias could look the same, unless no straight line does much better.
    by_line = spread * np.sqrt(1 - np.corrcoef(actual, predicted)[0, 1] ** 2)
    return bool(_miss(actual, converted) < min(1.25 * by_line + 0.01 * spread, 0.7 * spread))


def _far_apart(actual: Floats, predicted: Floats) -> bool:
    """Whether both their size and their spread differ several times over, in one direction."""
    ratios = np.array(
        [np.abs(actual).mean() / np.abs(predicted).mean(), actual.std() / predicted.std()]
    )
    return bool((ratios > 5).all() or (ratios < 1 / 5).all())


def _straight_line(actual: Floats, predicted: Floats) -> Conversion | None:
    """A scaler was fitted on other rows than these, so only a line can stand in for it."""
    correlation, stretch = np.corrcoef(actual, predicted)[0, 1], actual.std() / predicted.std()
    centre, mean = predicted.mean(), actual.mean()
    if not (_far_apart(actual, predicted) and correlation > max(0.5, 3 / np.sqrt(len(actual)))):
        return None
    if predicted.min() > -0.15 and predicted.max() < 1.25:
        state = "scaled from 0 to 1"
    elif abs(centre) < 0.5 and 0.4 < predicted.std() < 1.5:
        state = "standardised"
    elif correlation > 0.9 and 0.8 < stretch * centre / mean < 1.25:
        state = "in another unit"
    else:
        return None
    return Conversion(state, lambda values: mean + correlation * stretch * (values - centre))


def _miss(actual: Floats, predicted: Floats) -> float:
    return float(np.sqrt(np.square(actual - predicted).mean()))
