"""The leader against repeating the previous actual value."""

from dataclasses import dataclass, replace

import numpy as np

from ..inference.duel import duel
from ..inference.pairs import LEVEL, ROUNDING
from ..predictions import Predictions
from ..scoring.metric import Better, Metric
from ..scoring.sums import sum_terms
from ..wording.phrases import ScoreScale
from ..wording.rounding import format_share
from .history import previous_values

FEWEST_ROWS = 3


@dataclass(frozen=True)
class PreviousValue:
    """How the leader fares against the naive forecast, on the rows that have one."""

    score: float
    """Of repeating the previous actual value, pooled over those rows."""
    leader_score: float
    rows: int
    ahead: bool
    """Whether the leader does better at all."""
    beaten: bool
    """Whether the leader does clearly better."""
    at_cutoff: bool
    """Whether horizons are known, so that the value repeated is the one at the cutoff."""
    text: str = ""

    @property
    def rival(self) -> str:
        return f"repeating the {'value at the cutoff' if self.at_cutoff else 'previous value'}"


def against_previous(
    predictions: Predictions, metric: Metric, leader: str, *, by_series: bool = False
) -> PreviousValue | None:
    """Test the leader against the naive forecast. None where that is no fair rival."""
    scored = predictions.without_zero_weights()
    # A series' changes nearly cancel out, so a mean error would always flatter the naive forecast.
    previous = None if metric.better is Better.NEAR_ZERO else previous_values(scored)
    if previous is None or np.count_nonzero(known := np.isfinite(previous)) < FEWEST_ROWS:
        return None
    models = {"leader": scored.models[leader], "previous": previous}
    rows = replace(scored, models=models, forecast=None).take(np.flatnonzero(known))
    own, naive = metric.values(sum_terms(rows, metric.terms))[:, 0].tolist()
    if np.isnan([own, naive]).any():
        return None
    test = duel(rows, metric, "leader", "previous", by_series=by_series)
    ahead = test.improvement > ROUNDING
    # The best of several models had several chances to look good.
    beaten = ahead and (test.p_value * len(scored.models) < LEVEL or not metric.testable)
    at_cutoff = bool(scored.forecast and scored.forecast.horizons)
    result = PreviousValue(naive, own, len(rows), ahead, beaten, at_cutoff)

    label = ScoreScale.of(metric, scored, 0).label
    if by_series and abs(test.improvement) > ROUNDING:
        side = "lower" if ahead else "higher"
        figures = f"{label} {format_share(abs(test.improvement))} {side} in a typical series"
    else:
        figures = "{} {} against {}".format(label, *metric.format([own, naive]))
    if len(rows) < len(scored):
        figures += f", on the {len(rows):,} rows that have one"
    return replace(result, text=f"{_outcome(result, leader)} {result.rival} ({figures}).")


def _outcome(result: PreviousValue, leader: str) -> str:
    """A loss is conditional, since more than one step ahead the previous value was not known."""
    if result.beaten:
        return f"{leader} clearly beats"
    condition = "" if result.at_cutoff else "If these are forecasts one step ahead, "
    return (
        f"{condition}{leader} {'does not clearly beat' if result.ahead else 'does no better than'}"
    )
