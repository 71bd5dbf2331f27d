"""Each model's error against the horizon, and where the best model changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd

from ..comparison import Comparison
from ..inference.duel import duel
from ..inference.pairs import LEVEL
from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.metric import Metric
from ..scoring.sums import Blocks, sum_terms, total
from ..wording.rounding import format_share, listed, rounded
from .history import series_of

MOST_HORIZONS = 60
"""More are merged into ranges."""

MOST_STRETCHES = 3


@dataclass(frozen=True)
class Stretch:
    """Neighbouring horizons over which one model is best."""

    model: str
    first: int
    last: int
    """Both are positions among the horizons."""
    clear: bool = False
    """Whether it clearly beats the overall leader there."""


@dataclass(frozen=True, eq=False)
class HorizonScores:
    """The ranking metric at each horizon, or in each range of horizons."""

    firsts: Floats
    lasts: Floats
    unit: str
    scores: Floats
    """(n_models, n_horizons), with the models in the order of their columns."""
    relative: bool
    """Whether each series counts alike, so that 1 is the leader's score over all horizons."""
    stretches: tuple[Stretch, ...]

    @classmethod
    def of(cls, comparison: Comparison) -> Self | None:
        """Score the models at each horizon. None unless there are several."""
        rows, metric, best = comparison.board.scored, comparison.metric, comparison.best
        horizons = rows.forecast and rows.forecast.horizons
        if not horizons or best is None:
            return None
        known = np.flatnonzero(np.isfinite(horizons.values))
        codes, firsts, lasts = _ranges(horizons.values[known])
        if len(firsts) < 2:
            return None
        rows = replace(rows, forecast=None)
        rows = rows.take(known) if len(known) < len(rows) else rows
        blocks, ranking = Blocks.of(codes), comparison.judged_by == "series" and comparison.series
        if ranking:
            shapes = {name: _shape(rows, name, metric, blocks) for name in rows.models}
            scores = np.array(
                [ranking.relative.get(name, np.nan) * shapes[name] for name in shapes]
            )
        else:
            scores = metric.values(sum_terms(rows, metric.terms, blocks, apart=True))
        stretches = tuple(
            _tested(stretch, comparison, rows, codes)
            for stretch in _stretches(metric.badness(scores), list(rows.models), best.position)
        )
        return cls(firsts, lasts, horizons.unit, scores, bool(ranking), stretches)

    def span(self, first: int, last: int) -> str:
        """Some neighbouring horizons in words, such as "1 month" or "4 to 18 months"."""
        ends = (rounded(end, 6, trim=True) for end in (self.firsts[first], self.lasts[last]))
        count = " to ".join(dict.fromkeys(ends))
        return f"{count} {self.unit}{'' if count == '1' else 's'}"


def describe_horizons(horizons: HorizonScores, comparison: Comparison) -> str:
    """How the leader's error changes with the horizon, and where another model takes over."""
    metric, best, last = comparison.metric, comparison.models[0], len(horizons.firsts) - 1
    label = comparison.scale.label
    near, far = horizons.scores[best.position, [0, -1]]
    spans = [f"{horizons.span(place, place)} ahead" for place in (0, last)]
    if horizons.relative and near > 0:
        gap = f"{format_share(abs(far / near - 1))} {'higher' if far > near else 'lower'}"
        change = f"is {gap} at {spans[1]} than at {spans[0]}"
    else:
        texts = metric.format([near, far])
        change = f"is {texts[0]} at {spans[0]} and {texts[1]} at {spans[1]}"
    opening = f"{best.name}'s {label} {change}."
    return f"{opening} {_leaders(horizons, comparison)}" if comparison.leads else opening


