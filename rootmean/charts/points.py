"""Every row's place in the scatterplots. Past here, drawing costs the same at any size."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rootmean.metrics import Predictions
from rootmean.metrics.scoring.arrays import Codes, Floats
from rootmean.results import Results

from .scale import Scale
from .style import Style

MOST_POINTS = 4000
"""With more rows than this, a panel shows their density."""

CELLS = 90
"""Along each side of the density grid."""

LONE = 4
"""A cell with at most this many rows in and around it is drawn as a point, to stay visible."""

_CHUNK = 1 << 16


@dataclass(frozen=True, eq=False)
class PanelPoints:
    """One model's rows, as places from 0 to 1 with a line for x and a line for y."""

    points: Floats
    density: Codes | None
    """The count of the remaining rows in each cell, by y and then x."""

    @property
    def occupied(self) -> Floats:
        return (
            self.points
            if self.density is None
            else np.hstack((self.points, _centres(self.density > 0)))
        )


@dataclass(frozen=True, eq=False)
class ScatterPoints:
    scale: Scale
    """Of both axes, in every panel."""
    actual_range: tuple[float, float]
    models: tuple[PanelPoints, ...]
    """In the order of the models' columns."""

    @classmethod
    def of(cls, predictions: Predictions, *, log: bool = False) -> Self:
        actual, models = predictions.actual, list(predictions.models.values())
        scale = _shared_scale([actual, *models], log)
        if len(actual) <= MOST_POINTS:
            scatter = [
                PanelPoints(scale.place(np.array([actual, values])), None) for values in models
            ]
        else:
            scatter = [_thinned(counts) for counts in _counts(actual, models, scale)]
        return cls(scale, (actual.min().item(), actual.max().item()), tuple(scatter))

    @property
    def dense(self) -> bool:
        return self.models[0].density is not None


def scatter_points(results: Results, style: Style) -> ScatterPoints:
    predictions, log = results.dataset.predictions, style.log_axes
    return results.remember(("points", log), lambda: ScatterPoints.of(predictions, log=log))


def _shared_scale(columns: list[Floats], log: bool) -> Scale:
    low = min(column.min().item() for column in columns)
    high = max(column.max().item() for column in columns)
    if not log or high <= 0:
        return Scale.linear(low, high)
    least = min(column.min(where=column > 0, initial=high).item() for column in columns)
    return Scale.logarithmic(least, high, gutter=low <= 0)


def _counts(actual: Floats, models: list[Floats], scale: Scale) -> Codes:
    def cells(values: Floats) -> Codes:
        return np.clip((scale.place(values) * CELLS).astype(np.intp), 0, CELLS - 1)

    counts = np.zeros((len(models), CELLS * CELLS), dtype=np.intp)
    for first in range(0, len(actual), _CHUNK):
        chunk = slice(first, first + _CHUNK)
        across = cells(actual[chunk])
        for line, values in zip(counts, models, strict=True):
            line += np.bincount(cells(values[chunk]) * CELLS + across, minlength=len(line))
    return counts.reshape(-1, CELLS, CELLS)


def _thinned(counts: Codes) -> PanelPoints:
    around = sliding_window_view(np.pad(counts, 1), (3, 3)).sum(axis=(2, 3))
    lone = (counts > 0) & (around <= LONE)
    return PanelPoints(_centres(lone), np.where(lone, 0, counts))


def _centres(cells: np.ndarray) -> Floats:
    return (np.array(np.nonzero(cells.T)) + 0.5) / CELLS
