"""What could change a reader's mind about the headline, and what the tests assumed."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..inference.baseline import series_constants
from ..inference.blowups import Blowup
from ..inference.pairs import FEWEST_ROWS
from ..inference.scoreboard import ModelScores
from ..inference.series import FEWEST_SERIES
from ..scoring.metric import Better
from ..scoring.registry import RMSE, RMSLE
from .phrases import LARGE, Phrases
from .rounding import counted, listed, rounded

FEW_ROWS = 300
"""With fewer, there is over a 5% chance that a one-in-a-hundred miss is not in the data."""

HORIZONS = (
    "If the models are one forecast at several horizons, as their headers suggest, the ranking "
    "shows how its error changes further ahead, and not which method is better."
)


class Caution(NamedTuple):
    """One sentence of warning."""

    topic: str
    text: str


def cautions_of(say: Phrases) -> Iterator[Caution]:
    """Every caution that applies, the most important first."""
    comparison = say.comparison
    checks = sorted(comparison.checks, key=lambda check: not check.headline)
    yield from (
        Caution(f"check {check.text}", check.text) for check in checks if check.kind != "unused"
    )
    if comparison.ranks_horizons:
        yield Caution("horizons", HORIZONS)
    if len(comparison.ranked) < len(comparison.models):
        yield Caution("unranked", _unranked(say))
    if not comparison.board.enough_rows:
        yield Caution("rows", f"{_row_count(say)}.")
    if (previous := comparison.previous_value) and not previous.beaten:
        yield Caution("previous", previous.text)
    unbeaten = comparison.beats_baseline is False and comparison.board.enough_rows
    if unbeaten and not (say.hindsight and say.leads):
        yield Caution("baseline", f"{_no_better(say)}.")
    yield from _blowups(say, [each for each in comparison.blowups if _contends(say, each)])
    yield from (Caution("series", text) for text in _other_way(say))
    if unbeaten and say.hindsight and say.leads:
        yield Caution("hindsight", f"{_no_better(say)}, but that is known only in hindsight.")
    yield from (Caution("flattered", text) for text in _flattered(say))
    yield from (Caution("rmsle", text) for text in _other_winner(say))
    yield from (Caution("unused", check.text) for check in checks if check.kind == "unused")
    yield from _blowups(say, [each for each in comparison.blowups if not _contends(say, each)])
    yield from (Caution("few", text) for text in _few_rows(say))


def notes_of(say: Phrases) -> Iterator[str]:
    """How the models were judged, and what that takes for granted."""
    comparison = say.comparison
    if not say.metric.testable or not comparison.board.enough_rows:
        return
    yield _series_assumption(say) if say.scale.series else comparison.board.dependence.assumption
    if (series := comparison.board.series) and not say.scale.series:
        yield (
            f"The rows of the {series.count:,} groups are pooled, so larger errors count for more."
        )
    yield from _few_rows(say)
    clear, key = {pair.b for pair in say.leads if pair.clear}, say.metric.key
    overlapping = [
        model.name
        for model in comparison.models
        if model.name in clear and _overlap(comparison.models[0], model, key)
    ]
    if overlapping:
        yield (
            f"The lead over {listed(overlapping)} is clear although the intervals overlap: the "
            f"test compares the models {'series by series' if say.scale.series else 'row by row'}."
        )


def _unranked(say: Phrases) -> str:
    key = say.metric.key
    models = [model for model in say.comparison.models if key in model.undefined]
    clip = (
        "; clip negative predictions to 0, or rank by another metric" if say.scale.can_clip else ""
    )
    if len(models) == 1:
        return f"{models[0].name} has no {say.label}: {models[0].undefined[key]}{clip}."
    return f"{listed([model.name for model in models])} have no {say.label}{clip}."


def _contends(say: Phrases, blowup: Blowup) -> bool:
    """Whether a model is in the headline, or would be near the top without its huge misses."""
    decision = say.comparison.decision
    named = {say.leader, *(pair.b for pair in say.tied[:1]), decision and decision.champion}
    own, leader = (blowup.scores_without[name] for name in (blowup.model, say.leader))
    loss, leaders_loss = say.metric.badness(np.array([own, leader]))
    return blowup.model in named or bool(loss - leaders_loss <= LARGE * abs(loss))


def _blowups(say: Phrases, blowups: list[Blowup]) -> Iterator[Caution]:
    """The first two in full, or the first with the names of the rest."""
    told, rest = (blowups, []) if len(blowups) <= 2 else (blowups[:1], blowups[1:])
    for each in told:
        yield Caution(f"blowup {each.model}", f"{say.huge_misses(each)}; {say.without(each)}.")
    if rest:
        names = listed([each.model for each in rest])
        yield Caution("blowups", f"Much of the error of {names} is also in a few huge misses.")


def _no_better(say: Phrases) -> str:
    return f"No model does {'clearly ' if say.ahead_of_baseline else ''}better than {say.guess}"


def _row_count(say: Phrases) -> str:
    rows, effective = say.scale.rows, round(say.comparison.board.effective_rows)
    if effective < 0.9 * rows:
        return f"The weights make these {rows:,} rows count as about {effective:,}"
    return f"There {'is' if rows == 1 else 'are'} only {counted(rows, 'row')}"


def _few_rows(say: Phrases) -> Iterator[str]:
    comparison = say.comparison
    claim = any(pair.clear for pair in say.leads) or (comparison.beats_baseline and not say.leads)
    if claim and comparison.board.effective_rows < FEW_ROWS:
        yield f"{_row_count(say)}, which may not include a model's rare large misses."


def _other_way(say: Phrases) -> Iterator[str]:
    """Where pooling the series and judging them one by one would tell different stories."""
    comparison = say.comparison
    series, ranking = comparison.board.series, comparison.series
    if series is None or not (say.scale.series or series.scales_differ):
        return
    if ranking is None:
        if say.metric.better is Better.HIGHER:
            yield f"{say.label} flatters any model here, since the series differ so much in size."
        return
    pooled, typical = (
        [model.name for model in comparison.leaders(say.metric)],
        next(iter(ranking.relative)),
    )
    if typical in pooled:
        return
    few = ranking.pooled_on < ranking.count / 2
    cause = "counts series with large errors for more"
    if few:
        cause = (
            f"rests on about {rounded(round(ranking.pooled_on), 1)} of the {ranking.count:,} series"
        )
    if say.scale.series:
        yield f"Pooled {say.label} picks {pooled[0]} instead, because it {cause}."
    else:
        yield f"Series by series, {typical} is best instead: pooled {say.label} {cause}."


def _flattered(say: Phrases) -> Iterator[str]:
    """Where all that the leader has over one constant is that it knows each series' level."""
    board, constant = say.comparison.board, say.metric.constant
    if say.scale.series or not (board.series and constant and say.comparison.beats_baseline):
        return
    # The constant of a few rows is fitted to them so closely that no model could match it.
    if say.scale.rows < FEWEST_ROWS * board.series.count:
        return
    score = series_constants(board.scored, say.metric, board.series)[1]
    own = say.comparison.models[0].scores[say.metric.key]
    if np.diff(say.metric.badness(np.array([score, own]))) >= 0:
        yield (
            f"One constant for all the series is an easy rival: {say.leader} does no better than "
            f"{constant.per_series} ({say.label} {say.scale.amounts([score, own], say.unit)[0]})."
        )


