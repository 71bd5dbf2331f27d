"""Find the header among a file's first rows, past titles, export details, groups and units."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from rootmean.metrics.scoring.arrays import Mask
from rootmean.metrics.scoring.labels import fold
from rootmean.readers.names import is_known, name_means, names_meaning

from .dates import DATE
from .grid import matches, trim
from .numbers import CURRENCY, are_missing, are_numbers, bare

HEAD_ROWS = 100
"""How many rows are searched."""
_TELLING = ("actual", "likely_actual", "prediction", "model")
_SYMBOL = (
    rf"(?:[kMGTmcµn]?(?:{CURRENCY}|g|t|m|s|l|L|W|Wh|J|V|A|Pa|Hz|B|mol|cal)[²³23]?|°?[CFK]|[#%h°]"
    r"|(?i:lbs?|ft|min|pp[mb]|units?|pcs|count|days?|hours?|euros?|dollars|thousands|millions"
    r"|(?:float|int)\d*|dbl|double|number))"
)
_UNIT = rf"[\[(<]?(?:in )?{_SYMBOL}(?:(?:/| | per ){_SYMBOL})?[\])>]?"
"""Narrow on purpose: a row of other units is only counted as left out."""


@dataclass(frozen=True)
class Header:
    """A table's names, and where they end."""

    names: list[str]
    """One name per column, which is empty where it has none."""
    row: int | None
    body: int
    """Where the data starts. Both count from 0."""


@dataclass(frozen=True, eq=False)
class _Head:
    """The first rows, and the kind of each cell."""

    cells: list[list[str]]
    filled: Mask
    numbers: Mask
    words: Mask


def find_header(rows: list[list[str]]) -> Header:
    head = _classify(rows)
    measures = _columns_of_numbers(head)
    wordy = [place for place in range(_first_full_row(head, measures)) if head.filled[place].any()]
    width = int(np.median(head.filled.sum(1)[_data_rows(head)])) if measures.any() else 0
    candidates = [place for place in wordy if _could_be_header(head, place, measures, width)]
    if not candidates:
        return Header([""] * len(measures), None, int(head.numbers[:, measures].any(1).argmax()))
    if not measures.any():
        row = max(candidates, key=lambda place: head.filled[place].sum())
        return Header(head.cells[row], row, row + 1)
    row = max(candidates, key=lambda place: _merit(head.cells[place]))
    body = row + 1
    while body < len(rows) - 1 and body <= row + 3 and _continues_header(head, body, measures):
        body += 1
    above = head.cells[row - 1 : row] if row - 1 in wordy else []
    return Header(_names(above, head.cells[row], head.cells[row + 1 : body]), row, body)


def number_cells(cells: list[str]) -> Mask:
    return are_numbers(bare(pa.array(cells, pa.string())))


def _classify(rows: list[list[str]]) -> _Head:
    width = max(map(len, rows))
    cells = [[trim(cell) for cell in row] + [""] * (width - len(row)) for row in rows]
    text = bare(pa.array([cell for row in cells for cell in row], pa.string()))
    filled, numbers = np.asarray(text.is_valid()), are_numbers(text)
    words = ~(numbers | are_missing(text) | matches(text, f"^#[A-Z/0]+[!?]$|{DATE}"))
    return _Head(cells, *(mask.reshape(len(rows), width) for mask in (filled, numbers, words)))


