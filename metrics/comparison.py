"""Comparison: the one value from which everything shown, printed or exported is derived."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from numpy.typing import ArrayLike

from .inference.ranking import Ranking
from .inference.scoreboard import ModelScores, Scoreboard
from .predictions import Models, Predictions
from .scoring.registry import metric_named
from .wording.verdict import Verdict, verdict_of


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Ranking):
    """A ranking with its verdict."""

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