def _other_winner(say: Phrases) -> Iterator[str]:
    comparison = say.comparison
    by_rmse, by_rmsle = comparison.leaders(RMSE), comparison.leaders(RMSLE)
    # Judged by series, neither pooled score has picked the winner.
    if say.scale.series or not by_rmse or not by_rmsle or any(each in by_rmse for each in by_rmsle):
        return
    rmsle = RMSLE.label_for(comparison.predictions)
    plain, log = by_rmse[0].name, by_rmsle[0].name
    if say.metric is RMSLE:
        yield f"RMSE, which weighs large misses most, picks a different winner: {plain}."
    elif RMSLE.key in by_rmse[0].undefined:
        yield f"{rmsle} is undefined for {plain}, and so picks a different winner: {log}."
    elif say.metric is RMSE:
        yield f"{rmsle}, which weighs misses in proportion, picks a different winner: {log}."
    else:
        yield f"RMSE and {rmsle} pick different winners: {plain} and {log}."


def _series_assumption(say: Phrases) -> str:
    predictions, count = say.comparison.predictions, say.scale.series
    column = f" (by {predictions.names.group})" if predictions.names.group else ""
    alike = "alike" if predictions.weights is None else "by its mean weight"
    scope = "The test is across the series, and allows for shocks that they share in time"
    if count < FEWEST_SERIES:
        scope = "They are too few to speak for others, so the verdict is about these series only"
    return (
        f"Each of the {count:,} series{column} is scored apart and counts {alike}: models are "
        f"ranked by the geometric mean of their ratios of {say.label}. {scope}. "
        "The scores stay pooled."
    )


def _overlap(one: ModelScores, other: ModelScores, key: str) -> bool:
    own, its = one.intervals.get(key), other.intervals.get(key)
    return own is not None and its is not None and own[0] <= its[1] and its[0] <= own[1]
