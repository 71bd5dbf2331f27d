"""The pass over the rows: sum terms for the whole, for blocks or for segments."""

import math
import os
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from ..predictions import Predictions
from .arrays import Codes, Floats
from .terms import ACTUAL, ERROR, HIGHEST_ACTUAL, LOWEST_ACTUAL, WEIGHT, Rows, Term

type Sums = dict[Term, Floats]
"""Each term's sums, shaped (n_models, n_blocks), or (1, n_blocks) where the models share them."""

CHUNK_CELLS = 1 << 18
"""Small enough to stay in the processor's cache, large enough for threads to pay."""

# Once it has freed one large block, glibc keeps smaller ones for reuse. Until then it hands each
# chunk's scratch arrays back to the system, and faulting them in again doubles the time.
np.empty(3 << 20)


@dataclass(frozen=True, eq=False)
class Blocks:
    """Rows cut into blocks: put them in `order`, then cut at `starts`."""

    starts: Codes
    order: Codes | None = None

    @classmethod
    def of(cls, codes: Codes) -> Self:
        """One block for each code that occurs, in the order of the codes."""
        sizes = np.bincount(codes)
        starts = (np.cumsum(sizes) - sizes)[sizes > 0]
        if (codes[1:] >= codes[:-1]).all():
            return cls(starts)
        # NumPy sorts 16-bit integers in linear time.
        return cls(starts, np.argsort(codes.astype(np.min_scalar_type(len(sizes))), kind="stable"))

    def sizes(self, rows: int) -> Codes:
        sizes: Codes = np.concatenate((self.starts[1:], (rows,))) - self.starts
        return sizes

    def sum(self, values: Floats) -> Floats:
        """The total of one value per row in each block."""
        return np.add.reduceat(values if self.order is None else values[self.order], self.starts)


WHOLE = Blocks(np.zeros(1, dtype=np.intp))


def sum_terms(
    predictions: Predictions,
    terms: Collection[Term],
    blocks: Blocks = WHOLE,
    *,
    apart: bool = False,
) -> Sums:
    """Each term's weighted sum in each block. No row may have a weight of 0.

    Centred terms are taken about the overall means, or each block's own if `apart`.
    """
    centres = None
    if any(term.centred for term in terms):
        centres = _means(predictions, blocks if apart else WHOLE)
    rows = len(predictions)
    step = math.ceil(rows / math.ceil(rows * len(predictions.models) / CHUNK_CELLS))
    if step == rows:
        return _sum_chunk(predictions, terms, blocks, centres, 0, rows)
    firsts = np.arange(0, rows, step)
    chunks = list(
        _threads(os.getpid()).map(
            lambda first: _sum_chunk(
                predictions, terms, blocks, centres, first, min(first + step, rows)
            ),
            firsts.tolist(),
        )
    )
    # A block that spans chunks comes back in several pieces.
    pieces = np.searchsorted(np.union1d(blocks.starts, firsts), blocks.starts)
    with np.errstate(all="ignore"):
        return {
            term: term.combine.reduceat(
                np.hstack([chunk[term] for chunk in chunks]), pieces, axis=1
            )
            for term in terms
        }


@np.errstate(all="ignore")
def row_terms(
    predictions: Predictions, term: Term, model: str, groups: Codes | None = None
) -> Floats:
    """One model's unweighted term on each row. Errors are centred within `groups`, if given."""
    rows = Rows(predictions.actual, predictions.models[model], predictions.clip_negative)
    if term.centred:
        codes = np.zeros(len(predictions), np.intp) if groups is None else groups
        weights = predictions.row_weights
        rows.mean_error = (np.bincount(codes, rows.error * weights) / np.bincount(codes, weights))[
            codes
        ]
    return term.of(rows)


def total(sums: Sums) -> Sums:
    """Merge all the blocks into one."""
    return {term: term.combine.reduce(part, axis=1, keepdims=True) for term, part in sums.items()}


@cache
def _threads(_process: int) -> ThreadPoolExecutor:
    """One pool a process: a forked child inherits its parent's pool, but not the threads."""
    return ThreadPoolExecutor(min(os.cpu_count() or 1, 4), "rootmean")


@np.errstate(all="ignore")
def _means(predictions: Predictions, blocks: Blocks) -> tuple[Floats, Floats]:
    sums = sum_terms(predictions, (WEIGHT, ERROR, ACTUAL, LOWEST_ACTUAL, HIGHEST_ACTUAL), blocks)
    # Rounding can put the mean of equal values beside them, and give them a variance.
    actual = np.clip(sums[ACTUAL] / sums[WEIGHT], sums[LOWEST_ACTUAL], sums[HIGHEST_ACTUAL])
    return actual, sums[ERROR] / sums[WEIGHT]


@np.errstate(all="ignore")  # A sum that is not finite is how an undefined score shows itself.
def _sum_chunk(
    predictions: Predictions,
    terms: Collection[Term],
    blocks: Blocks,
    centres: tuple[Floats, Floats] | None,
    first: int,
    end: int,
) -> Sums:
    here, local = _blocks_within(blocks, first, end)
    picked = slice(first, end) if blocks.order is None else blocks.order[first:end]
    actual = predictions.actual[picked][None]
    lines = [values[picked] for values in predictions.models.values()]
    predicted = lines[0][None] if len(lines) == 1 else np.array(lines)
    weights = None if predictions.weights is None else predictions.weights[picked]
    means = [
        mean if mean.shape[1] == 1 else np.repeat(mean[:, here], local.sizes(end - first), axis=1)
        for mean in centres or ()
    ]
    rows = Rows(actual, predicted, predictions.clip_negative, *means)

    sums = {}
    for term in terms:
        if term is WEIGHT and weights is None:
            sums[term] = local.sizes(end - first)[None].astype(np.float64)
            continue
        values = term.of(rows)
        if weights is not None and term.combine is np.add:
            values = values * weights
        sums[term] = _reduce(term.combine, values, local.starts)
    return sums


def _reduce(combine: np.ufunc, values: Floats, starts: Codes) -> Floats:
    """reduceat, with short cuts where it is slow: for one row per block, and for one long sum."""
    if len(starts) == values.shape[1]:
        return values
    if len(starts) == 1 and combine is np.add and values.size > 10_000:
        sums: Floats = np.einsum("ij->i", values)[:, None]
        return sums
    return combine.reduceat(values, starts, axis=1)


def _blocks_within(blocks: Blocks, first: int, end: int) -> tuple[slice, Blocks]:
    """Which blocks have rows from `first` to `end`, and where they start among those rows."""
    if len(blocks.starts) == 1:
        return slice(1), WHOLE
    after_first, stop = np.searchsorted(blocks.starts, (first + 1, end))
    here = slice(after_first - 1, stop)
    return here, Blocks(np.maximum(blocks.starts[here] - first, 0))
