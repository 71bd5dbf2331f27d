"""Which rows carry a model's squared error, and which its squared log error."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..comparison import Comparison
from ..scoring.arrays import Floats
from ..scoring.metric import Metric
from ..scoring.registry import RMSE, RMSLE
from ..scoring.sums import row_terms
from ..scoring.terms import WEIGHT
from ..wording.rounding import format_share
from .segments import Segments

LOPSIDED = 1.5
"""Rows dominate a score when they carry this many times their fair share of its loss."""


@dataclass(frozen=True, eq=False)
class Shares:
    """How each model's loss on one metric is shared among the rows. NaN without a score or loss."""

    metric: Metric
    by_size: Floats
    """The share of each band of actual values, with shape (n_models, n_bands)."""
    worst: Floats
    """What the model's own worst rows carry."""
    worst_rows: str
    """Those rows in words: the worst 1%, which on few rows is the worst one."""

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, sizes: Segments, metric: Metric) -> Self:
        predictions, losses = sizes.predictions, sizes.sums[metric.loss]
        count, totals = math.ceil(len(predictions) / 100), losses.sum(axis=1)
        weights = 1.0 if predictions.weights is None else predictions.weights
        by_row = (
            row_terms(predictions, metric.loss, name) * weights for name in predictions.models
        )
        worst = [np.partition(each, -count)[-count:].sum() for each in by_row]
        words = "worst 1% of rows" if len(predictions) >= 100 else "worst row"
        return cls(metric, losses / totals[:, None], worst / totals, words)


def explain_shares(
    comparison: Comparison, sizes: Segments, plain: Shares, log: Shares
) -> list[str]:
    """The conclusion from the shares of squared error and squared log error, then its grounds."""
    name, position = comparison.models[0].name, comparison.models[0].position
    if math.isnan(plain.worst[position]):
        return [f"{name} has no squared error to share out."]
    squared, logged = plain.by_size[position], log.by_size[position]
    fair = sizes.sums[WEIGHT][0] / sizes.sums[WEIGHT].sum()
    worst = (
        f"{format_share(plain.worst[position]).capitalize()} of {name}'s squared error comes from "
        f"its {plain.worst_rows}."
    )
    if len(sizes.labels) == 1:
        equal = not np.ptp(sizes.predictions.actual)
        return ["The actual values are all equal, so size plays no part."] * equal + [worst]
    in_log = (
        ""
        if math.isnan(logged[-1])
        else f" and {format_share(logged[-1])} of its squared log error"
    )
    rows = "rows" if sizes.predictions.weights is None else "rows, by weight,"
    grounds = (
        f"The {format_share(fair[-1])} of {rows} with the largest values account for "
        f"{format_share(squared[-1])} of {name}'s squared error{in_log}."
    )
    conclusion = _lopsidedness(fair, squared, logged)
    return list(filter(None, [conclusion, _agreement(comparison), grounds, worst]))


def _agreement(comparison: Comparison) -> str:
    """Nothing where the metrics disagree, which is for `disagreement_of` to explain."""
    by_rmse, by_rmsle = comparison.leaders(RMSE), comparison.leaders(RMSLE)
    if len(comparison.models) == 1 or not by_rmse or not by_rmsle:
        return ""
    if both := [model.name for model in by_rmse if model in by_rmsle]:
        rmsle = RMSLE.label_for(comparison.predictions)
        return f"RMSE and {rmsle} agree here: both put {both[0]} first."
    reason = by_rmse[0].undefined.get(RMSLE.key)
    return f"{by_rmse[0].name} has the lowest RMSE but no RMSLE: {reason}." if reason else ""


def _lopsidedness(fair: Floats, squared: Floats, logged: Floats) -> str:
    judges = [
        (f"{metric.label} {'mostly judges' if shares[end] > 0.5 else 'leans on'}", kind)
        for metric, shares in ((RMSE, squared), (RMSLE, logged))
        for end, kind in ((len(fair) - 1, "large"), (0, "small"))
        if shares[end] > LOPSIDED * fair[end] and shares.argmax() == end
    ]
    link = ", while " if len({kind for _, kind in judges}) > 1 else ", and "
    said = link.join(f"{judge} the {kind} values" for judge, kind in judges)
    return (said or "Neither large nor small values dominate the scores") + "."
