"""The range that holds the bulk of the points, so that a few wild ones do not squeeze the rest."""

from collections.abc import Sequence

import numpy as np

from rootmean.metrics.scoring.arrays import Floats

LEAP = 10
"""An actual value is wild when it is this many times as far out as the next."""

FEW = 0.01
"""At most this share of the actual values can be wild at each end."""

NEAR = 0.25
"""A prediction this near to the bulk, as a share of the bulk's width, belongs to it."""

WIDEST = 5
"""A model whose middle would widen the axes more than this many times is wild as a whole."""

WORTH_IT = 1.8
"""Points are left out only if the full range is this many times as wide as the bulk."""

_SAMPLE = 20_000

type Range = tuple[float, float]


def full_range(columns: Sequence[Floats]) -> Range:
    return min(each.min().item() for each in columns), max(each.max().item() for each in columns)


@np.errstate(over="ignore")
def bulk_range(actual: Floats, models: Sequence[Floats]) -> Range:
    """The range of the actual values, each model's middle, and the predictions near to those.

    It is the full range, unless that would crowd them into a corner.
    """
    honest = (-_honest_end(-actual, models, -1), _honest_end(actual, models, 1))
    full = full_range([actual, *models])
    if _radius(full) <= WORTH_IT * _radius(honest):
        return full
    spans = [_joined(honest, _middle(values)) for values in models]
    narrowest = min(filter(None, map(_radius, spans)), default=0.0)
    low, high = _joined(*(span for span in spans if _radius(span) <= WIDEST * narrowest))
    margin = 2 * NEAR * _radius((low, high))
    bulk = (
        min(each.min(where=each >= low - margin, initial=low).item() for each in (actual, *models)),
        max(
            each.max(where=each <= high + margin, initial=high).item() for each in (actual, *models)
        ),
    )
    return bulk if 0 < WORTH_IT * _radius(bulk) < _radius(full) else full


def _honest_end(actual: Floats, models: Sequence[Floats], sign: int) -> float:
    """The largest actual value that is not wild. With a `sign` of -1, `actual` comes negated.

    A skewed target's tail thins out step by step, or the models follow it. A placeholder or a
    typing error stands a leap beyond the rest, where the models do not expect it.
    """
    count = max(int(FEW * len(actual)), min(len(actual) // 10, 3))
    top = np.sort(np.partition(actual, -count - 1)[-count - 1 :])
    floor, _ = _middle(actual)
    reach = top / 2 - floor / 2
    for index in np.flatnonzero((reach[:-1] > 0) & (reach[1:] / LEAP > reach[:-1])):
        rows = actual > top[index]
        expected = np.median([sign * values[rows] for values in models])
        if expected / 2 - floor / 2 < 2 * reach[index]:
            return float(top[index])
    return float(top[-1])


def _middle(values: Floats) -> Range:
    """The range without the outer twentieth at each end, or up to three values of a few rows."""
    ordered = np.sort(values[:: len(values) // _SAMPLE + 1])
    outer = max(len(ordered) // 20, min(len(ordered) // 5, 3))
    return ordered[outer].item(), ordered[-1 - outer].item()


def _joined(*ranges: Range) -> Range:
    return min(low for low, _ in ranges), max(high for _, high in ranges)


def _radius(span: Range) -> float:
    """Half the width of a range. The whole could overflow."""
    return span[1] / 2 - span[0] / 2
