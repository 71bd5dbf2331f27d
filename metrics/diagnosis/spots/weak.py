"""Weak spots: where the leader is unusually far off, and where a rival clearly beats it."""

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from ...comparison import Comparison
from ...predictions import Predictions
from ...scoring.arrays import Codes
from ..segments import FEWEST_ROWS
from .bins import bins_of
from .contrast import Mask, clusters_of
from .leaks import leaky_columns
from .measures import Loss, Misses
from .peers import Peers, loss_scores, miss_scores
from .search import Clause, Search

MOST_ROWS = 100_000
"""A larger file is searched on a sample of this size. What is found is measured on every row."""

MOST_RIVALS = 10
MOST_ERROR_SPOTS, MOST_LOSSES = 4, 2

Select = Callable[[tuple[Clause, ...]], Mask]
"""Gives the rows that meet some clauses."""


@dataclass(frozen=True)
class Spot:
    """Some rows on which the leader is weak."""

    clauses: tuple[Clause, ...]
    rows: int
    finding: Misses | Loss


@dataclass(frozen=True)
class WeakSpots:
    """What a search found, worst first, and what it covered."""

    rows: int
    columns: tuple[str, ...] = ()
    leaky: tuple[str, ...] = ()
    """The columns set aside as computed from the errors or the actual values."""
    rivals: tuple[str, ...] = ()
    spots: tuple[Spot, ...] = ()


@np.errstate(all="ignore")  # Values near the largest float overflow, and then fail every test.
def find_weak_spots(
    comparison: Comparison, features: pd.DataFrame, select: Select, labels: Collection[str] = ()
) -> WeakSpots:
    """Search the features. They, and what `select` gives, have a row for each row that is scored.

    `labels` names the columns whose numbers are codes, with no order.
    """
    scored, leader = comparison.board.scored, comparison.models[0].name
    rows, rivals = _rows_to_search(len(scored)), _rivals(comparison)
    if len(rows) < 2 * FEWEST_ROWS or features.columns.empty:
        return WeakSpots(len(rows))
    sample = scored.take(rows)
    columns = [
        bins
        for name, column in features.items()
        for bins in bins_of(column.take(rows), as_labels=name in labels)
    ]
    leaky = leaky_columns(columns, sample, [leader, *rivals])
    honest = [bins for bins in columns if bins.column not in leaky]
    spots: list[Spot] = []
    if honest:
        search, peers = Search(honest, clusters_of(sample)), Peers.by(sample.models[leader])
        spots += _error_spots(comparison, search, sample, peers, select)
        spots += _losses(comparison, search, sample, peers, select)
    return WeakSpots(
        len(rows),
        tuple(name for name in features.columns if name not in leaky),
        tuple(name for name in features.columns if name in leaky),
        rivals,
        tuple(sorted(spots, key=_worst_first)),
    )


def _rows_to_search(count: int) -> Codes:
    if count <= MOST_ROWS:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, MOST_ROWS, replace=False))


def _rivals(comparison: Comparison) -> tuple[str, ...]:
    metric = comparison.metric
    scored = (each for each in comparison.models[1:] if not math.isnan(each.scores[metric.key]))
    return tuple(model.name for model in islice(scored, MOST_RIVALS if metric.testable else 0))


def _error_spots(
    comparison: Comparison, search: Search, sample: Predictions, peers: Peers, select: Select
) -> Iterator[Spot]:
    scored, leader = comparison.board.scored, comparison.models[0].name
    scores = miss_scores(peers, np.abs(sample.actual - sample.models[leader]))
    for clauses in islice(search.spots(scores), MOST_ERROR_SPOTS):
        if len(peers.codes) < len(scored):
            peers = Peers.by(scored.models[leader])
        inside = select(clauses)
        if misses := Misses.of(scored, leader, inside, peers):
            yield Spot(clauses, int(inside.sum()), misses)


def _losses(
    comparison: Comparison, search: Search, sample: Predictions, peers: Peers, select: Select
) -> list[Spot]:
    """The worst few, without those in which another rival wins much the same rows."""
    leader, rivals = comparison.models[0].name, _rivals(comparison)
    misses, found = np.abs(sample.actual - sample.models[leader]), {}
    for rival in rivals:
        scores = loss_scores(peers, misses, np.abs(sample.actual - sample.models[rival]))
        for clauses in islice(search.spots(scores, len(rivals)), MOST_LOSSES):
            inside = select(clauses)
            if loss := Loss.of(comparison, rival, inside):
                found[Spot(clauses, int(inside.sum()), loss)] = inside
    kept, covered = [], np.zeros(comparison.rows, dtype=bool)
    for spot in sorted(found, key=_worst_first):
        if 2 * np.count_nonzero(found[spot] & covered) < spot.rows:
            kept.append(spot)
            covered |= found[spot]
    return kept[:MOST_LOSSES]


def _worst_first(spot: Spot) -> float:
    return -spot.finding.harm
