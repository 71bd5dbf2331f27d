"""Fold a table with a row for each quantile into one row for each observation."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from rootmean.findings import AmbiguityError, Note, WayOut
from rootmean.metrics.scoring.arrays import Codes, Floats, Mask
from rootmean.metrics.scoring.codes import combined, occurrences
from rootmean.options import Options
from rootmean.readers.lookup import named
from rootmean.readers.names import name_means, names_meaning
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.headers import is_index

from .conditions import Condition, meeting, mentioned

_MOST_LEVELS = 201
_LEVEL = re.compile(r"(?:q|p|quantile)?[ _-]?(\d*\.?\d+)(?: ?%|th)?", re.IGNORECASE)
_MEDIAN = 0.5
_RARELY = 9
"""Quantiles may cross on one row for every so many on which they are in order."""


def folded(table: Table, options: Options) -> Table:
    """The median's rows, with the other quantiles as columns named like q0.1."""
    for name in names_meaning(table.columns, "level"):
        if named(options.model_column, [name]) or (levels := _levels(table, name)) is None:
            continue
        if rising := _rising(table, name, levels):
            return _fold(table, name, levels, rising, options)
    return table


def _levels(table: Table, name: str) -> Floats | None:
    """Each row's level as a fraction, or 0 for a point forecast. None if these are not levels."""
    if not 1 < table.sample.frame[name].nunique() <= _MOST_LEVELS:
        return None
    codes, values = pd.factorize(table.frame[name])
    texts = ["0.5" if str(value).lower() == "median" else str(value) for value in values]
    levels = np.array([float(m[1]) if (m := _LEVEL.fullmatch(text)) else 0 for text in texts])
    # Under a header such as level or alpha, only a median shows that these are quantiles.
    stated = name_means(name, "quantile_level")
    levels = np.round(levels / (100 if levels.max() > 1 else 1), 6)
    proper = ((levels > 0) & (levels < 1)).sum() > 1 and levels.max() <= 1
    lowest = levels.min(initial=1, where=levels > 0)
    centred = _MEDIAN in levels and lowest < _MEDIAN < levels.max() < 1
    return np.append(levels, 0)[codes] if proper and (stated or centred) else None


def _rising(table: Table, name: str, levels: Floats) -> list[str]:
    """The columns of predictions, which rise with the level while the same rows recur."""
    lowest, highest = levels == levels[levels > 0].min(), levels == levels.max()
    shares = {
        other: _shared(table.numbers(other)[lowest], table.numbers(other)[highest])
        for other in table.numeric
        if other != name and not is_index(table, other)
    }
    changing = [other for other, share in shares.items() if share < 0.9]
    if names_meaning(changing, "plain_actual") or not (keys := _keys(table, name, changing)):
        return []
    observations = _observations(table, keys)
    if _shared(observations[lowest], observations[highest]) < 0.5:
        return []
    # The predictions of a ridge with three alphas cross each other, and quantiles do not.
    low, high = (
        table.frame[changing][rows].groupby(observations[rows]).mean() for rows in (lowest, highest)
    )
    rises = high - low
    return changing if ((rises > 0).sum() > _RARELY * (rises < 0).sum()).any() else []


def _shared(first: np.ndarray, second: np.ndarray) -> float:
    """The share of the shorter array's values that the other has too, repeats counted."""
    counts = [pd.Series(values).value_counts(dropna=False) for values in (first, second)]
    both = pd.concat(counts, axis=1, join="inner").min(axis=1).sum()
    return float(both / min(len(first), len(second)))


def _keys(table: Table, name: str, changing: list[str]) -> list[str]:
    """The columns that all the quantiles of one observation have in common."""
    return [
        other
        for other in table.columns
        if other not in (name, *changing)
        and not name_means(other, "level", "output_type")
        and not (is_index(table, other) and table.frame[other].is_unique)
    ]


def _observations(table: Table, keys: list[str]) -> Codes:
    return combined([pd.factorize(table.frame[key], use_na_sentinel=False)[0] for key in keys])


def _fold(table: Table, name: str, levels: Floats, rising: list[str], options: Options) -> Table:
    level = _scored_level(table, name, levels, options)
    observations = _observations(table, _keys(table, name, rising))
    # Rows that nothing tells apart go together in the order that they come.
    repeats = occurrences(combined([observations, pd.factorize(levels)[0]]))
    observations = combined([observations, repeats])
    scored = levels == level
    if level == _MEDIAN:
        # A model with no quantiles has only its point forecasts.
        scored |= (levels == 0) & ~np.isin(observations, observations[scored])
    sides = {}
    for column in names_meaning(rising, "prediction") or rising:
        prefix = f"{column} " if len(rising) > 1 else ""
        for other in np.setdiff1d(levels[levels > 0], level):
            values = np.full(observations.max() + 1, np.nan)
            values[observations[levels == other]] = table.numbers(column)[levels == other]
            sides[f"{prefix}q{other:g}"] = values[observations[scored]]
    what = {_MEDIAN: "median", 0: "point forecast"}.get(level, f"{level:g} quantile")
    note = Note("quantiles", f"There is a row for each quantile in {name}. The {what} is scored.")
    table = table.leave_out(lacking := _lacking(observations, scored), "missing", f"no {what}")
    frame = table.frame[scored[~lacking]]
    frame = pd.concat([frame, pd.DataFrame(sides, frame.index)], axis=1)
    return replace(table, frame=frame, notes=(*table.notes, note))


def _lacking(observations: Codes, scored: Mask) -> Mask:
    """The first row of each observation that has no row to score."""
    first = ~pd.Series(observations).duplicated().to_numpy()
    return np.asarray(first & ~np.isin(observations, observations[scored]))


def _scored_level(table: Table, name: str, levels: Floats, options: Options) -> float:
    conditions = [Condition.parse(text, table.frame) for text in mentioned(options.where, [name])]
    allowed = meeting(conditions, table.frame)
    offered = np.unique(levels[allowed]).tolist()
    for level in _MEDIAN, 0.0, *(offered if len(offered) == 1 else []):
        if level in offered:
            return level
    column = table.frame[name]
    among = tuple(Condition.on(column, "=", value).text for value in column.dropna().unique())
    raise AmbiguityError(
        f"There is a row for each quantile in {name}, and no median among those to score.",
        WayOut("choose one quantile", "where", among=among),
    )
