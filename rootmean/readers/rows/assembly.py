"""Put the observations and their context together as a Dataset."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rootmean.dataset import Dataset, LeftOut
from rootmean.findings import InputError, Note, WayOut
from rootmean.metrics.predictions import ColumnNames, Predictions
from rootmean.metrics.wording.rounding import listed
from rootmean.options import Options
from rootmean.readers.file import File

from .context import Context, group_codes, time_codes
from .observations import Observations


def assemble(
    files: Sequence[File], options: Options, rows: Observations, context: Context, notes: list[Note]
) -> Dataset:
    table = _on_original_scale(rows) if options.undo_log1p else rows.frame
    notes = [*notes, *rows.notes]
    if context.unused:
        text = f"Columns of numbers left unused: {listed(context.unused, most=12)}."
        notes.append(Note("unused", text))
    if options.undo_log1p:
        text = "The values were saved as log(1 + value), and are scored on the original scale."
        notes.append(Note("undo_log1p", text))
    return Dataset(
        title=listed([file.short_name for file in files]),
        predictions=_predictions(table, rows, context),
        table=table,
        id_columns=context.ids,
        segment_columns=context.segments,
        unused_columns=context.unused,
        left_out=_by_reason(rows.left_out),
        notes=tuple(dict.fromkeys(notes)),
    )


def _on_original_scale(rows: Observations) -> pd.DataFrame:
    table = rows.frame.copy(deep=False)
    for name in (rows.actual, *rows.models):
        with np.errstate(over="ignore"):
            values = np.expm1(table[name].to_numpy())
            too_large = np.isinf(values * values)
        if too_large.any():
            first = int(too_large.argmax())
            raise InputError(
                f"{name} is {table[name].iloc[first]:g} in row {table.index[first]}, too large to "
                "be log(1 + value).",
                WayOut("turn off Undo log1p", "undo_log1p", False),
            )
        table[name] = values
    return table


def _predictions(table: pd.DataFrame, rows: Observations, context: Context) -> Predictions:
    weights = table[rows.weight].to_numpy() if rows.weight else None
    if weights is not None and not weights.any():
        raise InputError(
            f"{rows.weight} is 0 in every row.", WayOut("choose other weights", "weight")
        )
    return Predictions(
        table[rows.actual].to_numpy(),
        {name: table[name].to_numpy() for name in rows.models},
        weights,
        group_codes(table[context.group]) if context.group else None,
        time_codes(table[context.time]) if context.time else None,
        ColumnNames(rows.actual, rows.weight, context.group, context.time),
    )


def _by_reason(left_out: Sequence[LeftOut]) -> tuple[LeftOut, ...]:
    pieces: dict[tuple[str, str], list[pd.DataFrame]] = {}
    for item in left_out:
        pieces.setdefault((item.kind, item.reason), []).append(item.rows)
    return tuple(LeftOut(*cause, pd.concat(rows)) for cause, rows in pieces.items())
