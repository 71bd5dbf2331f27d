"""Comparison: the models ranked on one metric, and whether the lead is clear."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from .checks import Check
from .forecasts.previous import PreviousValue, against_previous
from .inference.baseline import Baseline
from .inference.blowups import Blowup, blowups_of
from .inference.by_series import BySeries
from .inference.decision import Decision, decision_of
from .inference.gaps import Gap, gaps_of
from .inference.pairs import Judge, Pair
from .inference.scoreboard import ModelScores, Scoreboard
from .inference.series import SeriesRanking
from .predictions import Predictions
from .scoring.metric import Metric
from .wording.phrases import ScoreScale
from .wording.rounding import some_of
from .wording.serialising import comparison_dict
from .wording.verdict import Verdict, verdict_of


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The models in order on one metric, with the tests between them and the verdict.

    `compare` makes one from arrays. `Comparison.of` ranks a `Scoreboard` that is already made.

    Attributes
    ----------
    models : tuple of ModelScores
        Best first, with those that have no score last. Their scores are always pooled.
    pairs : tuple of Pair
        The test of every pair of models.
    series : SeriesRanking or None
        How the models rank series by series, where there are series and the metric has a ratio.
    blowups : tuple of Blowup
        The models whose score comes from a few huge misses, with those rows.
    previous_value : PreviousValue or None
        How the leader fares against repeating the previous value, where rows are in time order.

    Examples
    --------
    >>> from rootmean.metrics import compare
    >>> result = compare([10, 20, 30], {"far": [14, 24, 34], "near": [11, 21, 31]})
    >>> [(model.name, model.scores["rmse"]) for model in result.models]
    [('near', 1.0), ('far', 4.0)]
    """

    board: Scoreboard
    metric: Metric
    judge: Judge
    models: tuple[ModelScores, ...]
    pairs: tuple[Pair, ...]
    champion: str | None
    margin: float
    checks: tuple[Check, ...]
    series: SeriesRanking | None
    blowups: tuple[Blowup, ...]
    previous_value: PreviousValue | None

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
        """Rank the models of a scoreboard by `metric`. The keywords are those of `compare`."""
        _require_valid([model.name for model in board.models], champion, margin)
        if by_series is None:
            by_series = board.series is not None and board.series.scales_differ
        apart = board.by_series(metric) if by_series else None
        judge = apart or board.pooled(metric)
        ranked, pairs = board.ranked(judge), board.pairs(judge, champion)
        models = (*ranked, *(model for model in board.models if metric.key in model.undefined))
        series, by_series = board.series_ranking(metric), judge is apart
        blowups = () if by_series else blowups_of(board, metric, ranked)
        previous = None
        if ranked:
            previous = against_previous(
                board.predictions, metric, models[0].name, by_series=by_series
            )
        board.baseline(metric, by_series=by_series)  # The last of the work that reads the rows.
        return cls(
            board, metric, judge, models, pairs, champion, margin, checks, series, blowups, previous
        )

    @property
    def predictions(self) -> Predictions:
        return self.board.predictions

    @property
    def rows(self) -> int:
        return len(self.board.scored)

    @property
    def judged_by(self) -> Literal["rows", "series"]:
        return "series" if isinstance(self.judge, BySeries) else "rows"

    @property
    def ranks_horizons(self) -> bool:
        """Whether the models look like horizons of one forecast, so that none can be chosen."""
        forecast = self.predictions.forecast
        return forecast is not None and forecast.horizons_as_models

    @cached_property
    def ranked(self) -> tuple[ModelScores, ...]:
        """The models that have a score, best first."""
        return tuple(model for model in self.models if self.metric.key not in model.undefined)

    @property
    def best(self) -> ModelScores | None:
        """The leader. None when no model has a score."""
        return self.ranked[0] if self.ranked else None

    @property
    def leads(self) -> tuple[Pair, ...]:
        """The best model against each of the others, nearest first."""
        return self.pairs[: len(self.ranked) - 1]

    @property
    def baseline(self) -> Baseline | None:
        return self.baseline_on(self.metric)

    def baseline_on(self, metric: Metric) -> Baseline | None:
        """The best constant on any metric: each series' own, where they are judged one by one."""
        return self.board.baseline(metric, by_series=self.judged_by == "series")

    @property
    def beats_baseline(self) -> bool | None:
        """Whether the best constant is clearly beaten. None where there is no test."""
        if self.baseline is None or not self.metric.testable:
            return None
        ahead = self.baseline.improvements[self.models[0].position] > 0
        return bool(self.baseline.beaten and ahead and self.board.enough_rows)

    @property
    def reference(self) -> str:
        """The model that `gaps` are measured from: the champion, or else the leader."""
        return self.models[0].name if self.champion is None else self.champion

    @cached_property
    def gaps(self) -> tuple[Gap, ...]:
        """Each rival's gap to the reference, best rival first."""
        return gaps_of(self)

    @property
    def gap_basis(self) -> str:
        """What the gaps are a fraction of, in words for an axis."""
        return self.scale.basis

    @cached_property
    def scale(self) -> ScoreScale:
        series = self.series.count if self.series and self.judged_by == "series" else 0
        return ScoreScale.of(self.metric, self.board.scored, series)

    @cached_property
    def decision(self) -> Decision | None:
        """Whether to replace the champion. None without one."""
        return None if self.champion is None else decision_of(self, self.champion)

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_of(self)

    def verdict_in(self, unit: str) -> Verdict:
        """The verdict with the target's unit, such as "$" or "homes", on its figures."""
        return verdict_of(self, unit) if unit else self.verdict

    def leaders(self, metric: Metric) -> list[ModelScores]:
        """The models that share the best pooled score on any metric; none if none has a score."""
        badness = metric.badness(self.board.scores[metric.key])
        least = badness.min()
        return [model for model in self.models if badness[model.position] == least < np.inf]

    def starred(self, metric: Metric) -> list[ModelScores]:
        """The model, if any, that pooled scores on `metric` may mark as best under the headline."""
        verdict, decision, leaders = self.verdict, self.decision, self.leaders(metric)
        if not verdict.clear or verdict.tied_with or not self.leads:
            return []
        if decision and verdict.best != decision.choice:
            return []
        if metric is self.metric or self.judged_by == "series":
            return leaders if leaders == [self.best] else []
        leads = self.board.pairs(self.board.pooled(metric), None)
        leads = tuple(pair for pair in leads if pair.a == leaders[0].name)
        return leaders if leads and all(pair.clear for pair in leads) else []

    def formatted(self, metric: Metric, decimals: int | None = None) -> dict[str, str]:
        """Each model's score as it is printed everywhere."""
        texts = metric.format((model.scores[metric.key] for model in self.models), decimals)
        return {model.name: text for model, text in zip(self.models, texts, strict=True)}

    def formatted_baseline(self, metric: Metric) -> str:
        """The best constant's score, with enough digits to tell it from the models' scores."""
        baseline = self.baseline_on(metric)
        score = math.nan if baseline is None else baseline.score
        return metric.format([score, *self.board.scores[metric.key].tolist()])[0]

    def to_dict(self) -> dict[str, Any]:
        """Plain values at full precision, ready for strict JSON: None stands for undefined."""
        return comparison_dict(self)

    def __repr__(self) -> str:
        return f"<Comparison: {self.verdict.text}>"


def _require_valid(names: list[str], champion: str | None, margin: float) -> None:
    if champion is not None and champion not in names:
        raise ValueError(
            f"there is no model {champion!r}; choose the champion from {some_of(names)}"
        )
    if not -math.inf < margin < 1:
        raise ValueError(f"margin must be a fraction below 1, such as 0.02 for 2%, not {margin}")
    if margin and champion is None:
        raise ValueError("a margin needs a champion")
