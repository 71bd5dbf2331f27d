"""Scoreboard: all that the rows have to say, whichever metric then ranks the models."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..fit import FIT_TERMS, Line, lines_from
from ..predictions import Predictions
from ..scoring.arrays import Floats
from ..scoring.metric import Metric
from ..scoring.registry import ALL_TERMS, METRICS
from ..scoring.sums import sum_terms, total
from .dependence import dependence_of
from .pairs import paired_tests
from .uncertainty import BlockSums, intervals_of


@dataclass(frozen=True)
class ModelScores:
    name: str
    position: int
    """Its place among the columns. Colours follow this, so they stay put when the ranking moves."""
    scores: dict[str, float]
    """By metric key, NaN where undefined."""
    undefined: dict[str, str]
    intervals: dict[str, tuple[float, float]]
    fit: Line | None


@dataclass(frozen=True, eq=False)
class Baseline:
    """The best constant under one metric."""

    name: str
    constant: float
    score: float
    p_values: Floats
    """For each model's lead over it, unadjusted; 1 without a lead, NaN without a test."""


class Scoreboard:
    """Making one reads every row. Comparison by another metric then costs almost nothing."""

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
        self._baselines: dict[Metric, Baseline | None] = {}

    def baseline(self, metric: Metric) -> Baseline | None:
        if metric not in self._baselines:
            self._baselines[metric] = self._find_baseline(metric)
        return self._baselines[metric]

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

    @np.errstate(all="ignore")
    def _find_baseline(self, metric: Metric) -> Baseline | None:
        if metric.constant is None or np.isnan(self.scores[metric.key]).all():
            return None
        constant = metric.constant.of(self.scored.actual, self.scored.weights)
        guesses = replace(self.scored, models={"": np.broadcast_to(constant, len(self.scored))})
        own = [
            sum_terms(guesses, metric.terms, by_block.partition.blocks)
            for by_block in self.block_sums
        ]
        score = metric.values(total(own[0])).item()
        if math.isnan(score):
            return None
        loss = metric.loss
        # The constant joins the models as a last line, and takes the same test as they do.
        joined = [
            replace(
                by_block, sums=by_block.sums | {loss: np.vstack((by_block.sums[loss], sums[loss]))}
            )
            for by_block, sums in zip(self.block_sums, own, strict=True)
        ]
        count = len(self.models)
        tests = paired_tests(metric, joined, np.arange(count), np.full(count, count), constant=True)
        return Baseline(metric.constant.name, constant, score, tests.p_values)
