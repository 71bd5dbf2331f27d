"""Why RMSE and RMSLE put different models first."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..comparison import Comparison
from ..predictions import Predictions
from ..scoring.arrays import Floats
from ..scoring.registry import RMSE, RMSLE
from ..scoring.terms import Rows
from ..wording.rounding import counted, format_share, rounded
from .splits import round_cuts
from .spots.peers import Peers

WILD = 8
"""A wild miss is this many times the model's median miss on actual values of that size."""

FEW = 0.02
"""The largest share of the rows that is "a few"."""

BANDS = 10
CLEAR = 3.0
"""In standard errors, enough for the best of the cuts between the bands."""

LEANING = 0.25
"""How much more often one model must be too low than the other, for direction to be the cause."""


@dataclass(frozen=True)
class Disagreement:
    """The cause, which is size, rows, direction or mixed, and the evidence for it in words."""

    cause: str
    text: str


def disagreement_of(comparison: Comparison) -> Disagreement | None:
    """Why RMSE and RMSLE have different winners. None if they agree, or RMSE's has no RMSLE."""
    by_rmse, by_rmsle = comparison.leaders(RMSE), comparison.leaders(RMSLE)
    if not by_rmse or any(each in by_rmsle or RMSLE.key in each.undefined for each in by_rmse):
        return None
    plain, log = by_rmse[0].name, by_rmsle[0].name
    dispute = _Dispute.of(comparison.board.scored, plain, log)
    found = _few_rows(dispute) or _size(dispute) or _direction(dispute) or _MIXED
    rmsle = RMSLE.label_for(comparison.predictions)
    return replace(found, text=f"{plain} wins RMSE and {log} wins {rmsle}{found.text}")


@dataclass(frozen=True, eq=False)
class _Dispute:
    """The winners of RMSE and of RMSLE. Whatever comes in twos is in that order."""

    predictions: Predictions
    names: tuple[str, str]
    weights: Floats
    errors: Floats
    """(2 models, n_rows)."""
    losses: Floats
    """(2 metrics, 2 models, n_rows)."""
    leads: Floats
    """(2 metrics, n_rows): what each row adds to the lead of that metric's winner."""

    @classmethod
    def of(cls, predictions: Predictions, *names: str) -> Self:
        predicted = np.array([predictions.models[name] for name in names])
        rows = Rows(predictions.actual[None], predicted, predictions.clip_negative)
        weights = predictions.row_weights
        losses = np.array([RMSE.loss.of(rows), RMSLE.loss.of(rows)])
        leads = np.array([losses[0, 1] - losses[0, 0], losses[1, 0] - losses[1, 1]]) * weights
        return cls(predictions, (names[0], names[1]), weights, rows.error, losses, leads)


def _few_rows(dispute: _Dispute) -> Disagreement | None:
    """One model's wild misses lose it a metric, and without them it wins both."""
    leads, peers = dispute.leads, Peers.by(dispute.predictions.actual)
    found = []
    for metric, loser in ((1, 0), (0, 1)):
        losses = dispute.losses[metric, loser]
        wild = np.flatnonzero((losses > WILD**2 * peers.medians(losses)) & (leads[metric] > 0))
        if not len(wild):
            continue
        # A row that is wild only by chance would add to the count, and explain nothing.
        wild = wild[leads[metric, wild] > np.median(leads[metric, wild]) / 10]
        rows = wild[np.argsort(-leads[metric, wild])[: max(int(FEW * len(losses)), 1)]]
        left = leads.sum(axis=1) - leads[:, rows].sum(axis=1)
        if left[metric] < 0 < left[loser]:
            share = dispute.weights[rows] @ losses[rows] / (dispute.weights @ losses)
            found.append((share, len(rows), metric, loser))
    if not found:
        return None
    share, count, metric, loser = max(found)
    name, other = dispute.names[loser], dispute.names[metric]
    return Disagreement(
        "rows",
        f", because of {counted(count, 'row')} of {leads.shape[1]:,} on which {name} is far off, "
        f"with {format_share(share)} of its squared {'log ' * metric}error. "
        f"On all the other rows together, {name} beats {other} on both.",
    )


@np.errstate(invalid="ignore")
def _size(dispute: _Dispute) -> Disagreement | None:
    """Above some actual value RMSE's winner is the better on both metrics, and below it the other.

    Each side then holds more than the whole of its winner's lead.
    """
    predictions, (plain, log) = dispute.predictions, dispute.names
    middles = (np.arange(BANDS) + 0.5) / BANDS
    cuts = round_cuts(np.unique(np.quantile(predictions.actual, middles, method="nearest")))
    bands = np.searchsorted(cuts, predictions.actual, "right")
    closer = np.sign(dispute.leads[0])
    sums = np.array(
        [np.bincount(bands, each) for each in (*dispute.leads, closer, np.abs(closer))]
    ).cumsum(axis=1)
    below, above = sums[:, :-1], sums[:, -1:] - sums[:, :-1]
    # Chance alone often gives each model one side, so the rows must bear the pattern out.
    gap = above[2] / above[3] - below[2] / below[3]
    statistic = gap / np.sqrt(1 / above[3] + 1 / below[3])
    divides = (below[0] < 0) & (above[1] < 0) & ((statistic > CLEAR) | (gap == 2))
    if not divides.any():
        return None
    cut = cuts[np.where(divides, statistic, -np.inf).argmax()]
    return Disagreement(
        "size",
        f", mainly because of the size of the values. {log} is the better on both where "
        f"{predictions.names.actual} is below {rounded(cut, 15, trim=True)} "
        f"({format_share((predictions.actual < cut).mean())} of the rows), and {plain} on the "
        "rest. RMSE gives large values more say than RMSLE does.",
    )


def _direction(dispute: _Dispute) -> Disagreement | None:
    """RMSE's winner runs lower, and would win RMSLE too if all errors were charged as too high."""
    weights, (plain, log) = dispute.weights, dispute.names
    low = (dispute.errors > 0) @ weights / weights.sum()
    actual = dispute.predictions.actual[None]
    upward = RMSLE.loss.of(Rows(actual, actual + np.abs(dispute.errors))) @ weights
    if not (low[0] > 0.5 and low[0] - low[1] >= LEANING and upward[0] < upward[1]):
        return None
    rows = "rows" if dispute.predictions.weights is None else "rows, by weight,"
    return Disagreement(
        "direction",
        f", because of the direction of their errors. {plain} is too low on "
        f"{format_share(low[0])} of the {rows} and {log} on {format_share(low[1])}, and RMSLE "
        f"charges more for being too low. If direction did not count, {plain} would beat {log} on "
        "both.",
    )


_MIXED = Disagreement(
    "mixed",
    ", with no single cause: neither the size of the values, nor a few rows, nor the direction "
    "of the errors explains it alone.",
)
