"""The comparison's tables, rounded for people. Each is indexed by what its rows are about."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rootmean.metrics import METRICS, Comparison, Metric
from rootmean.metrics.diagnosis.segments import SegmentLoss, Segments
from rootmean.metrics.scoring.registry import ERROR_SD, MSE
from rootmean.metrics.wording.rounding import UNDEFINED, format_p_value, rounded

RIVAL, VERDICT = "Better here", "Verdict"
"""The headings over words, which are set to the left."""


@dataclass(frozen=True, eq=False)
class ShadedTable:
    """A table's numbers, their rounded texts, and which of them to shade."""

    values: pd.DataFrame
    texts: pd.DataFrame
    best: pd.DataFrame
    """True where a score is the best among several models."""


def usual_metrics(comparison: Comparison) -> list[Metric]:
    """The metrics of a default table: all but MSE and Error SD, unless one ranks the models."""
    restating = {MSE, ERROR_SD} - {comparison.metric}
    return [metric for metric in METRICS.values() if metric not in restating]


def score_table(comparison: Comparison, metrics: Sequence[Metric]) -> ShadedTable:
    """One row per model, best first, and one column per metric."""
    models = comparison.models
    names = pd.Index([model.name for model in models], name="Model")
    values, texts, best = {}, {}, {}
    for metric in metrics:
        label = metric.label_for(comparison.predictions)
        leaders = comparison.leaders(metric) if len(models) > 1 else []
        values[label] = [model.scores[metric.key] for model in models]
        texts[label] = list(comparison.formatted(metric).values())
        best[label] = [model in leaders for model in models]
    return ShadedTable(
        pd.DataFrame(values, names), pd.DataFrame(texts, names), pd.DataFrame(best, names)
    )


def gap_texts(comparison: Comparison) -> pd.DataFrame:
    """One row per rival: how far it is from the leader or the champion, and whether clearly."""

    def percent(fraction: float) -> str:
        return f"{rounded(100 * fraction, 2)}%"

    rows = [
        (
            percent(gap.improvement) if math.isfinite(gap.improvement) else UNDEFINED,
            " to ".join(map(percent, gap.interval)) if gap.interval else "none",
            "clear" if gap.clear else "not clear",
        )
        for gap in comparison.gaps
    ]
    name, gap = f"{comparison.reference} against", "Lead"
    if comparison.champion is not None:
        name, gap = f"Against {comparison.champion}", "Gain"
    return pd.DataFrame(
        rows,
        pd.Index([each.model for each in comparison.gaps], name=name),
        [f"{gap} in {comparison.gap_basis}", "95% interval", "Test"],
    )


def pair_texts(comparison: Comparison) -> pd.DataFrame:
    """One row per pair of models, with its test."""
    metric, pairs = comparison.metric, comparison.pairs
    rows = [
        (
            metric.format([pair.difference])[0],
            " to ".join(metric.format(pair.interval)) if pair.interval else "none",
            "none" if pair.p_value is None else format_p_value(pair.p_value),
            "clear" if pair.clear else "not clear",
        )
        for pair in pairs
    ]
    difference = f"{metric.label_for(comparison.predictions)} difference"
    difference += " in a typical series" if comparison.judged_by == "series" else ""
    return pd.DataFrame(
        rows,
        pd.Index([f"{pair.a} against {pair.b}" for pair in pairs], name="Pair"),
        [difference, "95% interval (unadjusted)", "p (adjusted)", "Lead"],
    )


def segment_table(segments: Segments, comparison: Comparison, chosen: Sequence[int]) -> ShadedTable:
    """The chosen segments' row counts, and each model's score on the ranking metric."""
    metric, models = comparison.metric, comparison.models
    scores = segments.scores[metric.key][[model.position for model in models]].T[chosen]
    rows, badness = segments.rows[chosen], metric.badness(scores)
    title = f"{metric.label_for(comparison.predictions)} by {segments.name}"
    index = pd.Index([segments.labels[place] for place in chosen], name=title)
    names = [model.name for model in models]
    columns = [unused("Rows", names), *names]
    texts = [(f"{count:,}", *metric.format(line)) for count, line in zip(rows, scores, strict=True)]
    best = (badness == badness.min(axis=1, keepdims=True)) & ~np.isnan(scores) & (len(models) > 1)
    return ShadedTable(
        pd.DataFrame(np.column_stack((rows, scores)), index, columns),
        pd.DataFrame(texts, index, columns),
        pd.DataFrame(np.pad(best, ((0, 0), (1, 0))), index, columns),
    )


def unused(heading: str, taken: Container[str]) -> str:
    """A heading of ours that differs from all of the user's."""
    return unused(heading + " ", taken) if heading in taken else heading


def loss_texts(comparison: Comparison, losses: Sequence[SegmentLoss]) -> pd.DataFrame:
    metric = comparison.metric
    label = metric.label_for(comparison.predictions)
    rows = [
        (f"{loss.rows:,}", loss.rival, *metric.format([loss.rival_score, loss.winner_score]))
        for loss in losses
    ]
    return pd.DataFrame(
        rows,
        pd.Index([loss.segment for loss in losses], name="Segment"),
        ["Rows", RIVAL, f"Its {label}", f"Overall winner's {label}"],
    )
