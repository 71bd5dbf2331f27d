"""Dataset: Predictions, with the table they came from and an account of its rows."""

from dataclasses import dataclass, field

import pandas as pd

from rootmean.metrics import Predictions
from rootmean.metrics.diagnosis.splits import Split, split_by, split_by_size
from rootmean.metrics.scoring.labels import fold
from rootmean.metrics.wording.rounding import listed


class InputError(ValueError):
    """Bad or ambiguous input. The message names the cause and the way out."""


@dataclass(frozen=True)
class LeftOut:
    """The rows that were not scored for one reason."""

    reason: str
    count: int
    first_rows: tuple[int, ...]
    """The first few, numbered as the user's editor shows them."""


@dataclass(frozen=True, eq=False)
class Dataset:
    key: str
    """Differs whenever the data or a choice about it does, so caches can rely on it alone."""
    title: str
    predictions: Predictions
    table: pd.DataFrame
    """Every column of the rows used, in the order of `predictions`, indexed by row number."""
    origin: tuple[tuple[str, str], ...]
    """What it takes to get this data again, as (label, value): digests, settings or a seed."""
    id_columns: tuple[str, ...] = ()
    segment_columns: tuple[str, ...] = ()
    """The columns of `table` worth splitting the scores by, likeliest first. Never a row's id."""
    left_out: tuple[LeftOut, ...] = ()
    left_out_rows: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Those rows with their reasons, indexed by row number."""
    notes: tuple[str, ...] = ()
    """Sentences on whatever else was set aside or changed. They quote no id and no cell."""
    story: str = ""
    unit: str = ""
    """The target's unit, such as "$" or "homes", where it is known."""

    @property
    def rows_used(self) -> int:
        return len(self.predictions)

    @property
    def rows_read(self) -> int:
        return self.rows_used + sum(item.count for item in self.left_out)

    def split(self, column: str) -> Split:
        """The segments of a column, named in any letter case."""
        actual = self.predictions.names.actual
        if fold(column) == fold(actual):
            return split_by_size(actual, self.predictions.actual)
        name = next((name for name in self.table if fold(str(name)) == fold(column)), None)
        if name is None:
            choices = listed([*self.segment_columns, actual], most=12)
            raise InputError(f"There is no column {column} to split by. Choose from {choices}.")
        try:
            return split_by(self.table[name])
        except ValueError as problem:
            raise InputError(str(problem)) from None
