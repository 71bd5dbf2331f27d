"""The verdict: a ranking and its tests, put into words for someone who has two minutes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..inference.pairs import FEWEST_ROWS, ROUNDING, Pair
from ..inference.scoreboard import ModelScores
from ..scoring.metric import Better
from ..scoring.registry import RMSE, RMSLE
from .rounding import counted, format_share, listed, rounded

if TYPE_CHECKING:
    from ..comparison import Comparison

TINY = 0.01
"""A lead of less than this share of the other score is called tiny, however certain."""

LARGE = 0.1
"""A lead of this share may be uncertain, but nobody would call it close."""

FEW_ROWS = 300
"""With fewer, there is over a 5% chance that a one-in-a-hundred miss is not in the data."""

LONGEST_LIST = 70
"""The letters that a headline has for names."""


@dataclass(frozen=True)
class Verdict:
    best: str | None
    tied_with: tuple[str, ...]
    """The models that the data cannot tell apart from the best."""
    beats_baseline: bool | None
    headline: str
    text: str
    notes: tuple[str, ...]
    """What it assumed, and where the picture could mislead."""

    @property
    def clear(self) -> bool:
        return self.best is not None and not self.tied_with and self.beats_baseline is not False


def verdict_of(comparison: Comparison) -> Verdict:
    best = comparison.best
    if best is None:
        reason = comparison.models[0].undefined[comparison.metric.key]
        text = f"No model can be ranked by {_label(comparison)}: {reason}. Rank by another metric."
        return Verdict(None, (), None, f"{comparison.metric.label} is undefined here", text, ())
    tied = tuple(pair.b for pair in comparison.leads if not pair.clear)
    sentences = (
        _opening(comparison, best),
        *_leads(comparison, best),
        *_unranked(comparison),
        *_against_baseline(comparison, best),
        *_other_winner(comparison),
    )
    return Verdict(
        best.name,
        tied,
        comparison.beats_baseline,
        _headline(comparison, best, tied),
        " ".join(sentences),
        tuple(_notes(comparison, best)),
    )


def _headline(comparison: Comparison, best: ModelScores, tied: Sequence[str]) -> str:
    if comparison.rows < FEWEST_ROWS:
        return "Too few rows to tell"
    if not comparison.metric.testable:
        return f"{best.name} leads, but there is no test"
    if comparison.beats_baseline is False:
        clearly = "clearly " if _ahead_of_baseline(comparison, best) else ""
        subject = "No model" if len(comparison.models) > 1 else f"{best.name} does not"
        verb = "beats" if len(comparison.models) > 1 else "beat"
        return f"{subject} {clearly}{verb} a constant guess"
    if tied and all(pair.clear or _share(comparison, pair) >= LARGE for pair in comparison.leads):
        doubt = "not steadily" if _unsteady(comparison) else "it could be luck"
        return f"{best.name} is ahead, but {doubt}"
    if tied:
        names = listed([best.name, *tied])
        rivals = names if len(names) <= LONGEST_LIST else f"{len(tied) + 1} models"
        return f"Too close to call between {rivals}"
    if not comparison.leads:
        beats = (
            "beats a constant guess" if comparison.beats_baseline else "is the only model scored"
        )
        return f"{best.name} {beats}"
    tiny = _share(comparison, comparison.leads[0]) < TINY
    return f"{best.name} wins on {_label(comparison)}{', by a hair' if tiny else ''}"


def _opening(comparison: Comparison, best: ModelScores) -> str:
    label, value = _label(comparison), comparison.formatted(comparison.metric)[best.name]
    if not comparison.leads:
        return f"The {label} of {best.name} is {value}."
    rank = {
        Better.LOWER: f"the lowest {label}",
        Better.HIGHER: f"the highest {label}",
        Better.NEAR_ZERO: f"the {label} closest to 0",
    }[comparison.metric.better]
    return f"{best.name} has {rank}, {value}."


def _leads(comparison: Comparison, best: ModelScores) -> Iterator[str]:
    level = [pair.b for pair in comparison.leads if pair.difference == 0]
    ahead = [pair for pair in comparison.leads if pair.difference != 0]
    clear = [pair for pair in ahead if pair.clear]
    uneven = _unsteady(comparison)
    close = [pair for pair in ahead if not pair.clear and pair not in uneven]
    if clear:
        tiny = _share(comparison, clear[-1]) < TINY
        yield (
            f"That is {_margin(comparison, clear)}, a {'real but tiny' if tiny else 'clear'} lead."
        )
    if uneven:
        yield (
            f"{'It' if clear else 'That'} is {_margin(comparison, uneven)}, but the lead is too "
            f"uneven {comparison.board.dependence.directions} to be sure that it would last."
        )
    if close:
        subject = "It" if clear or uneven else "That"
        doubt = _doubt(comparison, _share(comparison, close[0]))
        yield f"{subject} is {_margin(comparison, close)}, {doubt}."
    if level:
        yield f"{listed(level)} {'has' if len(level) == 1 else 'have'} the same score."
    if fragile := [pair.b for pair in close if pair.fragile]:
        yield (
            f"A few rows carry much of {best.name}'s error, and a few more such large misses "
            f"could undo its lead over {listed(fragile)}."
        )


def _unsteady(comparison: Comparison) -> list[Pair]:
    """The large leads that are in doubt, where the cause is that rows move together."""
    large = [
        pair for pair in comparison.leads if not pair.clear and _share(comparison, pair) >= LARGE
    ]
    return large if any(pair.uneven for pair in large) else []


def _doubt(comparison: Comparison, share: float) -> str:
    if not comparison.metric.testable:
        return "but this score rests on one row, so it has no test and no interval"
    if comparison.rows < FEWEST_ROWS:
        return "but there are too few rows to tell"
    if share >= LARGE:
        return f"but on these {comparison.rows:,} rows that could be luck"
    return f"which is too close to call on these {comparison.rows:,} rows"


def _margin(comparison: Comparison, pairs: Sequence[Pair]) -> str:
    """Such as "4% below Ridge and 53% below Lasso", or "4% to 53% below A, B and 3 more"."""
    if comparison.metric.better is Better.LOWER:
        ends = [format_share(_share(comparison, pair)) for pair in (pairs[0], pairs[-1])]
    else:
        ends = [rounded(abs(pair.difference), 2) for pair in (pairs[0], pairs[-1])]
    side = {Better.LOWER: "below", Better.HIGHER: "above", Better.NEAR_ZERO: "closer than"}
    relation, names = side[comparison.metric.better], [pair.b for pair in pairs]
    if len(pairs) == 2 and ends[0] != ends[1]:
        return f"{ends[0]} {relation} {names[0]} and {ends[1]} {relation} {names[1]}"
    return f"{' to '.join(dict.fromkeys(ends))} {relation} {listed(names)}"


def _share(comparison: Comparison, pair: Pair) -> float:
    other = next(model for model in comparison.models if model.name == pair.b)
    size = abs(other.scores[comparison.metric.key])
    return abs(pair.difference) / size if size else 1.0


def _unranked(comparison: Comparison) -> Iterator[str]:
    key = comparison.metric.key
    models = [model for model in comparison.models if key in model.undefined]
    if len(models) == 1:
        yield f"{models[0].name} has no {comparison.metric.label}: {models[0].undefined[key]}."
    elif models:
        yield f"{listed([model.name for model in models])} have no {comparison.metric.label}."


def _against_baseline(comparison: Comparison, best: ModelScores) -> Iterator[str]:
    baseline, metric = comparison.baseline, comparison.metric
    if baseline is None:
        return
    guess = (
        f"always predicting {baseline.name} ({metric.label} "
        f"{comparison.formatted_baseline(metric)})"
    )
    if not _ahead_of_baseline(comparison, best):
        subject = "Yet no model does" if comparison.leads else "It does no"
        yield f"{subject} better than {guess}."
    elif not comparison.leads:
        gain = 1 - best.scores[metric.key] / baseline.score if metric.better is Better.LOWER else 0
        strength = "a clear lead" if comparison.beats_baseline else _doubt(comparison, gain)
        yield f"That is {format_share(gain) + ' ' if gain else ''}better than {guess}, {strength}."
    elif comparison.beats_baseline is False and comparison.rows >= FEWEST_ROWS:
        yield f"It does not clearly beat {guess}."


def _ahead_of_baseline(comparison: Comparison, best: ModelScores) -> bool:
    if comparison.baseline is None:
        return False
    scores = np.array([best.scores[comparison.metric.key], comparison.baseline.score])
    own, constant = comparison.metric.badness(scores)
    return bool(constant - own > ROUNDING * abs(constant))


def _other_winner(comparison: Comparison) -> Iterator[str]:
    by_rmse, by_rmsle = comparison.leaders(RMSE), comparison.leaders(RMSLE)
    if not by_rmse or not by_rmsle or any(model in by_rmse for model in by_rmsle):
        return
    rmsle = RMSLE.label_for(comparison.board.predictions)
    plain, log = by_rmse[0].name, by_rmsle[0].name
    if comparison.metric is RMSLE:
        yield f"RMSE, which weighs large misses most, picks a different winner: {plain}."
    elif RMSLE.key in by_rmse[0].undefined:
        yield f"{rmsle} is undefined for {plain}, and so picks a different winner: {log}."
    elif comparison.metric is RMSE:
        yield f"{rmsle}, which weighs misses in proportion, picks a different winner: {log}."
    else:
        yield f"RMSE and {rmsle} pick different winners: {plain} and {log}."


def _notes(comparison: Comparison, best: ModelScores) -> Iterator[str]:
    if not comparison.metric.testable or comparison.rows < FEWEST_ROWS:
        return
    yield comparison.board.dependence.assumption
    clear = {pair.b for pair in comparison.leads if pair.clear}
    if clear and comparison.rows < FEW_ROWS:
        yield f"{counted(comparison.rows, 'row')} may not include a model's rare large misses."
    key = comparison.metric.key
    overlapping = [
        model.name
        for model in comparison.models
        if model.name in clear and _overlap(best.intervals.get(key), model.intervals.get(key))
    ]
    if overlapping:
        yield (
            f"The lead over {listed(overlapping)} is clear although the intervals overlap: "
            "the test compares the models row by row."
        )


def _overlap(one: tuple[float, float] | None, other: tuple[float, float] | None) -> bool:
    return one is not None and other is not None and one[0] <= other[1] and other[0] <= one[1]


def _label(comparison: Comparison) -> str:
    """The metric's label inside a sentence: "mean error", but "RMSE"."""
    label = comparison.metric.label_for(comparison.board.predictions)
    return label[0].lower() + label[1:] if label[1].islower() else label
