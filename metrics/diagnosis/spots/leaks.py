"""Tell the columns that were computed from the errors or the actual values, whatever their name."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...predictions import Predictions
from ...scoring.arrays import Codes, Floats, Mask
from ...scoring.codes import count_distinct
from .bins import Bins

MOST_ROWS = 2000
LIKE_AN_ERROR, LIKE_THE_ACTUAL = 0.98, 0.999
"""Rank correlations. An honest column, such as a list price, can follow the actual value well."""

WIDEST_STEP = 0.25
"""A threshold runs between values that lie close together. A real difference leaves a gap."""


def leaky_columns(columns: Sequence[Bins], predictions: Predictions, models: list[str]) -> set[str]:
    """The columns that follow these models' errors or the actual values, or are bands of them."""
    rows = np.arange(0, len(predictions), -(-len(predictions) // MOST_ROWS))
    codes, sample = np.array([bins.codes[rows] for bins in columns]), predictions.take(rows)
    ranks = np.array(
        [_ranks(*each) for each in zip(codes, (b.ordered for b in columns), strict=True)]
    )
    distinct = np.array([count_distinct(column) for column in codes])

    def likeness(source: Floats) -> Floats:
        codes = np.unique(source, return_inverse=True)[1]
        return np.asarray(np.abs(ranks @ _ranks(codes, len(rows))))

    like_actual = likeness(sample.actual)
    leaky = (like_actual >= LIKE_THE_ACTUAL) | _are_bands(codes, distinct, sample.actual)
    for errors in _kinds_of_error(sample, models):
        # A poor model's errors follow the actual values, and so whatever follows those.
        leaky |= likeness(errors) > np.maximum(like_actual + 0.005, LIKE_AN_ERROR)
        leaky |= _are_bands(codes, distinct, errors)
    return {bins.column for bins, found in zip(columns, leaky, strict=True) if found}


def _kinds_of_error(sample: Predictions, models: list[str]) -> Iterator[Floats]:
    actual = sample.actual
    for name in models:
        errors = actual - sample.models[name]
        relative = np.divide(errors, actual, out=np.zeros_like(errors), where=actual != 0)
        yield from (errors, np.abs(errors), relative, np.abs(relative))
        if name != models[0]:
            yield np.abs(errors) - np.abs(actual - sample.models[models[0]])


def _ranks(codes: Codes, ordered: int) -> Floats:
    """Centred ranks of length 1, so that a dot product is a rank correlation.

    Equal codes share a rank. Those from `ordered` up have no place in the order, and get 0.
    """
    sizes = np.bincount(codes, minlength=ordered)
    sizes[ordered:] = 0
    ranks = np.where(sizes > 0, np.cumsum(sizes) - sizes / 2 - sizes.sum() / 2, 0)[codes]
    return ranks / max(float(np.linalg.norm(ranks)), 1e-6)


def _are_bands(codes: Codes, distinct: Codes, source: Floats) -> Mask:
    """In the source's order, bands of it change once per band, and other columns far more often."""
    order = np.argsort(source)
    lined_up, values = codes.take(order, axis=1), source[order]
    steps = lined_up[:, 1:] != lined_up[:, :-1]
    banded: Mask = (
        (steps.sum(axis=1) == distinct - 1) & (distinct > 1) & (4 * distinct < len(order))
    )
    for index in np.flatnonzero(banded):
        below, above = values[:-1][steps[index]], values[1:][steps[index]]
        scale = np.maximum(np.abs(above), np.median(np.abs(values)))
        banded[index] = np.median((above - below) / np.maximum(scale, 1e-300)) < WIDEST_STEP
    return banded
