"""Measure a spot on all of its rows, and say whether it is large enough to matter."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...comparison import Comparison
from ...inference.duel import duel
from ...predictions import Predictions
from ...scoring.arrays import Floats, Mask
from .peers import Peers

LEAST_RATIO = 1.25
"""How many times its usual miss the leader must be off by."""

LEAST_LOSS = 0.1
"""How much better a rival must be, as a fraction of the leader's score."""

LEAST_LEAN = 0.2
"""Errors lean one way when their mean is this share of their mean size, and clearly not 0."""


@dataclass(frozen=True)
class Misses:
    """The leader's mean absolute error in a spot, and on predictions of the same size elsewhere."""

    mean: float
    usual: float
    lean: float
    """The mean error, or 0 where the errors do not clearly lean one way."""
    harm: float
    """What ranks the spots: the rows' weight, times the square of their miss to spare."""

    @classmethod
    def of(cls, predictions: Predictions, model: str, inside: Mask, peers: Peers) -> Self | None:
        """Measure the misses inside a spot. None unless they are large enough to matter."""
        errors = predictions.actual - predictions.models[model]
        misses = np.abs(errors)
        weights = predictions.row_weights
        elsewhere = peers.means(misses, weights * ~inside)
        # Rows with no peers outside the spot count as usual, which can only understate it.
        usuals = np.where(np.isnan(elsewhere), peers.means(misses, weights), elsewhere)
        shares = weights[inside] / weights[inside].sum()
        mean, usual = shares @ misses[inside], shares @ usuals[peers.codes[inside]]
        # The best of many candidates is flattered by chance.
        if not mean - _standard_error(misses[inside], shares) > LEAST_RATIO * usual:
            return None
        harm = weights[inside].sum() * (mean - usual) ** 2
        return cls(float(mean), float(usual), _lean(errors[inside], shares), float(harm))


@dataclass(frozen=True)
class Loss:
    """The leader's score in a spot, and that of a rival that clearly beats it there."""

    score: float
    rival: str
    rival_score: float
    lean: float
    harm: float

    @classmethod
    def of(cls, comparison: Comparison, rival: str, inside: Mask) -> Self | None:
        """Test the rival on a spot's rows, pooled. None unless its win is clear and large."""
        scored, leader = comparison.board.scored, comparison.models[0].name
        rows = scored.take(np.flatnonzero(inside))
        result = duel(rows, comparison.metric, rival, leader)
        if not (result.clear and result.improvement >= LEAST_LOSS):
            return None
        weights = scored.row_weights[inside]
        errors, shares = rows.actual - rows.models[leader], weights / weights.sum()
        spare = shares @ (np.abs(errors) - np.abs(rows.actual - rows.models[rival]))
        harm = float(weights.sum() * spare**2)
        return cls(result.rival_score, rival, result.score, _lean(errors, shares), harm)


def _lean(errors: Floats, shares: Floats) -> float:
    mean = float(shares @ errors)
    doubt = 2 * _standard_error(errors, shares)
    return mean if abs(mean) > max(LEAST_LEAN * float(shares @ np.abs(errors)), doubt) else 0.0


def _standard_error(values: Floats, shares: Floats) -> float:
    return float(np.linalg.norm(shares * (values - shares @ values)))
