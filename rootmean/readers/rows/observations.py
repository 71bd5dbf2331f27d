"""Keep the observations that every model predicts, and account for the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from rootmean.dataset import LeftOut
from rootmean.findings import AmbiguityError, InputError, Note, WayOut
from rootmean.metrics.scoring.arrays import Codes, Floats
from rootmean.metrics.scoring.labels import TEXT
from rootmean.metrics.wording.rounding import counted, listed, shortened
from rootmean.options import Options
from rootmean.readers.limits import check_models
from rootmean.readers.lookup import named, require
from rootmean.readers.names import name_means
from rootmean.readers.parse.grid import Mask
from rootmean.readers.parse.table import with_unread
from rootmean.readers.roles.actual import require_numbers
from rootmean.readers.roles.part import in_one_file

from .pairing import Pairing, Placed

_PATCHY_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class _Scored:
    """A column that every row used must have a number in."""

    name: str
    place: Placed
    column: str
    numbers: Floats


@dataclass(frozen=True, eq=False)
class Sides:
    """The columns of numbers beside one model's predictions, in its own file or rows."""

    header: str
    """What its predictions are called there, such as yhat."""
    place: Placed
    used: Mask

    @property
    def names(self) -> list[str]:
        """Every column but the actual values and the models."""
        part = self.place.part
        scored = {part.actual, *part.models.values()}
        return [name for name in part.table.numeric if name not in scored]

    def numbers(self, name: str) -> Floats:
        """A column's values on the rows used, as the file has them."""
        return self.place.numbers(name)[self.used]


@dataclass(frozen=True, eq=False)
class Observations:
    frame: pd.DataFrame
    """The rows used, with a column for each model, indexed by row number."""
    actual: str
    models: tuple[str, ...]
    weight: str | None
    left_out: tuple[LeftOut, ...]
    notes: tuple[Note, ...]
    sides: Mapping[str, Sides]
    """By model."""


def observe(pairing: Pairing, options: Options) -> Observations:
    actual, weights = _actual(pairing), _weights(pairing.places[0], options.weight)
    offered = [
        _Scored(name, place, column, place.numbers(column))
        for place in pairing.places
        for name, column in place.part.models.items()
        if not named(name, options.drop)
    ]
    if not offered:
        raise InputError("Every model is set aside.", WayOut("keep at least one", "drop", ()))
    check_models(len(offered))
    if clash := {actual.name, *(weight.name for weight in weights)} & {m.name for m in offered}:
        raise InputError(f"{clash.pop()} names both a model and another column. Rename one.")
    models = [model for model in offered if np.isfinite(model.numbers).any()]
    scored = [actual, *models, *weights]
    used = np.logical_and.reduce([np.isfinite(column.numbers) for column in scored])
    if not models or not used.any():
        raise _nothing_to_score(pairing, actual, models or offered[:1], weights)
    frame = _frame(pairing, scored)
    left_out = [item for place in pairing.places for item in place.part.table.left_out]
    patchy = {}
    if not used.all():
        left_out += _omit(pairing, frame, scored)
        frame, patchy = frame[used], _patchy(actual, models)
    notes = [
        Note(
            "patchy",
            f"{name} has no prediction for {counted(cost, 'row')} that other models predict.",
            WayOut(f"set {name} aside", "drop", name),
        )
        for name, cost in patchy.items()
    ]
    if empty := [model.name for model in offered if model not in models]:
        notes.append(
            Note("empty_model", f"Set aside for having no predictions: {listed(empty, most=10)}.")
        )
    return Observations(
        frame,
        actual.name,
        tuple(model.name for model in models),
        weights[0].name if weights else None,
        tuple(left_out),
        tuple(notes),
        {model.name: Sides(model.column, model.place, used) for model in models},
    )


def _actual(pairing: Pairing) -> _Scored:
    """From the first part, with its gaps filled by other parts that have actual values."""
    first, *others = [place for place in pairing.places if place.part.actual]
    column = first.part.actual or ""
    numbers = first.numbers(column)
    for place in others if first.part.models else ():
        numbers = np.where(np.isnan(numbers), place.numbers(place.part.actual or ""), numbers)
    # A melted table has its actual values under a label, in the column of the predictions.
    melted = not others and not first.part.models and _one_file(pairing)
    return _Scored(first.part.name if melted else column, first, column, numbers)


def _one_file(pairing: Pairing) -> bool:
    return in_one_file([place.part for place in pairing.places])


def _weights(place: Placed, chosen: str | None) -> list[_Scored]:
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
    return [_Scored(column, place, column, place.numbers(column))]


