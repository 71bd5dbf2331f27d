"""Read the sheet that holds a workbook's table into a Grid."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

import pandas as pd
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rootmean.findings import InputError, Note, WayOut
from rootmean.metrics.wording.rounding import listed, some_of
from rootmean.readers.limits import check_size
from rootmean.readers.lookup import named
from rootmean.readers.names import names_meaning
from rootmean.readers.parse.grid import Cells, Grid
from rootmean.readers.parse.header import HEAD_ROWS, Header, find_header, number_cells
from rootmean.readers.progress import Progress

from .extent import check_extent
from .packed import DAMAGED

_BLOCK_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class _Sheet:
    cells: CalamineSheet
    header: Header
    promise: tuple[bool, bool, int]
    """Whether it names actual values, whether it names predictions, and its height."""


def sheet_names(data: bytes) -> list[str]:
    with _opened(data) as book:
        return _worksheets(book)


def read_workbook(data: bytes, wanted: str | None, progress: Progress) -> Grid:
    with _opened(data) as book:
        names = _worksheets(book)
        if wanted and not named(wanted, names):
            raise InputError(f"There is no sheet {wanted}. Choose from {some_of(names)}.")
        best, tables = None, []
        for name in [named(wanted, names) or ""] if wanted else names:
            progress(0, f"Opening sheet {name}")
            if sheet := _survey(book.get_sheet_by_name(name, load_merged_cells=False)):
                best = sheet if best is None or sheet.promise > best.promise else best
                tables += [name] if any(sheet.promise[:2]) else []
        if best is None:
            where = f"Sheet {wanted} is" if wanted else "The workbook is"
            raise InputError(
                f"{where} empty.", WayOut("give a sheet with a header and rows", "sheet")
            )
        return _grid(best, [name for name in tables if name != best.cells.name], progress)


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    try:
        if data.startswith(b"PK"):
            check_extent(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            yield book
    except InputError:
        raise
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except (CalamineError, *DAMAGED):
        raise InputError("The workbook is damaged or cut short. Save it again.") from None


def _worksheets(book: CalamineWorkbook) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _survey(sheet: CalamineSheet) -> _Sheet | None:
    if sheet.start is None:
        return None
    check_size(columns=sheet.width)
    rows = [list(map(_spell, row)) for row in sheet.to_python(nrows=HEAD_ROWS)]
    header = find_header(rows)
    numbers = number_cells([cell for row in rows[header.body :] for cell in row]).any()
    actual = names_meaning(header.names, "actual", "likely_actual")
    models = names_meaning(header.names, "prediction", "model")
    if numbers:
        return _Sheet(sheet, header, (bool(actual), bool(models), sheet.height))
    return _Sheet(sheet, header, (False, False, int(bool(actual))))


def _grid(sheet: _Sheet, others: list[str], progress: Progress) -> Grid:
    header, name = sheet.header, sheet.cells.name
    top = sheet.cells.start[0] if sheet.cells.start else 0
    rows = islice(sheet.cells.iter_rows(empty_as_none=True), top + header.body, None)
    blocks: list[list[pa.Array]] = []
    while block := list(islice(rows, _BLOCK_ROWS)):
        blocks.append([_typed(column) for column in zip(*block, strict=True)])
        progress(min(len(blocks) * _BLOCK_ROWS / sheet.cells.height, 1), f"Reading sheet {name}")
    columns = [_joined([block[place] for block in blocks]) for place in range(len(header.names))]
    first = top + header.body + 1
    notes = (Note("sheet", f"Sheet {name} was read, and not {listed(others)}."),) if others else ()
    numbers = pd.RangeIndex(first, first + len(columns[0]))
    return Grid(header.names, columns, numbers, sheet=name, notes=notes)


def _typed(cells: Sequence[object]) -> pa.Array:
    if set(map(type, cells)) <= {float, int, type(None)}:
        return pa.array(cells, pa.float64(), safe=False)
    return _as_text(cells)


def _joined(blocks: list[pa.Array]) -> Cells:
    if all(block.type == pa.float64() for block in blocks):
        return pa.chunked_array(blocks, pa.float64())
    return pa.chunked_array(
        [block if block.type == pa.string() else _as_text(block.to_pylist()) for block in blocks]
    )


def _as_text(cells: Sequence[object]) -> pa.Array:
    return pa.array([_spell_exactly(cell) or None for cell in cells], pa.string())


def _spell_exactly(cell: object) -> str:
    """An exponent marks a real number's point as decimal, whatever the text cells around it use."""
    text = _spell(cell)
    return text + "e0" if isinstance(cell, float) and "." in text and "e" not in text else text


def _spell(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e18:
        return str(int(cell))
    return "" if cell is None else str(cell)
