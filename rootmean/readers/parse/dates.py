"""Read dates in any common spelling."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rootmean.metrics.scoring.arrays import Floats

from .grid import Cells, distinct, matches, sample_of

type Moments = NDArray[np.datetime64]
type Spans = NDArray[np.timedelta64]

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WEEKDAY = "(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
DATE = (
    rf"(?i)^(?:{_WEEKDAY})?(?:"
    r"[12]\d{3}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:[12]\d)?\d\d"
    r"|(?:19|20)\d\d[-/M][01]?\d|[01]?\d/(?:19|20)\d\d"
    rf"|(?:\d\d?(?:st|nd|rd|th|\.)?[- /]?|\d{{4}}[- ]){_MONTH}\.?(?:[- /,]*\d{{2,4}})?"
    rf"|{_MONTH}\.?[- /](?:\d\d?(?:st|nd|rd|th)?,? )?\d{{2,4}}"
    r"|\d{4}[- ]?(?:Q[1-4]|W\d\d)|Q[1-4][- ]\d{4}"
    r")(?:,?(?: +|T)\d\d?:\d\d.*)?$"
)
_RESPELLINGS = {
    rf"^{_WEEKDAY}": "",
    r"(\d)(?:st|nd|rd|th)": r"\1",
    _MONTH: r"-\1-",
    r"^(q\d)[- ](\d{4})$": r"\2\1",
    **{f"q{quarter + 1}$": f"-{3 * quarter + 1}" for quarter in range(4)},
    r"w(\d\d)$": r"-W\1-1",
    r"(\d)m(\d)": r"\1-\2",
    "[-/., 年月日]+": "-",
    "^-|-$": "",
}
"""Applied in turn, these leave a day with hyphens between its parts."""
_CLEAR_FORMS = (
    *("%Y-%m-%d", "%Y-%m", "%m-%Y", "%G-W%V-%u", "%d-%b-%Y", "%d-%b-%y", "%b-%d-%Y"),
    *("%b-%d-%y", "%b-%Y", "%b-%y", "%Y-%b", "%Y-%b-%d", "%d-%b"),
)
_ORDERS = {"month first": ("%m-%d-%Y", "%m-%d-%y"), "day first": ("%d-%m-%Y", "%d-%m-%y")}
_CLOCK = (
    r"(?i)^[ T]?(?P<hour>[01]?\d|2[0-4]):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-6]\d)(?:[.,](?P<fraction>\d+))?)? *(?:(?P<half>[ap])\.?m\.?)? *"
    r"(?P<utc>z|utc|gmt)? *(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
    r" *(?:[a-z]{3,5}|[(\[].*)?$"
)


@dataclass(frozen=True, eq=False)
class Dates:
    """A column of dates as they were written, with NaT where a cell is not one."""

    moments: Moments
    offsets: Spans | None = None
    """How far each is ahead of UTC, where any has a time zone."""
    assumed: str = ""
    """Either "day first" or "month first", where every date could be read both ways."""


def look_like_dates(text: Cells) -> bool:
    return len(text) > 0 and bool(matches(text, DATE).mean() > 0.5)


def read_dates(text: Cells) -> Dates:
    """Read each cell by its own spelling. Each distinct day and time of day is read only once."""
    try:
        sample_of(text).cast(pa.timestamp("us"))  # Failing on a whole column is slow.
        return Dates(text.cast(pa.timestamp("us")).to_numpy())
    except pa.ArrowInvalid:
        (days, day_codes), (clocks, clock_codes) = map(distinct, _days_and_clocks(text))
    times, offsets = _read_clocks(clocks)
    readings = {
        order: moments[day_codes] + times[clock_codes]
        for order, moments in _read_days(days).items()
    }
    order = "" if "" in readings else min(readings, key=lambda key: _unevenness(readings[key]))
    return Dates(readings[order], None if offsets is None else offsets[clock_codes], order)


def dates_from_timestamps(cells: Cells) -> Dates:
    instants = cells.to_numpy()
    if cells.type.tz is None:
        return Dates(instants)
    local = cells.to_pandas().dt.tz_localize(None).to_numpy()
    return Dates(local, local - instants)


def dates_from_numbers(numbers: Floats) -> Dates | None:
    """A spreadsheet's serial numbers, 20240131, or time since 1970, where the range says which."""
    known = numbers[~np.isnan(numbers)]
    if not len(known):
        return None
    low, high = known.min(), known.max()
    if low >= 20_000 and high < 80_000:
        return Dates(np.datetime64("1899-12-30") + _spans(np.round(numbers * 86_400)))
    if low >= 1900_01_01 and high < 2200_01_01:
        digits, codes = distinct(pa.array(numbers, from_pandas=True))
        days = _in_forms(digits.cast(pa.string()), ["%Y%m%d"])[codes]
        return Dates(days) if (~np.isnat(days)).sum() == len(known) else None
    for per_second in 1, 1e3, 1e6, 1e9:
        if low >= 3e8 * per_second and high < 4e9 * per_second:
            return Dates(np.datetime64("1970-01-01") + _spans(numbers / per_second))
    return None


