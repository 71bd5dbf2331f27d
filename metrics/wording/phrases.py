"""The pieces that the verdict's sentences share: scores, margins and kinds of doubt."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..inference.gaps import rows_to_settle
from ..inference.pairs import ROUNDING, Pair
from ..predictions import Predictions
from ..scoring.metric import Better, Metric, Unit
from ..scoring.registry import RMSLE
from .rounding import counted, format_share, listed, rounded, with_unit

if TYPE_CHECKING:
    from ..comparison import Comparison
    from ..inference.blowups import Blowup

TINY = 0.01
"""A lead of less than this share of the other score is called tiny, however certain."""

LARGE = 0.1
"""A lead of this share may be uncertain, but nobody would call it close."""


@dataclass(frozen=True)
class ScoreScale:
    """What the models are measured on, as a sentence names it."""

    metric: Metric
    label: str
    """The metric's label inside a sentence: "mean error", but "RMSE"."""
    series: int
    """The number of series that are judged one by one, or 0 where the rows are pooled."""
    rows: int
    can_clip: bool
    """Whether clipping negative predictions would give every model a score."""

    @classmethod
    def of(cls, metric: Metric, predictions: Predictions, series: int) -> ScoreScale:
        label = metric.label_for(predictions)
        label = label[0].lower() + label[1:] if label[1].islower() else label
        can_clip = (
            metric is RMSLE and not predictions.clip_negative and predictions.actual.min() > -1
        )
        return cls(metric, label, series, len(predictions), bool(can_clip))

    @property
    def basis(self) -> str:
        """What a gap between two models is a fraction of."""
        if self.metric.better is Better.HIGHER:
            return "unexplained variation"
        if self.metric.better is Better.NEAR_ZERO:
            return "bias, as a share of RMSE"
        return f"{self.label} in a typical series" if self.series else self.label

    @property
    def evidence(self) -> str:
        """What the test had to go on: "1,000 rows" or "276 series"."""
        return f"{self.series:,} series" if self.series else counted(self.rows, "row")

    def amounts(self, values: Sequence[float], unit: str) -> list[str]:
        """Scores told apart, each with the target's unit where the metric is in it."""
        unit = unit if self.metric.unit is Unit.TARGET else ""
        return [with_unit(text, unit) for text in self.metric.format(values)]

    def more_data(self, rows: int) -> str:
        """About this many rows, which must come as new series where those are judged."""
        return f"about {rows:,} rows{', from more series,' if self.series else ''}"