def _frame(pairing: Pairing, scored: list[_Scored]) -> pd.DataFrame:
    """Every observation, with the other columns of the first part that has it."""
    first = pairing.places[0]
    if len(pairing.places) == 1 and all(column.name == column.column for column in scored):
        return first.part.table.frame
    pieces, taken = [], 0
    for place in pairing.places:
        # Observations are numbered as they first appear, so each part adds a run of them.
        own = place.part.table.frame.drop(columns=list(place.part.models.values()))
        if place.positions is None:
            pieces.append(own)
            break
        new = place.positions[taken:]
        pieces.append(own.take(new[new >= 0]))
        taken += len(pieces[-1])
    spent = {first.part.actual, *(column.name for column in scored)}
    # One model's errors and bounds say nothing of the others.
    kept = [
        name
        for name in pieces[0]
        if name not in spent and not name_means(str(name), "error", "bound")
    ]
    frame = pd.concat([_like(pieces[0][kept], piece) for piece in pieces if len(piece)])
    numbers = pd.DataFrame(
        {column.name: column.numbers for column in scored}, frame.index, copy=False
    )
    return pd.concat([frame, numbers], axis=1)


def _like(first: pd.DataFrame, piece: pd.DataFrame) -> pd.DataFrame:
    """The piece's columns that match the first's, under the first's names."""
    names = {str(name).casefold(): name for name in first}
    piece = piece.set_axis([names.get(str(name).casefold(), name) for name in piece], axis=1)
    return piece[
        [name for name in first if name in piece and piece[name].dtype == first[name].dtype]
    ]


def _omit(pairing: Pairing, frame: pd.DataFrame, scored: list[_Scored]) -> Iterator[LeftOut]:
    """Each row left out goes under the first of its faults."""
    several = not _one_file(pairing)
    open_rows = np.ones(len(frame), dtype=bool)
    for column in scored:
        gaps = np.flatnonzero(open_rows & ~np.isfinite(column.numbers))
        open_rows[gaps] = False
        if not len(gaps):
            continue
        numbers = column.place.row_numbers(gaps)
        unread = _unread(column, numbers)
        rows = frame.take(gaps)
        rows = rows.set_axis(np.where(numbers > 0, numbers, rows.index))
        where = f" in {column.place.part.name}" if several else ""
        lacker = column.place.part.name if several else column.name
        faults = {
            f"{lacker} has no matching row": numbers == 0,
            f"{column.name} is not a number{where}": unread.notna().to_numpy(),
            f"{column.name} is infinite{where}": np.isinf(column.numbers[gaps]),
        }
        faults[f"{column.name} is empty{where}"] = ~np.logical_or.reduce(list(faults.values()))
        for reason, found in faults.items():
            if found.any():
                part = rows[found]
                part[column.name] = with_unread(part[column.name], unread[found])
                yield LeftOut("missing", reason, part)


def _unread(column: _Scored, rows: Codes) -> pd.Series:
    cells = column.place.part.table.unread.get(column.column, pd.Series(dtype=TEXT))
    return cells.reindex(rows)


def _patchy(actual: _Scored, models: list[_Scored]) -> dict[str, int]:
    known: list[Mask] = [np.isfinite(model.numbers) for model in models]
    possible = np.isfinite(actual.numbers) & np.logical_or.reduce(known)
    costs = {m.name: int((possible & ~own).sum()) for m, own in zip(models, known, strict=True)}
    many = max(_PATCHY_SHARE * possible.sum(), 2)
    worst = sorted(costs, key=costs.__getitem__, reverse=True)[: min(3, len(models) - 1)]
    return {name: costs[name] for name in worst if costs[name] >= many}


def _nothing_to_score(
    pairing: Pairing, actual: _Scored, models: list[_Scored], weights: list[_Scored]
) -> InputError:
    for column in (actual, *models, *weights):
        if not np.isfinite(column.numbers).any():
            return InputError(
                f"{column.name} has no numbers, so no row can be scored. "
                "Fill it in, or choose another column."
            )
    for one, other in combinations((actual, *models, *weights), 2):
        if (np.isfinite(one.numbers) & np.isfinite(other.numbers)).any():
            continue
        if pairing.ids and one is actual and one.place is not other.place:
            return InputError(
                f"{one.place.part.name} and {other.place.part.name} share no {listed(pairing.ids)} "
                f"with numbers to score; the first has {_an_id(pairing)}.",
                "check that they are for the same rows",
                WayOut("choose the id columns", "id"),
            )
        return AmbiguityError(
            f"{one.name} and {other.name} share no row, as with predictions for training and "
            "test rows.",
            WayOut("choose models that predict the same rows", "model"),
        )
    return AmbiguityError(
        f"No row has a prediction from all of {listed([model.name for model in models], most=10)}.",
        WayOut("choose fewer models", "model"),
    )


def _an_id(pairing: Pairing) -> str:
    ids = pairing.places[0].part.table.frame[list(pairing.ids)].iloc[:1].astype(TEXT)
    return shortened(", ".join(map(str, ids.to_numpy().ravel())))
