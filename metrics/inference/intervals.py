"""The 95% interval of each model's own score."""

from collections.abc import Sequence

import numpy as np
import scipy

from ..scoring.arrays import Floats
from ..scoring.metric import Better, Metric
from .pairs import LEVEL
from .uncertainty import BlockSums, residuals_of

UNSEEN_MISSES = 2
"""The upper end allows for this many more losses like the worst."""

ONE_ROW = 1000
"""One squared normal error is this many times below its mean as often as an end may be passed."""

_TAILS = np.array([LEVEL / 2, 1 - LEVEL / 2])


@np.errstate(all="ignore")
def intervals_of(metrics: Sequence[Metric], block_sums: Sequence[BlockSums]) -> dict[str, Floats]:
    """Each metric's intervals by its key, shaped (n_models, 2). One that is not finite is none."""
    # Metrics with the same sums share their bounds, and one estimate serves them all.
    forms = list(dict.fromkeys((metric.loss, metric.per) for metric in metrics if metric.per))
    sums = block_sums[0].sums
    totals = np.concatenate([sums[loss].sum(axis=1) for loss, _ in forms])
    reaches, bounds = [], []
    for by_block in block_sums:
        residuals = np.vstack(
            [residuals_of(by_block.sums[loss], by_block.sums[per]) for loss, per in forms]
        )
        reaches.append(by_block.estimate(residuals).reach())
        bounds.append(_gamma_bounds(totals, reaches[-1], residuals.max(axis=1)))
    skewed = np.column_stack((np.min(bounds, axis=0)[:, 0], np.max(bounds, axis=0)[:, 1]))
    symmetric = totals[:, None] + np.max(reaches, axis=0)[:, None] * (-1, 1)

    intervals = {}
    for metric in metrics:
        if metric.per:
            ends = symmetric if metric.better is Better.NEAR_ZERO else skewed
            own = ends.reshape(len(forms), -1, 2)[forms.index((metric.loss, metric.per))]
            intervals[metric.key] = np.sort(metric.finish(own / sums[metric.per].sum()), axis=1)
    return intervals


def _gamma_bounds(totals: Floats, reach: Floats, worst: Floats) -> Floats:
    """Fay and Feuer's bounds for a sum of skewed losses, most samples of which miss its tail."""
    unseen = UNSEEN_MISSES * worst[:, None] * (0, 1)
    means = totals[:, None] + unseen
    spreads = np.hypot(reach[:, None] / scipy.special.ndtri(_TAILS[1]), unseen)
    shapes = np.minimum(np.square(means / spreads), 1e30)
    bounds = np.where(
        spreads == 0, means, means * (scipy.special.gammaincinv(shapes, _TAILS) / shapes)
    )
    # Once a gamma's spread dwarfs its mean, its upper end sinks toward 0. A log-normal's does not.
    bounds[:, 1] = np.fmax(bounds[:, 1], totals * np.minimum(np.exp(reach / totals), ONE_ROW))
    return bounds
