"""Look up the actual value that was last known when each row was forecast."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.sums import Blocks
from .inputs import History, Horizons, Timeline
from .steps import SLACK, alike, usual_step

MOST_CLASHES = 0.05
"""If more of a series' times than this have several actual values, it is not one series."""

REGULAR = 0.6
"""The share of its gaps that are one step in a regular series. Working days reach 0.78."""


def previous_values(predictions: Predictions) -> Floats | None:
    """Each row's naive forecast, NaN where the file lacks it. None if the rows form no series.

    Where horizons are known it is the value at the cutoff, since no later one was known then.
    """
    inputs = predictions.forecast
    if inputs is None or (timeline := inputs.timeline) is None:
        return None
    record = Record.of(timeline.history)
    if record is None or not record.is_series():
        return None
    series, horizons, step = series_of(predictions), inputs.horizons, record.step
    if horizons is None:
        return record.latest(series, timeline.ticks, "left")[0]
    # Where the cutoff's own time is forecast, its value was not known yet.
    earlier = step if np.nanmin(horizons.values) == 0 else 0
    cutoffs = cutoffs_of(timeline, horizons, step) - earlier * (1 - SLACK)
    values, ticks = record.latest(series, cutoffs, "right")
    # An older value would be a weaker rival than the one that the forecaster faced.
    reach = horizons.values * (horizons.length or step) + earlier
    fresh = (ticks == cutoffs) | (np.abs(timeline.ticks - ticks - reach) < step / 2)
    return np.where(fresh & (cutoffs < timeline.ticks), values, np.nan)


def lacks_cutoff_values(predictions: Predictions) -> bool:
    """Whether the rows are forecasts of a series at known horizons, but none has a naive one."""
    known = predictions.forecast and predictions.forecast.horizons
    values = previous_values(predictions) if known else None
    return values is not None and bool(np.isnan(values).all())


def series_of(predictions: Predictions) -> Codes:
    """Each row's series. Rows without groups are one series."""
    groups = predictions.groups
    return np.zeros(len(predictions), dtype=np.intp) if groups is None else groups


@dataclass(frozen=True, eq=False)
class Record:
    """A history in order, with one value for each series and time."""

    places: NDArray[np.complex128]
    """The series as the real part and the tick as the imaginary: NumPy orders them that way."""
    values: Floats
    step: float
    follows: NDArray[np.bool_]
    """Whether each value but the first is in the same series as the one before."""

    @classmethod
    def of(cls, history: History) -> Self | None:
        """Put a history in order. None where rows at one time of one series often disagree."""
        rows = _by_series(history.series)
        places, values = _places(history.series[rows], history.ticks[rows]), history.values[rows]
        if not (known := np.isfinite(places) & np.isfinite(values)).all():
            places, values = places[known], values[known]
        if (places[1:] < places[:-1]).any():
            order = np.argsort(places, kind="stable")
            places, values = places[order], values[order]
        repeats = np.flatnonzero(places[1:] == places[:-1]) + 1
        if len(repeats):
            clashes = repeats[~np.isclose(values[repeats], values[repeats - 1], 1e-6, 0)]
            firsts = np.delete(np.arange(len(places)), repeats)
            unsure = np.unique(np.searchsorted(firsts, clashes) - 1)
            if len(unsure) > MOST_CLASHES * len(firsts):
                return None
            places, values = places[firsts], values[firsts]
            values[unsure] = np.nan
        follows = places.real[1:] == places.real[:-1]
        return cls(places, values, usual_step(np.diff(places.imag)[follows]), follows)

    @np.errstate(all="ignore")
    def is_series(self) -> bool:
        """Whether times are evenly spaced, or a value says more of the next than the mean does.

        Sales of unrelated houses have dates too, but neither holds for them.
        """
        if not self.follows.any():
            return False
        if alike(np.diff(self.places.imag)[self.follows], self.step).mean() >= REGULAR:
            return True
        changes = np.diff(self.values)[self.follows]
        return bool(np.nanmean(np.square(changes)) < np.nanvar(self.values))

    def latest(
        self, series: Codes, ticks: Floats, side: Literal["left", "right"]
    ) -> tuple[Floats, Floats]:
        """Each series' last value before ("left") or up to ("right") each tick, and its tick."""
        rows, found = _by_series(series), np.empty(len(series), dtype=np.intp)
        found[rows] = np.searchsorted(self.places, _places(series[rows], ticks[rows]), side) - 1
        places = self.places[found]
        usable = (found >= 0) & (places.real == series) & ~np.isnan(ticks)
        return np.where(usable, self.values[found], np.nan), places.imag


def _by_series(series: Codes) -> Codes | slice:
    """An order in which sorting and searching are several times quicker."""
    order = Blocks.of(series).order
    return slice(None) if order is None else order


def _places(series: Codes, ticks: Floats) -> NDArray[np.complex128]:
    return np.column_stack((series, ticks)).view(np.complex128).ravel()


def cutoffs_of(timeline: Timeline, horizons: Horizons, step: float) -> Floats:
    """The tick at which each row was forecast, from the file or else counted back."""
    if timeline.cutoffs is not None:
        return timeline.cutoffs
    # Months differ in length, so counting back may fall just short of the time that is meant.
    length = horizons.length or step
    return timeline.ticks - horizons.values * length + min(length, step) / 2
