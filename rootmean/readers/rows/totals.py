"""Find the rows that sum up other rows, by weighing their labels, places and numbers together."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rootmean.metrics.scoring.arrays import Floats, Mask
from rootmean.readers.names import entries, name_means, names_meaning
from rootmean.readers.parse.grid import matches
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.headers import is_index

from .sums import add_up, describe, edge_summaries, subtotals, summarise

_WORDS = "|".join(sorted(entries("total") | entries("summary")))
_MENTION = rf"(?i)(?:^|[^a-z])(?P<word>{_WORDS})(?:[^a-z]|$)"
MOST_MEASURES = 12
_EDGE_ROWS = 30


def find_totals(table: Table, model_column: str | None = None) -> Mask:
    """The totals, subtotals and averages. A label alone never makes one, nor does a chance sum."""
    totals = np.zeros(len(table.frame), dtype=bool)
    if len(totals) < 2 or not (columns := _measures(table)):
        return totals
    # Footnotes have no numbers, and so do not keep a total from being the last row.
    filled = np.isfinite(columns[0])
    for column in () if filled.all() else columns[1:]:
        filled |= np.isfinite(column)
    for labels in _suspect_labels(table, columns, model_column):
        totals |= _labelled(table, columns, labels, filled & ~totals)
    totals[subtotals(columns, filled & ~totals)] = True
    data = filled & ~totals
    for rows, beyond_chance in edge_summaries(columns, data):
        others = data.copy()
        others[rows] = False
        if beyond_chance or _lack_labels(table, others)[rows].all():
            totals[rows] = True
            break
    return totals


def _measures(table: Table) -> list[Floats]:
    """The columns that a total would add up, likeliest first. A constant one proves nothing."""
    scored = names_meaning(table.numeric, "actual", "likely_actual", "prediction", "model")
    columns = []
    for name in dict.fromkeys([*scored, *table.numeric]):
        some = table.sample.numbers(name)
        if not _places_rows(table, name) and np.fmin.reduce(some) < np.fmax.reduce(some):
            columns.append(table.numbers(name))
        if len(columns) == MOST_MEASURES:
            break
    return columns


def _places_rows(table: Table, name: str) -> bool:
    return name_means(name, "time", "calendar") or is_index(table, name)


def _suspect_labels(
    table: Table, columns: list[Floats], model_column: str | None
) -> Iterator[pd.Series]:
    """The columns of text in which some row has a word such as total or mean."""
    # Totals are common enough to show in the sample, or at an edge, or have the largest numbers.
    largest = int((columns[0] == np.fmax.reduce(columns[0])).argmax()) if table.textual else 0
    spans = slice(_EDGE_ROWS), slice(-_EDGE_ROWS, None), slice(largest, largest + 1)
    for name in table.textual:
        # A model may well be called Mean.
        if name != model_column and not name_means(name, "model_column"):
            labels = table.frame[name]
            seen = [table.sample.frame[name].array, *(labels.array[span] for span in spans)]
            if any(matches(pa.array(cells), _MENTION).any() for cells in seen):
                yield labels
    for name, cells in table.unread.items():
        if matches(pa.array(cells), _MENTION).any():
            yield cells.reindex(table.frame.index).rename(name)


def _labelled(table: Table, columns: list[Floats], labels: pd.Series, rows: Mask) -> Mask:
    """The rows whose label suggests a total, where their place or their numbers bear it out."""
    codes, texts = pd.factorize(labels)
    mentions = pc.utf8_lower(pc.struct_field(pc.extract_regex(pa.array(texts), _MENTION), "word"))
    words = np.append(pd.factorize(mentions.to_pandas())[0], -1)[codes]
    suspects, data = rows & (words >= 0), rows & (words < 0)
    totals = np.zeros(len(rows), dtype=bool)
    if not suspects.any() or not data.any():
        return totals
    borne_out = summarise(columns, suspects, data) | _lack_labels(table, data)
    borne_out[_lone_at_edge(table, columns, labels, suspects, data)] = True
    for word in np.unique(words[suspects]):
        own = suspects & (words == word)
        if add_up(columns, own, data):
            totals |= own
        # One agreement among many rows labelled Average is chance.
        elif borne_out[own].mean() >= 0.5:
            totals |= own & borne_out
    return totals


def _lone_at_edge(
    table: Table, columns: list[Floats], labels: pd.Series, suspects: Mask, data: Mask
) -> list[int]:
    """The suspects above or below all the data whose label, used once, needs little more proof."""
    first, last = np.flatnonzero(data)[[0, -1]]
    once = np.flatnonzero(suspects)[~labels[suspects].duplicated(keep=False).to_numpy()]
    outside = once[(once < first) | (once > last)][-_EDGE_ROWS:]
    if not len(outside):
        return []
    only_label = {*table.textual, *table.dated} <= {labels.name}
    # Among labels that repeat, Total or Average may be one more category, but RMSE is not.
    meanings = ("average", "total") if labels[data].dropna().is_unique else ("error",)
    limit = 2 * np.fmax.reduce(np.abs(columns[0][data]))
    return [
        row
        for row, is_statistic in zip(outside, describe(columns, outside, data), strict=True)
        if is_statistic
        or (only_label and row > last and name_means(labels.iloc[row], *meanings))
        or (abs(columns[0][row]) > limit and name_means(labels.iloc[row], "total"))
    ]


def _lack_labels(table: Table, data: Mask) -> Mask:
    """The rows with no id of their own, and a gap where every row of data has a label."""
    lacking, numbered = np.zeros((2, len(data)), dtype=bool)
    for name in table.columns:
        if name in table.textual and name_means(name, "id", "index"):
            filled = matches(pa.array(table.frame[name]), r"\d")
            if name_means(name, "id") and filled[data].all():
                numbered |= filled
        elif name not in table.numeric or _places_rows(table, name):
            filled = table.frame[name].notna().to_numpy()
        else:
            continue
        if filled[data].all():
            lacking |= ~filled
    return lacking & ~numbered
