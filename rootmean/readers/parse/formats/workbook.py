"""Read the sheet that holds a workbook's table into a Grid."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rootmean.findings import InputError, WayOut
from rootmean.readers.limits import check_size
from rootmean.readers.parse.grid import Cells, Grid, is_text
from rootmean.readers.parse.header import HEAD_ROWS, Header
from rootmean.readers.progress import Progress

from .damage import refusing_damage
from .extent import check_extent
from .objects import cells_of, text_of
from .sheets import Survey, likeliest

_BLOCK_ROWS = 20_000

type Merge = tuple[tuple[int, int], tuple[int, int]]
"""The (row, column) of a merged cell's first and last corners, from 0."""


def sheet_names(data: bytes) -> list[str]:
    with _opened(data) as book:
        return _worksheets(book)


def read_workbook(data: bytes, wanted: str | None, progress: Progress) -> Grid:
    with _opened(data) as book:
        sheets, surveys = {}, []
        for name in [wanted] if wanted else _worksheets(book):
            progress(0, f"Opening sheet {name}")
            sheet, _ = sheets[name] = _load(book, name)
            if sheet.start is not None:
                check_size(columns=sheet.width)
                surveys.append(Survey.of(name, sheet.to_python(nrows=HEAD_ROWS), sheet.height))
        if not surveys:
            where = f"Sheet {wanted} is" if wanted else "The workbook is"
            raise InputError(
                f"{where} empty.", WayOut("give a sheet with a header and rows", "sheet")
            )
        best = likeliest(surveys)
        return _grid(*sheets[best.name], best.header, progress)


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    with refusing_damage("The workbook is damaged or cut short. Save it again.", CalamineError):
        if data.startswith(b"PK"):
            check_extent(data)
        try:
            with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
                yield book
        except PasswordError:
            raise InputError("The workbook has a password. Save a copy without one.") from None


def _worksheets(book: CalamineWorkbook) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _load(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[Merge]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _grid(sheet: CalamineSheet, merges: list[Merge], header: Header, progress: Progress) -> Grid:
    top, left = sheet.start or (0, 0)
    body = top + header.body
    rows = islice(sheet.iter_rows(empty_as_none=True), body, None)
    blocks: list[list[pa.Array]] = []
    while block := list(islice(rows, _BLOCK_ROWS)):
        blocks.append([cells_of(column) for column in zip(*block, strict=True)])
        progress(min(len(blocks) * _BLOCK_ROWS / sheet.height, 1), f"Reading sheet {sheet.name}")
    columns = []
    for place in range(len(header.names)):
        spans = [
            range(first - body, last + 1 - body)
            for (first, column), (last, _) in merges
            if column == left + place and body <= first < last
        ]
        columns.append(_filled_down(_joined([block[place] for block in blocks]), spans))
    numbers = pd.RangeIndex(len(columns[0])) + body + 1
    return Grid(header.names, columns, numbers, separator=None, sheet=sheet.name)


def _joined(blocks: list[pa.Array]) -> Cells:
    if not any(map(is_text, blocks)):
        return pa.chunked_array([each.cast(pa.float64(), safe=False) for each in blocks], "float64")
    return pa.chunked_array([each if is_text(each) else text_of(each.tolist()) for each in blocks])


def _filled_down(cells: Cells, spans: list[range]) -> Cells:
    """A merged cell's value is saved in its first row only, and stands for them all."""
    sources = np.arange(len(cells))
    for span in spans:
        sources[span.start : span.stop] = span.start
    return cells.take(sources) if spans else cells
