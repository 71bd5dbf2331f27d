"""Count, combine and cut codes: the whole numbers that stand for each row's label or time."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .arrays import Codes


def count_distinct(codes: Codes) -> int:
    """How many different codes occur."""
    return int(np.count_nonzero(np.bincount(codes)))


def renumbered(codes: Codes) -> Codes:
    """The codes in the same order, numbered from 0 without a gap."""
    return (np.cumsum(np.bincount(codes) > 0) - 1)[codes]


def combined(columns: Sequence[Codes]) -> Codes:
    """One number for each combination of several columns' numbers, in order of appearance."""
    codes = columns[0]
    for column in columns[1:]:
        codes = pd.factorize(codes * (int(column.max(initial=0)) + 2) + column + 1)[0]
    return codes


def occurrences(codes: Codes) -> Codes:
    """For each row, how many earlier rows have its number."""
    return np.asarray(pd.Series(codes).groupby(codes, sort=False).cumcount(), dtype=np.intp)


def runs_of(codes: Codes, count: int) -> Codes:
    """Each row's run, of `count` runs of neighbouring codes with about equally many rows."""
    sizes = np.bincount(codes)
    return ((np.cumsum(sizes) - sizes) * count // len(codes))[codes]
