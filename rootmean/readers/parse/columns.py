"""Read one column's cells as numbers, dates or text."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rootmean.findings import Note
from rootmean.metrics.scoring.arrays import Floats, Mask
from rootmean.metrics.scoring.labels import TEXT
from rootmean.readers.names import name_means

from .dates import Dates, dates_from_numbers, dates_from_timestamps, look_like_dates, read_dates
from .decimals import Convention, MarkEvidence, Question, evidence_of, mixed_marks
from .grid import Cells, bytes_of, is_text, matches, sample_of, trimmed
from .numbers import are_missing, are_numbers, bare, plain_numbers, read_numbers

SCORED = ("actual", "likely_actual", "prediction")
"""The meanings of the names of columns that are scored."""
_CODE = r"^ *(?:0\d+|\d{16,}) *$"
"""Digits that would not survive as a number."""
_FRACTION = r"\d[.,]\d*[1-9]"


class Use(Enum):
    """What the user has chosen a column for."""

    SCORE = auto()
    LABEL = auto()


class Kind(Enum):
    NUMBERS = auto()
    SERIALS = auto()
    """Numbers under a header like "date", which are dates if their range fits."""
    DATES = auto()
    TEXT = auto()


@dataclass(frozen=True, eq=False)
class Draft:
    """A column's cells, and what they seem to be."""

    name: str
    cells: Cells
    kind: Kind
    evidence: MarkEvidence

    @classmethod
    def of(cls, name: str, cells: Cells, kind: Kind, rows: pd.Index) -> Self:
        if kind is Kind.TEXT:
            # In one piece, since Arrow would join the pieces again each time that rows are picked.
            text = pa.table({name: _as_text(cells)}).combine_chunks()[0]
            return cls(name, text, kind, MarkEvidence())
        written = kind is not Kind.DATES and is_text(cells)
        return cls(name, cells, kind, evidence_of(cells, rows) if written else MarkEvidence())


@dataclass(frozen=True, eq=False)
class Column:
    """A column as a Table holds it, with whatever came up in reading it."""

    values: Any
    """An array of float64, datetime64 or text."""
    unread: pd.Series | None = None
    offsets: pd.Series | None = None
    percentages: bool = False
    note: Note | None = None
    question: Question = ()


def kind_of(name: str, cells: Cells, use: Use | None = None) -> Kind:
    if pa.types.is_timestamp(cells.type):
        return Kind.DATES
    if _holds_numbers(name, cells, use):
        dated = name_means(name, "date", "cutoff") and not name_means(name, *SCORED)
        return Kind.SERIALS if dated and use is not Use.SCORE else Kind.NUMBERS
    if name_means(name, "id") or not is_text(cells):
        return Kind.TEXT
    sample = trimmed(sample_of(cells, 50))
    return Kind.DATES if look_like_dates(sample.filter(~are_missing(sample))) else Kind.TEXT


def read_column(draft: Draft, rows: pd.Index, file: Convention, decimal: str | None) -> Column:
    cells = draft.cells
    if draft.kind is Kind.TEXT:
        return Column(pd.array(cells, dtype=TEXT))
    if draft.kind is Kind.DATES and is_text(cells):
        dates = read_dates(trimmed(cells))
        unread = _words(cells, np.isnat(dates.moments), rows)
        return replace(_dated(draft.name, dates, rows), unread=unread)
    if draft.kind is Kind.DATES:
        return _dated(draft.name, dates_from_timestamps(cells), rows)
    column = _written(draft, rows, file, decimal) if is_text(cells) else Column(_floats(cells))
    if draft.kind is Kind.SERIALS and (serials := dates_from_numbers(column.values)):
        return replace(column, values=serials.moments)
    return column


def is_settled(draft: Draft, column: Column) -> bool:
    """Whether no choice could read the column in another way, so that its cells can be let go."""
    if draft.kind is not Kind.NUMBERS:
        return draft.kind is Kind.DATES
    marked = draft.evidence.shown or not is_text(draft.cells)
    return bool(marked) and _has_fractions(column.values)


def _holds_numbers(name: str, cells: Cells, use: Use | None) -> bool:
    """Mostly numbers, or nothing at all. Ids and other codes stay text."""
    scored = use is Use.SCORE or (name_means(name, *SCORED) and not (use or name_means(name, "id")))
    label = not scored and (use is Use.LABEL or name_means(name, "id", "index", "series", "fold"))
    if not (label or is_text(cells)):
        return True
    sample = sample_of(cells).cast(pa.string())
    if not len(sample):
        return True
    coded = not (scored or name_means(name, "model")) and matches(sample, _CODE).any()
    if (label or coded) and not matches(sample, _FRACTION).any():
        return False
    if plain_numbers(sample) is not None:
        return True
    text = bare(sample)
    numbers = are_numbers(text)
    words = ~(numbers | are_missing(text) | matches(text, "^#[^ 0-9]"))
    # One word on many rows, like "failed", is a way of saying that the number is missing.
    distinct = len(text.filter(words).unique())
    return bool(numbers.sum() >= words.sum() or (distinct == 1 and numbers.any()))


def _written(draft: Draft, rows: pd.Index, file: Convention, decimal: str | None) -> Column:
    choice = file.choose(draft.name, draft.evidence, decimal)
    numbers = read_numbers(draft.cells, choice.mark)
    unread = _words(draft.cells, np.isnan(numbers), rows)
    mixed = () if unread is None else mixed_marks(draft.name, unread, choice.mark)
    return Column(
        numbers,
        unread,
        percentages=_has_percentages(sample_of(draft.cells)),
        note=choice.note,
        question=choice.question or mixed,
    )


def _dated(name: str, dates: Dates, rows: pd.Index) -> Column:
    offsets = None if dates.offsets is None else pd.Series(dates.offsets, rows, copy=False)
    note = Note("dates", f"The dates in {name} were read {dates.assumed}.")
    return Column(dates.moments, offsets=offsets, note=note if dates.assumed else None)


def _floats(cells: Cells) -> Floats:
    return np.asarray(cells.cast(pa.float64(), safe=False).to_numpy())


def _has_percentages(text: Cells) -> bool:
    return b"%" in bytes_of(text) and bool((matches(text, "%") & are_numbers(bare(text))).any())


def _has_fractions(numbers: Floats) -> bool:
    return bool((np.floor(numbers[:100]) < numbers[:100]).any())


def _as_text(cells: Cells) -> Cells:
    if is_text(cells):
        return trimmed(cells)
    if pa.types.is_floating(cells.type):
        cells = pc.if_else(pc.is_nan(cells), None, cells)
        with suppress(pa.ArrowInvalid):
            cells = cells.cast(pa.int64())
    return cells.cast(pa.string())


def _words(cells: Cells, gaps: Mask, rows: pd.Index) -> pd.Series | None:
    """The cells among the gaps that are neither empty nor a word for empty, if there are any."""
    if gaps.sum() == cells.null_count:
        return None
    text = trimmed(cells.filter(gaps))
    words = pd.Series(pd.array(text, dtype=TEXT), rows[gaps])[~are_missing(bare(text))]
    return words if len(words) else None
