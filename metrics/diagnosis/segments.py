"""Scores by segment, and the segments where the overall winner clearly loses."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..comparison import Comparison
from ..inference.duel import duel
from ..inference.pairs import LEVEL
from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.registry import ALL_TERMS, METRICS
from ..scoring.sums import Blocks, Sums, sum_terms
from ..wording.rounding import counted, listed
from ..wording.serialising import or_none
from .splits import Split

FEWEST_ROWS = 20
"""A smaller segment is scored but not tested."""

MOST_TESTS = 50
"""Only this many of the most suspicious segments are tested, but all count in the correction."""

_HINDSIGHT = " That is hindsight, since the actual value is not known when predicting."
"""Bins of the actual value each favour whichever model leans toward them."""


@dataclass(frozen=True)
class SegmentLoss:
    """A segment where another model clearly beats the overall winner."""

    segment: str
    rows: int
    rival: str
    winner_score: float
    rival_score: float
    p_value: float


@dataclass(frozen=True, eq=False)
class Segments:
    """Every model's scores in each segment of one column."""

    name: str
    labels: list[str]
    in_order: bool
    rows: Codes
    scores: dict[str, Floats]
    """By metric key, with shape (n_models, n_segments). Models are in column order."""
    sums: Sums
    predictions: Predictions
    blocks: Blocks

    @classmethod
    def of(cls, predictions: Predictions, split: Split) -> Self:
        codes = split.codes if predictions.weights is None else split.codes[predictions.weights > 0]
        predictions, blocks = predictions.without_zero_weights(), Blocks.of(codes)
        sums = sum_terms(predictions, ALL_TERMS, blocks, apart=True)
        return cls(
            split.name,
            [split.labels[code] for code in np.flatnonzero(np.bincount(codes))],
            split.in_order,
            blocks.sizes(len(codes)),
            {key: metric.values(sums) for key, metric in METRICS.items()},
            sums,
            predictions,
            blocks,
        )

    def only(self, index: int) -> Predictions:
        """The rows of one segment, in file order."""
        rows = self.blocks.starts[index] + np.arange(self.rows[index])
        return self.predictions.take(rows if self.blocks.order is None else self.blocks.order[rows])

    def to_list(self) -> list[dict[str, Any]]:
        cube = np.array(list(self.scores.values())).T.tolist()
        return [
            {
                "segment": label,
                "rows": rows,
                "scores": {
                    name: dict(zip(self.scores, map(or_none, values), strict=True))
                    for name, values in zip(self.predictions.models, lines, strict=True)
                },
            }
            for label, rows, lines in zip(self.labels, self.rows.tolist(), cube, strict=True)
        ]


def segment_losses(segments: Segments, comparison: Comparison) -> list[SegmentLoss]:
    """The verdict's own test in each segment, corrected for every segment and rival looked at."""
    metric, best = comparison.metric, comparison.best
    if best is None or not metric.testable:
        return []
    scores = segments.scores[metric.key]
    badness = metric.badness(scores)
    rivals = badness.argmin(axis=0)
    own, least = badness[best.position], badness.min(axis=0)
    large = segments.rows >= FEWEST_ROWS
    behind = np.flatnonzero(large & (least < own) & np.isfinite(own))
    gaps = (own[behind] - least[behind]) / (np.abs(own[behind]) + np.abs(least[behind]))
    suspicious = behind[np.argsort(-gaps * np.sqrt(segments.rows[behind]), kind="stable")]
    looks = np.count_nonzero(large) * (len(comparison.models) - 1)

    names, losses = list(segments.predictions.models), []
    for index in suspicious[:MOST_TESTS].tolist():
        rival, rows = names[rivals[index]], segments.only(index)
        result = duel(rows, metric, rival, best.name)
        if (p_value := result.p_value * looks) < LEVEL:
            own_score, rival_score = scores[[best.position, rivals[index]], index].tolist()
            label = segments.labels[index]
            losses.append(
                SegmentLoss(label, len(rows), rival, own_score, rival_score, float(p_value))
            )
    return losses


def notable(
    segments: Segments, comparison: Comparison, losses: list[SegmentLoss], most: int
) -> list[int]:
    """The segments that matter most, in their own order.

    Those are where the leader clearly loses, and then those that hold the most of its error.
    """
    lost = np.isin(segments.labels, [loss.segment for loss in losses])
    errors = segments.sums[comparison.metric.loss][comparison.models[0].position]
    return sorted(np.lexsort((-segments.rows, -np.abs(errors), ~lost))[:most].tolist())


