"""Propose the columns that say what a row is about: its id, group, time and segments."""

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
from rootmean.readers.roles.models import is_index

from .observations import Observations

_SAMPLE_ROWS = 100_000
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
    rows: Observations, source: Table, keys: tuple[str, ...], options: Options
) -> Context:
    """`source` is the table that the rows came from, and `keys` the columns that paired them."""
    frame = rows.frame
    free = [name for name in frame.columns if name not in (rows.actual, rows.weight, *rows.models)]
    indexes = [name for name in free if name in source.columns and is_index(source, name)]
    numeric = [name for name in free if frame[name].dtype.kind == "f" and name not in indexes]
    labels = [name for name in free if frame[name].dtype.kind == "O" and name not in indexes]

    def chosen(name: str) -> str:
        return named(name, list(frame.columns)) or _kept(require(name, source.columns), frame)

    time = _time(frame, free) if options.time is None else options.time and chosen(options.time)
    ids = [chosen(name) for name in options.id] or _ids(frame, free, keys)
    if options.group is None:
        group = _group(frame, labels, ids, time)
    else:
        group = options.group and chosen(options.group)
    if not options.id and time and not _identify(frame, ids):
        ids = list(dict.fromkeys(filter(None, [*ids, group, time])))
    features = [name for name in numeric if name not in (group, time, *ids)]
    unused = [name for name in features if frame[name].notna().any()]
    dated = [name for name in free if frame[name].dtype.kind == "M"]
    segments = [
        *sorted(_categories(frame, labels), key=lambda name: name_means(name, "fold", "id")),
        *filter(None, [group if group in numeric else None, time]),
        *dated,
        *(
            name
            for name in numeric
            if not name_means(name, "error", "bound", "quantile", "derived", "id")
        ),
    ]
    varied = [name for name in dict.fromkeys(segments) if _varies(frame[name])]
    return Context(
        tuple(ids or indexes[:1]), group or None, time or None, tuple(varied), tuple(unused)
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
    return np.maximum(pd.factorize(column.ffill().bfill(), sort=True)[0], 0)


def _kept(name: str, frame: pd.DataFrame) -> str:
    return require(name, list(frame.columns))


def _time(frame: pd.DataFrame, free: list[str]) -> str | None:
    dated = [
        name for name in free if frame[name].dtype.kind == "M" and not name_means(name, "cutoff")
    ]
    numbered = [
        name for name in names_meaning(free, "date", "time") if frame[name].dtype.kind == "f"
    ]
    candidates = [*names_meaning(dated, "date"), *dated, *numbered]
    return next((name for name in candidates if _varies(frame[name])), None)


def _ids(frame: pd.DataFrame, free: list[str], keys: tuple[str, ...]) -> list[str]:
    if keys:
        return [name for name in keys if name in frame]
    return [name for name in names_meaning(free, "id") if not _is_fold(frame[name])]


def _group(frame: pd.DataFrame, labels: list[str], ids: list[str], time: str | None) -> str | None:
    """A series by name, or else an id that repeats, or else what tells rows at one time apart."""
    candidates = [
        *names_meaning(labels, "series"),
        *(name for name in ids if name in labels and name_means(name, "id")),
    ]
    if len(ids) == 1 and ids[0] in labels:
        candidates += ids
    for name in dict.fromkeys(candidates):
        if _varies(frame[name]) and not _is_fold(frame[name]) and not _identify(frame, [name]):
            return name
    if time is None:
        return None
    moments = [time, *names_meaning(frame.columns, "cutoff")]
    times = combined([pd.factorize(frame[name], use_na_sentinel=False)[0] for name in moments])
    if times.max() + 1 > len(frame) / 1.5:
        return None
    for name in _categories(frame, labels):
        pairs = combined([times, group_codes(frame[name])])
        if not name_means(name, "fold") and pairs.max() + 1 >= _NEARLY_ALL * len(frame):
            return name
    return None


def _is_fold(column: pd.Series) -> bool:
    """tidymodels calls its column of folds id."""
    return name_means(str(column.name), "fold") or name_means(str(column.iloc[0]), "fold")


def _identify(frame: pd.DataFrame, ids: list[str]) -> bool:
    return any(_is_unique(frame[name]) for name in ids)


def _is_unique(column: pd.Series) -> bool:
    filled = column.dropna() if column.hasnans else column
    return filled.iloc[:1000].is_unique and filled.is_unique


def _categories(frame: pd.DataFrame, labels: list[str]) -> list[str]:
    sample = frame[labels].iloc[:_SAMPLE_ROWS]
    counts = {name: sample[name].nunique() for name in labels}
    return [
        name
        for name, count in counts.items()
        if count <= min(MOST_SEGMENTS, 0.75 * sample[name].count()) and _varies(frame[name])
    ]


def _varies(column: pd.Series) -> bool:
    if column.iloc[:100].nunique() > 1:
        return True
    filled = column.dropna()
    return len(filled) > 0 and bool((filled != filled.iloc[0]).any())
