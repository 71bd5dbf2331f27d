"""Put together a time that is spread over columns: a date and its hour, or a year and its month."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from rootmean.metrics.scoring.arrays import Floats
from rootmean.readers.names import name_means, names_meaning

_RANGES = {
    "year": (1700, 2200),
    "quarter": (1, 4),
    "month": (1, 12),
    "day": (1, 31),
    "hour": (0, 24),
    "minute": (0, 59),
}
_SECONDS = {"day": 86_400, "hour": 3_600, "minute": 60}
_WHOLE_TIME = re.compile("year (quarter|month)|(date|year month day)( hour( minute)?| clock)?")
_CLOCK = r"^(\d\d?):(\d\d)(?::(\d\d))?$"


def time_parts(
    frame: pd.DataFrame, names: Sequence[str], time: str | None
) -> tuple[list[str], pd.Series | None]:
    """The columns that tell each row's time, largest unit first, and its moment if several do.

    `time` is the best single column.
    """
    if len(parts := _possible_parts(frame, names, time)) > 1:
        moments = joined_time(frame, parts)
        if moments.nunique() > frame[parts[0]].nunique():
            return parts, moments
    return [time] if time else [], None


def can_be_joined(frame: pd.DataFrame, parts: Sequence[str]) -> bool:
    """Whether the frame has these columns, and they are the parts of a time."""
    if len(parts) < 2 or not set(parts) <= set(frame.columns):
        return False
    clocks = _clock_columns(frame, parts)
    units = (
        "date" if frame[name].dtype.kind == "M" else "clock" if name in clocks else _unit_of(name)
        for name in parts
    )
    return bool(_WHOLE_TIME.fullmatch(" ".join(map(str, units))))


def joined_time(frame: pd.DataFrame, parts: Sequence[str]) -> pd.Series:
    """Each row's moment. A row that lacks a part, or has one out of range, has none."""
    months, seconds = np.zeros(len(frame)), np.zeros(len(frame))
    for name in parts:
        column, unit = frame[name], _unit_of(name)
        if column.dtype.kind == "M":
            seconds += (column - pd.Timestamp(0).as_unit("s")).dt.total_seconds().to_numpy()
        elif unit is None:
            seconds += _by_label(column, _seconds_on_the_clock)
        elif unit in _SECONDS:
            seconds += (_numbers(column, unit) - (unit == "day")) * _SECONDS[unit]
        elif unit == "year":
            months += (_numbers(column, unit) - 1970) * 12
        else:
            months += (_numbers(column, unit) - 1) * (3 if unit == "quarter" else 1)
    moments = months.astype("datetime64[M]") + seconds.astype("timedelta64[s]")
    return pd.Series(moments.astype("datetime64[us]"), frame.index)


def _possible_parts(frame: pd.DataFrame, names: Sequence[str], time: str | None) -> list[str]:
    def first(unit: str) -> list[str]:
        return [name for name in names if _unit_of(name) == unit and _fits(frame[name], unit)][:1]

    if time and frame[time].dtype.kind == "M":
        days = frame[time].dropna()
        # With one row a day, an hour is something measured, such as the hour of the peak.
        if days.is_unique or (days != days.dt.normalize()).any():
            return []
        parts = [time]
    elif (year := first("year")) and time in (None, *year):
        month, day = first("month"), first("day")
        # Days that stop at 7 may be days of the week.
        if not (month and day and np.nanmax(_numbers(frame[day[0]], "day")) > 7):
            return [*year, *(month or first("quarter"))]
        parts = [*year, *month, *day]
    else:
        return []
    hour = first("hour")
    return parts + ([*hour, *first("minute")] if hour else _clock_columns(frame, names)[:1])


def _unit_of(name: str) -> str | None:
    return next((unit for unit in _RANGES if name_means(name, unit)), None)


def _numbers(column: pd.Series, unit: str) -> Floats:
    """Padded numbers such as 01 were kept as text."""
    if column.dtype.kind == "O":
        numbers = _by_label(column, lambda labels: pd.to_numeric(labels, errors="coerce"))
    elif column.dtype.kind == "f":
        numbers = column.to_numpy(np.float64)
    else:
        return np.full(len(column), np.nan)
    low, high = _RANGES[unit]
    whole = (low <= numbers) & (numbers <= high) & (numbers == np.floor(numbers))
    return np.where(whole, numbers, np.nan)


def _fits(column: pd.Series, unit: str) -> bool:
    return 0 < column.count() == np.isfinite(_numbers(column, unit)).sum()


def _clock_columns(frame: pd.DataFrame, names: Sequence[str]) -> list[str]:
    return [
        name
        for name in names_meaning(names, "date")
        if frame[name].dtype.kind == "O"
        and len(start := frame[name].iloc[:100].dropna())
        and start.str.match(_CLOCK).all()
    ]


def _seconds_on_the_clock(labels: pd.Series) -> pd.Series:
    hours, minutes, seconds = (labels.str.extract(_CLOCK)[at].astype(float) for at in range(3))
    return 3_600 * hours + 60 * minutes + seconds.fillna(0)


def _by_label(column: pd.Series, read: Callable[[pd.Series], pd.Series]) -> Floats:
    """Read each distinct label only once."""
    codes, labels = pd.factorize(column)
    return np.append(read(pd.Series(labels)).to_numpy(np.float64, na_value=np.nan), np.nan)[codes]
