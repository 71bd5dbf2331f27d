"""Every row's place in the scatterplots. Past here, drawing costs the same at any size."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rootmean.metrics import Predictions
from rootmean.metrics.scoring.arrays import Codes, Floats
from rootmean.results import Results

from .bulk import bulk_range, full_range
from .scale import Scale
from .selection import charted
from .style import Style

MOST_POINTS = 4000
"""With more rows than this, a panel shows their density."""

CELLS = 90
"""The number of cells along each side of the density grid."""

LONE = 4
"""A cell with at most this many rows in and around it is drawn as a point, to stay visible."""

FAR = (-1, 8)
"""Places are held within these, which no axis reaches."""

_CHUNK = 1 << 16


@dataclass(frozen=True, eq=False)
class PanelPoints:
    """One model's rows as places on the scale, where the bulk lies from 0 to 1."""

    points: Floats
    """Their x and y, of shape (2, n_points)."""
    rows: Codes
    """How many rows each point stands for."""
    density: Codes | None = None
    """The count of the remaining rows in each cell, by y and then x."""

    @property
    def occupied(self) -> Floats:
        if self.density is None:
            return self.points
        return np.hstack((self.points, _centres(self.density > 0)))

    def beyond(self, start: float, end: float) -> np.ndarray:
        """Which points lie outside axes with these limits."""
        outside: np.ndarray = np.any((self.points < start) | (self.points > end), axis=0)
        return outside


@dataclass(frozen=True, eq=False)
class ScatterPoints:
    """Some models' points, on the one scale that serves both axes of every panel."""

    scale: Scale
    actual_range: tuple[float, float]
    models: dict[str, PanelPoints]
    has_outliers: bool
    """Whether the bulk is much narrower than the full range, whichever the scale spans."""
    cropped: bool
    """Whether some points lie beyond the scale."""

    @classmethod
    def of(
        cls,
        predictions: Predictions,
        names: Sequence[str] = (),
        *,
        log: bool = False,
        full: bool = False,
    ) -> Self:
        """The points of the named models, or of all. With `full`, the scale spans every point."""
        actual, names = predictions.actual, names or list(predictions.models)
        models = [predictions.models[name] for name in names]
        whole, bulk = _scales(actual, models, log)
        scale = whole if full else bulk
        if len(actual) <= MOST_POINTS:
            ones = np.ones(len(actual), np.intp)
            panels = [PanelPoints(_places(scale, np.array([actual, y])), ones) for y in models]
        else:
            panels = _densities(actual, models, scale)
        by_name = dict(zip(names, panels, strict=True))
        return cls(scale, full_range([actual]), by_name, whole != bulk, whole != scale)

    @property
    def dense(self) -> bool:
        return any(panel.density is not None for panel in self.models.values())


def scatter_points(results: Results, style: Style, most: int | None = None) -> ScatterPoints:
    """The points of the best `most` models and any added, worked out once."""
    names = sorted(model.name for model in charted(results.comparison, style, most))
    predictions, log, full = results.dataset.predictions, style.log_axes, style.full_range
    return results.remember(
        ("points", log, full, *names),
        lambda: ScatterPoints.of(predictions, names, log=log, full=full),
    )


def _scales(actual: Floats, models: list[Floats], log: bool) -> tuple[Scale, Scale]:
    """The scale of every point, and that of their bulk."""
    columns = [actual, *models]
    low, high = full_range(columns)
    if not log or high <= 0:
        return Scale.linear(low, high), Scale.linear(*bulk_range(actual, models))
    least = min(column.min(where=column > 0, initial=high).item() for column in columns)
    logs = [np.log10(np.maximum(column, least)) for column in columns]
    whole, bulk = full_range(logs), bulk_range(logs[0], logs[1:])
    if low <= 0:
        # The low edge is taken by the values that have no logarithm.
        bulk = (whole[0], bulk[1])
    return Scale.logarithmic(*whole, gutter=low <= 0), Scale.logarithmic(*bulk, gutter=low <= 0)


def _places(scale: Scale, values: Floats) -> Floats:
    places: Floats = np.clip(scale.place(values), *FAR)
    return places


def _densities(actual: Floats, models: list[Floats], scale: Scale) -> list[PanelPoints]:
    """Count the rows in each cell. The grid goes on past the bulk, for the rows that lie there."""

    def cells(values: Floats) -> Codes:
        # A hair short of CELLS, so that the scale's two ends fall inside the grid.
        return np.floor(_places(scale, values) * (CELLS - 2e-6) + 1e-6).astype(np.int16)

    counts = np.zeros((len(models), CELLS * CELLS), dtype=np.intp)
    strays: list[list[Codes]] = [[] for _ in models]
    for first in range(0, len(actual), _CHUNK):
        chunk = slice(first, first + _CHUNK)
        x = cells(actual[chunk])
        for count, stray, values in zip(counts, strays, models, strict=True):
            y = cells(values[chunk])
            inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < CELLS)
            count += np.bincount((y * CELLS + x)[inside], minlength=len(count))
            stray.append(np.array([x[~inside], y[~inside]]))
    return [
        _thinned(count.reshape(CELLS, CELLS), np.hstack(stray))
        for count, stray in zip(counts, strays, strict=True)
    ]


def _thinned(counts: Codes, strays: Codes) -> PanelPoints:
    """Make a point of each lone cell, and of each cell beyond the grid that holds a row."""
    around = sliding_window_view(np.pad(counts, 1), (3, 3)).sum(axis=(2, 3))
    lone = (counts > 0) & (around <= LONE)
    # Complex numbers are pairs that sort quickly.
    cells, rows = np.unique(strays[0] + 1j * strays[1], return_counts=True)
    far = (np.array([cells.real, cells.imag]) + 0.5) / CELLS
    return PanelPoints(
        np.hstack((_centres(lone), far)),
        np.append(counts.T[lone.T], rows),
        np.where(lone, 0, counts),
    )


def _centres(cells: np.ndarray) -> Floats:
    return (np.array(np.nonzero(cells.T), np.float64) + 0.5) / CELLS
