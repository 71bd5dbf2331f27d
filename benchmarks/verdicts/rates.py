"""Run many comparisons of one world, and count what the verdict says."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rootmean.metrics import Comparison, compare

from .worlds import Draw, Random, World


@dataclass(frozen=True)
class Rates:
    """Shares of the runs."""

    any_lead: float
    """Some pair of models is called clear."""
    last_wins: float
    """The last model is called the clear winner."""
    coverage: float
    """The last model's RMSE interval holds 1."""


def comparisons(
    name: str, world: World, models: int, runs: int, **rules: Any
) -> Iterator[Comparison]:
    """Comparisons of fresh draws, seeded by the name. The models are called 0, 1 and so on."""
    random = np.random.default_rng([zlib.crc32(name.encode()), models])
    for _ in range(runs):
        draw = world(random, models)
        rows = draw.errors.shape[1]
        actual = random.normal(100, 10, rows) if draw.actual is None else draw.actual
        predictions = {str(index): actual - errors for index, errors in enumerate(draw.errors)}
        yield compare(
            actual, predictions, weights=draw.weights, groups=draw.groups, times=draw.times, **rules
        )


def measure(name: str, world: World, models: int, runs: int, **rules: Any) -> Rates:
    outcomes = []
    for result in comparisons(name, world, models, runs, **rules):
        last = result.board.models[-1]
        low, high = last.intervals["rmse"]
        wins = result.best is last and all(pair.clear for pair in result.leads)
        outcomes.append((any(pair.clear for pair in result.pairs), wins, low <= 1 <= high))
    return Rates(*np.mean(outcomes, axis=0).tolist())


def ahead_by(lead: float, world: World) -> World:
    """The same world, in which every model but the first is better by this fraction."""

    def scaled(random: Random, models: int) -> Draw:
        draw = world(random, models)
        return replace(draw, errors=np.vstack((draw.errors[:1], draw.errors[1:] * (1 - lead))))

    return scaled


def wrongly_replaced(name: str, world: World, challengers: int, margin: float, runs: int) -> float:
    """How often the outcome is "replace" when every challenger is exactly at the margin."""
    rules = {"champion": "0", "margin": margin, "by_series": None}
    results = comparisons(name, ahead_by(margin, world), challengers + 1, runs, **rules)
    return (
        sum(each.decision is not None and each.decision.outcome == "replace" for each in results)
        / runs
    )
