"""Turn a Grid into a Table, by reading each column as numbers, dates or text."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rootmean.findings import Note
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.scoring.labels import TEXT
from rootmean.metrics.wording.rounding import listed
from rootmean.options import Options
from rootmean.readers.file import File
from rootmean.readers.lookup import find
from rootmean.readers.names import name_means
from rootmean.readers.progress import Progress

from .dates import dates_from_numbers, look_like_dates, read_dates
from .decimals import decimal_marks, refuse_mixed_marks
from .grid import Cells, Grid, Mask, is_text, matches, sample_of, trimmed
from .numbers import are_missing, are_numbers, bare, plain_numbers, read_numbers
from .table import Table

_CODE = r"^(?:0\d+|\d{16,})$"
"""Digits that would not survive as a number."""
_FRACTION = r"\d[.,]\d*[1-9]"
_SCORED = ("actual", "likely_actual", "prediction")


def read_columns(file: File, grid: Grid, options: Options, progress: Progress) -> Table:
    names = _names(grid.headers)
    columns = dict(zip(names, grid.columns, strict=True))
    scored = {find(name, names) for name in (options.actual, options.weight, *options.model)}
    labels = {find(name, names) for name in (options.group, options.model_column, *options.id)}
    numeric = {
        name: cells
        for name, cells in columns.items()
        if _holds_numbers(name, cells, name in scored, name in labels)
    }
    numbers, notes = _read_numbers(numeric, grid, options.decimal, progress)
    values: dict[str, object] = {}
    unread = {}
    for name, cells in columns.items():
        if name in numbers:
            gaps = np.isnan(numbers[name])
            dated = (
                name_means(name, "date") and not name_means(name, *_SCORED) and name not in scored
            )
            moments = dates_from_numbers(numbers[name]) if dated else None
            values[name] = numbers[name] if moments is None else moments
        elif pa.types.is_timestamp(cells.type):
            values[name] = cells.to_numpy()
            continue
        elif _holds_dates(name, text := _as_text(cells)):
            dates = read_dates(text)
            values[name], gaps = dates.moments, np.asarray(dates.moments.isna())
            if dates.assumed:
                notes.append(Note("dates", f"The dates in {name} were read {dates.assumed}."))
        else:
            values[name] = pd.array(text, dtype=TEXT)
            continue
        if gaps.any() and len(words := _words(cells, gaps, grid.rows)):
            unread[name] = words
    unnamed = frozenset(name for name, given in zip(names, grid.headers, strict=True) if not given)
    frame = pd.DataFrame(values, copy=False).set_axis(grid.rows)
    return Table(file, frame, unread, unnamed, grid.sheet, notes=(*grid.notes, *notes))


def _names(headers: list[str]) -> list[str]:
    names = []
    for place, header in enumerate(headers, 1):
        name = header or (f"column {place}" if any(headers) else str(place))
        while not header and name in headers:
            name += "′"
        names.append(name)
    return names


def _holds_numbers(name: str, cells: Cells, scored: bool, label: bool) -> bool:
    """Mostly numbers, or nothing at all. Ids and other codes stay text."""
    if pa.types.is_timestamp(cells.type):
        return False
    sample = sample_of(cells).cast(pa.string())
    scored = scored or (name_means(name, *_SCORED) and not name_means(name, "id") and not label)
    label = label or name_means(name, "id", "index", "series", "fold")
    if label and not scored and len(sample) and not matches(sample, _FRACTION).any():
        return False
    if not is_text(cells):
        return True
    if not (scored or name_means(name, "model")) and matches(sample, _CODE).any():
        return bool(matches(sample, _FRACTION).any())
    if plain_numbers(sample) is not None:
        return True
    text = bare(sample)
    numbers = are_numbers(text)
    words = ~(numbers | are_missing(text) | matches(text, "^#"))
    # One word on many rows, like "failed", is a way of saying that the number is missing.
    distinct = len(text.filter(words).unique())
    return bool(numbers.sum() >= words.sum() or (distinct == 1 and numbers.any()))


def _holds_dates(name: str, text: Cells) -> bool:
    sample = sample_of(text, 50)
    return not name_means(name, "id") and look_like_dates(sample.filter(~are_missing(sample)))


def _read_numbers(
    columns: dict[str, Cells], grid: Grid, decimal: str | None, progress: Progress
) -> tuple[dict[str, Floats], list[Note]]:
    written = {name: cells for name, cells in columns.items() if is_text(cells)}
    marks, notes = decimal_marks(written, grid, decimal)

    def read(name: str) -> Floats:
        if name not in written:
            return np.asarray(columns[name].cast(pa.float64(), safe=False).to_numpy())
        numbers = read_numbers(written[name], marks[name])
        if not decimal and (gaps := np.isnan(numbers)).any():
            refuse_mixed_marks(name, written[name].filter(gaps), grid.rows[gaps], marks[name])
        return numbers

    numbers = {}
    with ThreadPoolExecutor(min(pa.cpu_count(), 4)) as pool:
        for name, values in zip(columns, pool.map(read, columns), strict=True):
            numbers[name] = values
            progress(len(numbers) / len(columns), "Reading numbers")
    if percent := [name for name, cells in written.items() if matches(sample_of(cells), "%").any()]:
        text = f"Percentages were read as fractions, so 50% is 0.5, in {listed(percent)}."
        notes += (Note("percentages", text),)
    return numbers, list(notes)


def _as_text(cells: Cells) -> Cells:
    if pa.types.is_floating(cells.type):
        try:
            cells = pc.if_else(pc.is_nan(cells), None, cells).cast(pa.int64())
        except pa.ArrowInvalid:
            return trimmed(cells)
    return trimmed(cells)


def _words(cells: Cells, gaps: Mask, rows: pd.Index) -> pd.Series:
    """The cells among the gaps that are neither empty nor a word for empty."""
    text = trimmed(cells.filter(gaps))
    return pd.Series(pd.array(text, dtype=TEXT), rows[gaps])[~are_missing(bare(text))]