class Phrases:
    """One comparison that has a leader, seen the way its sentences need it."""

    def __init__(self, comparison: Comparison, unit: str) -> None:
        self.comparison, self.unit, self.scale = comparison, unit, comparison.scale
        self.metric, self.label = comparison.metric, comparison.scale.label
        self.leader, self.leads = comparison.models[0].name, comparison.leads
        self.tied = [pair for pair in self.leads if not pair.clear]
        self.blowups = {blowup.model: blowup for blowup in comparison.blowups}
        self.noun = self.label if self.leader in self.blowups else self.metric.plain
        """What to call the leader's score, which is not typical if a few rows make it."""
        scores = [model.scores[self.metric.key] for model in comparison.ranked]
        self.score = self.scale.amounts(scores, unit)[0]
        baseline = comparison.baseline
        self.gain = baseline.improvements[comparison.models[0].position] if baseline else 0.0
        """The leader's lead over the best constant, as a fraction."""

    @property
    def rows_needed(self) -> int | None:
        """The rows that would settle the decision, or else the nearest lead that is in doubt."""
        if decision := self.comparison.decision:
            return decision.rows_needed
        if not self.tied or not self.comparison.board.enough_rows:
            return None
        nearest = min(self.tied, key=lambda pair: self.blown(pair) is not None)
        return rows_to_settle(self.scale.rows, nearest.strength, len(self.tied))

    @property
    def ahead_of_baseline(self) -> bool:
        return bool(self.gain > ROUNDING)

    @property
    def sound(self) -> bool:
        """Whether every model took part, and the leader is worth more than a simple rule."""
        comparison, previous = self.comparison, self.comparison.previous_value
        # Without horizons the previous value may be an unfair rival, which only earns a caution.
        outdone = previous is not None and previous.at_cutoff and not previous.ahead
        complete = len(comparison.ranked) == len(comparison.models)
        skilled = comparison.beats_baseline is not False or (self.hindsight and bool(self.leads))
        return complete and skilled and not outdone

    @property
    def hindsight(self) -> bool:
        """Whether the baseline is one that no forecast could know: each series' own future level.

        Good forecasts often lose to it, so that does not void a ranking, as losing to one constant
        for all the series would.
        """
        comparison = self.comparison
        if not self.scale.series or comparison.predictions.times is None:
            return False
        single = comparison.board.baseline(self.metric)
        return single is not None and bool(single.improvements[comparison.models[0].position] > 0)

    @property
    def constant(self) -> str:
        """The baseline, as a headline names it."""
        return "each series' own constant" if self.scale.series else "a constant guess"

    @property
    def guess(self) -> str:
        """The baseline, with its score where that is what was compared."""
        baseline = self.comparison.baseline
        assert baseline is not None
        if self.scale.series:
            return f"predicting {baseline.name}"
        own = self.comparison.models[0].scores[self.metric.key]
        score = self.scale.amounts([baseline.score, own], self.unit)[0]
        return f"always predicting {baseline.name} ({self.label} {score})"

    @property
    def unsteady(self) -> list[Pair]:
        """The large leads that are in doubt, where the cause is that rows move together."""
        large = [pair for pair in self.tied if pair.improvement >= LARGE and not self.blown(pair)]
        return large if any(pair.uneven for pair in large) else []

    @property
    def directions(self) -> str:
        """Completes "the lead is uneven …"."""
        return "over time" if self.scale.series else self.comparison.board.dependence.directions

    def blown(self, pair: Pair) -> Blowup | None:
        """The huge misses that leave a pair's test in doubt: the rival's, or else the leader's."""
        return self.blowups.get(pair.b) or self.blowups.get(pair.a)

    def margin(self, pairs: Sequence[Pair]) -> str:
        """The leader's margins in words, such as "4% below Ridge and 53% below Lasso"."""
        better, names = self.metric.better, [pair.b for pair in pairs]
        if better is Better.LOWER:
            ends = [format_share(pair.improvement) for pair in (pairs[0], pairs[-1])]
        else:
            ends = [rounded(abs(pair.difference), 2) for pair in (pairs[0], pairs[-1])]
        side = {Better.LOWER: "below", Better.HIGHER: "above", Better.NEAR_ZERO: "closer to 0 than"}
        relation = "better than" if self.scale.series else side[better]
        if len(pairs) == 2 and ends[0] != ends[1]:
            return f"{ends[0]} {relation} {names[0]} and {ends[1]} {relation} {names[1]}"
        return f"{' to '.join(dict.fromkeys(ends))} {relation} {listed(names)}"

    def doubt(self, share: float) -> str:
        """Why a lead of this share is not clear, as the end of a sentence."""
        if not self.metric.testable:
            return "but this score rests on one row, so it has no test and no interval"
        if not self.comparison.board.enough_rows:
            return "but there are too few rows to tell"
        if share >= LARGE:
            return f"but on these {self.scale.evidence} that could be luck"
        return f"which is too close to call on these {self.scale.evidence}"

    def huge_misses(self, blowup: Blowup) -> str:
        """How many rows hold how much of a model's loss, and how large the worst miss is."""
        count, miss = len(blowup.rows), with_unit(rounded(blowup.worst_miss), self.unit)
        return (
            f"{count} of {self.scale.rows:,} rows {'holds' if count == 1 else 'hold'} "
            f"{format_share(blowup.share)} of the {'squared ' if self.metric.squared else ''}error "
            f"of {blowup.model}, which misses by {'' if count == 1 else 'up to '}{miss}"
        )

    def without(self, blowup: Blowup) -> str:
        """The scores without a model's huge misses, beside the leader's or the runner-up's."""
        others = (model.name for model in self.comparison.ranked if model.name != blowup.model)
        names = [blowup.model, *others][:2]
        scores = self.scale.amounts([blowup.scores_without[name] for name in names], self.unit)
        against = f", against {scores[1]} for {names[1]}" if len(names) > 1 else ""
        rows = "that row" if len(blowup.rows) == 1 else "those rows"
        return f"without {rows} its {self.label} is {scores[0]}{against}"


def capitalised(text: str) -> str:
    """Text with a capital first letter. It must not start with a model's name."""
    return text[0].upper() + text[1:]
