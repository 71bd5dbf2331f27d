"""Predictions: the one value that every source of data becomes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .forecasts.inputs import ForecastInputs
from .scoring.arrays import (
    Codes,
    Floats,
    as_flat,
    as_floats,
    as_weights,
    missing_value,
    require_finite,
)
from .scoring.labels import label_codes

type Models = Mapping[Any, ArrayLike] | pd.DataFrame


@dataclass(frozen=True)
class ColumnNames:
    """What the user calls the columns that are not models, for the verdict's sentences.

    Parameters
    ----------
    actual, weight, group, time : str
        The name of the column in each role. All but `actual` may be None.

    Examples
    --------
    >>> from rootmean.metrics import ColumnNames, Predictions
    >>> Predictions.of([1, 2], {"a": [1, 3]}, names=ColumnNames("price")).names.actual
    'price'
    """

    actual: str = "actual"
    weight: str | None = None
    group: str | None = None
    time: str | None = None


UNNAMED = ColumnNames()


@dataclass(frozen=True, eq=False)
class Predictions:
    """Actual values and each model's predictions of them: finite, float64 and equally long.

    `Predictions.of` checks and converts a caller's values, and takes what `compare` takes.

    Attributes
    ----------
    actual : ndarray of shape (n_rows,)
        The actual values.
    models : dict of str to ndarray
        Each model's predictions.
    weights, groups, times : ndarray of shape (n_rows,) or None
        Each row's weight, and the numbers of its group and of its place in time.

    Examples
    --------
    >>> from rootmean.metrics import Predictions
    >>> Predictions.of([1, 2, 3], {"a": [1, 2, 4]}, groups=["x", "y", "x"]).groups.tolist()
    [0, 1, 0]
    """

    actual: Floats
    models: Mapping[str, Floats]
    weights: Floats | None = None
    groups: Codes | None = None
    """Rows that share a number belong together, like the rows of one series."""
    times: Codes | None = None
    """Each row's place in time order. Rows at one time share a number."""
    names: ColumnNames = UNNAMED
    clip_negative: bool = False
    """For RMSLE only, count negative predictions as 0."""
    forecast: ForecastInputs | None = None

    @classmethod
    def of(
        cls,
        actual: ArrayLike,
        models: Models,
        *,
        weights: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        times: ArrayLike | None = None,
        names: ColumnNames = UNNAMED,
    ) -> Self:
        """Check and convert a caller's values, raising ValueError at the first fault."""
        converted = cls.unchecked(actual, models, weights)
        rows = len(converted.finite())
        return replace(
            converted,
            groups=None if groups is None else _as_groups(groups, rows),
            times=None if times is None else _as_times(times, rows),
            names=names,
        )

    @classmethod
    def unchecked(cls, actual: ArrayLike, models: Models, weights: ArrayLike | None) -> Self:
        """Convert a caller's values, without yet searching for missing and infinite ones."""
        values = as_floats(actual, "actual")
        rows = len(values)
        return cls(
            values, _as_models(models, rows), None if weights is None else as_weights(weights, rows)
        )

    def finite(self) -> Self:
        """These predictions, or a ValueError at the first missing or infinite value."""
        for name, values in [("actual", self.actual), *self.models.items()]:
            require_finite(values, name)
        return self

    def __len__(self) -> int:
        return len(self.actual)

    @property
    def row_weights(self) -> Floats:
        """The weights as fractions of the largest, which is safe to square. Without any, all 1."""
        return np.ones(len(self)) if self.weights is None else self.weights / self.weights.max()

    @property
    def effective_rows(self) -> float:
        """How many equally weighted rows would say as much as these (Kish's formula)."""
        if self.weights is None:
            return len(self)
        weights = self.row_weights
        return float(weights.sum() ** 2 / np.vecdot(weights, weights))

    def take(self, rows: Codes) -> Self:
        """The same predictions on some of the rows, in the order given."""
        return replace(
            self,
            actual=self.actual[rows],
            models={name: values[rows] for name, values in self.models.items()},
            weights=None if self.weights is None else self.weights[rows],
            groups=None if self.groups is None else self.groups[rows],
            times=None if self.times is None else self.times[rows],
            forecast=self.forecast and self.forecast.take(rows),
        )

    def without_zero_weights(self) -> Self:
        """The same predictions without the rows of weight 0, which have no say in any score."""
        if self.weights is None or self.weights.all():
            return self
        return self.take(np.flatnonzero(self.weights))


def _as_models(models: Models, rows: int) -> dict[str, Floats]:
    if not isinstance(models, Mapping | pd.DataFrame):
        raise ValueError('give the models as {"name": predictions} or as a DataFrame')
    converted = {}
    for key, values in models.items():
        name = str(key)
        if name in converted:
            raise ValueError(f"two models are called {name}")
        converted[name] = as_floats(values, name, rows)
    if not converted:
        raise ValueError("there are no models to score")
    return converted


def _as_column(values: ArrayLike, name: str, rows: int) -> pd.Series:
    if isinstance(values, pd.Series) and len(values) == rows:
        column = values
    else:
        column = pd.Series(as_flat(values, name, rows))
    if column.hasnans:
        raise missing_value(name, column.isna().to_numpy())
    return column


def _as_groups(values: ArrayLike, rows: int) -> Codes:
    column = _as_column(values, "groups", rows)
    return pd.factorize(column)[0] if column.dtype.kind in "iuf" else label_codes(column)[0]


def _as_times(values: ArrayLike, rows: int) -> Codes:
    column = _as_column(values, "times", rows)
    if pd.api.types.is_string_dtype(column):
        # Text sorts by its letters, which is time order only by luck.
        column = pd.to_datetime(column.astype(str), format="ISO8601", errors="coerce", utc=True)
        if column.hasnans:
            position = column.isna().to_numpy().argmax()
            raise ValueError(f"times has text that is not an ISO date at position {position}")
    return pd.factorize(column, sort=True)[0]
