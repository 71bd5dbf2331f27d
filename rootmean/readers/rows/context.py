"""Propose the columns that say what a row is about: its id, group, time and segments."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rootmean.findings import InputError, WayOut
from rootmean.metrics.diagnosis.splits import MOST_SEGMENTS
from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.labels import combined, label_codes
from rootmean.metrics.wording.rounding import shortened
from rootmean.options import Options
from rootmean.readers.lookup import named, require
from rootmean.readers.names import name_means, names_meaning
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.headers import is_index

from .features import features_among
from .observations import Observations

_NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Context:
    ids: tuple[str, ...]
    group: str | None
    time: str | None
    segments: tuple[str, ...]
    unused: tuple[str, ...]
    """The columns of numbers that have no part in the comparison."""


def find_context(
    rows: Observations,
    source: Table,
    keys: tuple[str, ...],
    options: Options,
    foreign: Collection[str] = (),
) -> Context:
    """`source` is the table that the rows came from, and `keys` the columns that paired them."""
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

    time = options.time and chosen(options.time)
    time = _time(frame, dated, numeric) if time is None else time
    ids = [chosen(name) for name in options.id] or _ids(frame, list(map(str, free)), keys)
    # One column that paired the rows is known to tell them apart.
    unique = [name for name in ids if (name,) == keys or _is_unique(frame[name])]
    categories = _categories(frame, [name for name in labels if name not in unique])
    group = options.group and chosen(options.group)
    if group is None:
        group = _named_series(frame, [name for name in labels if name not in unique], ids, time)
        group = group or (time and _panel_series(frame, categories, numeric, time))
    if not options.id and time and not unique:
        ids = list(dict.fromkeys(filter(None, [*ids, group, time])))
    others = [name for name in numeric if name not in (group, time, *ids)]
    segments = [
        *sorted(categories, key=lambda name: name_means(name, "fold", "id")),
        *filter(None, [group if group in numeric else None, time]),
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
    )


def group_codes(column: pd.Series) -> Codes:
    if column.dtype.kind == "O":
        return label_codes(column)[0]
    return pd.factorize(column, use_na_sentinel=False)[0]


def time_codes(column: pd.Series) -> Codes:
    """A row with no time takes that of the row before, so that it costs no row."""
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


def varies(column: pd.Series) -> bool:
    """Whether a column has two different values, gaps apart."""
    if column.iloc[:100].nunique() > 1:
        return True
    filled = column.dropna()
    return len(filled) > 0 and bool((filled != filled.iloc[0]).any())


def _time(frame: pd.DataFrame, dated: list[str], numeric: list[str]) -> str | None:
    dated = [name for name in dated if not name_means(name, "cutoff")]
    candidates = [*names_meaning(dated, "date"), *dated, *names_meaning(numeric, "date", "time")]
    return next((name for name in candidates if varies(frame[name])), None)


def _ids(frame: pd.DataFrame, free: list[str], keys: tuple[str, ...]) -> list[str]:
    if keys:
        return [name for name in keys if name in free]
    return [name for name in names_meaning(free, "id") if not _is_fold(frame[name])]


def _named_series(
    frame: pd.DataFrame, labels: list[str], ids: list[str], time: str | None
) -> str | None:
    """A series by name, or else an id that repeats."""
    repeated = [name for name in ids if name in labels and (name_means(name, "id") or not ids[1:])]
    candidates = [
        name
        for name in dict.fromkeys([*names_meaning(labels, "series"), *repeated])
        if varies(frame[name]) and not _is_fold(frame[name]) and not _is_unique(frame[name])
    ]
    if time and len(candidates) > 1:
        # Beside store_nbr, a unique_id for each store's item is the series.
        times = _moments(frame, time)
        candidates = [name for name in candidates if _tells_apart(frame[name], times)] or candidates
    return next(iter(candidates), None)


def _panel_series(
    frame: pd.DataFrame, categories: list[str], numeric: list[str], time: str
) -> str | None:
    """Under any header, the labels or whole numbers that tell rows at one time apart."""
    labels = [name for name in categories if not name_means(name, "fold")]
    numbers = [
        name
        for name in numeric
        if not name_means(name, "calendar", "time", "date", "fold", "cutoff")
        and not (frame[name].to_numpy()[:200] % 1).any()
    ]
    if not labels and not numbers:
        return None
    times = _moments(frame, time)
    if (count := times.max() + 1) > len(frame) / 1.5:
        return None
    # A count can tell rows apart too, but only a code comes back at most times.
    codes = (name for name in numbers if frame[name].nunique() * count <= 2 * len(frame))
    return next((name for name in (*labels, *codes) if _tells_apart(frame[name], times)), None)


def _moments(frame: pd.DataFrame, time: str) -> Codes:
    names = [time, *names_meaning(frame.columns, "cutoff")]
    return combined([pd.factorize(frame[name], use_na_sentinel=False)[0] for name in names])


def _tells_apart(column: pd.Series, times: Codes) -> bool:
    return bool(combined([times, group_codes(column)]).max() + 1 >= _NEARLY_ALL * len(times))


def _is_fold(column: pd.Series) -> bool:
    """tidymodels calls its column of folds id."""
    return name_means(str(column.name), "fold") or name_means(str(column.iloc[0]), "fold")


def _is_unique(column: pd.Series) -> bool:
    return column.iloc[:1000].dropna().is_unique and _sample(column).dropna().is_unique


def _sample(column: pd.Series) -> pd.Series:
    """Enough rows to hold both rows of some pair, if as few as one row in twenty repeats."""
    size = max(20_000, 20 * math.isqrt(len(column)))
    if len(column) <= size:
        return column
    return column.take(np.sort(np.random.default_rng(0).choice(len(column), size, replace=False)))


def _categories(frame: pd.DataFrame, labels: list[str]) -> list[str]:
    """The labels that repeat enough to be segments. An id must, as a store's does, many times."""
    categories = []
    for name in labels:
        sample = frame[name].iloc[:100_000]
        share = 0.25 if name_means(name, "id") and not name_means(name, "series", "fold") else 0.75
        if sample.nunique() <= min(MOST_SEGMENTS, share * sample.count()) and varies(frame[name]):
            categories.append(name)
    return categories
