"""Find the column, or the pair of columns, that names each row's series."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.codes import combined
from rootmean.metrics.scoring.labels import TEXT, label_codes
from rootmean.readers.names import name_means, names_meaning

from .horizons import stated_horizons

JOIN = " + "
"""Stands between two columns in the name of a group or a time, as in store + family."""

_NEARLY_ALL = 0.95
_MOST_PAIRED = 4


def series_columns(
    frame: pd.DataFrame,
    labels: list[str],
    categories: list[str],
    numeric: list[str],
    ids: list[str],
    time: str | None,
) -> list[str]:
    """What tells the rows at one time apart, or else a series by name, or an id that repeats."""
    repeated = [name for name in ids if name in labels and (name_means(name, "id") or not ids[1:])]
    said = [
        name
        for name in dict.fromkeys([*names_meaning(labels, "series"), *repeated])
        if varies(frame[name]) and not is_fold(frame[name]) and not is_unique(frame[name])
    ]
    others = [name for name in categories if name not in said and not name_means(name, "fold")]
    numbers = [name for name in numeric if time and _could_be_codes(frame[name])]
    if not time or len(said + others + numbers) <= len(said[:1]):
        return said[:1]
    times = _moments(frame, [*labels, *numeric], time)
    if (count := times.max() + 1) > len(frame) / 1.5 and len(said) < 2:
        return said

    def recurs(codes: Codes) -> bool:
        """Whether the codes come back at most times, as a series does and a count does not."""
        return bool((codes.max() + 1) * count <= 2 * len(frame))

    tried: dict[str, Codes] = {}
    for name in (*said, *others, *numbers):
        codes = group_codes(frame[name])
        if name in numbers and not recurs(codes):
            continue
        if (name in said or not said) and _tells_apart(codes, times):
            return [name]
        tried[name] = codes
        if name not in said and said and len(tried) >= _MOST_PAIRED:
            break
    for pair in combinations(list(tried)[:_MOST_PAIRED], 2):
        codes = combined([tried[name] for name in pair])
        if recurs(codes) and _tells_apart(codes, times):
            return list(pair)
    return said[:1]


def joined(frame: pd.DataFrame, columns: Sequence[str]) -> pd.Series:
    """Each row's labels as one, such as "3, Dairy". Only the distinct ones are spelled out."""
    each = [label_codes(frame[name]) for name in columns]
    codes = combined([own for own, _ in each])
    firsts = pd.Series(codes).drop_duplicates().index
    labels = [", ".join(texts[own[row]] for own, texts in each) for row in firsts]
    return pd.Series(pd.array(labels, dtype=TEXT).take(codes), frame.index)


def group_codes(column: pd.Series) -> Codes:
    if column.dtype.kind == "O":
        return label_codes(column)[0]
    return pd.factorize(column, use_na_sentinel=False)[0]


def varies(column: pd.Series) -> bool:
    """Whether a column has two different values, gaps apart."""
    if column.iloc[:100].nunique() > 1:
        return True
    filled = column.dropna()
    return len(filled) > 0 and bool((filled != filled.iloc[0]).any())


def is_fold(column: pd.Series) -> bool:
    """Whether a column names folds, by its header or its first label. tidymodels calls it id."""
    return name_means(str(column.name), "fold") or name_means(str(column.iloc[0]), "fold")


def is_unique(column: pd.Series) -> bool:
    return column.iloc[:1000].dropna().is_unique and _sample(column).dropna().is_unique


def _could_be_codes(column: pd.Series) -> bool:
    placing = ("calendar", "time", "date", "fold", "cutoff", "horizon")
    start = column.to_numpy()[:200]
    whole = np.isfinite(start).all() and not (start % 1).any()
    return bool(whole) and not name_means(str(column.name), *placing)


def _moments(frame: pd.DataFrame, free: list[str], time: str) -> Codes:
    """A series has one row at each time, or one for each cutoff or horizon."""
    horizon = stated_horizons(frame, free, time)[1]
    names = [time, *names_meaning(frame.columns, "cutoff"), *filter(None, [horizon])]
    return combined([pd.factorize(frame[name], use_na_sentinel=False)[0] for name in names])


def _tells_apart(codes: Codes, times: Codes) -> bool:
    return bool(combined([times, codes]).max() + 1 >= _NEARLY_ALL * len(times))


def _sample(column: pd.Series) -> pd.Series:
    """Enough rows to hold both rows of some pair, if as few as one row in twenty repeats."""
    size = max(20_000, 20 * math.isqrt(len(column)))
    if len(column) <= size:
        return column
    return column.take(np.sort(np.random.default_rng(0).choice(len(column), size, replace=False)))