def _leaders(horizons: HorizonScores, comparison: Comparison) -> str:
    best, stretches = comparison.models[0], horizons.stretches
    if len(stretches) == 1:
        badness = comparison.metric.badness(horizons.scores)
        name = stretches[0].model
        own = badness[list(comparison.predictions.models).index(name)]
        wins, count = int(np.count_nonzero(own <= badness.min(axis=0))), len(own)
        subject = "It" if name == best.name else name
        if wins == count:
            return f"{subject} is the best model at every horizon."
        noun = "horizons" if (horizons.firsts == horizons.lasts).all() else "ranges of horizons"
        return f"{subject} is the best model at {wins} of the {count} {noun}."
    first, *rest = stretches
    parts = [f"{each.model} at {horizons.span(each.first, each.last)}" for each in rest]
    text = listed(
        [f"{first.model} is best at {horizons.span(first.first, first.last)} ahead", *parts]
    )
    unsure = [each.model for each in stretches if each.model != best.name and not each.clear]
    if not unsure:
        return f"The best model changes: {text}."
    return f"{text}, but the lead of {listed(list(dict.fromkeys(unsure)))} there could be luck."


def _ranges(horizons: Floats) -> tuple[Codes, Floats, Floats]:
    """Each row's range of horizons, and each range's first and last."""
    codes, values = pd.factorize(horizons, sort=True)
    size = max(-(-len(values) // MOST_HORIZONS), 1)
    starts = np.arange(0, len(values), size)
    return codes // size, values[starts], values[np.minimum(starts + size, len(values)) - 1]


@np.errstate(all="ignore")
def _shape(rows: Predictions, model: str, metric: Metric, horizons: Blocks) -> Floats:
    """A model's score at each horizon over its score at all, with every series counting alike.

    A series often has one row at a horizon, which is too few for the verdict's ratios.
    """
    own = replace(rows, models={model: rows.models[model]})
    series = pd.factorize(series_of(rows))[0]
    losses = sum_terms(own, metric.terms, Blocks.of(series), apart=True)[metric.loss][0]
    if not (losses > 0).any():
        return np.ones(len(horizons.starts))
    weights = np.where(losses > 0, 1 / losses, 1 / losses.max())[series]
    weighed = replace(own, weights=weights if own.weights is None else weights * own.weights)
    sums = sum_terms(weighed, metric.terms, horizons, apart=True)
    shape: Floats = metric.values(sums)[0] / metric.values(total(sums))[0]
    return shape


@np.errstate(all="ignore")
def _stretches(badness: Floats, names: Sequence[str], leader: int) -> list[Stretch]:
    """The runs of one best model. Where they are many or alternate, the one cut that gains most."""
    count = badness.shape[1]
    winners = np.where(badness[leader] <= badness.min(axis=0), leader, badness.argmin(axis=0))
    edges = [0, *(np.flatnonzero(np.diff(winners)) + 1).tolist(), count]
    if len(edges) - 1 == len(set(winners.tolist())) <= MOST_STRETCHES:
        return [
            Stretch(names[int(winners[start])], start, end - 1) for start, end in pairwise(edges)
        ]
    before = np.cumsum(badness, axis=1)[:, :-1]
    after = np.cumsum(badness[:, ::-1], axis=1)[:, -2::-1]
    cut = int((before.min(axis=0) + after.min(axis=0)).argmin())
    early, late = int(before[:, cut].argmin()), int(after[:, cut].argmin())
    if early == late:
        return [Stretch(names[early], 0, count - 1)]
    return [Stretch(names[early], 0, cut), Stretch(names[late], cut + 1, count - 1)]


def _tested(stretch: Stretch, comparison: Comparison, rows: Predictions, codes: Codes) -> Stretch:
    """The verdict's own test, corrected for every horizon and rival that was looked at."""
    leader = comparison.models[0].name
    if stretch.model == leader:
        return stretch
    pair = replace(rows, models={name: rows.models[name] for name in (stretch.model, leader)})
    within = pair.take(np.flatnonzero((stretch.first <= codes) & (codes <= stretch.last)))
    by_series = comparison.judged_by == "series"
    result = duel(within, comparison.metric, stretch.model, leader, by_series=by_series)
    looks = (codes.max() + 1) * (len(comparison.models) - 1)
    return replace(stretch, clear=bool(result.p_value * looks < LEVEL))
