"""Champion against challenger: replace the model in use, keep it, or wait."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from ..scoring.metric import Better
from ..wording.decision import describe_decision
from .gaps import rows_to_settle
from .pairs import ROUNDING

if TYPE_CHECKING:
    from ..comparison import Comparison
    from ..wording.phrases import ScoreScale

Outcome = Literal["replace", "keep", "undecided"]


@dataclass(frozen=True)
class Decision:
    """Whether the best challenger should take the champion's place."""

    champion: str
    challenger: str | None
    """The best of the other models. None where none has a score."""
    outcome: Outcome
    margin: float
    """The improvement to exceed, as a fraction."""
    scale: ScoreScale
    """What the improvement is measured on."""
    improvement: float | None = None
    """The fraction of the champion's score that the challenger saves; below 0 if it is worse."""
    interval: tuple[float, float] | None = None
    """Of the improvement, allowing for having picked the best of several challengers."""
    difference: float | None = None
    """The improvement in the metric's own unit."""
    difference_interval: tuple[float, float] | None = None
    rows_needed: int | None = None
    challengers: int = 1
    blown_up: bool = False
    """One of the two models has a few huge misses."""
    held_back: bool = False
    """The numbers say to replace, but a check doubts them or the models look like horizons."""

    @property
    def choice(self) -> str | None:
        """The model to use from now on."""
        return self.challenger if self.outcome == "replace" else self.champion

    @property
    def text(self) -> str:
        return self.describe()

    def describe(self, unit: str = "") -> str:
        """The improvement in percent and in the target's `unit`, and what follows from it."""
        return describe_decision(self, unit)


def decision_of(comparison: Comparison, champion: str) -> Decision:
    margin, scale = comparison.margin, comparison.scale
    if not comparison.gaps:
        challenger = next((each.name for each in comparison.ranked if each.name != champion), None)
        alone = len(comparison.models) == 1
        return Decision(champion, challenger, "keep" if alone else "undecided", margin, scale)
    gap = comparison.gaps[0]
    pair = next(pair for pair in comparison.pairs if {pair.a, pair.b} == {champion, gap.model})
    improvement, interval = gap.improvement, gap.interval
    # An exact challenger has no ratio to the champion, and so no interval, but it has a test.
    proven = interval[0] > margin if interval else gap.clear
    outcome: Outcome = "replace" if proven else "undecided"
    if improvement <= margin + ROUNDING:
        outcome = "keep"
    size = _champions_size(comparison, champion)
    decision = Decision(
        champion,
        gap.model,
        outcome,
        margin,
        scale,
        improvement if math.isfinite(improvement) else None,
        interval,
        abs(pair.difference) * (-1 if improvement < 0 else 1),
        interval and (interval[0] * size, interval[1] * size),
        challengers=len(comparison.gaps),
        blown_up=any(each.model in (champion, gap.model) for each in comparison.blowups),
    )
    doubted = comparison.ranks_horizons or any(check.headline for check in comparison.checks)
    if outcome == "replace" and doubted:
        return replace(decision, outcome="undecided", held_back=True)
    if outcome == "undecided" and interval:
        strength = (improvement - margin) / (improvement - interval[0])
        return replace(decision, rows_needed=rows_to_settle(comparison.rows, strength))
    return decision


def _champions_size(comparison: Comparison, champion: str) -> float:
    """What an improvement is a fraction of, in the metric's own unit."""
    model = next(model for model in comparison.models if model.name == champion)
    if comparison.metric.better is Better.NEAR_ZERO:
        return model.scores["rmse"]
    score = float(comparison.judge.scores[model.position])
    return score if comparison.metric.better is Better.LOWER else 1 - score
