"""Find a forecast's times, horizons and prediction intervals among a dataset's columns."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rootmean.dataset import Dataset
from rootmean.metrics.forecasts.history import series_of
from rootmean.metrics.forecasts.inputs import Bounds, ForecastInputs, History, Timeline
from rootmean.metrics.scoring.arrays import Codes, Floats

from .bounds import bound_columns
from .clock import Clock
from .horizons import (
    HORIZON,
    cutoff_column,
    horizons_as_models,
    horizons_from_cutoffs,
    stated_horizons,
)
from .observations import Observations
from .series import JOIN
from .time_parts import can_be_joined, joined_time

_KNOWN = ("missing", "training")
"""The kinds of row that are not scored, but whose actual values were known all the same."""


def with_forecast(dataset: Dataset, rows: Observations) -> Dataset:
    """The dataset with its ForecastInputs, and with a column for the horizon if that is known."""
    predictions, table = dataset.predictions, dataset.table
    time = predictions.names.time
    about = [
        name for name in table.columns if name not in (rows.actual, rows.weight, time, *rows.models)
    ]
    horizons, stated = stated_horizons(table, about, time)
    timeline = cutoff = None
    if time:
        cutoff = cutoff_column(table, about, time)
        logged = rows.sides[rows.models[0]].undo_log1p
        timeline, clock = _timeline(dataset, time, cutoff, logged=logged)
        horizons = horizons or horizons_from_cutoffs(timeline, clock, series_of(predictions))
    bounds, used = _bounds(rows)
    inputs = ForecastInputs(timeline, horizons, bounds, horizons_as_models(rows.models))
    if not (timeline or horizons or bounds or inputs.horizons_as_models):
        return dataset

    segments = [name for name in dataset.segment_columns if name not in used]
    if horizons and not any(name.casefold() == HORIZON for name in table.columns):
        table = table.copy(deep=False)
        table[HORIZON] = horizons.values
    if horizons and np.nanmin(horizons.values) < np.nanmax(horizons.values):
        segments = list(dict.fromkeys([*segments[:1], stated or HORIZON, *segments]))
    return replace(
        dataset,
        predictions=replace(predictions, forecast=inputs),
        table=table,
        segment_columns=tuple(segments),
        unused_columns=tuple(
            name for name in dataset.unused_columns if name not in (*used, stated, cutoff)
        ),
    )


def _bounds(rows: Observations) -> tuple[tuple[Bounds, ...], set[str]]:
    """Every model's intervals, and the columns that they came from."""
    found, used = [], set()
    for position, model in enumerate(rows.models):
        sides = rows.sides[model]
        for columns in bound_columns(sides, rows.actual):
            lower, upper = sides.numbers(columns.lower), sides.numbers(columns.upper)
            found.append(Bounds(position, columns.level, lower, upper))
            used |= {columns.lower, columns.upper}
    return tuple(found), used


def _timeline(
    dataset: Dataset, time: str, cutoff: str | None, *, logged: bool
) -> tuple[Timeline, Clock]:
    """With `logged`, the rows that were left out still hold log(1 + value)."""
    predictions, table = dataset.predictions, dataset.table
    series, times, values = _unscored(dataset, time)
    cutoffs = [table[cutoff]] if cutoff else []
    clock = Clock.of(table[time], times, *cutoffs)
    ticks = clock.ticks(table[time])
    history = History(series_of(predictions), ticks, predictions.actual)
    if len(series):
        history = History(
            np.concatenate((series, history.series)),
            np.concatenate((clock.ticks(times), ticks)),
            np.concatenate((np.expm1(values) if logged else values, history.values)),
        )
    return Timeline(clock.moments(table[time]), ticks, history, *map(clock.ticks, cutoffs)), clock


def _unscored(dataset: Dataset, time: str) -> tuple[Codes, pd.Series, Floats]:
    """The series, times and actual values of rows such as a history with no predictions."""
    predictions, table = dataset.predictions, dataset.table
    actual, group = predictions.names.actual, predictions.names.group
    names = list(dict.fromkeys(filter(None, (time, actual, group))))
    unscored = (_with_time(item.rows, time) for item in dataset.left_out if item.kind in _KNOWN)
    pieces = [
        rows[names]
        for rows in unscored
        if rows.dtypes.get(time) == table[time].dtype and set(names) <= set(rows)
    ]
    rows = pd.concat(pieces) if pieces else table[names].iloc[:0]
    series = np.zeros(len(rows), dtype=np.intp)
    if group and pieces:
        codes = pd.Series(series_of(predictions), table[group])
        series = rows[group].map(codes[~codes.index.duplicated()]).fillna(-1).to_numpy(np.intp)
    values = pd.to_numeric(rows[actual], errors="coerce").to_numpy(np.float64, na_value=np.nan)
    known = series >= 0
    return series[known], rows[time][known], values[known]


def _with_time(rows: pd.DataFrame, time: str) -> pd.DataFrame:
    """Only the rows that are scored have had the parts of their time put together."""
    parts = time.split(JOIN)
    return rows.assign(**{time: joined_time(rows, parts)}) if can_be_joined(rows, parts) else rows
