"""Forecast: what times, horizons and prediction intervals add to a comparison."""

from dataclasses import dataclass

from rootmean.cache import Cache
from rootmean.dataset import Dataset
from rootmean.metrics import Comparison


@dataclass(frozen=True, eq=False)
class Forecast:
    dataset: Dataset
    comparison: Comparison
    cache: Cache