def describe_losses(
    segments: Segments, comparison: Comparison, losses: list[SegmentLoss], *, discreet: bool = False
) -> str:
    """Where, if anywhere, the leader loses. With `discreet`, no small segment is named."""
    metric, best = comparison.metric, comparison.best
    if best is None or (len(comparison.models) > 1 and not metric.testable):
        return f"Scores in {counted(len(segments.labels), 'segment')} by {segments.name}."
    if len(comparison.models) == 1:
        return _weakest(segments, comparison, discreet)
    badness = metric.badness(segments.scores[metric.key])
    own, rivals = badness[best.position], np.delete(badness, best.position, axis=0).min(axis=0)
    behind, large = rivals < own, segments.rows >= FEWEST_ROWS
    if not behind.any():
        return _never_behind(segments, best.name, own, rivals)
    small = _too_small(segments, comparison, np.flatnonzero(behind & ~large), discreet)
    if losses:
        return f"{_clear_losses(segments, comparison, losses)} {small}".strip()
    if not (count := int(np.count_nonzero(behind & large & np.isfinite(own)))):
        return small or f"{best.name} has no score in some segments by {segments.name}."
    tested = f" The {MOST_TESTS} widest gaps were tested." if count > MOST_TESTS else ""
    among = counted(int(large.sum()), "segment" if large.all() else "larger segment")
    return (
        f"{best.name} trails in {count:,} of the {among} by {segments.name}, but not clearly."
        f"{tested} {small}"
    ).strip()


def _clear_losses(segments: Segments, comparison: Comparison, losses: list[SegmentLoss]) -> str:
    metric, first = comparison.metric, losses[0]
    own, rival = metric.format([first.winner_score, first.rival_score])
    where = listed([loss.segment for loss in losses], most=4, word="or")
    by_actual = segments.name == segments.predictions.names.actual
    return (
        f"{comparison.models[0].name} clearly loses where {segments.name} is {where}. "
        f"For {first.segment} ({first.rows:,} rows), {first.rival} has "
        f"{metric.label_for(segments.predictions)} {rival} against its {own}."
        f"{_HINDSIGHT if by_actual else ''}"
    )


def _never_behind(segments: Segments, leader: str, own: Floats, rivals: Floats) -> str:
    scored = np.isfinite(own)
    where = f"by {segments.name}{'' if scored.all() else ' that has a score'}"
    ties = int(np.count_nonzero(scored & (own == rivals)))
    if not scored.any():
        return f"No segment by {segments.name} has a score."
    if not ties:
        return f"{leader} leads in every segment {where}."
    if ties == scored.sum():
        return f"{leader} ties for the best score in every segment {where}."
    return f"{leader} leads or ties in every segment {where}: it ties in {ties:,}."


def _too_small(segments: Segments, comparison: Comparison, behind: Codes, discreet: bool) -> str:
    """On the small segments in which the leader trails, with the one where that costs the most."""
    if not len(behind):
        return ""
    metric, leader = comparison.metric, comparison.models[0]
    sentence = (
        f"{leader.name} trails in {counted(len(behind), 'segment')} by {segments.name} too small "
        f"to test, with under {FEWEST_ROWS} rows."
    )
    if discreet:
        return sentence
    losses = np.abs(segments.sums[metric.loss][:, behind])
    worst = behind[np.nan_to_num(losses[leader.position] - np.fmin.reduce(losses)).argmax()]
    scores = segments.scores[metric.key][:, worst]
    rival = int(metric.badness(scores).argmin())
    own, its = metric.format(scores[[leader.position, rival]].tolist())
    return (
        f"{sentence} For {segments.labels[worst]} ({counted(int(segments.rows[worst]), 'row')}), "
        f"{list(segments.predictions.models)[rival]} has "
        f"{metric.label_for(segments.predictions)} {its} against its {own}."
    )


def _weakest(segments: Segments, comparison: Comparison, discreet: bool) -> str:
    """With no rival to lose to, a lone model's worst segment."""
    metric, model = comparison.metric, comparison.models[0].name
    scores = segments.scores[metric.key][0]
    if np.isnan(scores).all():
        return f"No segment by {segments.name} has a score."
    worst = int(np.where(np.isnan(scores), -np.inf, metric.badness(scores)).argmax())
    if discreet and segments.rows[worst] < FEWEST_ROWS:
        return f"{model}'s worst segment by {segments.name} is too small to test or to name."
    return (
        f"{model} scores worst where {segments.name} is {segments.labels[worst]} "
        f"({counted(int(segments.rows[worst]), 'row')}): "
        f"{metric.label_for(segments.predictions)} {metric.format([scores[worst]])[0]}."
    )
