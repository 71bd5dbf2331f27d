"""The ways in which rows may depend on each other, each as a partition into blocks."""

from dataclasses import dataclass

import numpy as np

from ..predictions import Predictions
from ..scoring.arrays import Codes
from ..scoring.codes import count_distinct, occurrences, renumbered, runs_of
from ..scoring.sums import Blocks
from ..wording.rounding import counted, listed

MOST_BLOCKS = 1024
"""Sums over this many blocks say as much about uncertainty as the rows themselves."""

FEWEST_UNITS = 4.5
"""A test across fewer groups or times than about five has no power."""


@dataclass(frozen=True, eq=False)
class Partition:
    """The rows in blocks, inside each of which the errors may move together."""

    blocks: Blocks
    in_sequence: bool
    """Whether neighbouring blocks may move together, as well as the rows inside each."""
    scales_differ: bool = False
    """Whether some blocks are expected to hold larger values: cities, or a file sorted by size."""


@dataclass(frozen=True)
class Dependence:
    """The partitions that a test must allow for, and how to say so."""

    partitions: tuple[Partition, ...]
    """The finest first."""
    assumption: str
    directions: str
    """Completes "the lead is uneven …"."""


def dependence_of(predictions: Predictions) -> Dependence:
    """How these rows may depend on each other: by their order, their groups and their times.

    File order is always allowed for, since files come sorted.
    """
    rows, groups, times = len(predictions), predictions.groups, predictions.times
    by_group, by_time = _by(predictions.names.group), _by(predictions.names.time)
    if groups is not None and count_distinct(groups) in (1, rows):
        groups = None
    clock = times if times is not None and _enough(times) else None

    if groups is not None and not _enough(groups):
        return Dependence(
            (periods_of(groups, times),),
            f"The verdict is about these {count_distinct(groups):,} groups{by_group} only: "
            "they are too "
            "few, or too uneven, to speak for others. Within them, it allows for errors that "
            f"carry over {'from row to row' if clock is None else 'in time' + by_time}.",
            "along the file" if clock is None else "over time",
        )

    count = min(rows, MOST_BLOCKS)
    runs = Blocks(np.arange(count) * rows // count)
    partitions = [
        Partition(runs, in_sequence=True, scales_differ=groups is not None or _by_size(predictions))
    ]
    shared, directions = ["neighbouring rows"], []
    if groups is not None:
        partitions.append(Partition(_blocks(groups), in_sequence=False, scales_differ=True))
        directions.append("across groups")
        shared.append(f"rows in each of the {count_distinct(groups):,} groups{by_group}")
    if clock is not None:
        partitions.append(Partition(_blocks(clock), in_sequence=True))
        directions.append("over time")
        shared.append(f"rows close in time{by_time}")
    assumption = (
        f"The verdict allows for {listed(shared)} having similar errors, "
        "and takes other rows as independent."
    )
    if times is not None and clock is None and 1 < count_distinct(times) < rows:
        moments = counted(count_distinct(times), "time")
        assumption += f" It is about these {moments}{by_time} only: too few to speak for others."
    return Dependence(tuple(partitions), assumption, " or ".join(directions) or "along the file")


def periods_of(groups: Codes, times: Codes | None) -> Partition:
    """Blocks across the groups: by time if there are enough times, or by place in the group."""
    clock = times if times is not None and _enough(times) else occurrences(groups)
    return Partition(_blocks(clock), in_sequence=True)


def alternating_signs(groups: Codes) -> Codes:
    """For each row, 1 or −1 by turns from one group to the next."""
    return 2 * (renumbered(groups) & 1) - 1


def _by(column: str | None) -> str:
    return f" (by {column})" if column else ""


def _by_size(predictions: Predictions) -> bool:
    earlier, later = predictions.actual[:-1], predictions.actual[1:]
    return bool((earlier <= later).all() or (earlier >= later).all())


def _enough(codes: Codes) -> bool:
    """Whether there are enough units, counting a few large ones among many small as a few."""
    shares = np.bincount(codes) / len(codes)
    return bool(np.square(shares).sum() * FEWEST_UNITS <= 1)


def _blocks(codes: Codes) -> Blocks:
    """One block per code, or runs of whole codes where there are too many."""
    return Blocks.of(runs_of(codes, MOST_BLOCKS) if count_distinct(codes) > MOST_BLOCKS else codes)
