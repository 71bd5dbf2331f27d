"""Forecast: what times, horizons and prediction intervals add to a comparison."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rootmean.cache import Cache
from rootmean.dataset import Dataset
from rootmean.findings import InputError
from rootmean.metrics import Comparison, Metric, Predictions
from rootmean.metrics.forecasts.course import Course, worst_first
from rootmean.metrics.forecasts.coverage import Coverage, coverages, describe_coverage
from rootmean.metrics.forecasts.growth import error_growth
from rootmean.metrics.forecasts.history import lacks_cutoff_values, series_of
from rootmean.metrics.forecasts.horizons import HorizonScores, describe_horizons
from rootmean.metrics.forecasts.inputs import ForecastInputs
from rootmean.metrics.scoring.arrays import Codes, Floats
from rootmean.metrics.scoring.labels import fold, label_codes
from rootmean.metrics.scoring.metric import Unit
from rootmean.metrics.scoring.registry import WAPE
from rootmean.metrics.wording.rounding import rounded, some_of

FEWEST_TIMES = 3
"""Fewer, in a typical series, make no chart."""


@dataclass(frozen=True, eq=False)
class SeriesList:
    """The series that can be drawn, from the leader's worst to its best."""

    metric: Metric
    codes: Codes
    labels: list[str]
    scores: Floats

    def place_of(self, label: str) -> int:
        folded = [fold(each) for each in self.labels]
        if fold(label) not in folded:
            raise InputError(f"There is no series {label}. Choose from {some_of(self.labels)}.")
        return folded.index(fold(label))


@dataclass(frozen=True, eq=False)
class Forecast:
    """A forecast's findings, worked out on demand. Each is None or empty where it has no data."""

    dataset: Dataset
    comparison: Comparison
    cache: Cache

    @property
    def predictions(self) -> Predictions:
        return self.dataset.predictions

    @property
    def inputs(self) -> ForecastInputs:
        return self.predictions.forecast or ForecastInputs()

    @property
    def leader(self) -> str:
        return self.comparison.models[0].name

    @property
    def coverages(self) -> dict[str, list[Coverage]]:
        """The intervals of each model that has any: best model first, narrowest interval first."""
        found = self.cache.remember(
            ("coverages", self.dataset), lambda: coverages(self.predictions)
        )
        names = (model.name for model in self.comparison.models)
        by_model = {name: [each for each in found if each.model == name] for name in names}
        return {name: own for name, own in by_model.items() if own}

    def coverage_text(self, unit: str = "") -> str | None:
        """A sentence or two on the intervals of the best model that has any."""
        own = next(iter(self.coverages.values()), None)
        return (
            describe_coverage(own, self.comparison.rows, unit or self.dataset.unit) if own else None
        )

    @property
    def horizons(self) -> HorizonScores | None:
        return self._remember("horizons", lambda: HorizonScores.of(self.comparison))

    @property
    def horizon_text(self) -> str | None:
        return describe_horizons(self.horizons, self.comparison) if self.horizons else None

    @property
    def growth_text(self) -> str | None:
        """Says that the leader's error has clearly grown. There is no sentence for the opposite."""
        growth = self._remember("growth", lambda: error_growth(self.predictions, self.leader))
        if growth is None:
            return None
        since = self.time_labels(np.array([growth.since]))[0]
        if self.moments(np.array([growth.since])).dtype.kind != "M":
            since = f"{self.predictions.names.time} {since}"
        return (
            f"{self.leader}'s error has grown: from {since} on, its misses are on average "
            f"{rounded(growth.ratio, 2)} times as large as before."
        )

    @property
    def time_text(self) -> str:
        """How the leader fares against the previous value, and whether its error has grown."""
        previous = self.comparison.previous_value
        naive = previous.text if previous else None
        if not previous and self._remember(
            "lacking", lambda: lacks_cutoff_values(self.predictions)
        ):
            naive = (
                "The file has no rows at its cutoffs, so no model was compared with repeating the "
                "last known value."
            )
        return " ".join(filter(None, (naive, self.growth_text)))

    @property
    def has_course(self) -> bool:
        """Whether there are enough times for a chart over time."""
        times = self.predictions.times
        return bool(self.inputs.timeline and times is not None) and self._remember(
            "times", lambda: len(pd.unique(np.asarray(times))) >= FEWEST_TIMES
        )

    @property
    def series(self) -> SeriesList | None:
        """The series to choose from. None where there is only one, or they are too short."""
        return self._remember("series", self._list_series)

    def course(self, place: int = 0, models: Sequence[str] = ()) -> Course:
        """The series at this place in `series`, with these models or else the leader."""
        names = list(self.predictions.models)
        positions = tuple(names.index(name) for name in models or [self.leader])

        def make() -> Course:
            timeline, series = self.inputs.timeline, self.series
            assert timeline is not None
            drawn = np.isfinite(timeline.ticks)
            if series:
                drawn &= series_of(self.predictions) == series.codes[place]
            return Course.of(self.predictions, np.flatnonzero(drawn), positions)

        return self._remember(("course", place, positions), make)

    def moments(self, rows: Codes) -> pd.Index:
        """These rows' times, as dates or else as numbers."""
        assert self.inputs.timeline is not None
        moments: pd.Index = pd.Index(self.inputs.timeline.moments[rows])
        return moments

    def time_labels(self, rows: Codes) -> list[str]:
        """These rows' times as text, with no more of the clock than they need."""
        moments = self.moments(rows)
        if not isinstance(moments, pd.DatetimeIndex):
            return [f"{value:.15g}" for value in moments]
        clock = " %H:%M:%S" if moments.second.any() else " %H:%M"
        return list(moments.strftime("%Y-%m-%d" + ("" if moments.is_normalized else clock)))

    def _list_series(self) -> SeriesList | None:
        predictions, timeline = self.predictions, self.inputs.timeline
        metric = self.comparison.metric
        groups, name = predictions.groups, predictions.names.group
        if groups is None or timeline is None:
            return None
        sizes = np.bincount(groups, np.isfinite(timeline.ticks))
        if np.count_nonzero(sizes) < 2 or np.median(sizes[sizes > 0]) < FEWEST_TIMES:
            return None
        # By a score in the target's unit, the worst of unlike series is merely the largest.
        if self.comparison.judged_by == "series" and metric.unit in (Unit.TARGET, Unit.SQUARED):
            metric = WAPE
        codes, scores = worst_first(predictions, metric, self.leader)
        codes, scores = codes[sizes[codes] > 0], scores[sizes[codes] > 0]
        examples = np.zeros(len(sizes), dtype=np.intp)
        examples[groups[::-1]] = np.arange(len(groups))[::-1]
        places, labels = label_codes(self.dataset.table[name].iloc[examples[codes]])
        return SeriesList(metric, codes, [labels[place] for place in places], scores)

    def _remember[Result](self, key: Hashable, make: Callable[[], Result]) -> Result:
        return self.cache.remember(("forecast", self.comparison, key), make)
