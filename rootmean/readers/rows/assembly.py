"""Turn the parts that hold actual values and predictions into one Dataset."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from rootmean.dataset import Dataset, LeftOut
from rootmean.findings import InputError, Note, WayOut
from rootmean.metrics.predictions import ColumnNames, Predictions
from rootmean.metrics.wording.rounding import listed
from rootmean.options import Options
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.layout import Layout

from .conditions import Condition, meeting, mentioned
from .context import Context, find_context, time_codes
from .forecast import with_forecast
from .observations import Observations, observe
from .pairing import pair
from .screens import screened_parts
from .series import group_codes


def dataset_of(title: str, layout: Layout, options: Options, notes: Sequence[Note]) -> Dataset:
    """Pair the rows, and choose among them in every way but the filter."""
    pairing = pair(screened_parts(layout, options), options)
    rows, source = observe(pairing, options), pairing.places[0].part.table
    context = find_context(rows, source, pairing.ids, options, layout.foreign)
    table = _as_scored(rows.frame, rows, options)
    if context.joined:
        table = table.assign(**context.joined)
    dataset = Dataset(
        title=title,
        predictions=_in_context(_predictions(table, rows), table, source, context),
        table=table,
        id_columns=context.ids,
        segment_columns=context.segments,
        unused_columns=context.unused,
        possible_models=layout.possible_models,
        left_out=_by_reason(rows.left_out),
        training=_training(rows, options),
    )
    if rows.weight and not table[rows.weight].any():
        raise InputError(
            f"{rows.weight} is 0 in every row.", WayOut("choose other weights", "weight")
        )
    dataset = with_forecast(dataset, rows)
    notes = [*notes, *pairing.notes, *layout.notes, *rows.notes, *_notes(dataset, options)]
    return replace(dataset, notes=tuple(dict.fromkeys(notes)))


def _notes(dataset: Dataset, options: Options) -> list[Note]:
    notes = []
    if dataset.unused_columns:
        text = f"Columns of numbers left unused: {listed(dataset.unused_columns, most=12)}."
        notes.append(Note("unused", text))
    if options.undo_log1p:
        text = "The values were saved as log(1 + value), and are scored on the original scale."
        notes.append(Note("undo_log1p", text))
    return notes


def _as_scored(frame: pd.DataFrame, rows: Observations, options: Options) -> pd.DataFrame:
    """The frame, with the actual values and the models on their original scale."""
    if not options.undo_log1p:
        return frame
    table = frame.copy(deep=False)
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


def _predictions(table: pd.DataFrame, rows: Observations) -> Predictions:
    return Predictions(
        table[rows.actual].to_numpy(),
        {name: table[name].to_numpy() for name in rows.models},
        table[rows.weight].to_numpy() if rows.weight else None,
        names=ColumnNames(rows.actual, rows.weight),
    )


def _in_context(
    predictions: Predictions, table: pd.DataFrame, source: Table, context: Context
) -> Predictions:
    group, time = context.group, context.time
    return replace(
        predictions,
        groups=group_codes(table[group]) if group else None,
        times=time_codes(replace(source, frame=table).instants(time)) if time else None,
        names=replace(predictions.names, group=group, time=time),
    )


def _training(rows: Observations, options: Options) -> Predictions | None:
    """The training rows that meet the filter. They have no derived column, such as a horizon."""
    if rows.training is None:
        return None
    columns = list(map(str, rows.everything.columns))
    if len(mentioned(options.where, columns)) < len(options.where):
        return None
    conditions = [Condition.parse(text, rows.everything) for text in options.where]
    needed = [rows.actual, *rows.models, rows.weight, *(each.column for each in conditions)]
    table = rows.everything[list(dict.fromkeys(filter(None, needed)))][rows.training]
    table = _as_scored(table, rows, options)
    training = _predictions(table[meeting(conditions, table)] if conditions else table, rows)
    return training if len(training.without_zero_weights()) else None


def _by_reason(left_out: Sequence[LeftOut]) -> tuple[LeftOut, ...]:
    alike: dict[tuple[str, str], list[LeftOut]] = {}
    for item in left_out:
        alike.setdefault((item.kind, item.reason), []).append(item)
    return tuple(
        LeftOut(*cause, pd.concat([item.rows for item in items])) if items[1:] else items[0]
        for cause, items in alike.items()
    )
