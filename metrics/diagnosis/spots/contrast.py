"""Test whether some rows score higher than the rest, allowing for rows that move together."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
import scipy

from ...predictions import Predictions
from ...scoring.arrays import Codes, Floats, Mask
from ...scoring.codes import combined, count_distinct, runs_of

FEW_LEVELS = 15
"""Up to this many groups or labels are all that there are. More are a sample of their kind."""

RUNS = (16, 64, 256)
"""Errors can carry over for a short or a long time, so time is cut in several ways."""

FREEDOM_PER_CLUSTER = 4
"""Clusters' own effects are skewed, so a spot that rests on few is tested with heavy tails."""

GROUP_LEEWAY = 0.25
"""Groups always differ a little, and one is the worst. This much of its shift is no finding."""


@dataclass(frozen=True, eq=False)
class Clusters:
    """A cut of the rows into sets whose errors may be alike by chance."""

    codes: Codes
    by_file_order: bool = False
    leeway: float = 0.0

    def take(self, rows: Codes) -> Self:
        return replace(self, codes=self.codes[rows])


def clusters_of(predictions: Predictions) -> list[Clusters]:
    """Runs of time (or of the file), whole groups, and each group's part of each run."""
    groups, times, rows = predictions.groups, predictions.times, len(predictions)
    clock = np.arange(rows) if times is None else times
    cuts = [Clusters(runs_of(clock, count), times is None) for count in RUNS]
    if groups is not None:
        cuts += [
            replace(cut, codes=pd.factorize(groups * max(RUNS) + cut.codes)[0]) for cut in cuts
        ]
        cuts.append(Clusters(pd.factorize(groups)[0], leeway=GROUP_LEEWAY))
    return [cut for cut in cuts if FEW_LEVELS < count_distinct(cut.codes) < rows]


def p_value(
    scores: Floats, inside: Mask, shift: float, levels: Codes, cuts: list[Clusters]
) -> float:
    """The one-sided p-value of the `shift` in the mean score inside, under the most cautious cut.

    Each cluster has a random effect. What the `levels` explain is not put down to it, so that a
    second weak level of the same column does not hide the first.
    """
    count = np.count_nonzero(inside)
    contrast = np.where(inside, 1 / count, -1 / (len(inside) - count))
    unshared = np.square(contrast).sum()
    independent = max(scores.var(), scores[inside].var()) * unshared
    p_values = [scipy.special.stdtr(len(scores) - 2, -shift / np.sqrt(independent))]
    for cut in cuts:
        exposures = np.square(np.bincount(cut.codes, contrast))
        if exposures.sum() <= unshared:
            continue
        effect, freedom = (
            _effect(scores, 2 * levels + inside, cut.codes)
            or _effect(scores, 1 * inside, cut.codes)
            or (0.0, 1.0)
        )
        resting_on = exposures.sum() ** 2 / np.square(exposures).sum()
        added = effect * (exposures.sum() - unshared)
        variance, freedom = independent + added, min(freedom, FREEDOM_PER_CLUSTER * resting_on)
        statistic = (shift - cut.leeway / resting_on) / np.sqrt(variance)
        # Satterthwaite's degrees of freedom: only the added part of the variance is in doubt.
        p_values.append(scipy.special.stdtr(freedom / max(added / variance, 0.01) ** 2, -statistic))
    return float(max(p_values))


def _effect(scores: Floats, levels: Codes, clusters: Codes) -> tuple[float, float] | None:
    """The variance of the clusters' effects and its degrees of freedom, by analysis of variance.

    None if the levels so nearly coincide with the clusters that they use up half of the freedom.
    """
    sizes, level_sizes = np.bincount(clusters), np.maximum(np.bincount(levels), 1)
    count, sizes = np.count_nonzero(sizes), np.maximum(sizes, 1)
    cells = combined([clusters, levels])
    freedom = count - (np.bincount(cells)[cells] / sizes[clusters] / level_sizes[levels]).sum()
    if freedom < count / 2:
        return None
    residuals = scores - (np.bincount(levels, scores) / level_sizes)[levels]
    between = (np.square(np.bincount(clusters, residuals)) / sizes).sum() / freedom
    return max(float(between - residuals.var()), 0) * count / len(scores), float(freedom)
