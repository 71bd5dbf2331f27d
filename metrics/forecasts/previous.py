"""The leader against repeating the previous actual value."""

from dataclasses import dataclass

from ..predictions import Predictions
from ..scoring.metric import Metric


@dataclass(frozen=True)
class PreviousValue:
    score: float
    """Of repeating the previous actual value, on the rows that have one."""
    beaten: bool
    text: str
    """One sentence on how the leader fares against it."""


def against_previous(
    predictions: Predictions, metric: Metric, leader: str, *, by_series: bool = False
) -> PreviousValue | None:
    """None where the rows have no previous values."""
    return None
