"""Line up the columns that are scored, and the table that holds them, by observation."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rootmean.findings import InputError, WayOut
from rootmean.metrics.scoring.arrays import Floats, Mask
from rootmean.options import Options
from rootmean.readers.limits import check_models
from rootmean.readers.lookup import require
from rootmean.readers.names import name_means
from rootmean.readers.parse.grid import spread
from rootmean.readers.roles.actual import require_numbers

from .pairing import Pairing, Placed
from .placeholders import find_placeholders

_COMPARED_ROWS = 200


@dataclass(frozen=True, eq=False)
class Scored:
    """A column that every row used must have a number in."""

    name: str
    place: Placed
    column: str
    numbers: Floats
    known: Mask
    """The observations that have a number to score."""

    @classmethod
    def of(cls, name: str, place: Placed, column: str) -> "Scored":
        numbers = place.numbers(column)
        return cls(name, place, column, numbers, np.isfinite(numbers))


def scored_columns(pairing: Pairing, options: Options) -> tuple[Scored, list[Scored], list[Scored]]:
    """The actual values, the models, and the weights if there are any."""
    actual, weights = _actual(pairing), _weights(pairing.places[0], options.weight)
    models = [
        Scored.of(name, place, column)
        for place in pairing.places
        for name, column in place.part.models.items()
    ]
    check_models(len(models))
    if clash := {actual.name, *(weight.name for weight in weights)} & {m.name for m in models}:
        raise InputError(f"{clash.pop()} names both a model and another column. Rename one.")
    if "placeholders" not in options.keep:
        actual, *models = _without_placeholders([actual, *models])
    return actual, models, weights


def _without_placeholders(columns: list[Scored]) -> list[Scored]:
    codes = find_placeholders([column.numbers for column in columns])
    return [
        column if found is None else replace(column, known=column.known & ~found)
        for column, found in zip(columns, codes, strict=True)
    ]


def _actual(pairing: Pairing) -> Scored:
    """From the first part, with its gaps filled by other parts that have actual values."""
    first, *others = [place for place in pairing.places if place.part.actual]
    column = first.part.actual or ""
    # A melted table has its actual values under a label, in the column of the predictions.
    melted = not others and not first.part.models and pairing.in_one_file
    actual = Scored.of(first.part.name if melted else column, first, column)
    for place in others:
        if first.part.models and not actual.known.all():
            own = place.numbers(place.part.actual or "")
            numbers = np.where(np.isnan(actual.numbers), own, actual.numbers)
            actual = replace(actual, numbers=numbers, known=np.isfinite(numbers))
    return actual


def _weights(place: Placed, chosen: str | None) -> list[Scored]:
    if not chosen:
        return []
    table = place.part.table
    column = require_numbers(table, require(chosen, table.columns))
    if (negative := table.numbers(column) < 0).any():
        row = table.frame.index[int(negative.argmax())]
        raise InputError(
            f"{column} is negative in row {row}, and a weight cannot be.",
            "correct it",
            WayOut("choose another column of weights", "weight"),
        )
    return [Scored.of(column, place, column)]


def joined_frame(pairing: Pairing, scored: list[Scored], wanted: Collection[str]) -> pd.DataFrame:
    """Every observation, with the first part's other columns, and the `wanted` ones of any part."""
    first = pairing.places[0]
    if len(pairing.places) == 1 and all(column.name == column.column for column in scored):
        return first.part.table.frame
    spent = {first.part.actual, *first.part.models.values(), *(column.name for column in scored)}
    names = [name for name in first.part.table.columns if name not in spent]
    own = _about_a_model(pairing, names)
    frame = _first_seen(pairing, [name for name in names if name not in own])
    added = {column.name: column.numbers for column in scored}
    for place in pairing.places:
        for name in set(wanted).intersection(place.part.table.columns) - {*frame, *added}:
            values = place.part.table.frame[name].array
            added[name] = values.take(place.rows_at(np.arange(len(frame))), allow_fill=True)
    return pd.concat([frame, pd.DataFrame(added, frame.index, copy=False)], axis=1)


def _about_a_model(pairing: Pairing, names: list[str]) -> set[str]:
    """The first part's errors and bounds, which say nothing of the other models."""
    first, *others = pairing.places
    if not first.part.models:
        return set()
    numeric = set(first.part.table.numeric).intersection(names)
    own = {name for name in numeric if name_means(name, "error", "bound", "quantile")}
    for other in others[:1]:
        # Where another model has the column too, its values settle what its name only suggests.
        shared = sorted(numeric.intersection(other.part.table.numeric))
        some = spread(pairing.count, _COMPARED_ROWS)
        rows = np.array([first.rows_at(some), other.rows_at(some)])
        ours, theirs = (
            place.part.table.frame[shared].take(at).to_numpy()
            for place, at in zip((first, other), rows[:, (rows >= 0).all(axis=0)], strict=True)
        )
        same = np.isclose(ours, theirs, equal_nan=True).all(axis=0)
        own = own.difference(shared).union(np.array(shared)[~same].tolist())
    return own


def _first_seen(pairing: Pairing, names: list[str]) -> pd.DataFrame:
    """Each observation's row in the first part that has it."""
    first, *others = pairing.places
    pieces = [first.part.table.frame[names]]
    taken = len(pieces[0])
    for place in others if first.lacking else ():
        # Observations are numbered as they first appear, so each part adds a run of them.
        new = place.rows_at(np.arange(taken, pairing.count))
        if len(rows := place.part.table.frame.take(new[new >= 0])):
            pieces.append(_like(pieces[0], rows))
            taken += len(rows)
    return pd.concat(pieces) if len(pieces) > 1 else pieces[0]


def _like(first: pd.DataFrame, piece: pd.DataFrame) -> pd.DataFrame:
    """The piece's columns that match the first's, under the first's names."""
    names = {str(name).casefold(): name for name in first}
    piece = piece.set_axis([names.get(str(name).casefold(), name) for name in piece], axis=1)
    return piece[
        [name for name in first if name in piece and piece[name].dtype == first[name].dtype]
    ]
