"""Find the levels, ranges and pairs of them in which a score is clearly higher than elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from ...inference.pairs import LEVEL
from ...scoring.arrays import Codes, Floats
from ..segments import FEWEST_ROWS
from .contrast import Clusters, p_value
from .spans import Clause, Spans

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


@dataclass(frozen=True, eq=False)
class Candidate:
    """The rows that lie in one span, or in two spans of different columns."""

    spans: tuple[int, ...]
    shift: float
    """How much higher their mean score is than that of the other rows."""
    merit: float
    """The standard errors by which the shift passes LEAST_SHIFT, less those that luck could give.

    It favours a sharp spot over a wide one, and a simple one over one that was picked from many.
    """


class Search:
    """The search for spots in which one score is high."""

    def __init__(
        self,
        spans: Spans,
        clusters: list[Clusters],
        scores: Floats,
        *,
        floor: float = -np.inf,
        searches: int = 1,
    ) -> None:
        """A spot's scores must stand above `floor` too. `searches` counts this one and its like."""
        self.spans, self.clusters, self.scores = spans, clusters, scores
        self.floor, self.searches, self._span_luck = floor, searches, _luck(spans.looks)

    def __iter__(self) -> Iterator[tuple[Clause, ...]]:
        """The clear spots, strongest first, each found among the rows outside the earlier ones."""
        rows = np.arange(len(self.scores))
        while spot := self._strongest(rows):
            yield tuple(map(self.spans.clause, spot.spans))
            rows = rows[~self.spans.inside(spot.spans, rows)]

    def _strongest(self, rows: Codes) -> Candidate | None:
        if len(rows) < 2 * FEWEST_ROWS or not self.scores[rows].var() > 0:
            return None
        shifts, margins, merits = self._judge_spans(rows)
        singles = [
            Candidate((span,), shifts[span], merits[span])
            for span in self.spans.best_of_each(merits)
        ]
        parents = self.spans.best_of_each(margins)[:MOST_PARENTS]
        pairs = filter(None, (self._pair(rows, parent) for parent in parents))
        ranked = sorted([*singles, *pairs], key=lambda candidate: -candidate.merit)
        return next((each for each in ranked[:MOST_TESTS] if self._is_clear(each, rows)), None)

    def _pair(self, rows: Codes, parent: int) -> Candidate | None:
        """Two spans, if each clearly narrows the other down. The parent is only the way in."""
        second = self._best_within(rows, parent)
        first = None if second is None else self._best_within(rows, second)
        if first is None or second is None:
            return None
        spans = min(first, second), max(first, second)
        inside = self.scores[rows[self.spans.inside(spans, rows)]]
        luck = _luck(self.spans.looks[list(spans)].prod())
        shift, _, merit = self._judge(rows, len(inside), inside.sum(), luck)
        return Candidate(spans, shift, merit) if merit > -np.inf else None

    def _best_within(self, rows: Codes, outer: int) -> int | None:
        _, _, merits = self._judge_spans(rows[self.spans.inside((outer,), rows)])
        merits[self.spans.in_column_of(outer)] = -np.inf
        return int(merits.argmax()) if merits.max() > -np.inf else None

    def _judge_spans(self, rows: Codes) -> tuple[Floats, Floats, Floats]:
        counts, sums = self.spans.totals(rows, self.scores[rows])
        shifts, margins, merits = self._judge(rows, counts, sums, self._span_luck)
        return shifts, margins, merits - SECOND_END * self.spans.two_ended

    def _judge(self, rows: Codes, counts: Any, sums: Any, luck: Any) -> tuple[Any, Any, Any]:
        """The shift, margin and merit of candidates with these counts and sums of the scores.

        The margin is how many standard errors the shift has to spare, were the rows independent.
        A candidate with none to spare has no merit.
        """
        scores, others = self.scores[rows], len(rows) - counts
        shifts = sums / counts - np.maximum((scores.sum() - sums) / others, self.floor)
        precision = np.sqrt(counts * others / (len(rows) * scores.var()))
        fit = (counts >= FEWEST_ROWS) & (counts <= LARGEST_SHARE * len(rows)) & (scores.var() > 0)
        margins = np.where(fit, shifts * precision - luck, -np.inf)
        promising = (margins > 0) & (shifts > LEAST_SHIFT)
        return shifts, margins, np.where(promising, margins - LEAST_SHIFT * precision, -np.inf)

    def _is_clear(self, spot: Candidate, rows: Codes) -> bool:
        spans = self.spans
        # Files come sorted by their labels, which is no reason to doubt a label.
        labels = all(map(spans.is_one_value, spot.spans))
        cuts = [cut.take(rows) for cut in self.clusters if not (labels and cut.by_file_order)]
        inside, levels = spans.inside(spot.spans, rows), spans.levels(spot.spans, rows)
        looks = spans.looks[list(spot.spans)].prod() * self.searches * FAMILIES
        return bool(p_value(self.scores[rows], inside, spot.shift, levels, cuts) * looks < LEVEL)


def _luck(looks: Any) -> Any:
    """The normal statistic that luck could give in this many looks."""
    return -scipy.special.ndtri(LEVEL / FAMILIES / looks)