def _data_rows(head: _Head) -> Mask:
    """The later rows with numbers, which are the least likely to be export details."""
    numbered = head.numbers.any(1)
    return np.asarray(numbered & (numbered.cumsum() > numbered.sum() // 2))


def _columns_of_numbers(head: _Head) -> Mask:
    rows = _data_rows(head)
    return np.asarray(head.numbers[rows].sum(0) > head.words[rows].sum(0))


def _first_full_row(head: _Head, measures: Mask) -> int:
    """The header cannot come after this. A name with a value, like "Rows, 120", may be a detail."""
    counts = head.filled.sum(1)
    detail = (counts <= 2) & head.words[:, 0]
    data = head.numbers[:, measures].any(1) & ~head.words[:, measures].any(1) & ~detail
    full = data & (counts >= np.median(counts[data])) if data.any() else data
    # The first row is always in question: its names may be numbers, as in "id,0".
    return max(int(full.argmax()), 1) if full.any() else len(counts)


def _could_be_header(head: _Head, place: int, measures: Mask, width: int) -> bool:
    cells = head.cells[place]
    if _numbers_the_columns(head, place):
        return True
    narrow = 2 * head.filled[place].sum() <= width and not (width == 2 and not cells[0])
    if narrow and sum(map(is_known, cells)) < 2:
        return False
    if not measures.any():
        return True
    if head.words[place, measures].any():
        named = head.words[place, measures].sum() >= head.numbers[place, measures].sum()
        words = np.array(cells)[head.words[place]]
        return bool(named or names_meaning(words, *_TELLING, "id", "index", "date"))
    later = {row[0] for row in head.cells[place + 1 :]}
    return fold(cells[0]) in ("id", "date") and cells[0] not in later


def _numbers_the_columns(head: _Head, place: int) -> bool:
    """pandas heads an array's columns 0, 1, 2. Among whole numbers, that could be data."""
    cells, later = head.cells[place], head.cells[place + 1 : place + 6]
    labels = cells if cells[0] else cells[1:]
    if not labels or labels != [str(number) for number in range(len(labels))]:
        return False
    return bool(later) and all(row[0] if not cells[0] else "." in row[0] for row in later)


def _merit(cells: list[str]) -> tuple[int, int]:
    """Group names and units repeat or leave gaps, and headers do not."""
    names = {fold(cell) for cell in cells if cell}
    telling = sum(name_means(cell, *_TELLING) for cell in cells)
    return len(names) + bool(telling), telling


def _continues_header(head: _Head, place: int, measures: Mask) -> bool:
    """A row of units, the lower half of a header, or the row where pandas names its index.

    Any other row of words is data, and is counted among the rows left out.
    """
    if head.numbers[place].any():
        return False
    above, cells = head.cells[place - 1], head.cells[place]
    names_index = not above[0] and name_means(cells[0], "id", "date", "index")
    ruled = any("---" in cell for cell in cells)
    words = np.flatnonzero(head.words[place] & measures).tolist()
    units = bool(words) and all(re.fullmatch(_UNIT, cells[column]) for column in words)
    # Under a group's name, the header leaves a gap or repeats itself.
    lower_half = any(not above[column] or above.count(above[column]) > 1 for column in words)
    return names_index or ruled or units or lower_half


def _names(above: list[list[str]], header: list[str], below: list[list[str]]) -> list[str]:
    names = header
    for row in below:
        if any(cell.strip("-:") and not name for name, cell in zip(header, row, strict=True)):
            names = [cell or name for name, cell in zip(names, row, strict=True)]
    for row in above:
        # A title sits over one column, but merged header cells sit over several.
        if sum(map(bool, row)) > 1:
            names = [name or cell for name, cell in zip(names, row, strict=True)]
    counts = Counter(map(fold, names))
    levels = [_spread(row) for row in (*above, header) if sum(map(bool, row)) > 1] + below[:1]
    for place, name in enumerate(names := list(names)):
        if name and counts[fold(name)] > 1:
            names[place] = " ".join(dict.fromkeys(row[place] for row in levels)).strip()
    # NumPy writes its header as a comment.
    names[0] = names[0].removeprefix("# ")
    return [" ".join(name.splitlines()) for name in names]


def _spread(groups: list[str]) -> list[str]:
    """A merged cell's text is only in its first column."""
    spread = list(groups)
    for place in range(1, len(spread)):
        spread[place] = spread[place] or spread[place - 1]
    return spread
