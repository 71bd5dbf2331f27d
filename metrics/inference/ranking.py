"""Ranking: the models in order on one metric, with the tests between them."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..scoring.metric import Metric
from .pairs import FEWEST_ROWS, LEVEL, Pair, pairs_of
from .scoreboard import Baseline, ModelScores, Scoreboard


@dataclass(frozen=True, eq=False)
class Ranking:
    board: Scoreboard
    metric: Metric
    models: tuple[ModelScores, ...]
    """Best first. Those with no score on the metric come last."""
    pairs: tuple[Pair, ...]

    @classmethod
    def of(cls, board: Scoreboard, metric: Metric) -> Self:
        scores = board.scores[metric.key]
        order = np.argsort(metric.badness(scores), kind="stable")
        names = [model.name for model in board.models]
        scored = order[~np.isnan(scores[order])]
        pairs = pairs_of(metric, board.tallies, names, scored, len(board.counted))
        return cls(board, metric, tuple(board.models[index] for index in order), pairs)

    @property
    def rows(self) -> int:
        return len(self.board.counted)

    @property
    def best(self) -> ModelScores | None:
        """None when no model has a score."""
        return None if math.isnan(self.models[0].scores[self.metric.key]) else self.models[0]

    @property
    def leads(self) -> tuple[Pair, ...]:
        """The best model against each of the others, nearest first."""
        return tuple(pair for pair in self.pairs if pair.a == self.models[0].name)

    @property
    def baseline(self) -> Baseline | None:
        return self.board.baseline(self.metric)

    @property
    def beats_baseline(self) -> bool | None:
        """Whether the best model clearly beats the best constant. None where there is no test."""
        if self.best is None or self.baseline is None or not self.metric.testable:
            return None
        # The best of several models had several chances to look good.
        p_value = self.baseline.p_values[self.best.position] * len(self.models)
        return bool(p_value < LEVEL) and self.rows >= FEWEST_ROWS

    def leaders(self, metric: Metric) -> list[ModelScores]:
        """The models that share the best score on any metric; none if it is undefined for all."""
        badness = metric.badness(self.board.scores[metric.key])
        least = badness.min()
        return [model for model in self.models if badness[model.position] == least < np.inf]

    def shown(self, metric: Metric, decimals: int | None = None) -> dict[str, str]:
        """Each model's score as it is printed everywhere."""
        texts = metric.show((model.scores[metric.key] for model in self.models), decimals)
        return {model.name: text for model, text in zip(self.models, texts, strict=True)}

    def shown_baseline(self, metric: Metric) -> str:
        """The best constant's score, with enough digits to tell it from the models' scores."""
        baseline = self.board.baseline(metric)
        score = math.nan if baseline is None else baseline.score
        return metric.show([score, *self.board.scores[metric.key].tolist()])[0]
