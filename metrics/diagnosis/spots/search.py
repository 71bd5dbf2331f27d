"""Find the levels, ranges and pairs of them in which a score is clearly higher than elsewhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.special import ndtri

from ...inference.pairs import LEVEL
from ...scoring.arrays import Codes, Floats
from ..segments import FEWEST_ROWS
from .bins import Bins, Limit
from .contrast import FEW_LEVELS, Clusters, Mask, p_value

FAMILIES = 4
"""The level is shared by single columns and pairs, for large errors and for rivals' wins."""

LEAST_SHIFT = 0.2
"""In standard deviations of the score. Errors that are a quarter larger shift it by about 0.27."""

LARGEST_SHARE = 0.8
"""A spot with more of the rows than this is the rule, not the exception."""

SECOND_END = 1.0
"""What a range with two ends must gain, in standard errors, to be preferred to one with one."""

MOST_PARENTS = 5
MOST_TESTS = 20

Clause = tuple[str, tuple[Limit, ...]]
"""A column's name, and the limits on its values."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """The rows that lie in one span of bins, or in two spans of different columns."""

    spans: tuple[int, ...]
    shift: float
    """How much higher their mean score is than that of the other rows."""
    looks: float
    """How many such candidates there were to pick from, as a Bonferroni factor."""
    margin: float
    """How many standard errors the shift has to spare, if the rows are independent."""
    merit: float
    """The same for its excess over LEAST_SHIFT, which favours a sharp spot over a wide one."""


class Search:
    """Every span of bins in every column, laid end to end so that one pass scores them all."""

    def __init__(self, columns: Sequence[Bins], clusters: list[Clusters]) -> None:
        self.columns, self.clusters = columns, clusters
        self.offsets = np.cumsum([0, *map(len, columns)])
        self.codes = np.array([bins.codes for bins in columns]) + self.offsets[:-1, None]
        spans = [_spans(len(bins), bins.ordered) for bins in columns]
        self.owners = np.repeat(np.arange(len(columns)), [each.shape[1] for each in spans])
        self.bounds = np.searchsorted(self.owners, np.arange(len(columns) + 1))
        firsts, lasts, looks, self.two_ended = np.hstack(spans)
        self.starts = firsts + self.offsets[self.owners]
        self.stops = lasts + 1 + self.offsets[self.owners]
        self.looks = looks * float(len(columns))
        self.needed = _needed(self.looks)

    def spots(self, scores: Floats, searches: int = 1) -> Iterator[tuple[Clause, ...]]:
        """The clear spots, strongest first. Each is found among the rows outside the earlier ones.

        `searches` is the number of scores that are searched for the same kind of spot.
        """
        rows = np.arange(len(scores))
        while spot := self._strongest(scores, rows, searches):
            yield tuple(map(self._clause, spot.spans))
            rows = rows[~self._inside(spot.spans, rows)]

    def _strongest(self, scores: Floats, rows: Codes, searches: int) -> Candidate | None:
        if len(rows) < 2 * FEWEST_ROWS or not scores[rows].var() > 0:
            return None
        shifts, margins, merits = self._score(scores, rows)
        merits[(margins <= 0) | (shifts <= LEAST_SHIFT)] = -np.inf
        singles = [
            Candidate((span,), shifts[span], self.looks[span], margins[span], merits[span])
            for span in self._best_of_each(merits)
        ]
        parents = self._best_of_each(margins)[:MOST_PARENTS]
        pairs = filter(None, (self._pair(scores, rows, parent) for parent in parents))
        ranked = sorted([*singles, *pairs], key=lambda candidate: -candidate.merit)
        clear = (
            each for each in ranked[:MOST_TESTS] if self._is_clear(each, scores, rows, searches)
        )
        return next(clear, None)

    def _score(self, scores: Floats, rows: Codes) -> tuple[Floats, Floats, Floats]:
        """Each span's shift, margin and merit among these rows."""
        codes, here = self.codes.take(rows, axis=1).ravel(), scores[rows]
        tiled, bins = np.tile(here, len(self.columns)), self.offsets[-1]
        counts, sums = (
            (running := np.append(0, np.bincount(codes, weights, bins).cumsum()))[self.stops]
            - running[self.starts]
            for weights in (None, tiled)
        )
        shifts, margins, merits = _judged(counts, sums, here, self.needed)
        merits -= SECOND_END * self.two_ended
        unfit = (counts < FEWEST_ROWS) | (counts > LARGEST_SHARE * len(rows)) | np.isnan(margins)
        margins[unfit] = merits[unfit] = -np.inf
        return shifts, margins, merits

    def _best_of_each(self, values: Floats) -> list[int]:
        """Each column's span with the highest value, where it has a finite one. Best first."""
        ends = zip(self.bounds[:-1].tolist(), self.bounds[1:].tolist(), strict=True)
        best = [start + int(values[start:stop].argmax()) for start, stop in ends]
        return sorted((span for span in best if values[span] > -np.inf), key=lambda s: -values[s])

    def _pair(self, scores: Floats, rows: Codes, parent: int) -> Candidate | None:
        """Two spans, if each clearly narrows the other down. The parent is only the way in."""
        second = self._best_within(scores, rows, parent)
        first = None if second is None else self._best_within(scores, rows, second)
        if first is None or second is None:
            return None
        inside = scores[rows[self._inside((first, second), rows)]]
        looks = self.looks[first] * self.looks[second]
        shift, margin, merit = _judged(len(inside), inside.sum(), scores[rows], _needed(looks))
        spans = min(first, second), max(first, second)
        return Candidate(spans, shift, looks, margin, merit) if shift > LEAST_SHIFT else None

    def _best_within(self, scores: Floats, rows: Codes, outer: int) -> int | None:
        _, margins, merits = self._score(scores, rows[self._inside((outer,), rows)])
        name = self.columns[self.owners[outer]].column
        others = np.array([bins.column != name for bins in self.columns])
        fit = np.flatnonzero(others[self.owners] & (margins > 0))
        return int(fit[merits[fit].argmax()]) if len(fit) else None

    def _is_clear(self, spot: Candidate, scores: Floats, rows: Codes, searches: int) -> bool:
        columns = [self.columns[self.owners[span]] for span in spot.spans]
        few = (bins.codes[rows] for bins in columns if len(bins) <= FEW_LEVELS)
        levels = next(few, np.zeros(len(rows), np.intp))
        # Files come sorted by their labels, which is no reason to doubt a label.
        labels = all(self._clause(span)[1][0][0] == "=" for span in spot.spans)
        cuts = [cut.take(rows) for cut in self.clusters if not (labels and cut.by_file_order)]
        chance = p_value(scores[rows], self._inside(spot.spans, rows), spot.shift, levels, cuts)
        return chance * spot.looks * searches * FAMILIES < LEVEL

    def _inside(self, spans: tuple[int, ...], rows: Codes) -> Mask:
        inside = np.ones(len(rows), dtype=bool)
        for span in spans:
            codes = self.codes[self.owners[span], rows]
            inside &= (codes >= self.starts[span]) & (codes < self.stops[span])
        return inside

    def _clause(self, span: int) -> Clause:
        bins, offset = self.columns[self.owners[span]], self.offsets[self.owners[span]]
        first, stop = int(self.starts[span] - offset), int(self.stops[span] - offset)
        return bins.column, bins.limits(first, stop - 1)


def _judged(counts: Any, sums: Any, scores: Floats, needed: Any) -> tuple[Any, Any, Any]:
    """The shift, margin and merit of candidates with these counts and sums of the scores."""
    others = len(scores) - counts
    # A spot must stand above 0 too: a rival that loses by less there has not won.
    shifts = sums / counts - np.maximum((scores.sum() - sums) / others, 0)
    precision = np.sqrt(counts * others / (len(scores) * scores.var()))
    margins = shifts * precision - needed
    return shifts, margins, margins - LEAST_SHIFT * precision


def _needed(looks: Any) -> Any:
    """The normal statistic that is clear after this many looks."""
    return -ndtri(LEVEL / FAMILIES / looks)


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
