"""The course of one series over time, with few enough points to draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.metric import Metric
from ..scoring.sums import Blocks, sum_terms
from .history import series_of
from .inputs import Bounds, ForecastInputs
from .steps import usual_step

MOST_POINTS = 5000
MOST_CUTOFFS = 12
"""More are not marked."""

MOST_BANDS = 3


@dataclass(frozen=True, eq=False)
class Course:
    """Actual values, predictions and bounds at each time of one series, in time order."""

    rows: Codes
    """The position of a row at each time."""
    actual: Floats
    models: Mapping[int, Floats]
    """By the model's position."""
    bounds: tuple[Bounds, ...]
    """Of the first model, narrowest first."""
    runs: Codes
    """Points that share a number are joined. A long gap in time starts a new run."""
    fresh: Codes
    """The points at which a forecast from a new cutoff starts, where those are few."""
    times: int
    """How many there are in all. If more than the points, only peaks and troughs were kept."""
    merged: str | None
    """Where rows share a time, which one stands for them: the "latest" forecast, or the "mean"."""

    @classmethod
    def of(cls, predictions: Predictions, rows: Codes, models: Sequence[int]) -> Self:
        """The course of these rows, which are of one series and all have a time."""
        inputs = predictions.forecast or ForecastInputs()
        assert inputs.timeline is not None
        nearness = [] if inputs.horizons is None else [inputs.horizons.values[rows]]
        rows = rows[np.lexsort((*nearness, inputs.timeline.ticks[rows]))]
        ticks, actual = inputs.timeline.ticks[rows], predictions.actual[rows]
        firsts = np.flatnonzero(np.diff(ticks, prepend=-np.inf))
        sizes = np.diff(firsts, append=len(rows))
        one_value = np.allclose(actual, actual[firsts].repeat(sizes), 1e-6, 0)
        merged = None if sizes.max() == 1 else "latest" if nearness and one_value else "mean"

        def line(values: Floats) -> Floats:
            if merged == "mean":
                return np.add.reduceat(values[rows], firsts) / sizes
            return values[rows[firsts]]

        # An interval is for one value, so the mean of several says nothing of their mean.
        own = [each for each in inputs.bounds if each.model == models[0] and one_value]
        own = own if len(own) <= MOST_BANDS else [own[0], own[len(own) // 2], own[-1]]
        columns = [predictions.actual, *(list(predictions.models.values())[at] for at in models)]
        lines = [line(values) for values in columns]
        ends = [(line(each.lower), line(each.upper)) for each in own]
        kept = _extremes([*lines, *(ends[-1] if ends else ())])
        shown = rows[firsts][kept]
        cutoffs = inputs.timeline.cutoffs
        return cls(
            shown,
            lines[0][kept],
            {at: values[kept] for at, values in zip(models, lines[1:], strict=True)},
            tuple(
                Bounds(each.model, each.level, lower[kept], upper[kept])
                for each, (lower, upper) in zip(own, ends, strict=True)
            ),
            _runs(ticks[firsts])[kept],
            _fresh(np.zeros(0) if cutoffs is None or merged == "mean" else cutoffs[shown]),
            len(firsts),
            merged,
        )

    @property
    def extent(self) -> tuple[float, float]:
        """The lowest and highest finite values to draw."""
        ends = (values for each in self.bounds for values in (each.lower, each.upper))
        values = np.concatenate([self.actual, *self.models.values(), *ends])
        values = values[np.isfinite(values)]
        return float(values.min()), float(values.max())


def worst_first(predictions: Predictions, metric: Metric, model: str) -> tuple[Codes, Floats]:
    """The series' codes from the model's worst score to its best, and those scores."""
    scored = predictions.without_zero_weights()
    series = series_of(scored)
    own = replace(scored, models={model: scored.models[model]})
    scores = metric.values(sum_terms(own, metric.terms, Blocks.of(series), apart=True))[0]
    order = np.argsort(np.where(np.isnan(scores), np.inf, -metric.badness(scores)), kind="stable")
    return np.flatnonzero(np.bincount(series))[order], scores[order]


def _extremes(lines: Sequence[Floats]) -> Codes:
    """All the points, or else both ends and each line's lowest and highest in each short run."""
    count = len(lines[0])
    if count <= MOST_POINTS:
        return np.arange(count)
    size = -(-count * 2 * len(lines) // MOST_POINTS)
    starts = np.arange(0, count, size)
    kept = [np.array([0, count - 1])]
    for values in lines:
        runs = np.pad(values, (0, -count % size), constant_values=np.nan).reshape(-1, size)
        gaps = np.isnan(runs)
        kept.append(starts + np.where(gaps, np.inf, runs).argmin(axis=1))
        kept.append(starts + np.where(gaps, -np.inf, runs).argmax(axis=1))
    return np.unique(np.concatenate(kept))


def _runs(ticks: Floats) -> Codes:
    gaps = np.diff(ticks)
    long = (gaps > 5 * usual_step(gaps)) & (gaps > (ticks[-1] - ticks[0]) / 40)
    return np.append(0, np.cumsum(long))


def _fresh(cutoffs: Floats) -> Codes:
    starts = np.flatnonzero(np.diff(pd.factorize(cutoffs)[0], prepend=-2))
    return starts if 1 < len(starts) <= min(MOST_CUTOFFS, len(cutoffs) / 2) else starts[:0]
