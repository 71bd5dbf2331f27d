"""The table of a model's biggest misses, and how many digits its numbers need."""

import math

import numpy as np
import pandas as pd

from rootmean.dataset import Dataset
from rootmean.metrics.scoring.arrays import Codes, Floats

from .tables import unused

MOST_DECIMALS = 8


def miss_table(
    dataset: Dataset, model: str, rows: Codes, about: tuple[str, ...] = ()
) -> pd.DataFrame:
    """These rows with all their columns, led by the id, the error, its two values and `about`."""
    predictions, table = dataset.predictions, dataset.table.iloc[rows]
    scored = {
        predictions.names.actual: predictions.actual[rows],
        model: predictions.models[model][rows],
    }
    error = unused("Error", [*table, *scored])
    values = {error: np.subtract(*scored.values()), **scored}
    table = table.copy()
    for name, column in values.items():
        table[name] = column
    order = dict.fromkeys([*dataset.id_columns, *values, *about, *table])
    return table[list(order)].rename_axis(unused("Row", table.columns))


def number_formats(dataset: Dataset, model: str, rows: Codes) -> dict[str, str]:
    """A printf format for the error and for each column in the target's unit. They all share it."""
    predictions = dataset.predictions
    actual = predictions.actual[rows]
    names = [predictions.names.actual, *predictions.models]
    return dict.fromkeys(
        [unused("Error", [*dataset.table, *names]), *names],
        _format(actual, actual - predictions.models[model][rows]),
    )


def _format(actual: Floats, errors: Floats) -> str:
    """A format that gives a small error three digits, so that no miss looks like none."""
    sizes = np.abs(errors[errors != 0]) if errors.any() else np.abs(actual[actual != 0])
    if not len(sizes) or not ((errors % 1).any() or (actual % 1).any()):
        return "%,.0f"
    decimals = 2 - math.floor(math.log10(np.quantile(sizes, 0.25)))
    if decimals <= MOST_DECIMALS:
        return f"%,.{max(decimals, 0)}f"
    largest = math.floor(math.log10(max(np.abs(actual).max(), sizes.max())))
    return f"%.{min(decimals + largest, 16)}e"
