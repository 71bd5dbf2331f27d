"""Target: the distribution that a scenario's actual values are drawn from."""

import math
from dataclasses import dataclass
from enum import Enum

import numpy as np

from rootmean.findings import InputError
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import rounded

LARGEST = 1e6
"""Of a centre or a spread."""

LEAST_POSITIVE_MEAN = 0.01


class Shape(Enum):
    NORMAL = "Normal"
    LOGNORMAL = "Log-normal"
    COUNTS = "Counts with zeros"


@dataclass(frozen=True)
class Target:
    """`centre` and `spread` are what was asked for; `mean` and `sd` the nearest the shape has."""

    shape: Shape
    centre: float
    spread: float

    def __post_init__(self) -> None:
        require_within("The mean", self.centre, -LARGEST, LARGEST)
        require_within("The SD", self.spread, 0, LARGEST)

    @property
    def mean(self) -> float:
        return self.centre if self.shape is Shape.NORMAL else max(self.centre, LEAST_POSITIVE_MEAN)

    @property
    def sd(self) -> float:
        return max(self.spread, math.sqrt(self.mean)) if self.shape is Shape.COUNTS else self.spread

    @property
    def lacks_zeros(self) -> bool:
        """Counts of which fewer than 1 in 100 are 0, by the negative binomial's formula."""
        if self.shape is not Shape.COUNTS:
            return False
        ratio = self._excess / self.mean
        zeros = math.exp(-self.mean * (math.log1p(ratio) / ratio if ratio else 1))
        return zeros < 0.01

    @property
    def _excess(self) -> float:
        """The variance beyond that of Poisson counts."""
        return max(self.spread**2 - self.mean, 0)

    def draw(self, random: np.random.Generator, rows: int) -> Floats:
        if self.shape is Shape.NORMAL:
            return random.normal(self.mean, self.sd, rows)
        if self.shape is Shape.LOGNORMAL:
            return self.mean * factors(random, self.sd / self.mean, rows)
        # Negative binomial: Poisson counts whose rate varies by as much as the SD calls for.
        rates = np.full(rows, self.mean)
        if self._excess:
            rates = random.gamma(self.mean**2 / self._excess, self._excess / self.mean, rows)
        return random.poisson(rates).astype(np.float64)

    def __str__(self) -> str:
        return f"{self.shape.value.lower()}, mean {plain(self.mean)}, SD {plain(self.sd)}"


def factors(random: np.random.Generator, sd: float, rows: int) -> Floats:
    """Log-normal values with a mean of 1. Multiplying by them never changes a sign."""
    variance = math.log1p(sd**2)
    return np.exp(random.normal(-variance / 2, math.sqrt(variance), rows))


def require_within(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{what} must be from {plain(low)} to {plain(high)}.")


def plain(amount: float) -> str:
    return rounded(amount, 6, trim=True)
