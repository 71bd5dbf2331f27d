"""The verdict: a ranking and its tests, put into words for someone who has two minutes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..inference.pairs import FEWEST_ROWS, ROUNDING, Pair
from ..inference.ranking import Ranking
from ..inference.scoreboard import ModelScores
from ..scoring.metric import Better
from ..scoring.registry import RMSE, RMSLE
from .rounding import counted, listed, show, show_share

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


def verdict_of(ranking: Ranking) -> Verdict:
    best = ranking.best
    if best is None:
        reason = ranking.models[0].undefined[ranking.metric.key]
        text = f"No model can be ranked by {_label(ranking)}: {reason}. Rank by another metric."
        return Verdict(None, (), None, f"{ranking.metric.label} is undefined here", text, ())
    tied = tuple(pair.b for pair in ranking.leads if not pair.clear)
    sentences = (
        _opening(ranking, best),
        *_leads(ranking, best),
        *_unranked(ranking),
        *_against_baseline(ranking, best),
        *_other_winner(ranking),
    )
    return Verdict(
        best.name,
        tied,
        ranking.beats_baseline,
        _headline(ranking, best, tied),
        " ".join(sentences),
        tuple(_notes(ranking, best)),
    )


def _headline(ranking: Ranking, best: ModelScores, tied: Sequence[str]) -> str:
    if ranking.rows < FEWEST_ROWS:
        return "Too few rows to tell"
    if not ranking.metric.testable:
        return f"{best.name} leads, but there is no test"
    if ranking.beats_baseline is False:
        clearly = "clearly " if _ahead_of_baseline(ranking, best) else ""
        subject = "No model" if len(ranking.models) > 1 else f"{best.name} does not"
        verb = "beats" if len(ranking.models) > 1 else "beat"
        return f"{subject} {clearly}{verb} a constant guess"
    if tied and all(pair.clear or _share(ranking, pair) >= LARGE for pair in ranking.leads):
        doubt = "not steadily" if _unsteady(ranking) else "it could be luck"
        return f"{best.name} is ahead, but {doubt}"
    if tied:
        names = listed([best.name, *tied])
        rivals = names if len(names) <= LONGEST_LIST else f"{len(tied) + 1} models"
        return f"Too close to call between {rivals}"
    if not ranking.leads:
        beats = "beats a constant guess" if ranking.beats_baseline else "is the only model scored"
        return f"{best.name} {beats}"
    tiny = _share(ranking, ranking.leads[0]) < TINY
    return f"{best.name} wins on {_label(ranking)}{', by a hair' if tiny else ''}"


def _opening(ranking: Ranking, best: ModelScores) -> str:
    label, value = _label(ranking), ranking.shown(ranking.metric)[best.name]
    if not ranking.leads:
        return f"The {label} of {best.name} is {value}."
    rank = {
        Better.LOWER: f"the lowest {label}",
        Better.HIGHER: f"the highest {label}",
        Better.NEAR_ZERO: f"the {label} closest to 0",
    }[ranking.metric.better]
    return f"{best.name} has {rank}, {value}."


def _leads(ranking: Ranking, best: ModelScores) -> Iterator[str]:
    level = [pair.b for pair in ranking.leads if pair.difference == 0]
    ahead = [pair for pair in ranking.leads if pair.difference != 0]
    clear = [pair for pair in ahead if pair.clear]
    uneven = _unsteady(ranking)
    close = [pair for pair in ahead if not pair.clear and pair not in uneven]
    if clear:
        tiny = _share(ranking, clear[-1]) < TINY
        yield f"That is {_margin(ranking, clear)}, a {'real but tiny' if tiny else 'clear'} lead."
    if uneven:
        yield (
            f"{'It' if clear else 'That'} is {_margin(ranking, uneven)}, but the lead is too "
            f"uneven {ranking.board.dependence.directions} to be sure that it would last."
        )
    if close:
        subject = "It" if clear or uneven else "That"
        doubt = _doubt(ranking, _share(ranking, close[0]))
        yield f"{subject} is {_margin(ranking, close)}, {doubt}."
    if level:
        yield f"{listed(level)} {'has' if len(level) == 1 else 'have'} the same score."
    if fragile := [pair.b for pair in close if pair.fragile]:
        yield (
            f"A few rows carry much of {best.name}'s error, and a few more such large misses "
            f"could undo its lead over {listed(fragile)}."
        )


def _unsteady(ranking: Ranking) -> list[Pair]:
    """The large leads that are in doubt, where the cause is that rows move together."""
    large = [pair for pair in ranking.leads if not pair.clear and _share(ranking, pair) >= LARGE]
    return large if any(pair.uneven for pair in large) else []


def _doubt(ranking: Ranking, share: float) -> str:
    if not ranking.metric.testable:
        return "but this score rests on one row, so it has no test and no interval"
    if ranking.rows < FEWEST_ROWS:
        return "but there are too few rows to tell"
    if share >= LARGE:
        return f"but on these {ranking.rows:,} rows that could be luck"
    return f"which is too close to call on these {ranking.rows:,} rows"


def _margin(ranking: Ranking, pairs: Sequence[Pair]) -> str:
    """Such as "4% below Ridge and 53% below Lasso", or "4% to 53% below A, B and 3 more"."""
    if ranking.metric.better is Better.LOWER:
        ends = [show_share(_share(ranking, pair)) for pair in (pairs[0], pairs[-1])]
    else:
        ends = [show(abs(pair.difference), 2) for pair in (pairs[0], pairs[-1])]
    side = {Better.LOWER: "below", Better.HIGHER: "above", Better.NEAR_ZERO: "closer than"}
    relation, names = side[ranking.metric.better], [pair.b for pair in pairs]
    if len(pairs) == 2 and ends[0] != ends[1]:
        return f"{ends[0]} {relation} {names[0]} and {ends[1]} {relation} {names[1]}"
    return f"{' to '.join(dict.fromkeys(ends))} {relation} {listed(names)}"


def _share(ranking: Ranking, pair: Pair) -> float:
    other = next(model for model in ranking.models if model.name == pair.b)
    size = abs(other.scores[ranking.metric.key])
    return abs(pair.difference) / size if size else 1.0


def _unranked(ranking: Ranking) -> Iterator[str]:
    key = ranking.metric.key
    models = [model for model in ranking.models if key in model.undefined]
    if len(models) == 1:
        yield f"{models[0].name} has no {ranking.metric.label}: {models[0].undefined[key]}."
    elif models:
        yield f"{listed([model.name for model in models])} have no {ranking.metric.label}."


def _against_baseline(ranking: Ranking, best: ModelScores) -> Iterator[str]:
    baseline, metric = ranking.baseline, ranking.metric
    if baseline is None:
        return
    guess = f"always predicting {baseline.name} ({metric.label} {ranking.shown_baseline(metric)})"
    if not _ahead_of_baseline(ranking, best):
        subject = "Yet no model does" if ranking.leads else "It does no"
        yield f"{subject} better than {guess}."
    elif not ranking.leads:
        gain = 1 - best.scores[metric.key] / baseline.score if metric.better is Better.LOWER else 0
        strength = "a clear lead" if ranking.beats_baseline else _doubt(ranking, gain)
        yield f"That is {show_share(gain) + ' ' if gain else ''}better than {guess}, {strength}."
    elif ranking.beats_baseline is False and ranking.rows >= FEWEST_ROWS:
        yield f"It does not clearly beat {guess}."


def _ahead_of_baseline(ranking: Ranking, best: ModelScores) -> bool:
    if ranking.baseline is None:
        return False
    scores = np.array([best.scores[ranking.metric.key], ranking.baseline.score])
    own, constant = ranking.metric.badness(scores)
    return bool(constant - own > ROUNDING * abs(constant))


def _other_winner(ranking: Ranking) -> Iterator[str]:
    by_rmse, by_rmsle = ranking.leaders(RMSE), ranking.leaders(RMSLE)
    if not by_rmse or not by_rmsle or any(model in by_rmse for model in by_rmsle):
        return
    rmsle = RMSLE.label_for(ranking.board.predictions)
    plain, log = by_rmse[0].name, by_rmsle[0].name
    if ranking.metric is RMSLE:
        yield f"RMSE, which weighs large misses most, picks a different winner: {plain}."
    elif RMSLE.key in by_rmse[0].undefined:
        yield f"{rmsle} is undefined for {plain}, and so picks a different winner: {log}."
    elif ranking.metric is RMSE:
        yield f"{rmsle}, which weighs misses in proportion, picks a different winner: {log}."
    else:
        yield f"RMSE and {rmsle} pick different winners: {plain} and {log}."


def _notes(ranking: Ranking, best: ModelScores) -> Iterator[str]:
    if not ranking.metric.testable or ranking.rows < FEWEST_ROWS:
        return
    yield ranking.board.dependence.assumption
    clear = {pair.b for pair in ranking.leads if pair.clear}
    if clear and ranking.rows < FEW_ROWS:
        yield f"{counted(ranking.rows, 'row')} may not include a model's rare large misses."
    key = ranking.metric.key
    overlapping = [
        model.name
        for model in ranking.models
        if model.name in clear and _overlap(best.intervals.get(key), model.intervals.get(key))
    ]
    if overlapping:
        yield (
            f"The lead over {listed(overlapping)} is clear although the intervals overlap: "
            "the test compares the models row by row."
        )


def _overlap(one: tuple[float, float] | None, other: tuple[float, float] | None) -> bool:
    return one is not None and other is not None and one[0] <= other[1] and other[0] <= one[1]


def _label(ranking: Ranking) -> str:
    """The metric's label inside a sentence: "mean error", but "RMSE"."""
    label = ranking.metric.label_for(ranking.board.predictions)
    return label[0].lower() + label[1:] if label[1].islower() else label
