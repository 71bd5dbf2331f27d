"""A table in the PDF. A row is never split, and the headings repeat on each page."""

import math
from collections.abc import Sequence
from itertools import compress

from fpdf import Align, FontFace
from fpdf.drawing_primitives import convert_to_device_color
from fpdf.enums import TableBordersLayout, TableBorderStyle, TableCellStyle, VAlign

from rootmean.charts.lettering import LONGEST, fitted

from . import look
from .outline import TableBlock
from .sheet import Face, Sheet

SIZE = 8.5
ABOVE, BESIDE = 1.1, 2
"""A cell's padding."""

ROW, FEW_ROWS = 6.5, 7

_BEST = FontFace(emphasis="BOLD", fill_color=look.BEST)


class _Rules(TableBordersLayout):
    """A line under each row, and a darker one under the headings."""

    def cell_style_getter(self, row_idx: int, *_: int, **__: int) -> TableCellStyle:
        colour = convert_to_device_color(look.RULE if row_idx else look.SOFT_INK)
        return TableCellStyle(bottom=TableBorderStyle(0.2, colour))


def draw_grid(sheet: Sheet, grid: TableBlock) -> None:
    sheet.use(Face(SIZE, bold=True))
    widths = _widths(sheet, grid)
    # A short table stays in one piece, and a long one starts with a few rows.
    sheet.make_room(ROW * min(len(grid.rows) + 1, FEW_ROWS))
    with sheet.table(
        borders_layout=_Rules(),
        col_widths=widths,
        line_height=0.9 * sheet.use(Face(SIZE)),
        padding=(ABOVE * sheet.zoom, BESIDE * sheet.zoom),
        text_align=[Align.R if column.numeric else Align.L for column in grid.columns],
    ) as table:
        table.row([sheet.legible(column.heading) for column in grid.columns], v_align=VAlign.B)
        for cells in grid.rows:
            row = table.row()
            for cell in cells:
                row.cell(_bounded(sheet, cell.text), style=_BEST if cell.best else None)


def _bounded(sheet: Sheet, name: str) -> str:
    """A name, cut short if it is so long that its row might not fit on a page."""
    return sheet.legible(name if len(name) <= LONGEST else fitted(name, math.inf, SIZE))


def _widths(sheet: Sheet, grid: TableBlock) -> list[float]:
    """The columns' relative widths. Numbers stay on one line, and names wrap in what is left."""
    numeric = [column.numeric for column in grid.columns]
    roomy = _needs(sheet, grid, [[column.heading, "0" * 9] for column in grid.columns])
    if sum(roomy) <= sheet.epw:
        return roomy
    needs = _needs(sheet, grid, [column.heading.split() for column in grid.columns])
    numbers = sum(compress(needs, numeric))
    names = [need for need, number in zip(needs, numeric, strict=True) if not number]
    widest = _fair_share(max(sheet.epw - numbers, sheet.epw / 5), names)
    return [
        need if number else min(need, widest) for need, number in zip(needs, numeric, strict=True)
    ]


def _needs(sheet: Sheet, grid: TableBlock, headings: Sequence[Sequence[str]]) -> list[float]:
    """The width at which no cell of a column would wrap, nor any of its heading's lines."""
    needs = []
    for lines, cells in zip(headings, zip(*grid.rows, strict=True), strict=True):
        texts = [_bounded(sheet, text) for text in (*lines, *(cell.text for cell in cells))]
        needs.append(max(map(sheet.get_string_width, texts)) + 2 * BESIDE + 0.5)
    return needs


def _fair_share(room: float, needs: Sequence[float]) -> float:
    """The most that any can have, once those that need less than an equal share have theirs."""
    small = [need for need in needs if need <= room / len(needs)]
    return (room - sum(small)) / max(len(needs) - len(small), 1) if small != needs else room
