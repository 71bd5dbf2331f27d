"""Each rival's gap to the leader or the champion, and how many rows would settle a close one."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import scipy

from .pairs import LEVEL

if TYPE_CHECKING:
    from ..comparison import Comparison

POWER = 0.8
"""The chance of finding a true lead, at which a close call counts as settled."""

FURTHEST = 100
"""Past this many times today's rows, nothing within reach would settle a close call."""


@dataclass(frozen=True)
class Gap:
    """One rival against the reference model, which is the champion or else the leader."""

    model: str
    improvement: float
    """The leader's on this rival, or this rival's on the champion, as in `Pair.improvement`.

    It is below 0 for a rival that is worse than the champion, and infinite if that is exact.
    """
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
    reference = np.full(len(rivals), list(comparison.predictions.models).index(name))
    positions = np.array([rival.position for rival in rivals])
    models, others = (
        (reference, positions) if comparison.champion is None else (positions, reference)
    )
    found = comparison.judge.improvements(models, others, level)
    return tuple(
        Gap(
            rival.name,
            improvement + 0.0,
            (low, high) if comparison.board.enough_rows and math.isfinite(low + high) else None,
            rival.name in clear,
        )
        for rival, (improvement, low, high) in zip(rivals, found.tolist(), strict=True)
    )


def rows_to_settle(rows: int, strength: float, looks: int = 1) -> int | None:
    """The rows that would show a lead of this strength among `looks`, to one digit."""
    # A stronger lead is in doubt only as one of many, and still needs more rows than it has.
    seen = min(strength, 1) * scipy.special.ndtri(1 - LEVEL / 2)
    wanted = scipy.special.ndtri(1 - LEVEL / looks / 2) + scipy.special.ndtri(POWER)
    if not seen * math.sqrt(FURTHEST) >= wanted:
        return None
    needed = round(float(rows * (wanted / seen) ** 2))
    return round(needed, 1 - len(str(needed)))
