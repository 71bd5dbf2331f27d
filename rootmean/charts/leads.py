"""Each rival's gap to the leader or the champion, with the paired interval that decides it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rootmean.metrics import Comparison
from rootmean.metrics.inference.gaps import Gap
from rootmean.metrics.wording.rounding import format_share

from .lettering import fitted
from .rows import ROOM, row_chart
from .scale import Scale
from .style import Style
from .theme import theme

MOST_RIVALS = 4
FARTHEST = 8
"""A rival this many times as far as the nearest is an arrow at the edge, so as not to dwarf it."""

EDGE = 0.03


class _Words(NamedTuple):
    """The chart shows the leader's lead over each rival, or each challenger's gain."""

    title: str
    positive: str
    left: str
    right: str


def has_leads(comparison: Comparison) -> bool:
    """Whether there is a gap with an interval to draw, and no slip that would make it moot."""
    doubted = any(check.headline for check in comparison.checks)
    return not doubted and any(gap.interval for gap in comparison.gaps)


@theme()
def lead_chart(comparison: Comparison, style: Style, most: int | None = MOST_RIVALS) -> Figure:
    """One row per rival, nearest first. A gap is clear when its interval misses the line at 0."""
    gaps, count = comparison.gaps[:most], len(comparison.gaps)
    some = f" · best {len(gaps)} of {count} rivals" if count > len(gaps) else ""
    words, names = _words(comparison), list(comparison.predictions.models)
    figure, axes = row_chart(
        style,
        f"{words.title} {fitted(comparison.reference, 3.7, 12, bold=True, among=names)}",
        f"In {comparison.gap_basis}, with 95% intervals{some}",
        [gap.model for gap in gaps],
        asides=[_described(gap, words) for gap in gaps],
        foot=0.24,
    )
    scale = _scale(gaps, comparison.margin)
    for row, gap in enumerate(gaps):
        _draw_gap(axes, row, gap, scale, style.colour(names.index(gap.model)), style)
    _mark(axes, len(gaps), scale, comparison.margin, words, style)
    return figure


def lead_alt(comparison: Comparison, most: int | None = MOST_RIVALS) -> str:
    words = _words(comparison)
    gaps = "; ".join(f"{gap.model} {_described(gap, words)}" for gap in comparison.gaps[:most])
    return f"{words.title} {comparison.reference}, in {comparison.gap_basis}: {gaps}."


def _words(comparison: Comparison) -> _Words:
    if comparison.champion is None:
        return _Words("The lead of", "behind", "← no lead", "lead →")
    return _Words("Gain over", "better", "← worse", "better →")


def _described(gap: Gap, words: _Words) -> str:
    """The rival's standing, in the percentage that the verdict gives."""
    if not gap.improvement:
        return "the same score"
    size = format_share(abs(gap.improvement)) if gap.improvement > -100 else "far"
    side = words.positive if gap.improvement > 0 else "worse"
    return f"{size} {side}, {'clear' if gap.clear else 'not clear'}"


def _scale(gaps: Sequence[Gap], margin: float) -> Scale:
    spans = [[gap.improvement, *(gap.interval or ())] for gap in gaps]
    spans = [[end for end in span if math.isfinite(end)] for span in spans]
    reach = FARTHEST * max([0.01, *map(abs, spans[0])])
    ends = [0.0, margin, *(end for span in spans for end in span if abs(end) <= reach)]
    low, high = min(ends), max(ends)
    arrows = 0.3 * (high - low)
    high += arrows * any(gap.improvement > reach for gap in gaps)
    low -= arrows * any(gap.improvement < -reach for gap in gaps)
    # Room on both sides of the line, for the words under it.
    side = max(0.2 * (high - low), 0.001)
    return Scale(min(low, -side), max(high, side))


def _places(scale: Scale, *values: float) -> list[float]:
    places: list[float] = (EDGE + (1 - 2 * EDGE) * scale.place(np.array(values))).tolist()
    return [min(max(place, 0.01), 0.99) for place in places]


def _draw_gap(axes: Axes, row: int, gap: Gap, scale: Scale, colour: str, style: Style) -> None:
    centre, *ends = _places(scale, gap.improvement, *(gap.interval or ()))
    axes.plot(ends, [row] * len(ends), color=colour, lw=2.5, solid_capstyle="round")
    marker = ">" if gap.improvement > scale.high else "<" if gap.improvement < scale.low else "o"
    face = colour if gap.clear else style.paper
    axes.plot(centre, row, marker, color=colour, mfc=face, mew=1.6, ms=7, zorder=4, clip_on=False)


def _mark(axes: Axes, rows: int, scale: Scale, margin: float, words: _Words, style: Style) -> None:
    """The line at 0, and the margin that a challenger must pass. Both break around the names."""
    zero, bar = _places(scale, 0.0, margin)
    tops = np.arange(rows) - 0.17
    axes.vlines([zero] * rows, tops, tops + 0.4, color=style.ink, lw=1.1, zorder=3)
    foot, gap = rows - 0.42, 0.06 / ROOM
    axes.text(zero, foot, "0", ha="center", color=style.ink, size=8)
    axes.text(zero - 2 * gap, foot, words.left, ha="right", color=style.soft_ink, size=8)
    axes.text(zero + 2 * gap, foot, words.right, color=style.soft_ink, size=8)
    if margin:
        axes.vlines([bar] * rows, tops, tops + 0.4, color=style.ink, lw=1.1, ls=":", zorder=3)
        end, side = (0, "left") if zero > 0.5 else (1, "right")
        axes.text(end, foot, "dotted: the margin", ha=side, color=style.soft_ink, size=8)
