"""Table: one file's rows, with each column as numbers, dates or text."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from rootmean.cache import Cache
from rootmean.dataset import LeftOut
from rootmean.findings import Note
from rootmean.metrics.scoring.arrays import Floats, Mask
from rootmean.metrics.scoring.labels import TEXT
from rootmean.readers.file import File

from .grid import spread

SAMPLE_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Table:
    """One file's rows. It is shared between readings, so nothing may write to it."""

    file: File
    frame: pd.DataFrame
    """Indexed by row number. Numbers are float64, dates are as written, and the rest is text."""
    unread: Mapping[str, pd.Series]
    """By column and row number, the text of cells that should be numbers or dates and are not."""
    unnamed: frozenset[str] = frozenset()
    """The columns with no header, whose names come from their positions."""
    sheet: str | None = None
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[Note, ...] = ()
    offsets: Mapping[str, pd.Series] = field(default_factory=dict)
    """For each column of dates with a time zone, how far each row is ahead of UTC."""
    cache: Cache = field(default_factory=Cache, init=False, repr=False)
    """What was slow to find out about it, which the next reading need not find again."""

    @cached_property
    def columns(self) -> list[str]:
        return list(self.frame.columns)

    @cached_property
    def numeric(self) -> list[str]:
        return self._of_kind("f")

    @cached_property
    def dated(self) -> list[str]:
        return self._of_kind("M")

    @cached_property
    def textual(self) -> list[str]:
        return self._of_kind("O")

    @cached_property
    def sample(self) -> Self:
        """The same table with at most SAMPLE_ROWS rows, in order and evenly spread."""
        if len(self.frame) <= SAMPLE_ROWS:
            return self
        return replace(self, frame=self.frame.take(spread(len(self.frame), SAMPLE_ROWS)))

    @property
    def has_header(self) -> bool:
        return len(self.unnamed) < len(self.columns)

    def numbers(self, column: str) -> Floats:
        return self.frame[column].to_numpy(np.float64)

    def instants(self, column: str) -> pd.Series:
        """A column of dates in UTC, where it has a time zone. Otherwise, the column as it is."""
        dates = self.frame[column]
        if column not in self.offsets:
            return dates
        return dates - self.offsets[column].reindex(dates.index).to_numpy()

    def as_written(self, rows: Mask) -> pd.DataFrame:
        """Some rows, with their unread cells back in place."""
        frame = self.frame[rows].copy(deep=False)
        for column, cells in self.unread.items():
            frame[column] = with_unread(frame[column], cells.reindex(frame.index))
        return frame

    def leave_out(self, rows: Mask, kind: str, reason: str) -> Self:
        if not rows.any():
            return self
        left_out = LeftOut(kind, reason, self.as_written(rows))
        return replace(self, frame=self.frame[~rows], left_out=(*self.left_out, left_out))

    def _of_kind(self, kind: str) -> list[str]:
        return [str(name) for name, dtype in self.frame.dtypes.items() if dtype.kind == kind]


def with_unread(values: pd.Series, unread: pd.Series) -> pd.Series:
    found = unread.notna().to_numpy()
    return values.astype(TEXT).mask(found, unread.to_numpy()) if found.any() else values


def counts_rows(column: pd.Series) -> bool:
    """Whether a column only numbers the rows, from 0 or 1."""
    start = pd.to_numeric(column.iloc[:1000], errors="coerce").to_numpy(np.float64)
    return start[0] in (0, 1) and bool((np.diff(start) == 1).all())
