"""Find a forecast's previous values, horizons and prediction intervals."""

from rootmean.dataset import Dataset

from .observations import Observations


def with_forecast(dataset: Dataset, rows: Observations) -> Dataset:
    return dataset
