"""Dataset: Predictions, with the table they came from and an account of its rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rootmean.findings import InputError, Note, WayOut
from rootmean.metrics import Predictions
from rootmean.metrics.diagnosis.splits import Split, split_by, split_by_size
from rootmean.metrics.scoring.labels import TEXT
from rootmean.options import KEEPABLE

ROWS_QUOTED = 5


@dataclass(frozen=True, eq=False)
class LeftOut:
    """The rows that were not scored for one reason."""

    kind: str
    """One word for scripts, such as "missing" or "training"."""
    reason: str
    source: pd.DataFrame
    """Indexed by row number, as the user's editor shows it."""
    picked: NDArray[np.bool_] | None = None
    """Which rows of `source` are meant, if not all. This spares copying millions of them."""

    @property
    def rows(self) -> pd.DataFrame:
        return self.source if self.picked is None else self.source[self.picked]

    @property
    def count(self) -> int:
        return len(self.source) if self.picked is None else int(np.count_nonzero(self.picked))

    @property
    def first_rows(self) -> tuple[int, ...]:
        numbers = self.source.index if self.picked is None else self.source.index[self.picked]
        return tuple(numbers.sort_values()[:ROWS_QUOTED].tolist())

    @property
    def way_out(self) -> WayOut | None:
        return WayOut("score them too", "keep", self.kind) if self.kind in KEEPABLE else None


@dataclass(frozen=True, eq=False)
class Dataset:
    """One target's predictions, and all that is known about where they came from."""

    title: str
    predictions: Predictions
    table: pd.DataFrame
    """Every column of the rows used, in the order of `predictions`, indexed by row number."""
    id_columns: tuple[str, ...] = ()
    segment_columns: tuple[str, ...] = ()
    """The columns of `table` worth splitting the scores by, likeliest first. Never a row's id."""
    unused_columns: tuple[str, ...] = ()
    """The columns of numbers in `table` that have no part in the comparison."""
    possible_models: tuple[str, ...] = ()
    """The unused columns that could be models: no id, error, bound, lag or other target."""
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[Note, ...] = ()
    training: Predictions | None = None
    """The same models on the rows that were left out as training rows."""
    origin: tuple[tuple[str, str], ...] = ()
    """For data that came from no file, what it takes to get it again, as (label, value)."""
    story: str = ""
    unit: str = ""
    """The target's unit, such as "$" or "homes", where it is known."""

    @property
    def rows_used(self) -> int:
        return len(self.predictions)

    @property
    def rows_read(self) -> int:
        return self.rows_used + sum(item.count for item in self.left_out)

    @property
    def unfiltered(self) -> pd.DataFrame:
        """The table as it was before the user's filter."""
        return next((item.source for item in self.left_out if item.kind == "filter"), self.table)

    @cached_property
    def left_out_rows(self) -> pd.DataFrame:
        """All the rows left out, with their reasons, indexed by row number."""
        if not self.left_out:
            return pd.DataFrame()
        pieces = [item.rows for item in self.left_out]
        # A column that is numbers for some reasons and text for others is shown as text.
        kinds = pd.DataFrame([{name: t.kind for name, t in p.dtypes.items()} for p in pieces])
        text = kinds.columns[(kinds.nunique() > 1) | (kinds == "O").any()]
        rows = pd.concat(
            p.astype(dict.fromkeys(text.intersection(p.columns), TEXT)) for p in pieces
        )
        reasons = pd.Index([item.reason for item in self.left_out])
        counts = [item.count for item in self.left_out]
        rows.insert(0, "Left out because", reasons.repeat(counts), allow_duplicates=True)
        return rows.sort_index(kind="stable").rename_axis("Row")

    def split(self, column: str) -> Split:
        """The segments of the column with this header."""
        actual = self.predictions.names.actual
        if column == actual:
            return split_by_size(actual, self.predictions.actual)
        if column not in self.table:
            choose = WayOut("choose a column", "by", among=(*self.segment_columns, actual))
            raise InputError(f"There is no column {column} to split by.", choose)
        # Each step ahead is a segment, where other numbers are put in bins.
        values = self.table[column]
        try:
            return split_by(values.astype("category") if column == "horizon" else values)
        except ValueError as problem:
            raise InputError(str(problem)) from None
