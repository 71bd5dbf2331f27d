"""Keep the held-out observations that every model predicts, and account for the rest."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rootmean.dataset import LeftOut
from rootmean.findings import Note
from rootmean.metrics.scoring.arrays import Floats, Mask
from rootmean.metrics.wording.rounding import listed
from rootmean.options import Options

from .counting import left_out_before_pairing
from .gaps import gap_rows, nothing_to_score, patchy_notes
from .held_out import hold_out
from .pairing import Pairing, Placed
from .scored import Scored, joined_frame, scored_columns


@dataclass(frozen=True, eq=False)
class Sides:
    """The columns of numbers beside one model's predictions, in its own file or rows."""

    header: str
    """What its predictions are called there, such as yhat."""
    place: Placed
    used: Mask
    undo_log1p: bool

    @property
    def names(self) -> list[str]:
        """Every column but the actual values and the models."""
        part = self.place.part
        scored = {part.actual, *part.models.values()}
        return [name for name in part.table.numeric if name not in scored]

    def numbers(self, name: str) -> Floats:
        """A bound's values on the rows used, on the scale on which the model is scored."""
        numbers = self.place.numbers(name)[self.used]
        with np.errstate(over="ignore"):
            return np.expm1(numbers) if self.undo_log1p else numbers


@dataclass(frozen=True, eq=False)
class Observations:
    """The rows to score, before any filter."""

    frame: pd.DataFrame
    """The rows used, with a column for each model, indexed by row number."""
    actual: str
    models: tuple[str, ...]
    weight: str | None
    left_out: tuple[LeftOut, ...]
    notes: tuple[Note, ...]
    sides: Mapping[str, Sides]
    """By model."""
    marks: tuple[str, ...]
    """The columns that set the training rows apart, if some were left out."""
    everything: pd.DataFrame
    """Every observation, whether it is used or not."""
    training: Mask | None
    """The training rows in `everything` on which every model can be scored."""


def observe(pairing: Pairing, options: Options) -> Observations:
    """Choose the observations to score, and give one reason for each that is left out.

    Being ignored comes first, then the row's use, then a gap.
    """
    actual, offered, weights = scored_columns(pairing, options)
    scorable = actual.known & np.logical_or.reduce([model.known for model in offered])
    held_out = hold_out(pairing, scorable, options)
    wanted = held_out.wanted
    models = [model for model in offered if (model.known & wanted).any()]
    scored = [actual, *models, *weights]
    complete = np.logical_and.reduce([column.known for column in scored])
    used = complete & wanted
    if not models or not used.any():
        raise nothing_to_score(pairing, actual, models or offered[:1], weights)

    frame = joined_frame(pairing, scored, held_out.columns)
    left_out, notes = left_out_before_pairing(pairing)
    left_out += [LeftOut(*cause, frame, rows) for cause, rows in held_out.others.items()]
    notes += [*held_out.notes, *_empty_notes(offered, models)]
    if (wanted & ~used).any():
        left_out += gap_rows(pairing, frame, scored, wanted)
        notes += patchy_notes(actual, models, wanted)
    return Observations(
        frame if used.all() else frame[used],
        actual.name,
        tuple(model.name for model in models),
        weights[0].name if weights else None,
        tuple(left_out),
        tuple(notes),
        {
            model.name: Sides(model.column, model.place, used, options.undo_log1p)
            for model in models
        },
        held_out.columns if held_out.notes and held_out.others else (),
        frame,
        None if held_out.training is None else held_out.training & complete,
    )


def _empty_notes(offered: list[Scored], models: list[Scored]) -> list[Note]:
    empty = [model.name for model in offered if model not in models]
    text = f"Set aside for having no predictions: {listed(empty, most=10)}."
    return [Note("empty_model", text)] if empty else []
