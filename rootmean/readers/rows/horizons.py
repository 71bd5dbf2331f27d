"""Find how far ahead each row was forecast: from a column that says so, or from its cutoff."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rootmean.metrics.forecasts.inputs import Horizons, Timeline
from rootmean.metrics.forecasts.steps import DAYS, steps_ahead
from rootmean.metrics.scoring.arrays import Codes, Floats
from rootmean.readers.names import name_means, names_meaning, words

from .clock import Clock

HORIZON = "horizon"

_SAMPLE_ROWS = 20_000
_UNITS = {name + ending: name for name in DAYS for ending in ("", "s")} | {
    "min": "minute",
    "mins": "minute",
    "h": "hour",
    "hr": "hour",
    "hrs": "hour",
    "d": "day",
    "w": "week",
}
_WRITTEN = re.compile(r"(?:[ht] ?[+=_]? ?|\+)?(\d+) ?([a-z]*)(?: 00:00:00)?", re.IGNORECASE)
"""A horizon as text: h3, t+3, 3d, or a duration of 3 days as pandas saves one."""

_AS_MODEL = re.compile(r"(?i)(?:(?<![a-z])(?:h|horizon|t\+)[ _]?\d+|\d+ ?(?:min|h|d|days?|w))$")


def cutoff_column(table: pd.DataFrame, names: Sequence[str], time: str) -> str | None:
    """The column that says when each forecast was made, if there is one.

    A cutoff comes before its row's time, and either it or its distance from that repeats.
    """
    for name in names_meaning(names, "cutoff"):
        cutoffs, times = table[name].iloc[:_SAMPLE_ROWS], table[time].iloc[:_SAMPLE_ROWS]
        if not cutoffs.dtype.kind == times.dtype.kind != "O":
            continue
        repeats = min(cutoffs.nunique(), (times - cutoffs).nunique()) <= len(times) / 2
        if repeats and (times > cutoffs).mean() >= 0.5:
            return name
    return None


def stated_horizons(
    table: pd.DataFrame, names: Sequence[str], time: str | None
) -> tuple[Horizons, str] | tuple[None, None]:
    """The horizons in a column of their own, and its name."""
    for name in names_meaning(names, "horizon", "possible_horizon"):
        if horizons := _stated(table, name, time):
            return horizons, name
    return None, None


def horizons_from_cutoffs(timeline: Timeline, clock: Clock, series: Codes) -> Horizons | None:
    if timeline.cutoffs is None:
        return None
    found = steps_ahead(timeline.ticks, timeline.cutoffs, series, dated=clock.dated)
    return found and Horizons(found[0], clock.name_of(found[1]))


def horizons_as_models(models: Sequence[str]) -> bool:
    """Whether the columns are one forecast at several horizons, like pred_1h and pred_24h."""
    rests = {_AS_MODEL.sub("", name) for name in models}
    if len(models) < 2 or len(rests) > 1 or not all(map(_AS_MODEL.search, models)):
        return False
    # The number in rolling_mean_6h is a window.
    return all(name_means(word, "prediction") or word == "y" for word in words(rests.pop()))


def _stated(table: pd.DataFrame, name: str, time: str | None) -> Horizons | None:
    """The horizons in a column that is named for them, if its values agree."""
    column = table[name]
    unit = next((_UNITS[word] for word in words(name) if word in _UNITS and word != name), None)
    if column.dtype.kind == "O":
        codes, labels = pd.factorize(column)
        found = [_WRITTEN.fullmatch(label) for label in labels]
        units = {match and match[2].casefold() for match in found}
        if len(units) != 1 or None in units:
            return None
        unit = _UNITS.get(units.pop() or "", unit)
        values = np.array([*(float(match[1]) for match in found if match), np.nan])[codes]
    elif column.dtype.kind in "fiu":
        values = column.to_numpy(np.float64)
    else:
        return None
    sample = values[:_SAMPLE_ROWS][np.isfinite(values[:_SAMPLE_ROWS])]
    if not len(sample) or (sample < 0).any() or (sample % 0.25).any():
        return None
    if not name_means(name, "horizon") and not (
        time and (_like_horizons(sample, table[time]) or _count_from_cutoff(values, table, time))
    ):
        return None
    # Durations are read as seconds.
    if unit is None and sample.any() and not (sample % 3600).any():
        unit = "hour" if (sample % 86_400).any() else "day"
        values = values / round(DAYS[unit] * 86_400)
    dated = time is not None and table[time].dtype.kind == "M"
    return Horizons(values, unit or "step", DAYS[unit] if unit and dated else None)


def _like_horizons(values: Floats, times: pd.Series) -> bool:
    """Each horizon recurs, about as often as the others, and is not just the hour of the day."""
    counts = np.unique(values, return_counts=True)[1]
    if len(counts) < 2 or np.median(counts) < max(2, 0.8 * counts.max()):
        return False
    return times.dtype.kind != "M" or not np.array_equal(times.iloc[: len(values)].dt.hour, values)


def _count_from_cutoff(values: Floats, table: pd.DataFrame, time: str) -> bool:
    """Whether the values are the time since each row's cutoff, in any one unit."""
    if not (cutoff := cutoff_column(table, list(table.columns), time)):
        return False
    start = table.iloc[:_SAMPLE_ROWS]
    units = (start[time] - start[cutoff]) / np.where(values > 0, values, np.nan)[:_SAMPLE_ROWS]
    return units.nunique() == 1
