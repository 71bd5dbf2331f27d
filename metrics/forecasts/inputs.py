"""What a file of forecasts may hold beside the predictions: times, horizons and bounds."""

from dataclasses import dataclass, replace
from typing import Any, Self

from numpy.typing import NDArray

from ..scoring.arrays import Codes, Floats


@dataclass(frozen=True, eq=False)
class Bounds:
    """One model's prediction interval on each row. A missing bound is NaN."""

    model: int
    """The model's position, which stays the same when it is renamed."""
    level: float | None
    """The share of actual values that it claims to hold. None where the file does not say."""
    lower: Floats
    upper: Floats

    def take(self, rows: Codes) -> Self:
        return replace(self, lower=self.lower[rows], upper=self.upper[rows])


@dataclass(frozen=True, eq=False)
class Horizons:
    """How far ahead each row was forecast. NaN where that is not known."""

    values: Floats
    unit: str = "step"
    """What the values count, in the singular."""
    length: float | None = None
    """The unit in ticks, where the file states it. Otherwise it is the series' own step."""

    def take(self, rows: Codes) -> Self:
        return replace(self, values=self.values[rows])


@dataclass(frozen=True, eq=False)
class History:
    """Every actual value that the file holds, scored or not, with its series and its tick."""

    series: Codes
    ticks: Floats
    values: Floats


@dataclass(frozen=True, eq=False)
class Timeline:
    """Where each row lies in time.

    A tick is a time as a number: days for dates, working days for data that skips weekends, and
    the file's own numbers otherwise. It is NaN for a row without a time.
    """

    moments: NDArray[Any]
    """The times as dates, or else as numbers."""
    ticks: Floats
    history: History
    cutoffs: Floats | None = None
    """The tick at which each row's forecast was made."""

    def take(self, rows: Codes) -> Self:
        """The history stays whole, so a row keeps its previous value."""
        cutoffs = None if self.cutoffs is None else self.cutoffs[rows]
        return replace(self, moments=self.moments[rows], ticks=self.ticks[rows], cutoffs=cutoffs)


@dataclass(frozen=True, eq=False)
class ForecastInputs:
    """Times, horizons and prediction intervals, row by row."""

    timeline: Timeline | None = None
    horizons: Horizons | None = None
    bounds: tuple[Bounds, ...] = ()
    """Each model's narrowest first."""
    horizons_as_models: bool = False
    """Whether the models look like one forecast, with a column for each horizon."""

    def take(self, rows: Codes) -> Self:
        return replace(
            self,
            timeline=self.timeline and self.timeline.take(rows),
            horizons=self.horizons and self.horizons.take(rows),
            bounds=tuple(bounds.take(rows) for bounds in self.bounds),
        )
