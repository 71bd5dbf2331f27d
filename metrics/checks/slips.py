"""Recognise a copied column, and one that is a row out of step."""

import numpy as np

from ..scoring.arrays import Floats

GLANCE = 200
"""Most columns differ within this many rows, which spares a pass over the rest."""


def are_copies(one: Floats, other: Floats) -> bool:
    """Equal, but for a few steps of float32 arithmetic."""
    return all(_equal(one[:rows], other[:rows]) for rows in (GLANCE, None))


def is_rounded_copy(actual: Floats, predicted: Floats) -> bool:
    """The actual values again, perhaps saved with fewer decimals."""
    if not np.abs(actual[:GLANCE] - predicted[:GLANCE]).max() <= 0.5 + 1e-7 * abs(actual[0]):
        return False
    return are_copies(actual, predicted) or any(
        np.ptp(predicted) > 20 * 10.0**-decimals
        and are_copies(np.round(actual[:GLANCE], decimals), predicted[:GLANCE])
        and are_copies(np.round(actual, decimals), predicted)
        for decimals in range(7)
    )


def rows_early(actual: Floats, predicted: Floats, *, timed: bool) -> int:
    """1 if each prediction belongs to the row below, -1 if to the row above, and otherwise 0.

    It compares the steps from row to row, which a bias on a steady trend cannot imitate.
    """
    steps, own = np.diff(actual), np.diff(predicted)
    needed = max(0.7, _correlation(steps, own) + 0.4, 4 / np.sqrt(len(steps)))
    if _correlation(steps[1:], own[:-1]) > needed:
        return 1
    # An honest forecast trails a series whose values persist, and a naive one repeats it exactly.
    # A short series may persist without showing it.
    persists = _correlation(actual[1:], actual[:-1]) + timed * 2 / np.sqrt(len(steps)) > 0.3
    naive = np.mean(predicted[1:] == actual[:-1]) > 0.5
    return -1 if _correlation(steps[:-1], own[1:]) > needed and not (persists or naive) else 0


def _equal(one: Floats, other: Floats) -> bool:
    sizes = np.maximum(np.abs(one), np.median(np.abs(one[:GLANCE])))
    # Near 1e9, the rounding of float32 could hide a real difference.
    tolerance = np.minimum(2e-6 * sizes, 1e-4 * one.std())
    return bool((np.abs(one - other) <= tolerance).all())


def _correlation(one: Floats, other: Floats) -> float:
    one, other = one - one.mean(), other - other.mean()
    return float(np.nan_to_num(one @ other / np.sqrt((one @ one) * (other @ other))))
