"""Put the observations and their context together as a Dataset."""

import hashlib
from collections.abc import Sequence
from dataclasses import fields

import numpy as np
import pandas as pd

from rootmean.dataset import Dataset, InputError, LeftOut
from rootmean.metrics.predictions import ColumnNames, Predictions
from rootmean.metrics.wording.rounding import listed
from rootmean.readers.choices import Choices
from rootmean.readers.file import File
from rootmean.readers.parse.table import Omitted

from .context import Context, group_codes, time_codes
from .observations import Observations

_ROWS_QUOTED = 5


def assemble(
    files: Sequence[File], choices: Choices, rows: Observations, context: Context, notes: list[str]
) -> Dataset:
    table = _on_original_scale(rows) if choices.undo_log1p else rows.frame
    notes = [*notes, *rows.notes]
    if context.unused:
        notes.append(f"Columns of numbers left unused: {listed(context.unused, most=12)}.")
    if choices.undo_log1p:
        notes.append(
            "The values were saved as log(1 + value), and are scored on the original scale."
        )
    return Dataset(
        key=_key(files, choices),
        title=listed([file.short_name for file in files]),
        predictions=_predictions(table, rows, context),
        table=table,
        origin=_origin(files, choices),
        id_columns=context.ids,
        segment_columns=context.segments,
        left_out=_left_out(rows.omitted),
        left_out_rows=_left_out_rows(rows.omitted),
        notes=tuple(dict.fromkeys(notes)),
    )


def _key(files: Sequence[File], choices: Choices) -> str:
    """Names count too, since they can name the models and the solution."""
    contents = [(file.name, file.digest) for file in files]
    return hashlib.sha256(ascii((contents, choices)).encode()).hexdigest()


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
                "be log(1 + value). Turn off Undo log1p (--undo-log1p)."
            )
        table[name] = values
    return table


def _predictions(table: pd.DataFrame, rows: Observations, context: Context) -> Predictions:
    weights = table[rows.weight].to_numpy() if rows.weight else None
    if weights is not None and not weights.any():
        raise InputError(f"{rows.weight} is 0 in every row. Choose other weights (--weight).")
    return Predictions(
        table[rows.actual].to_numpy(),
        {name: table[name].to_numpy() for name in rows.models},
        weights,
        group_codes(table[context.group]) if context.group else None,
        time_codes(table[context.time]) if context.time else None,
        ColumnNames(rows.actual, rows.weight, context.group, context.time),
    )


def _origin(files: Sequence[File], choices: Choices) -> tuple[tuple[str, str], ...]:
    origin = []
    for file in files:
        origin += [("File", file.short_name), ("SHA-256", file.digest)]
    for field in fields(choices):
        if (value := getattr(choices, field.name)) != field.default:
            text = (
                ", ".join(value) if isinstance(value, tuple) else "yes" if value is True else value
            )
            origin.append((field.name.replace("_", " ").capitalize(), text or "none"))
    return tuple(origin)


def _left_out(omitted: Sequence[Omitted]) -> tuple[LeftOut, ...]:
    numbers: dict[str, list[np.ndarray]] = {}
    for item in omitted:
        numbers.setdefault(item.reason, []).append(item.rows.index.to_numpy())
    merged = {reason: np.sort(np.concatenate(rows)) for reason, rows in numbers.items()}
    return tuple(
        LeftOut(reason, len(rows), tuple(rows[:_ROWS_QUOTED].tolist()))
        for reason, rows in merged.items()
    )


def _left_out_rows(omitted: Sequence[Omitted]) -> pd.DataFrame:
    if not omitted:
        return pd.DataFrame()
    rows = pd.concat([item.rows for item in omitted])
    # A column that is numbers for some reasons and text for others is shown as text.
    rows = rows.astype({name: "str" for name, kind in rows.dtypes.items() if kind == np.dtype("O")})
    reasons = pd.Index([item.reason for item in omitted]).repeat([len(i.rows) for i in omitted])
    rows.insert(0, "Left out because", reasons, allow_duplicates=True)
    return rows.sort_index(kind="stable").rename_axis("Row")
