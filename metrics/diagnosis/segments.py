"""Scores by segment, and the segments where the overall winner clearly loses."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..comparison import Comparison, or_none
from ..inference.dependence import dependence_of
from ..inference.pairs import LEVEL, paired_tests
from ..inference.uncertainty import BlockSums
from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.metric import Metric
from ..scoring.registry import ALL_TERMS, METRICS
from ..scoring.sums import Blocks, Sums, sum_terms
from ..wording.rounding import counted, listed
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
    name: str
    labels: list[str]
    in_order: bool
    rows: Codes
    scores: dict[str, Floats]
    """By metric key: a line a model, in the order of their columns, and a column a segment."""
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
        duel = replace(rows, models={name: rows.models[name] for name in (rival, best.name)})
        block_sums = [
            BlockSums.of(duel, metric.terms, partition)
            for partition in dependence_of(duel).partitions
        ]
        p_value = (
            paired_tests(metric, block_sums, np.array([0]), np.array([1])).p_values.item() * looks
        )
        if p_value < LEVEL:
            own_score, rival_score = scores[[best.position, rivals[index]], index].tolist()
            label = segments.labels[index]
            losses.append(
                SegmentLoss(label, len(duel), rival, own_score, rival_score, float(p_value))
            )
    return losses


def notable(segments: Segments, losses: list[SegmentLoss], most: int) -> list[int]:
    """Which segments to show when not all fit: the losses, then the largest, in their own order."""
    lost = np.isin(segments.labels, [loss.segment for loss in losses])
    return sorted(np.lexsort((-segments.rows, ~lost))[:most].tolist())


def describe_losses(segments: Segments, comparison: Comparison, losses: list[SegmentLoss]) -> str:
    """One or two sentences on where, if anywhere, the winner loses."""
    metric, best = comparison.metric, comparison.best
    if best is not None and len(comparison.models) == 1:
        return _weakest(segments, metric, best.name)
    if best is None or not metric.testable:
        return f"Scores in {counted(len(segments.labels), 'segment')} by {segments.name}."
    if losses:
        first = losses[0]
        own, rival = metric.format([first.winner_score, first.rival_score])
        where = listed([loss.segment for loss in losses], most=4, word="or")
        by_actual = segments.name == segments.predictions.names.actual
        return (
            f"{best.name} clearly loses where {segments.name} is {where}. "
            f"For {first.segment} ({first.rows:,} rows), {first.rival} has "
            f"{metric.label_for(segments.predictions)} {rival} against its {own}."
            f"{_HINDSIGHT if by_actual else ''}"
        )
    if not (segments.rows >= FEWEST_ROWS).any():
        return f"No segment by {segments.name} has the {FEWEST_ROWS} rows that a test needs."
    badness = metric.badness(segments.scores[metric.key])
    behind = int(np.count_nonzero(badness.min(axis=0) < badness[best.position]))
    if not behind:
        return f"{best.name} leads in every segment by {segments.name}."
    return (
        f"{best.name} does not clearly lose in any segment by {segments.name}. It trails in "
        f"{behind:,} of {len(segments.labels):,}, but chance could explain that."
    )


def _weakest(segments: Segments, metric: Metric, model: str) -> str:
    """With no rival to lose to, a lone model's worst segment."""
    scores = segments.scores[metric.key][0]
    worst = int(np.where(np.isnan(scores), -np.inf, metric.badness(scores)).argmax())
    return (
        f"{model} scores worst where {segments.name} is {segments.labels[worst]} "
        f"({counted(int(segments.rows[worst]), 'row')}): "
        f"{metric.label_for(segments.predictions)} {metric.format([scores[worst]])[0]}."
    )
