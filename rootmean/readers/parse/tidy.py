"""Clear a Grid of what is not data: empty rows and columns, repeated headers, side notes."""

from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rootmean.findings import InputError, Note
from rootmean.metrics.scoring.labels import fold
from rootmean.metrics.wording.rounding import listed
from rootmean.readers.limits import check_size

from .grid import Cells, Grid, as_mask, is_text, trimmed
from .numbers import are_numbers, bare

_LONGEST_SIDE_NOTE = 20


def tidy(grid: Grid) -> Grid:
    """The grid with only its data. Refuses one that has none, or two tables in one."""
    grid = _without_side_notes(grid)
    if not _is_plainly_clean(grid):
        grid = _without_repeated_headers(_without_empty_rows(grid))
    if not len(grid.rows) or not grid.columns:
        raise InputError("The table has no rows of data. Add rows below its header.")
    check_size(rows=len(grid.rows))
    return _with_distinct_headers(grid)


def _is_plainly_clean(grid: Grid) -> bool:
    """Some column has a number in every row, which no empty row does, and no header here."""
    if any(map(_starts_as_number, grid.headers)):
        return False
    full = [cells for cells in grid.columns if len(cells) and not cells.null_count]
    if not all(map(is_text, full)):
        return True
    # Text such as "2nd model" only starts like a number, so it takes two columns to be sure.
    return len(list(islice(filter(_all_start_as_numbers, reversed(full)), 2))) == 2


def _all_start_as_numbers(text: Cells) -> bool:
    """The first and last cells in sorted order speak for all."""
    return all(map(_starts_as_number, pc.min_max(text).as_py().values()))


def _starts_as_number(text: str) -> bool:
    return "$" <= text < ":"


def _count_filled(cells: Cells) -> int:
    return int(len(cells) - cells.null_count)


def _without_side_notes(grid: Grid) -> Grid:
    """A few cells beyond an empty column, such as a block of scores, are not part of the table."""
    filled = [_count_filled(cells) for cells in grid.columns]
    empty = [place for place, name in enumerate(grid.headers) if not name and not filled[place]]
    few = min(_LONGEST_SIDE_NOTE, max(filled, default=0) // 2)
    gaps = [gap for gap in empty if 0 < max(filled[gap:]) <= few]
    side = range(gaps[0], len(filled)) if gaps else range(0)
    names = [grid.headers[place] for place in side if grid.headers[place]]
    note = Note("side_cells", f"Cells beside the table, under {listed(names)}, were not read.")
    return grid.without_columns({*empty, *side}, note if names else None)


def _without_empty_rows(grid: Grid) -> Grid:
    if any(not is_text(cells) and not cells.null_count for cells in grid.columns):
        return grid
    empty = None
    for cells in sorted(grid.columns, key=is_text):
        cells = cells if empty is None else cells.take(empty)
        blank = as_mask((trimmed(cells) if is_text(cells) else cells).is_null())
        empty = np.flatnonzero(blank) if empty is None else empty[blank]
        if not len(empty):
            break
    return grid if empty is None else grid.without_rows(empty)


def _without_repeated_headers(grid: Grid) -> Grid:
    """Appending leaves the header in again. A different one would put values under wrong names."""
    pairs = [(name, cells) for name, cells in zip(grid.headers, grid.columns, strict=True) if name]
    texts = [cells for _, cells in pairs if is_text(cells)]
    if not texts:
        return grid
    names = pc.utf8_lower(pa.array([name for name, _ in pairs]))
    suspects = np.flatnonzero(
        np.logical_or.reduce([_is_among(cells, names) for cells in texts[:1] + texts[1:][-1:]])
    )
    if not len(suspects):
        return grid
    rows = [trimmed(cells.take(suspects)) for _, cells in pairs]
    same = np.array(
        [_is_among(cells, names[place : place + 1]) for place, cells in enumerate(rows)]
    )
    wordy = np.array([as_mask(cells.is_valid()) & ~are_numbers(bare(cells)) for cells in rows])
    known = np.array([_is_among(cells, names) for cells in rows])
    heading = wordy.any(0) & (wordy | known).all(0)
    other = heading & (2 * known.sum(0) >= len(rows)) & ~same.all(0)
    if other.any():
        raise InputError(
            f"Row {grid.rows[suspects[other]][0]} starts another table, whose header differs "
            "from the first. Give both the same columns in the same order, or save them apart."
        )
    return grid.without_rows(suspects[same.all(0)])


def _is_among(cells: Cells, names: pa.Array) -> np.ndarray:
    return as_mask(pc.is_in(pc.utf8_lower(pc.utf8_trim(cells, ' \ufeff"')), names))


def _with_distinct_headers(grid: Grid) -> Grid:
    firsts: dict[str, int] = {}
    copies = set()
    for place, name in enumerate(grid.headers):
        first = firsts.setdefault(fold(name), place)
        if name and first != place:
            if not grid.columns[first].equals(grid.columns[place]):
                raise InputError(
                    f"The header {name} is used twice, over columns {first + 1} and {place + 1}, "
                    "which hold different values. Rename one of them."
                )
            copies.add(place)
    if not copies:
        return grid
    names = listed(list(dict.fromkeys(grid.headers[place] for place in sorted(copies))))
    note = f"Columns that repeat both a header and its values were read once: {names}."
    return grid.without_columns(copies, Note("repeated_column", note))
