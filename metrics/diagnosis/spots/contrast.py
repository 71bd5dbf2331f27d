"""Test whether some rows score higher than the rest, allowing for rows that move together."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import stdtr

from ...predictions import Predictions
from ...scoring.arrays import Codes, Floats
from ..splits import runs_of

Mask = NDArray[np.bool_]

FEW_LEVELS = 15
"""Up to this many groups or labels are all that there are. More are a sample of their kind."""

RUNS = (16, 64, 256)
"""Errors can carry over for a short or a long time, so time is cut in several ways."""

FREEDOM_PER_CLUSTER = 5
"""Clusters' own effects are skewed, so a spot that rests on few is tested with heavy tails."""


@dataclass(frozen=True, eq=False)
class Clusters:
    """A cut of the rows into sets whose errors may be alike by chance."""

    codes: Codes
    by_file_order: bool = False

    def take(self, rows: Codes) -> Self:
        return type(self)(self.codes[rows], self.by_file_order)


def clusters_of(predictions: Predictions) -> list[Clusters]:
    """Whole groups, runs of time (or of the file), and each group's part of such runs."""
    groups, times, rows = predictions.groups, predictions.times, len(predictions)
    clock = np.arange(rows) if times is None else times
    cuts = [Clusters(runs_of(clock, count), times is None) for count in RUNS]
    if groups is not None:
        cuts += [
            Clusters(pd.factorize(groups * max(RUNS) + cut.codes)[0], cut.by_file_order)
            for cut in cuts
        ]
        cuts.append(Clusters(groups))
    return [cut for cut in cuts if FEW_LEVELS < np.count_nonzero(np.bincount(cut.codes)) < rows]


def p_value(
    scores: Floats, inside: Mask, shift: float, levels: Codes, cuts: list[Clusters]
) -> float:
    """The one-sided p-value of the `shift` in the mean score inside, under the most cautious cut.

    What the `levels` explain is not put down to the clusters, so that a second weak level of the
    same column does not hide the first.
    """
    count = np.count_nonzero(inside)
    contrast = np.where(inside, 1 / count, -1 / (len(inside) - count))
    independent = float(max(scores.var(), scores[inside].var()) * np.square(contrast).sum())
    levels = 2 * levels + inside
    residuals = scores - (np.bincount(levels, scores) / np.maximum(np.bincount(levels), 1))[levels]
    p_values = [stdtr(len(scores) - 2, -shift / np.sqrt(independent))]
    for cut in cuts:
        added, freedom = _added_variance(residuals, contrast, levels, cut.codes)
        if added > 0:
            variance = independent + added
            p_values.append(stdtr(freedom * (variance / added) ** 2, -shift / np.sqrt(variance)))
    return float(max(p_values))


def _added_variance(
    residuals: Floats, contrast: Floats, levels: Codes, clusters: Codes
) -> tuple[float, float]:
    """What a random effect of each cluster adds to the contrast's variance, and its freedom."""
    exposures = np.square(np.bincount(clusters, contrast))
    shared = exposures.sum() - np.square(contrast).sum()
    if shared <= 0:
        return 0.0, 0.0
    width = levels.max() + 1
    cells = np.bincount(clusters * width + levels, minlength=len(exposures) * width)
    cells = cells.reshape(-1, width)
    sizes, level_sizes = np.maximum(cells.sum(axis=1), 1), np.maximum(cells.sum(axis=0), 1)
    count = np.count_nonzero(cells.any(axis=1))
    freedom = count - (np.square(cells) / sizes[:, None] / level_sizes).sum()
    if freedom < 1:
        return 0.0, 0.0
    between = (np.square(np.bincount(clusters, residuals)) / sizes).sum() / freedom
    effect = (between - residuals.var()) * count / len(residuals)
    resting_on = exposures.sum() ** 2 / np.square(exposures).sum()
    return float(effect * shared), float(min(freedom, FREEDOM_PER_CLUSTER * resting_on))
