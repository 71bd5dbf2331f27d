"""How many of the actual values each prediction interval holds, and how wide it is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..inference.dependence import dependence_of
from ..inference.intervals import intervals_of
from ..inference.uncertainty import BlockSums
from ..predictions import Predictions
from ..scoring.registry import MEAN_ERROR
from ..wording.rounding import counted, format_share, listed, rounded, with_unit
from .inputs import Bounds

NEAR_ENOUGH = 0.02
"""A coverage this close to its level is not called off, however many rows there are."""

MOST_QUOTED = 3


@dataclass(frozen=True)
class Coverage:
    """The record of one model's prediction interval, on the rows that have both bounds."""

    model: str
    level: float | None
    coverage: float
    """The weighted share of actual values from the lower bound to the upper, both included."""
    width: float
    """The weighted mean of the upper bound less the lower."""
    rows: int
    crossed: int
    """The rows whose lower bound is above the upper. They hold nothing."""
    fault: str | None
    """"too narrow" or "too wide", where chance does not explain the gap to the level."""

    @property
    def name(self) -> str:
        return interval_name(self.level)


def interval_name(level: float | None) -> str:
    return "interval" if level is None else f"{100 * level:.4g}% interval"


def coverages(predictions: Predictions) -> list[Coverage]:
    """The coverage of every interval, in the order of the models' columns."""
    scored = predictions.without_zero_weights()
    intervals = scored.forecast.bounds if scored.forecast else ()
    return list(filter(None, (_coverage(scored, bounds) for bounds in intervals)))


def describe_coverage(own: Sequence[Coverage], rows: int, unit: str = "") -> str:
    """One model's intervals in a sentence or two. `rows` is how many were scored."""
    first, *rest = quoted = own[-MOST_QUOTED:]
    parts = [
        f"{first.model}'s {first.name} holds {format_share(first.coverage)} of the actual values",
        *(f"its {each.name} {format_share(each.coverage)}" for each in rest),
    ]
    text = listed(parts)
    if not rest and math.isfinite(first.width):
        text += f", and is {with_unit(rounded(first.width), unit)} wide on average"
    return " ".join([f"{text}.", *_remarks(quoted, rows)])


def _remarks(own: Sequence[Coverage], rows: int) -> list[str]:
    remarks = []
    if crossed := max(each.crossed for each in own):
        most = "up to " if len(own) > 1 else ""
        remarks.append(f"The lower bound is above the upper in {most}{counted(crossed, 'row')}.")
    for fault in ("too narrow", "too wide"):
        names = [each.name for each in own if each.fault == fault]
        if len(names) == len(own):
            remarks.append(f"{'It is' if len(own) == 1 else 'They are'} {fault}.")
        elif names:
            remarks.append(f"The {listed(names)} {'is' if len(names) == 1 else 'are'} {fault}.")
    if any(each.level is None for each in own):
        remarks.append("The file does not say what share it should hold.")
    if (fewest := min(each.rows for each in own)) < rows:
        remarks.append(f"Only {fewest:,} of the {rows:,} rows have bounds.")
    return remarks


@np.errstate(all="ignore")
def _coverage(scored: Predictions, bounds: Bounds) -> Coverage | None:
    # A bound may be infinite, as a conformal one is when it has too little to go on.
    given = np.flatnonzero(~np.isnan(bounds.lower) & ~np.isnan(bounds.upper))
    if not len(given):
        return None
    model, rows = list(scored.models)[bounds.model], replace(scored, models={}, forecast=None)
    if len(given) < len(scored):
        rows, bounds = rows.take(given), bounds.take(given)
    held = ((bounds.lower <= rows.actual) & (rows.actual <= bounds.upper)).astype(np.float64)
    coverage = float(np.average(held, weights=rows.row_weights))
    crossed = int(np.count_nonzero(bounds.lower > bounds.upper))
    return Coverage(
        model,
        bounds.level,
        coverage,
        float(np.average(bounds.upper - bounds.lower, weights=rows.row_weights)),
        len(given),
        crossed,
        None
        if crossed > NEAR_ENOUGH * len(given)
        else _fault(replace(rows, actual=held), coverage, bounds.level),
    )


def _fault(held: Predictions, coverage: float, level: float | None) -> str | None:
    """Misses come in runs, so the test allows for the same dependence as the verdict."""
    if level is None or abs(coverage - level) <= NEAR_ENOUGH:
        return None
    weights = None if held.weights is None else held.row_weights
    claim = replace(held, models={"": np.broadcast_to(level, len(held))}, weights=weights)
    block_sums = [
        BlockSums.of(claim, MEAN_ERROR.terms, partition)
        for partition in dependence_of(claim).partitions
    ]
    low, high = intervals_of([MEAN_ERROR], block_sums)[MEAN_ERROR.key][0]
    # A few rows that are all held do not vary, but prove little.
    by_chance = 2 * math.sqrt(level * (1 - level) / len(held)) + 0.5 / len(held)
    if not (low > 0 or high < 0) or abs(coverage - level) <= by_chance:
        return None
    return "too narrow" if coverage < level else "too wide"
