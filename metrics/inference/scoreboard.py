"""Scoreboard: all that the rows have to say, whichever metric then ranks the models."""

import math
from dataclasses import dataclass

import numpy as np

from ..fit import FIT_TERMS, Line, lines_from
from ..predictions import Predictions
from ..scoring.metric import Metric
from ..scoring.registry import ALL_TERMS, METRICS
from ..scoring.sums import total
from .baseline import Baseline, pooled_baseline, series_baseline
from .by_series import BySeries
from .dependence import dependence_of
from .intervals import intervals_of
from .pairs import Judge, Pair, has_enough_rows, pairs_of
from .pooled import Pooled
from .series import Series, SeriesLosses, SeriesRanking
from .uncertainty import BlockSums


@dataclass(frozen=True)
class ModelScores:
    """One model's scores on every metric, with their 95% intervals and its fitted line."""

    name: str
    position: int
    """Its place among the columns. Colours follow this, so they stay put when the ranking moves."""
    scores: dict[str, float]
    """By metric key, NaN where undefined."""
    undefined: dict[str, str]
    intervals: dict[str, tuple[float, float]]
    fit: Line | None


class Scoreboard:
    """Every model's scores and intervals on every metric, with the sums that the tests need.

    Making one reads every row. Ranking it by another metric then costs much less.

    Parameters
    ----------
    predictions : Predictions
        The rows to score.

    Examples
    --------
    >>> from rootmean.metrics import METRICS, Comparison, Predictions, Scoreboard
    >>> board = Scoreboard(Predictions.of([0, 0, 0], {"steady": [2, 2, 2], "wild": [0, 0, 5]}))
    >>> [Comparison.of(board, METRICS[key]).best.name for key in ("rmse", "mae")]
    ['steady', 'wild']
    """

    @np.errstate(all="ignore")  # Overflow shows itself as an undefined score.
    def __init__(self, predictions: Predictions) -> None:
        self.predictions = predictions
        self.scored = predictions.without_zero_weights()
        self.dependence = dependence_of(self.scored)
        self.block_sums = [
            BlockSums.of(self.scored, ALL_TERMS + FIT_TERMS, partition)
            for partition in self.dependence.partitions
        ]
        totals = total(self.block_sums[0].sums)
        self.scores = {key: metric.values(totals)[:, 0] for key, metric in METRICS.items()}
        self.models = self._models(lines_from(totals, len(self.scored)))
        self.effective_rows = self.scored.effective_rows
        self.enough_rows = has_enough_rows(self.scored)
        self.series = Series.of(self.scored)
        self._baselines: dict[tuple[Metric, bool], Baseline | None] = {}
        self._pooled: dict[Metric, Pooled] = {}
        self._by_series: dict[Metric, BySeries] = {}

    def pooled(self, metric: Metric) -> Pooled:
        """The judge of all the rows as one set."""
        if metric not in self._pooled:
            self._pooled[metric] = Pooled.from_sums(self.scored, metric, self.block_sums)
        return self._pooled[metric]

    def by_series(self, metric: Metric) -> BySeries | None:
        """The judge of each series apart. None without series, a ratio or any score."""
        if (series := self._series_on(metric)) and metric not in self._by_series:
            self._by_series[metric] = BySeries.of(self.scored, metric, series)
        return self._by_series.get(metric)

    def series_ranking(self, metric: Metric) -> SeriesRanking | None:
        """How the models rank when each series counts alike. None where `by_series` is."""
        if (series := self._series_on(metric)) is None:
            return None
        losses = self._by_series.get(metric) or SeriesLosses.of(self.scored, metric, series)
        return losses.ranking(list(self.scored.models))

    def ranked(self, judge: Judge) -> tuple[ModelScores, ...]:
        """The models that have a score, from the judge's best down."""
        order = np.argsort(judge.metric.badness(judge.scores), kind="stable")
        models = (self.models[position] for position in order.tolist())
        return tuple(model for model in models if judge.metric.key not in model.undefined)

    def pairs(self, judge: Judge, champion: str | None) -> tuple[Pair, ...]:
        """The judge's test of every pair of models, those of the best model first."""
        names = list(self.scored.models)
        ranking = np.array([model.position for model in self.ranked(judge)])
        in_use = None if champion is None else names.index(champion)
        return pairs_of(judge, names, ranking, in_use, enough=self.enough_rows)

    def baseline(self, metric: Metric, *, by_series: bool = False) -> Baseline | None:
        """The best constant: one for all the rows, or with `by_series` each series' own."""
        if (metric, by_series) not in self._baselines:
            if np.isnan(self.scores[metric.key]).all():
                return None
            self._baselines[metric, by_series] = (
                series_baseline(self.scored, metric, self.series)
                if by_series and self.series
                else pooled_baseline(self.scored, self.pooled(metric))
            )
        return self._baselines[metric, by_series]

    def _series_on(self, metric: Metric) -> Series | None:
        """The series, if they can be judged one by one on this metric."""
        usable = metric.has_ratio and not np.isnan(self.scores[metric.key]).all()
        return self.series if usable else None

    def _models(self, fits: list[Line | None]) -> tuple[ModelScores, ...]:
        bounds = {
            key: ends.tolist()
            for key, ends in intervals_of(list(METRICS.values()), self.block_sums).items()
        }
        models = []
        for position, name in enumerate(self.scored.models):
            scores = {key: values[position].item() for key, values in self.scores.items()}
            undefined = {
                key: METRICS[key].why_undefined(self.scored, name)
                for key, value in scores.items()
                if math.isnan(value)
            }
            intervals = {
                key: (ends[position][0], ends[position][1])
                for key, ends in bounds.items()
                if key not in undefined and all(map(math.isfinite, ends[position]))
            }
            models.append(ModelScores(name, position, scores, undefined, intervals, fits[position]))
        return tuple(models)
