"""Choose the sheet of a workbook that holds the predictions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from rootmean.findings import AmbiguityError, WayOut
from rootmean.metrics.wording.rounding import counted, listed
from rootmean.readers.names import names_meaning, words
from rootmean.readers.parse.header import Header, find_header, number_cells

from .objects import spell

_MUCH_LONGER = 3
_CLOSE_FIT = 0.5
"""The most squared error, as a share of a column's variance, in what could predict it."""
_MOST_COMPARED = 200


@dataclass(frozen=True)
class Survey:
    """What a sheet's first rows show."""

    name: str
    header: Header
    rows: int
    has_numbers: bool
    names_actual: bool
    names_models: bool
    has_close_columns: bool

    @classmethod
    def of(cls, name: str, head: Sequence[Sequence[object]], height: int) -> Self:
        text = [list(map(spell, row)) for row in head]
        header = find_header(text)
        return cls(
            name,
            header,
            height - header.body,
            bool(number_cells([cell for row in text[header.body :] for cell in row]).any()),
            bool(names_meaning(header.names, "actual", "likely_actual")),
            bool(names_meaning(header.names, "prediction", "model")),
            _has_close_columns(head[header.body :]),
        )

    @property
    def could_be_scored(self) -> bool:
        """Whether its names or its values suggest predictions, on rows that are held out."""
        named = self.has_numbers and self.names_actual and self.names_models
        return (named or self.has_close_columns) and not {"train", "training"} & {*words(self.name)}


def likeliest(sheets: Sequence[Survey]) -> Survey:
    """The sheet that says most, and then the longest. Asks if it may only sum up another."""
    best = max(
        sheets,
        key=lambda s: (s.has_numbers, s.could_be_scored, s.names_actual, s.names_models, s.rows),
    )
    longer = [s.name for s in sheets if s.could_be_scored and s.rows > _MUCH_LONGER * best.rows]
    if longer:
        raise AmbiguityError(
            f"Sheet {best.name} looks like predictions, but has only {counted(best.rows, 'row')}, "
            f"and they could be in {listed(longer)} instead.",
            WayOut("choose the sheet", "sheet", among=(*longer, best.name)),
        )
    return best


def _has_close_columns(rows: Sequence[Sequence[object]]) -> bool:
    """Whether one column of numbers is near enough to another to be a prediction of it."""
    if len(rows) < 3:
        return False
    numbers = [[cell if type(cell) in (int, float) else np.nan for cell in row] for row in rows]
    frame = pd.DataFrame(numbers).dropna(axis="columns", thresh=len(rows) // 2 + 1)
    values = frame.iloc[:, :_MOST_COMPARED].dropna().to_numpy(np.float64)
    if len(values) < 3:
        return False
    with np.errstate(all="ignore"):
        errors = np.mean((values[:, :, None] - values[:, None, :]) ** 2, axis=0)
        return bool(((errors > 0) & (errors < _CLOSE_FIT * values.var(axis=0))).any())
