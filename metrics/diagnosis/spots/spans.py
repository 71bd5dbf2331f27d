"""Every run of neighbouring bins in every column, numbered so that one pass sums them all."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...scoring.arrays import Codes, Floats, Mask
from ...scoring.codes import combined
from .bins import Bins, Limit
from .contrast import FEW_LEVELS

type Clause = tuple[str, tuple[Limit, ...]]
"""A column's name, and the limits on its values."""


class Spans:
    """The columns' bins laid end to end. A span is the bins from one of `starts` to its stop."""

    def __init__(self, columns: Sequence[Bins]) -> None:
        self.columns = columns
        self.offsets = np.cumsum([0, *map(len, columns)])
        self.codes = np.array([bins.codes for bins in columns]) + self.offsets[:-1, None]
        spans = [_spans(len(bins), bins.ordered) for bins in columns]
        self.owners = np.repeat(np.arange(len(columns)), [each.shape[1] for each in spans])
        firsts, lasts, looks, self.two_ended = np.hstack(spans)
        self.starts: Codes = firsts + self.offsets[self.owners]
        self.stops: Codes = lasts + 1 + self.offsets[self.owners]
        self.looks: Floats = looks * float(len(columns))
        """Each span's Bonferroni factor. Every column has the same share of the chances."""

    def totals(self, rows: Codes, values: Floats) -> tuple[Floats, Floats]:
        """How many of these rows each span holds, and the sum of their values."""
        codes = self.codes.take(rows, axis=1).ravel()

        def total(weights: Floats | None) -> Floats:
            running: Floats = np.append(0.0, np.bincount(codes, weights, self.offsets[-1]).cumsum())
            return running[self.stops] - running[self.starts]

        return total(None), total(np.tile(values, len(self.columns)))

    def best_of_each(self, values: Floats) -> list[int]:
        """Each column's span with the highest value, where it has a finite one. Best first."""
        bounds = np.searchsorted(self.owners, np.arange(len(self.columns) + 1)).tolist()
        best = [start + int(values[start:stop].argmax()) for start, stop in pairwise(bounds)]
        return sorted((span for span in best if values[span] > -np.inf), key=lambda s: -values[s])

    def inside(self, spans: tuple[int, ...], rows: Codes) -> Mask:
        """Which of these rows lie in all the spans."""
        inside = np.ones(len(rows), dtype=bool)
        for span in spans:
            codes = self.codes[self.owners[span], rows]
            inside &= (codes >= self.starts[span]) & (codes < self.stops[span])
        return inside

    def levels(self, spans: tuple[int, ...], rows: Codes) -> Codes:
        """The rows in sets whose means may differ because of the spans' own columns.

        Those are a column's labels where it has few, and the bins on both sides of a range's ends,
        since a true end seldom falls on a cut.
        """
        parts = []
        for span in spans:
            bins, codes = self._bins(span), self.codes[self.owners[span], rows]
            ends = np.add.outer([self.starts[span], self.stops[span]], [-1, 0])
            at_an_end = np.isin(codes, ends) & (not self.is_one_value(span))
            parts.append(np.where(at_an_end | (len(bins) <= FEW_LEVELS), codes + 1, 0))
        return combined([np.zeros(len(rows), np.intp), *parts])

    def in_column_of(self, span: int) -> Mask:
        """Which spans are of the same column as this one."""
        name = self._bins(span).column
        return np.array([bins.column == name for bins in self.columns])[self.owners]

    def is_one_value(self, span: int) -> bool:
        _, ((operator, _), *_) = self.clause(span)
        return operator == "="

    def clause(self, span: int) -> Clause:
        bins, offset = self._bins(span), self.offsets[self.owners[span]]
        first, stop = int(self.starts[span] - offset), int(self.stops[span] - offset)
        return bins.column, bins.limits(first, stop - 1)

    def _bins(self, span: int) -> Bins:
        return self.columns[int(self.owners[span])]


@lru_cache(maxsize=256)
def _spans(count: int, ordered: int) -> Codes:
    """Each span's first bin, last bin and looks, and whether it has two ends: (4, n_spans).

    Ranges with two ends far outnumber the rest, so each kind gets half of the column's chances.
    """
    firsts, lasts = np.triu_indices(ordered, 1)
    open_ended = (firsts == 0) | (lasts == ordered - 1)
    simple = np.append(np.ones(count, dtype=bool), open_ended)
    kinds = 1 if simple.all() else 2
    looks = kinds * np.where(simple, np.count_nonzero(simple), np.count_nonzero(~simple))
    singles = np.arange(count)
    return np.array([np.append(singles, firsts), np.append(singles, lasts), looks, ~simple])
