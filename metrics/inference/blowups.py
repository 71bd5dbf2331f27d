"""Models whose score comes from a few huge misses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..scoring.arrays import Codes
from ..scoring.metric import Better, Metric
from ..scoring.sums import row_terms, sum_terms
from .scoreboard import ModelScores, Scoreboard

MOST_ROWS = 10
"""A few rows are at most this many, and at most one in twenty."""

LEAST_SHARE = 1 / 3
"""The part of a model's loss that those rows must hold."""

HUGE = 8
"""A huge miss is this many times the model's error on the other rows."""

TELLING = 0.05
"""It also adds this much to their loss, which among very many rows even a huge miss may not."""

OWN = 3
"""A miss is the model's own, not an odd actual value, at this many times its rival's."""


@dataclass(frozen=True, eq=False)
class Blowup:
    """The few rows that hold much of one model's loss."""

    model: str
    rows: Codes
    """Their positions in the comparison's predictions, worst first."""
    share: float
    """Their part of the model's loss, such as its squared error."""
    worst_miss: float
    """The largest absolute error among them."""
    scores_without: dict[str, float]
    """Every model's score on the other rows."""


@np.errstate(all="ignore")
def blowups_of(
    board: Scoreboard, metric: Metric, ranked: Sequence[ModelScores]
) -> tuple[Blowup, ...]:
    """The blow-ups among `ranked`, which lists the models that have a score from the best down."""
    most = min(MOST_ROWS, len(board.scored) // 20)
    if not most or not metric.testable or metric.better is Better.NEAR_ZERO:
        return ()
    if not board.enough_rows:
        return ()
    # Rows hold no more than their blocks do, which spares most models a pass over the rows.
    blocks = np.sort(board.block_sums[0].sums[metric.loss], axis=1)
    top, rest = blocks[:, -most:], blocks[:, :-most].sum(axis=1, keepdims=True)
    suspect = top.sum(axis=1, where=top > TELLING * rest) >= LEAST_SHARE * blocks.sum(axis=1)
    found: list[Blowup] = []
    for model in ranked:
        if suspect[model.position]:
            rival = next((each.name for each in ranked if each is not model), None)
            found.extend(_blowup(board, metric, model.name, rival, most))
    return tuple(found)


def _blowup(
    board: Scoreboard, metric: Metric, model: str, rival: str | None, most: int
) -> Iterator[Blowup]:
    scored = board.scored
    losses = row_terms(scored, metric.loss, model)
    weighted = losses * scored.row_weights
    rows = np.argpartition(weighted, -most)[-most:]
    rows = rows[np.argsort(-weighted[rows], kind="stable")]
    rest = np.delete(weighted, rows).sum()
    usual = rest / np.delete(scored.row_weights, rows).sum()
    # Size is judged on the scale of errors, which a squared loss is not.
    degree = 2 if metric.squared else 1
    huge = (losses[rows] > usual * HUGE**degree) & (weighted[rows] > TELLING * rest)
    if rival is not None and huge.any():
        huge &= losses[rows] > row_terms(scored, metric.loss, rival)[rows] * OWN**degree
    rows = rows[huge]
    share = float(weighted[rows].sum() / weighted.sum())
    if share >= LEAST_SHARE:
        others = scored.take(np.delete(np.arange(len(scored)), rows))
        scores = metric.values(sum_terms(others, metric.terms))[:, 0].tolist()
        weights = board.predictions.weights
        yield Blowup(
            model,
            rows if weights is None else np.flatnonzero(weights)[rows],
            share,
            float(np.abs(scored.actual[rows] - scored.models[model][rows]).max()),
            dict(zip(scored.models, scores, strict=True)),
        )
