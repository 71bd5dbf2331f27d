"""An outline as a PDF with real text, in which no chart or table row is split across pages."""

from typing import assert_never, cast

from fpdf import Align, XPos
from fpdf.enums import MethodReturnValue

from . import colours
from .outline import (
    Answer,
    Block,
    Caption,
    Facts,
    Gallery,
    Grid,
    Note,
    Outline,
    Paragraph,
    Picture,
    Section,
)
from .pdf_tables import draw_facts, draw_grid
from .sheet import FOOT, Sheet

TITLE, HEADLINE, HEADING, BODY, SMALL = 18, 13.5, 12, 9.3, 7.8
GAP, INDENT, EDGE, ROW = 2.5, 5, 1.1, 9.5
LEAST_ZOOM = 0.55


def to_pdf(outline: Outline) -> bytes:
    sheet = _first_page(outline, zoom=1)
    sheet.zoom = 1
    sheet.set_auto_page_break(True, FOOT)
    for index, section in enumerate(outline.sections):
        if index and sheet.page == 1:
            sheet.add_page()
        _draw_section(sheet, section)
    return bytes(sheet.output())


def _first_page(outline: Outline, zoom: float) -> Sheet:
    """Set again, smaller, until it fits. Only past the least zoom may it run on."""
    sheet = Sheet(outline.title, outline.maker)
    sheet.zoom = zoom
    sheet.set_auto_page_break(zoom == LEAST_ZOOM, FOOT)
    _write(sheet, outline.title, TITLE, bold=True)
    _write(sheet, outline.subtitle, BODY, colours.SOFT_INK)
    sheet.ln(2 * GAP * zoom)
    for block in outline.first_page:
        _draw(sheet, block)
        sheet.ln(GAP * zoom)
    taken = (sheet.y - sheet.t_margin) / sheet.eph
    if taken <= 1 or zoom == LEAST_ZOOM:
        return sheet
    # Smaller type takes fewer lines too, so the height falls faster than the zoom.
    return _first_page(outline, max(0.99 * zoom / taken**0.75, LEAST_ZOOM))


def _draw_section(sheet: Sheet, section: Section) -> None:
    sheet.make_room(4 * GAP + _opening(sheet, section.blocks[0]))
    sheet.start_section(section.heading)
    _write(sheet, section.heading, HEADING, bold=True)
    sheet.ln(GAP / 2)
    for block in section.blocks:
        _draw(sheet, block)
    sheet.ln(1.5 * GAP)


def _opening(sheet: Sheet, block: Block) -> float:
    """About how much of a block should share a page with the heading above it."""
    match block:
        case Gallery():
            return _size(sheet, block, block.pictures[0])[1]
        case Paragraph():
            return _write(sheet, block.text, BODY, dry_run=True)
        case Facts():
            return ROW * len(block.entries)
        case _:
            return 4 * ROW


def _draw(sheet: Sheet, block: Block) -> None:
    match block:
        case Paragraph():
            _write_whole(sheet, block.text, BODY, colours.INK)
        case Caption():
            _write_whole(sheet, block.text, SMALL, colours.SOFT_INK)
        case Note():
            _draw_note(sheet, block)
        case Answer():
            _draw_answer(sheet, block)
        case Gallery():
            _draw_gallery(sheet, block)
        case Grid():
            draw_grid(sheet, block)
        case Facts():
            draw_facts(sheet, block)
        case _:
            assert_never(block)
    sheet.ln(GAP * sheet.zoom)


def _write(
    sheet: Sheet,
    text: str,
    size: float,
    colour: str = colours.INK,
    *,
    bold: bool = False,
    indent: float = 0,
    dry_run: bool = False,
) -> float:
    """Returns the height that the text takes. A dry run only measures."""
    line = sheet.use_type(size, colour, bold=bold)
    sheet.set_x(sheet.l_margin + indent)
    height = sheet.multi_cell(
        sheet.epw - 2 * indent,
        line,
        sheet.legible(text),
        align=Align.L,
        new_x=XPos.LMARGIN,
        dry_run=dry_run,
        output=MethodReturnValue.HEIGHT,
    )
    return cast(float, height)


def _write_whole(sheet: Sheet, text: str, size: float, colour: str) -> None:
    sheet.make_room(_write(sheet, text, size, dry_run=True))
    _write(sheet, text, size, colour)


def _draw_note(sheet: Sheet, note: Note) -> None:
    height = _write(sheet, note.text, BODY, indent=INDENT, dry_run=True)
    _fill(sheet, EDGE, height, colours.RULE)
    _write(sheet, note.text, BODY, indent=INDENT)


def _draw_answer(sheet: Sheet, answer: Answer) -> None:
    parts = [(answer.headline, HEADLINE), *((text, BODY + 0.5) for text in answer.paragraphs)]
    gap = 0.7 * GAP * sheet.zoom

    def write(text: str, size: float, *, dry_run: bool = False) -> float:
        return _write(sheet, text, size, bold=size == HEADLINE, indent=INDENT, dry_run=dry_run)

    height = sum(write(*part, dry_run=True) + gap for part in parts) + 3 * gap
    _fill(sheet, sheet.epw, height, colours.PANEL)
    _fill(sheet, EDGE, height, colours.CLEAR if answer.clear else colours.UNCLEAR)
    sheet.ln(2 * gap)
    for part in parts:
        write(*part)
        sheet.ln(gap)
    sheet.ln(gap)


def _fill(sheet: Sheet, width: float, height: float, colour: str) -> None:
    with sheet.local_context(fill_color=colour):
        sheet.rect(sheet.l_margin, sheet.y, width, height, "F")


def _draw_gallery(sheet: Sheet, gallery: Gallery) -> None:
    across = int(gallery.across)
    for first in range(0, len(gallery.pictures), across):
        row = gallery.pictures[first : first + across]
        sizes = [_size(sheet, gallery, picture) for picture in row]
        tallest = max(height for _, height in sizes)
        sheet.make_room(tallest)
        for index, (picture, (width, height)) in enumerate(zip(row, sizes, strict=True)):
            left = sheet.l_margin + index * sheet.epw / gallery.across
            sheet.image(
                picture.png, left, sheet.y, width, height, alt_text=sheet.legible(picture.alt)
            )
        sheet.ln(tallest)


def _size(sheet: Sheet, gallery: Gallery, picture: Picture) -> tuple[float, float]:
    width = (sheet.epw / gallery.across - GAP) * sheet.zoom
    return width, width * picture.height / picture.width
