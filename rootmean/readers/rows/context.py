"""Propose the columns that say what a row is about: its id, group, time and segments."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rootmean.findings import InputError, WayOut
from rootmean.metrics.diagnosis.splits import MOST_SEGMENTS
from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.wording.rounding import listed, shortened
from rootmean.options import Options
from rootmean.readers.lookup import find, named, require
from rootmean.readers.names import name_means, names_meaning
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.headers import is_index

from .features import features_among
from .observations import Observations
from .series import JOIN, is_fold, is_unique, joined, series_columns, varies
from .time_parts import can_be_joined, joined_time, time_parts


@dataclass(frozen=True)
class Context:
    ids: tuple[str, ...]
    group: str | None
    time: str | None
    segments: tuple[str, ...]
    unused: tuple[str, ...]
    """The columns of numbers that have no part in the comparison."""
    joined: Mapping[str, pd.Series]
    """Each row's group or time, where it takes several columns to tell it."""


def find_context(
    rows: Observations,
    source: Table,
    keys: tuple[str, ...],
    options: Options,
    foreign: Collection[str] = (),
) -> Context:
    """Choose the id, group, time and segment columns, where the user has not.

    `source` is the table that the rows came from, and `keys` the columns that paired them.
    """
    frame = rows.frame
    spent = {rows.actual, rows.weight, *rows.models, *rows.marks, *foreign}
    free = {name: kind.kind for name, kind in frame.dtypes.items() if name not in spent}
    indexes = [name for name in source.columns if name in free and is_index(source, name)]
    numeric, labels, dated = (
        [str(name) for name in free if free[name] == kind and name not in indexes] for kind in "fOM"
    )

    def chosen(name: str) -> str:
        columns = list(frame.columns)
        return named(name, columns) or require(require(name, source.columns), columns)

    def each_chosen(names: str) -> list[str]:
        whole = find(names, source.columns) or named(names, list(frame.columns))
        wanted = [names] if whole else names.split(JOIN.strip())
        return [chosen(name.strip()) for name in wanted if name]

    if options.time is None:
        parts, moments = time_parts(frame, [*numeric, *labels], _time(frame, dated, numeric))
    else:
        parts = each_chosen(options.time)
        moments = _joined_time(frame, parts) if len(parts) > 1 else None
    time, made = JOIN.join(parts), {}
    if moments is not None:
        made[time] = moments
        frame = frame.assign(**made)
    ids = [chosen(name) for name in options.id] or _ids(frame, list(map(str, free)), keys)
    # One column that paired the rows is known to tell them apart.
    unique = [name for name in ids if (name,) == keys or is_unique(frame[name])]
    categories = _categories(frame, [name for name in labels if name not in unique])
    if options.group is None:
        repeating = [name for name in labels if name not in (*unique, *parts)]
        kinds = [name for name in categories if name not in parts]
        series = series_columns(frame, repeating, kinds, numeric, ids, time)
    else:
        series = each_chosen(options.group)
    group = JOIN.join(series)
    if len(series) > 1:
        made[group] = joined(frame, series)
    if not options.id and time and not unique:
        ids = list(dict.fromkeys([*ids, *series, *parts]))
    others = [name for name in numeric if name not in (*series, *parts, *ids)]
    segments = [
        *sorted(categories, key=lambda name: name_means(name, "fold", "id")),
        *(name for name in series if name in numeric),
        *filter(None, [time]),
        *dated,
        *features_among(numeric, frame, rows.actual, rows.models),
    ]
    varied = set(varying(frame, [*segments, *others]) if segments or others else ())
    return Context(
        tuple(ids or indexes[:1]),
        group or None,
        time or None,
        tuple(name for name in dict.fromkeys(segments) if name in varied),
        # The level of the one quantile that is scored has played its part.
        tuple(
            name
            for name in others
            if name in varied or (frame[name].notna().any() and not name_means(name, "level"))
        ),
        made,
    )


def time_codes(column: pd.Series) -> Codes:
    """Each row's place in time order. A row with no time takes that of the row before."""
    if column.dtype.kind == "O":
        numbers = pd.to_numeric(column, errors="coerce")
        if len(words := column[numbers.isna()].dropna()):
            raise InputError(
                f"{column.name} cannot put rows in time order: row {words.index[0]} has "
                f"{shortened(words.iloc[0])}.",
                WayOut("choose a column of dates or numbers", "time"),
            )
        column = numbers
    if column.is_monotonic_increasing:
        values = column.to_numpy()
        return np.append(0, np.cumsum(values[1:] != values[:-1]))
    return np.maximum(pd.factorize(column.ffill().bfill(), sort=True)[0], 0)


def varying(frame: pd.DataFrame, names: Sequence[str]) -> list[str]:
    """The columns that vary. Most columns of numbers show it at once, and all in one look."""
    head = frame.iloc[:100].select_dtypes("float")
    settled = set(head.columns[np.fmin.reduce(head.to_numpy()) < np.fmax.reduce(head.to_numpy())])
    return [name for name in dict.fromkeys(names) if name in settled or varies(frame[name])]


def _time(frame: pd.DataFrame, dated: list[str], numeric: list[str]) -> str | None:
    dated = [name for name in dated if not name_means(name, "cutoff")]
    candidates = [*names_meaning(dated, "date"), *dated, *names_meaning(numeric, "date", "time")]
    return next((name for name in candidates if varies(frame[name])), None)


def _joined_time(frame: pd.DataFrame, parts: list[str]) -> pd.Series:
    if not can_be_joined(frame, parts):
        raise InputError(
            f"{listed(parts)} are not the parts of one time, as a date and an hour are.",
            WayOut("choose a column of dates or numbers", "time"),
        )
    return joined_time(frame, parts)


def _ids(frame: pd.DataFrame, free: list[str], keys: tuple[str, ...]) -> list[str]:
    if keys:
        return [name for name in keys if name in free]
    return [name for name in names_meaning(free, "id") if not is_fold(frame[name])]


def _categories(frame: pd.DataFrame, labels: list[str]) -> list[str]:
    """The labels that repeat enough to be segments. An id must, as a store's does, many times."""
    categories = []
    for name in labels:
        sample = frame[name].iloc[:100_000]
        share = 0.25 if name_means(name, "id") and not name_means(name, "series", "fold") else 0.75
        if sample.nunique() <= min(MOST_SEGMENTS, share * sample.count()) and varies(frame[name]):
            categories.append(name)
    return categories
