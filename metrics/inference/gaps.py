"""Each rival's gap to the leader or the champion, and how many rows would settle a close one."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .pairs import LEVEL

if TYPE_CHECKING:
    from ..comparison import Comparison

SETTLED = 2.8
"""A true lead of this many standard errors is found four times in five."""

FURTHEST = 100
"""Past this many times today's rows, nothing within reach would settle a close call."""


@dataclass(frozen=True)
class Gap:
    """How far one rival is behind the reference model."""

    model: str
    fraction: float
    """Of the reference's score: above 0 where the rival is worse, and infinite if that is exact."""
    interval: tuple[float, float] | None
    """Widened for the number of comparisons, so that it leaves out 0 just when the gap is clear."""
    clear: bool


def gaps_of(comparison: Comparison) -> tuple[Gap, ...]:
    """The rivals' gaps, best rival first. There are none if the reference has no score."""
    name, pairs = comparison.reference, comparison.pairs
    rivals = [model for model in comparison.ranked if model.name != name]
    if len(rivals) in (0, len(comparison.ranked)):
        return ()
    clear = {
        each
        for pair in pairs
        if pair.clear and name in (pair.a, pair.b)
        for each in (pair.a, pair.b)
    }
    # Holm's steps end at the level of the pairs that are left, so that level agrees with them all.
    unclear = max(sum(not pair.clear for pair in pairs), 1)
    level = LEVEL / (unclear if comparison.champion is None else len(rivals))
    reference = list(comparison.predictions.models).index(name)
    found = comparison.judge.gaps(reference, np.array([each.position for each in rivals]), level)
    return tuple(
        Gap(
            rival.name,
            fraction + 0.0,
            (low, high) if comparison.board.enough_rows and math.isfinite(low + high) else None,
            rival.name in clear,
        )
        for rival, (fraction, low, high) in zip(rivals, found.tolist(), strict=True)
    )


def rows_to_settle(rows: int, statistic: float) -> int | None:
    """The rows that would show a lead of this many standard errors, to one significant digit."""
    if not statistic * math.sqrt(FURTHEST) >= SETTLED:
        return None
    # A larger statistic that is still not clear is held back by something that more rows only ease.
    needed = round(rows * (SETTLED / min(statistic, 2)) ** 2)
    return round(needed, 1 - len(str(needed)))
