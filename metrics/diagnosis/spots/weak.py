"""Weak spots: where the leader is unusually far off, and where a rival clearly beats it."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd

from ...comparison import Comparison
from ...predictions import Predictions
from ...scoring.arrays import Codes, Mask
from ..segments import FEWEST_ROWS
from .bins import bins_of
from .contrast import clusters_of
from .leaks import leaky_columns
from .measures import Loss, Misses
from .peers import Peers, loss_scores, miss_scores
from .search import Search
from .spans import Clause, Spans

MOST_ROWS, MOST_CELLS, SMALLEST_SAMPLE = 100_000, 5_000_000, 5000
"""A larger table is searched on a sample of its rows. What is found is measured on every row."""

MOST_RIVALS = 10
MOST_ERROR_SPOTS, MOST_LOSSES = 4, 2
ALIKE = 1 / 3
"""Two spots that share this much of the rows in either are one finding."""

type Select = Callable[[tuple[Clause, ...]], Mask]
"""Gives the rows that meet some clauses."""


@dataclass(frozen=True)
class Spot:
    """Some rows on which the leader is weak."""

    clauses: tuple[Clause, ...]
    rows: int
    finding: Misses | Loss


type Found = tuple[Spot, Mask]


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
    rows, rivals = _rows_to_search(*features.shape), _rivals(comparison)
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
    spots = _spots(comparison, Spans(honest), sample, select) if honest else []
    return WeakSpots(
        len(rows),
        tuple(name for name in features.columns if name not in leaky),
        tuple(name for name in features.columns if name in leaky),
        rivals,
        tuple(sorted(spots, key=lambda spot: -spot.finding.harm)),
    )


def _rows_to_search(rows: int, columns: int) -> Codes:
    most = min(max(MOST_CELLS // max(columns, 1), SMALLEST_SAMPLE), MOST_ROWS)
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def _rivals(comparison: Comparison) -> tuple[str, ...]:
    metric = comparison.metric
    scored = (each for each in comparison.models[1:] if not math.isnan(each.scores[metric.key]))
    return tuple(model.name for model in islice(scored, MOST_RIVALS if metric.testable else 0))


def _spots(comparison: Comparison, spans: Spans, sample: Predictions, select: Select) -> list[Spot]:
    leader, rivals = comparison.models[0].name, _rivals(comparison)
    search, peers = partial(Search, spans, clusters_of(sample)), Peers.by(sample.models[leader])
    own, *others = (np.abs(sample.actual - sample.models[name]) for name in (leader, *rivals))
    # A rival that only loses by less in a spot has not won there, hence the floor.
    by_rival = {
        name: search(loss_scores(peers, own, misses), floor=0, searches=len(rivals))
        for name, misses in zip(rivals, others, strict=True)
    }
    errors = _without_repeats(_error_spots(comparison, search(miss_scores(peers, own)), select))
    return errors + _without_repeats(_losses(comparison, by_rival, select))[:MOST_LOSSES]


def _error_spots(comparison: Comparison, search: Search, select: Select) -> Iterator[Found]:
    scored, leader = comparison.board.scored, comparison.models[0].name
    peers = None
    for clauses in islice(search, MOST_ERROR_SPOTS):
        inside, peers = select(clauses), peers or Peers.by(scored.models[leader])
        if misses := Misses.of(scored, leader, inside, peers):
            yield Spot(clauses, int(inside.sum()), misses), inside


def _losses(comparison: Comparison, searches: dict[str, Search], select: Select) -> Iterator[Found]:
    for rival, search in searches.items():
        for clauses in islice(search, MOST_LOSSES):
            inside = select(clauses)
            if loss := Loss.of(comparison, rival, inside):
                yield Spot(clauses, int(inside.sum()), loss), inside


def _without_repeats(found: Iterable[Found]) -> list[Spot]:
    """Worst first, without any spot that has much the same rows as a worse one."""
    kept: dict[Spot, Mask] = {}
    for spot, inside in sorted(found, key=lambda each: -each[0].finding.harm):
        if all((inside & rows).sum() < ALIKE * (inside | rows).sum() for rows in kept.values()):
            kept[spot] = inside
    return list(kept)
