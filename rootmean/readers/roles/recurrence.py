"""Tell whether the same observations recur under each label of a column, as in a long table."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.codes import combined
from rootmean.readers.names import name_means
from rootmean.readers.parse.grid import spread
from rootmean.readers.parse.table import Table

from .evidence import are_whole

MOST, NEARLY_ALL = 0.5, 0.85
"""The shares that confirm what a header says, and that need no header."""
_HARDLY_ANY = 0.1
"""With no more than this share of the actual values recurring, no id need be tried."""
_VALUES_FOLLOWED = 200
_MOST_ROWS = 50_000
_MOST_NAMES = 3
"""How many columns of text are tried as the id, where no header says which it is."""
_RARE = 3
"""A value on more rows than this under one label, such as a rating, can recur by chance."""


def recurrence(
    table: Table, labels: Sequence[str], actual: str | None, within: Sequence[str] = ()
) -> float:
    """The share of observations found under most labels, for each value of the `within` columns."""
    keys = [name for name in key_columns(table) if name not in (*labels, *within)]
    if actual is None:
        return max((share_recurring(table, labels, [key]) or 0 for key in keys), default=0)
    known = [actual, *within]
    by_value = None if _are_places(table, actual) else share_recurring(table, labels, known)
    if by_value is not None and not _HARDLY_ANY < by_value <= NEARLY_ALL:
        return by_value
    # The actual values are too few to tell rows apart, so an id or their order has to help.
    names = [name for name in table.textual if name not in (*labels, *within)][:_MOST_NAMES]
    each = [[*known, key] for key in keys or names] + [[*known, *keys]] * (len(keys) > 1)
    share = max([by_value or 0, *(share_recurring(table, labels, key) or 0 for key in each)])
    return share if share > MOST else float(_in_step(table, [*labels, *within], actual))


def _are_places(table: Table, column: str) -> bool:
    """Whether the values are a run of whole numbers, such as the places that every race has."""
    values = table.sample.frame[column]
    return are_whole(table, column) and bool(values.max() - values.min() < 1.25 * values.nunique())


def _in_step(table: Table, labels: Sequence[str], actual: str) -> bool:
    """Whether every label has the very same actual values, in the same order."""
    values = table.numbers(actual)
    if np.count_nonzero(values == np.fmax.reduce(values)) < 2:
        return False
    codes = codes_of(table.frame, labels)
    if len(counts := np.bincount(codes)) < 2 or np.ptp(counts):
        return False
    values = values[np.argsort(codes, kind="stable")].reshape(len(counts), -1)
    # Rare counts agree by chance, and places in their order agree by design.
    steps = np.abs(np.diff(values[0]))
    varied = np.count_nonzero(steps) > _RARE and np.mean(steps == 1) < NEARLY_ALL
    return bool(varied and np.array_equal(values[1:], values[:-1], equal_nan=True))


def key_columns(table: Table) -> list[str]:
    """The columns that may say which observation a row is."""
    return [
        name
        for name in table.columns
        if name in table.dated or name_means(name, "id", "series", "date", "time", "calendar")
    ]


def share_recurring(table: Table, labels: Sequence[str], key: Sequence[str]) -> float | None:
    """The share for observations known by `key`. None where it tells too few of them apart."""
    sample = table.sample.frame
    width, seen = (codes_of(sample, names).max(initial=0) + 1 for names in (labels, key))
    if seen < len(sample) / 10 and len(table.frame) > 10 * _RARE * width * seen:
        return None
    rows = neighbours(table, key, labels)
    under, observations = codes_of(rows, labels), codes_of(rows, key)
    if not len(rows) or under.max() == 0:
        return 0.0
    counts = pd.Series(under).groupby([observations, under]).size()
    each = counts.groupby(level=0).agg(["size", "max"])
    # Each value counts once, so that many zeros do not pass for many observations.
    values = pd.Series(codes_of(rows, key[:1])).groupby(observations).first()
    rare = each["max"] <= _RARE
    if 2 * rare.sum() <= len(rare):
        return None
    # Rounded values often recur by chance, but seldom equally often under most labels.
    equals = counts.eq(each["max"], level=0).groupby(level=0).sum()
    recurring = (equals > width / 2)[rare]
    # An observation that is under one label only is one row, and one that recurs is several.
    rows_of = each["size"][rare]
    share = (rows_of * recurring).groupby(values).sum() / rows_of.groupby(values).sum()
    return float(np.average(share, weights=rows_of.groupby(values).max()))


def neighbours(table: Table, key: Sequence[str], others: Sequence[str]) -> pd.DataFrame:
    """All the rows of some observations. A sample of rows would hold each of them only once."""
    frame = table.frame[list(dict.fromkeys([*key, *others]))]
    if table.sample is not table:
        anchor = max(key, key=lambda name: table.sample.frame[name].nunique())
        frame = frame.take(table.cache.remember(("some", anchor), lambda: _followed(table, anchor)))
        if len(frame) > _MOST_ROWS:
            frame = frame.sort_values(list(key[::-1])).iloc[:_MOST_ROWS]
    return frame.dropna(subset=[key[0], *others[:1]])


def _followed(table: Table, column: str) -> Codes:
    """The positions of all the rows that have any of some values in this column."""
    seen = table.sample.frame[column].dropna().unique()
    return np.flatnonzero(table.frame[column].isin(seen[spread(len(seen), _VALUES_FOLLOWED)]))


def codes_of(frame: pd.DataFrame, columns: Sequence[str]) -> Codes:
    """One number for each combination of values, exactly as they are spelled."""
    return combined([pd.factorize(frame[name], use_na_sentinel=False)[0] for name in columns])