def _days_and_clocks(text: Cells) -> tuple[Cells, Cells]:
    """Cut each cell two places before its first colon. A day with no time is at midnight."""
    midnight = pc.if_else(pc.match_substring(text, ":"), "", " 00:00")
    parts = pc.split_pattern(pc.binary_join_element_wise(text, midnight, ""), ":", max_splits=1)
    start, end = pc.list_element(parts, 0), pc.list_element(parts, 1)
    hours = pc.utf8_slice_codeunits(start, -2)
    return pc.utf8_slice_codeunits(start, 0, -2), pc.binary_join_element_wise(hours, end, ":")


def _read_days(days: pa.Array) -> dict[str, Moments]:
    """The one reading, under "", or both where no day tells whether day or month comes first."""
    days = pc.replace_substring_regex(pc.utf8_lower(days), r"[, ]+$|(\d)t$", r"\1")
    days = pc.if_else(matches(days, DATE), days, None)
    dotted = matches(days, r"^\d\d?\.\d").any()
    for pattern, plain in _RESPELLINGS.items():
        days = pc.replace_substring_regex(days, pattern, plain)
    numbered = matches(days, r"^\d\d?-\d\d?-\d+$")
    clear = _in_forms(pc.if_else(numbered, None, days), _CLEAR_FORMS)
    readings = {
        order: np.where(numbered, _in_forms(pc.if_else(numbered, days, None), forms), clear)
        for order, forms in _ORDERS.items()
    }
    month_first, day_first = readings.values()
    lead = np.isnat(month_first).sum() - np.isnat(day_first).sum()
    if lead or dotted or np.array_equal(month_first, day_first, equal_nan=True):
        likelier, other = (month_first, day_first) if lead < 0 else (day_first, month_first)
        return {"": np.where(np.isnat(likelier), other, likelier)}
    return readings


def _in_forms(days: pa.Array, forms: Iterable[str]) -> Moments:
    """Each day as read by the first form that fits it."""
    moments = np.full(len(days), "NaT", "datetime64[us]")
    left = np.flatnonzero(days.is_valid())
    for form in forms:
        if len(left):
            moments[left] = pd.to_datetime(days.take(left).tolist(), format=form, errors="coerce")
            left = left[np.isnat(moments[left])]
    return moments


def _read_clocks(clocks: pa.Array) -> tuple[Spans, Spans | None]:
    """The time since midnight, and the offset from UTC if any clock has one."""
    found = pc.extract_regex(clocks, _CLOCK)
    parts = {field.name: pc.struct_field(found, field.name) for field in found.type}

    def number(name: str, before: str = "0") -> Floats:
        digits = pc.binary_join_element_wise(before, parts[name], "")
        return np.asarray(digits.cast(pa.float64()))

    hour, afternoon = number("hour"), matches(parts["half"], "(?i)p")
    hour = np.where(matches(parts["half"], "."), hour % 12 + 12 * afternoon, hour)
    times = _spans(
        3600 * hour + 60 * number("minute") + number("second") + number("fraction", "0.")
    )
    if not (matches(parts["utc"], ".") | matches(parts["sign"], ".")).any():
        return times, None
    ahead = 3600 * number("hours") + 60 * number("minutes")
    return times, _spans(np.where(matches(parts["sign"], "-"), -ahead, ahead))


def _spans(seconds: Floats) -> Spans:
    return np.round(seconds * 1e6).astype("timedelta64[us]")


def _unevenness(moments: Moments) -> tuple[float, bool]:
    """How unevenly dates step. Between equals, a run of months is likelier than one of days."""
    moments = np.unique(moments[~np.isnat(moments)])
    months = moments.astype("datetime64[M]")
    monthly = len(np.unique(moments - months)) == 1
    steps = np.diff(months if monthly else moments).astype(np.float64)
    return float(steps.std() / steps.mean()) if len(steps) else 0, not monthly
