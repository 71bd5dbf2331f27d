"""Leave out the rows that sum up other rows: totals, subtotals and averages."""

import numpy as np
import pandas as pd
import pyarrow as pa

from rootmean.metrics.scoring.arrays import Floats
from rootmean.readers.names import entries, name_means, names_meaning
from rootmean.readers.parse.grid import Mask, matches
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.models import is_index

REASON = "a total or average of other rows"

_WORDS = "|".join(sorted(entries("total") | entries("summary")))
_MENTION = rf"(?i)(?:^|[^a-z])(?:{_WORDS})(?:[^a-z]|$)"
_ROUNDING = 2e-3
_MOST_CHECKED = 5_000


def without_totals(table: Table, model_column: str | None = None) -> Table:
    measures = [
        name
        for name in table.numeric
        if not (name_means(name, "time", "calendar") or is_index(table, name))
    ]
    if len(table.frame) < 2 or not measures:
        return table
    values = [table.numbers(name) for name in measures]
    # A model may well be called Mean.
    labels = [name for name in table.textual if not name_means(name, "model_column", "setting")]
    totals, suspects = _by_label(table, [name for name in labels if name != model_column])
    if suspects.any():
        totals |= _confirmed(table, values, suspects & ~totals, ~(totals | suspects))
    # A constant column agrees with any row.
    if varied := [column for column in values if (column[:1000] != column[0]).any()]:
        totals |= _unlabelled(table, varied, ~totals)
    return table.leave_out(totals, "totals", REASON)


def _by_label(table: Table, labels: list[str]) -> tuple[Mask, Mask]:
    """The rows whose label settles it, and those whose label only raises the question."""
    totals, suspects = np.zeros((2, len(table.frame)), dtype=bool)
    for name in labels:
        column = table.frame[name]
        found = matches(pa.chunked_array(pa.array(column)), _MENTION)
        if not found.any() or found.mean() > 0.5:
            continue
        codes, texts = pd.factorize(column[found])
        if len(texts) <= _MOST_CHECKED:
            totals[found] |= np.array([name_means(text, "total") for text in texts])[codes]
            suspects |= found
    for cells in table.unread.values():
        # Where a date or a number belongs, "Mean" is no ordinary label.
        found = table.frame.index.isin(cells.index[matches(pa.array(cells), _MENTION)])
        totals |= found & (found.mean() <= 0.5)
    return totals, suspects


def _confirmed(table: Table, values: list[Floats], suspects: Mask, data: Mask) -> Mask:
    """Suspects that lack what other rows have, or that hold the sum or mean of other rows."""
    confirmed = suspects & _lack_labels(table, data)
    places = np.flatnonzero(suspects & ~confirmed)
    if not len(places) or len(places) > _MOST_CHECKED or not data.any():
        return confirmed
    breaks = np.append(-1, np.flatnonzero(~data))
    starts = breaks[np.searchsorted(breaks, places) - 1] + 1
    whole = [_sum_and_mean(column, data) for column in values]
    agreed = np.zeros(len(places), dtype=bool)
    for index, (start, place) in enumerate(zip(starts, places, strict=True)):
        row = np.array([column[place] for column in values])
        block = [_sum_and_mean(column[start:place]) for column in values]
        agreed[index] = _sums_up(row, whole) or (place - start > 1 and _sums_up(row, block))
    # One chance agreement among many rows labelled Average means nothing.
    if agreed.mean() >= 0.5:
        confirmed[places[agreed]] = True
    foot = places > np.flatnonzero(data)[-1]
    if foot.all() and len(table.textual) == 1 and not table.dated:
        labels = table.frame[table.textual[0]].iloc[places]
        confirmed[places] |= labels.is_unique and all(
            name_means(text, "average") for text in labels
        )
    return confirmed


def _lack_labels(table: Table, data: Mask) -> Mask:
    """Rows with a gap, or a word, in a column where every row of data has an id or a label."""
    lacking = np.zeros(len(data), dtype=bool)
    for name in (*table.textual, *table.dated):
        column = table.frame[name]
        gaps = column.isna().to_numpy()
        if name in table.textual and name_means(name, "id", "index"):
            gaps = ~column.str.contains(r"\d").to_numpy(bool)
        if data.any() and not gaps[data].any():
            lacking |= gaps
    return lacking


def _unlabelled(table: Table, values: list[Floats], data: Mask) -> Mask:
    """The last row or two, where no known word marks them but their numbers give them away."""
    totals = np.zeros(len(data), dtype=bool)
    places = np.flatnonzero(data)
    if not len(places) or _has_place(table, places[-1]):
        return totals
    for count in 2, 1:
        if len(places) < count + 3:
            continue
        last, above = places[-count:], data & (np.arange(len(data)) < places[-count])
        rows = np.array([column[last] for column in values]).T
        summary = [_sum_and_mean(column, above) for column in values]
        if all(_sums_up(row, summary) for row in rows) and (
            _beyond_chance(rows, summary, int(above.sum()))
            or _lack_labels(table, above)[last].all()
        ):
            totals[last] = True
            break
    return totals


def _has_place(table: Table, row: int) -> bool:
    """Whether a row has a date or a numbered id, as no total would."""
    cells = table.frame.iloc[row : row + 1]
    ids = [cells[name].str.contains(r"\d") for name in names_meaning(table.textual, "id")]
    return any(found.any() for found in ids) or bool(cells[table.dated].notna().any(axis=None))


def _beyond_chance(rows: Floats, summary: list[tuple[float, float]], count: int) -> bool:
    """An ordinary row can be near the mean, and among a few round numbers it can be their sum."""
    sums, means = np.array(summary).T
    if len(summary) < 2:
        return False
    if any(_agree(row, sums, _ROUNDING) for row in rows):
        return count >= 5 or bool((np.round(sums) != sums).any())
    return len(rows) == 1 and count >= 5 and _agree(rows[0], means, 1e-12) and _long(means)


def _long(means: Floats) -> bool:
    return bool((np.round(means, 3) != np.round(means, 9)).any())


def _sum_and_mean(values: Floats, rows: Mask | bool = True) -> tuple[float, float]:
    finite = np.isfinite(values) & rows
    with np.errstate(all="ignore"):
        total = values.sum(where=finite)
        return float(total), float(total / finite.sum())


def _sums_up(row: Floats, summary: list[tuple[float, float]]) -> bool:
    return any(_agree(row, expected, _ROUNDING) for expected in np.array(summary).T)


def _agree(row: Floats, expected: Floats, tolerance: float) -> bool:
    """In most of the columns that the row fills: a total row may leave out or average a few."""
    filled = np.isfinite(row) & (row != 0)
    with np.errstate(all="ignore"):
        close = filled & (np.abs(row / expected - 1) <= tolerance)
    return bool(2 * close.sum() > filled.sum() and close.sum() >= min(2, len(row)))
