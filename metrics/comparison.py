"""Comparison: the models ranked on one metric, and whether the lead is clear."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .inference.checks import Check
from .inference.pairs import FEWEST_ROWS, LEVEL, Pair, pairs_of
from .inference.scoreboard import Baseline, ModelScores, Scoreboard
from .predictions import Models, Predictions
from .scoring.metric import Metric
from .scoring.registry import metric_named
from .wording.verdict import Verdict, verdict_of


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The models in order on one metric, with the tests between them and the verdict."""

    board: Scoreboard
    metric: Metric
    models: tuple[ModelScores, ...]
    """Best first. Those with no score on the metric come last."""
    pairs: tuple[Pair, ...]
    checks: tuple[Check, ...] = ()

    @classmethod
    def of(
        cls,
        board: Scoreboard,
        metric: Metric,
        *,
        champion: str | None = None,
        margin: float = 0.0,
        by_series: bool | None = False,
        checks: tuple[Check, ...] = (),
    ) -> Self:
        """`margin` is a fraction. With `by_series=None`, the series' scales decide."""
        scores = board.scores[metric.key]
        order = np.argsort(metric.badness(scores), kind="stable")
        names = [model.name for model in board.models]
        scored = order[~np.isnan(scores[order])]
        pairs = pairs_of(metric, board.block_sums, names, scored, len(board.scored))
        return cls(board, metric, tuple(board.models[index] for index in order), pairs, checks)

    @property
    def rows(self) -> int:
        return len(self.board.scored)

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

    def formatted(self, metric: Metric, decimals: int | None = None) -> dict[str, str]:
        """Each model's score as it is printed everywhere."""
        texts = metric.format((model.scores[metric.key] for model in self.models), decimals)
        return {model.name: text for model, text in zip(self.models, texts, strict=True)}

    def formatted_baseline(self, metric: Metric) -> str:
        """The best constant's score, with enough digits to tell it from the models' scores."""
        baseline = self.board.baseline(metric)
        score = math.nan if baseline is None else baseline.score
        return metric.format([score, *self.board.scores[metric.key].tolist()])[0]

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_of(self)

    @property
    def predictions(self) -> Predictions:
        return self.board.predictions

    def __repr__(self) -> str:
        return f"<Comparison: {self.verdict.text}>"

    def to_dict(self) -> dict[str, Any]:
        """Plain values at full precision, ready for strict JSON: None stands for undefined."""
        rows, verdict, baseline = len(self.predictions), self.verdict, self.baseline
        return {
            "actual": self.predictions.names.actual,
            "rows": {"read": rows, "used": rows, "left_out": []},
            "ranked_by": self.metric.key,
            "clip_negative": self.predictions.clip_negative,
            "models": [_model_dict(model) for model in self.models],
            "baseline": baseline and {"constant": baseline.constant, "score": baseline.score},
            "verdict": {
                "best": verdict.best,
                "tied_with": list(verdict.tied_with),
                "beats_baseline": verdict.beats_baseline,
                "headline": verdict.headline,
                "text": verdict.text,
                "notes": list(verdict.notes),
            },
            "pairs": [
                {
                    "a": pair.a,
                    "b": pair.b,
                    "difference": or_none(pair.difference),
                    "interval": pair.interval and list(pair.interval),
                    "p_value": pair.p_value,
                }
                for pair in self.pairs
            ],
        }


def compare(
    actual: ArrayLike,
    models: Models,
    *,
    metric: str = "rmse",
    weights: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
) -> Comparison:
    """Score the models, rank them by `metric`, and say whether the best one's lead is clear.

    `groups` labels rows that belong together, such as a series. `times` puts rows in time order.
    """
    ranked_by = metric_named(metric)
    predictions = Predictions.of(actual, models, weights=weights, groups=groups, times=times)
    comparison = Comparison.of(Scoreboard(predictions), ranked_by)
    _ = comparison.verdict  # It reads the arrays, which the caller may go on to change.
    return comparison


def or_none(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _model_dict(model: ModelScores) -> dict[str, Any]:
    fit = model.fit
    return {
        "name": model.name,
        "scores": {key: or_none(value) for key, value in model.scores.items()},
        "undefined": dict(model.undefined),
        "fit": fit and {"slope": fit.slope, "intercept": or_none(fit.intercept)},
        "intervals": {
            key: list(model.intervals[key]) if key in model.intervals else None
            for key in model.scores
        },
    }
