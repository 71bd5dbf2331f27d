"""Read dates in any common spelling."""

import re
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.tseries.api import guess_datetime_format

from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.scoring.labels import TEXT

from .grid import Cells, matches

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = (
    r"(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:"
    r"[12]\d{3}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:[12]\d)?\d\d"
    r"|(?:19|20)\d\d[-/M][01]?\d|[01]?\d/(?:19|20)\d\d"
    rf"|(?:\d\d?(?:st|nd|rd|th|\.)?[- /]?|\d{{4}}[- ]){_MONTH}\.?(?:[- /,]*\d{{2,4}})?"
    rf"|{_MONTH}\.?[- /](?:\d\d?(?:st|nd|rd|th)?,? )?\d{{2,4}}"
    r"|\d{4}[- ]?(?:Q[1-4]|W\d\d)|Q[1-4][- ]\d{4}"
    r")(?:,?[ T]\d\d?:\d\d.*)?$"
)
_RESPELLINGS = {
    r"^(\d{4})[- ]?[Qq](\d)$": r"\1Q\2",
    r"^[Qq](\d)[- ](\d{4})$": r"\2Q\1",
    r"^(\d{4})[- ]?W(\d\d)$": r"\1-W\2-1",
    r"^(\d{4})(?:年 ?|M)(\d+)": r"\1-\2",
    r"月 ?(\d+)日?": r"-\1",
}
_UNGUESSED = ("%b-%y", "%b %y", "%G-W%V-%u", "%m/%Y", "%d-%b-%y")
_DAY_OR_MONTH = re.compile(r"\d\d?([-/.])\d\d?\1\d")


@dataclass(frozen=True, eq=False)
class Dates:
    moments: pd.DatetimeIndex
    assumed: str = ""
    """"day first" or "month first", where every date could be read either way."""


def look_like_dates(text: Cells) -> bool:
    return len(text) > 0 and bool(matches(text, DATE).mean() > 0.5)


def read_dates(text: Cells) -> Dates:
    """Missing where a cell is not a date. Times with an offset become UTC."""
    try:
        return Dates(pd.DatetimeIndex(text.cast(pa.timestamp("us")).to_numpy()))
    except pa.ArrowInvalid:
        encoded = text.combine_chunks().dictionary_encode()
    spellings = pd.Series(encoded.dictionary, dtype=TEXT)
    distinct = _read_distinct(spellings.where(matches(encoded.dictionary, DATE)))
    codes = encoded.indices.fill_null(-1).to_numpy()
    return Dates(distinct.moments.take(codes, fill_value=np.nan), distinct.assumed)


def dates_from_numbers(numbers: Floats) -> pd.DatetimeIndex | None:
    """A spreadsheet's serial numbers, 20240131, or time since 1970, where the range says which."""
    known = numbers[~np.isnan(numbers)]
    if not len(known):
        return None
    low, high = known.min(), known.max()
    if low >= 20_000 and high < 80_000:
        return pd.DatetimeIndex(pd.to_datetime(numbers, unit="D", origin="1899-12-30")).round("s")
    if low >= 1900_01_01 and high < 2200_01_01:
        digits = pd.Index(numbers).astype(TEXT).str.removesuffix(".0")
        days = pd.DatetimeIndex(pd.to_datetime(digits, format="%Y%m%d", errors="coerce"))
        return days if len(days.dropna()) == len(known) else None
    for per_second in 1, 1e3, 1e6, 1e9:
        if low >= 3e8 * per_second and high < 4e9 * per_second:
            return pd.DatetimeIndex(pd.to_datetime(numbers * (1e6 / per_second), unit="us"))
    return None


def _read_distinct(spellings: pd.Series) -> Dates:
    for pattern, standard in _RESPELLINGS.items():
        spellings = spellings.str.replace(pattern, standard, regex=True)
    first = next(iter(spellings.dropna()), "")
    if not (ambiguous := _DAY_OR_MONTH.match(first)):
        return Dates(_parse(spellings, first, day_first=False))
    leads = spellings.str.extract(r"^(\d\d?)[-/.](\d\d?)[-/.]").astype(float).max()
    if leads[0] > 12 or leads[1] > 12 or ambiguous[1] == ".":
        return Dates(_parse(spellings, first, day_first=not leads[1] > 12))
    readings = [
        Dates(_parse(spellings, first, day_first=False), "month first"),
        Dates(_parse(spellings, first, day_first=True), "day first"),
    ]
    return min(readings, key=lambda dates: _unevenness(dates.moments))


def _parse(spellings: pd.Series, example: str, *, day_first: bool) -> pd.DatetimeIndex:
    """Formats that fit many cells at once come first, and the cell-by-cell parser last."""
    moments = pd.Series(pd.NaT, spellings.index, dtype="datetime64[us]")
    with warnings.catch_warnings(action="ignore"):
        guess = guess_datetime_format(example, dayfirst=day_first)
        for form in filter(None, ("ISO8601", *_UNGUESSED, guess, "mixed")):
            left = spellings[moments.isna()].dropna()
            if left.empty:
                break
            read = pd.to_datetime(left, format=form, dayfirst=day_first, errors="coerce", utc=True)
            moments = moments.fillna(read.dt.tz_localize(None).dt.as_unit("us"))
    return pd.DatetimeIndex(moments)


def _unevenness(moments: pd.DatetimeIndex) -> float:
    """The right reading of a series of dates tends to take even steps."""
    steps = np.diff(moments.dropna().to_numpy()).astype(np.float64)
    return float(steps.std() / max(np.abs(steps).mean(), 1)) if len(steps) else 0
