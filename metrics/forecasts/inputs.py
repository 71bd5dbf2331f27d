"""What a file of forecasts may hold beside the predictions."""

from dataclasses import dataclass
from typing import Self

from ..scoring.arrays import Codes


@dataclass(frozen=True, eq=False)
class ForecastInputs:
    """Previous values, horizons and prediction intervals, row by row."""

    def take(self, rows: Codes) -> Self:
        return self
