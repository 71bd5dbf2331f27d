"""Clock: turns a column of times into moments to show, and into ticks to count with."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rootmean.metrics.forecasts.steps import (
    holidays_of,
    in_days,
    in_working_days,
    on_weekend,
    step_name,
)
from rootmean.metrics.scoring.arrays import Floats


@dataclass(frozen=True, eq=False)
class Clock:
    dated: bool
    code: str | None = None
    """How numbers such as 202401 spell a month or a week."""
    holidays: Floats | None = None
    """Only where the data skips weekends."""

    @classmethod
    def of(cls, *columns: pd.Series) -> Self:
        """The first column holds the rows' own times, and the others their history or cutoffs."""
        if columns[0].dtype.kind != "M":
            code = _code_of(cls(False).ticks(columns[0]))
            return cls(code is not None, code)
        plain = cls(True)
        if on_weekend(plain.ticks(columns[0].iloc[:: len(columns[0]) // 1000 | 1])).any():
            return plain
        return replace(plain, holidays=holidays_of(*map(plain.ticks, columns)))

    def moments(self, column: pd.Series) -> NDArray[Any]:
        """Dates, or else numbers."""
        if column.dtype.kind == "M":
            return column.to_numpy()
        numbers = pd.to_numeric(column, errors="coerce").to_numpy(np.float64, na_value=np.nan)
        if self.code is None:
            return numbers
        places, distinct = pd.factorize(numbers, use_na_sentinel=False)
        firsts = [f"{number:.0f} 1" for number in distinct]
        return pd.to_datetime(firsts, format=self.code, errors="coerce").to_numpy()[places]

    def ticks(self, column: pd.Series) -> Floats:
        """The times as numbers to count with: the ticks of a Timeline."""
        if not self.dated:
            return self.moments(column)
        days = in_days(self.moments(column))
        return days if self.holidays is None else in_working_days(days, self.holidays)

    def name_of(self, steps: Floats) -> str:
        """What to call steps of these lengths in ticks."""
        if self.holidays is not None:
            return "working day" if (steps == 1).all() else "step"
        return step_name(steps) if self.dated else "step"


def _code_of(numbers: Floats) -> str | None:
    known = numbers[np.isfinite(numbers)]
    if not len(known) or known.min() < 190_001 or known.max() > 210_053:
        return None
    parts = np.unique(known % 100)
    if (parts % 1).any() or parts[0] < 1 or parts[-1] > 53:
        return None
    return "%Y%m %d" if parts[-1] <= 12 else "%G%V %u"
