"""An outline as a PDF with real text, in which no chart or table row is split across pages."""

from typing import assert_never

from . import look
from .outline import (
    Answer,
    AuthorNote,
    Block,
    Caption,
    Facts,
    Gallery,
    Outline,
    Paragraph,
    Picture,
    Section,
    Spread,
    TableBlock,
)
from .pdf_table import FEW_ROWS, ROW, draw_grid
from .sheet import FOOT, Face, Sheet

TITLE, SUBTITLE = Face(18, bold=True), Face(9.3, look.SOFT_INK)
HEADLINE, VERDICT = Face(14, bold=True), Face(10.2)
HEADING, BODY, SMALL = Face(12, bold=True), Face(9.3), Face(7.8, look.SOFT_INK)
TERM, FACT = Face(8.5, bold=True), Face(8.5)

GAP, INDENT, EDGE = 2.5, 5, 1.1
TERMS = 32
"""The width of a column of terms."""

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
    """Lay out the first page, shrinking it until it fits. At the least zoom it may run on."""
    sheet = Sheet(outline.title, outline.maker)
    sheet.zoom = zoom
    sheet.set_auto_page_break(zoom == LEAST_ZOOM, FOOT)
    sheet.set_text(outline.title, TITLE)
    sheet.set_text(outline.subtitle, SUBTITLE)
    sheet.ln(2 * GAP * zoom)
    for block in outline.first_page:
        _draw(sheet, block)
        sheet.ln(GAP * zoom)
    taken = (sheet.y - sheet.t_margin) / sheet.eph
    if taken <= 1 or zoom == LEAST_ZOOM:
        return sheet
    return _first_page(outline, max(0.99 * zoom * look.zoom_to_fit(taken), LEAST_ZOOM))


def _draw_section(sheet: Sheet, section: Section) -> None:
    sheet.make_room(3 * GAP + _opening(sheet, *section.blocks[:2]))
    sheet.start_section(section.heading)
    sheet.set_text(section.heading, HEADING)
    sheet.ln(GAP / 2)
    for block in section.blocks:
        _draw(sheet, block)
    sheet.ln(1.5 * GAP)


def _opening(sheet: Sheet, block: Block, following: Block | None = None) -> float:
    """The height to keep with a heading. A sentence stays with its chart or its table."""
    match block:
        case Gallery():
            return _size(sheet, block.pictures[0], block.across)[1]
        case Paragraph() if isinstance(following, Gallery | TableBlock):
            return sheet.height_of(block.text, BODY) + GAP + _opening(sheet, following)
        case Paragraph():
            return sheet.height_of(block.text, BODY)
        case Facts():
            return sum(_fact_height(sheet, *entry) for entry in block.entries)
        case _:
            return ROW * FEW_ROWS


def _draw(sheet: Sheet, block: Block) -> None:
    match block:
        case Paragraph():
            sheet.set_text(block.text, BODY)
        case Caption():
            sheet.set_text(block.text, SMALL)
        case AuthorNote():
            _draw_note(sheet, block)
        case Answer():
            _draw_answer(sheet, block)
        case Gallery():
            _draw_gallery(sheet, block)
        case Spread():
            _draw_spread(sheet, block)
        case TableBlock():
            draw_grid(sheet, block)
        case Facts():
            _draw_facts(sheet, block)
        case _:
            assert_never(block)
    sheet.ln(GAP * sheet.zoom)


def _draw_note(sheet: Sheet, note: AuthorNote) -> None:
    sheet.fill(EDGE, sheet.height_of(note.text, BODY, INDENT), look.RULE)
    sheet.set_text(note.text, BODY, INDENT)


def _draw_answer(sheet: Sheet, answer: Answer) -> None:
    parts = [(answer.headline, HEADLINE), *((text, VERDICT) for text in answer.paragraphs)]
    gap = 0.7 * GAP * sheet.zoom
    height = sum(sheet.height_of(*part, INDENT, INDENT) + gap for part in parts) + 3 * gap
    sheet.fill(sheet.epw, height, look.PANEL)
    sheet.fill(EDGE, height, look.CLEAR if answer.clear else look.UNCLEAR)
    sheet.ln(2 * gap)
    for part in parts:
        sheet.set_text(*part, INDENT, INDENT)
        sheet.ln(gap)
    sheet.ln(gap)


def _draw_facts(sheet: Sheet, facts: Facts) -> None:
    for term, text in facts.entries:
        sheet.make_room(_fact_height(sheet, term, text))
        top = sheet.y
        sheet.set_text(term, TERM, right=sheet.epw - TERMS + GAP)
        below_term = sheet.page, sheet.y
        sheet.set_y(top)
        sheet.set_text(text, FACT, left=TERMS)
        _, bottom = max(below_term, (sheet.page, sheet.y))
        sheet.set_y(bottom + GAP / 2)


def _fact_height(sheet: Sheet, term: str, text: str) -> float:
    own = sheet.height_of(term, TERM, right=sheet.epw - TERMS + GAP)
    return max(own, sheet.height_of(text, FACT, left=TERMS)) + GAP / 2


def _draw_gallery(sheet: Sheet, gallery: Gallery) -> None:
    across = int(gallery.across)
    for first in range(0, len(gallery.pictures), across):
        row = gallery.pictures[first : first + across]
        tallest = max(_size(sheet, picture, gallery.across)[1] for picture in row)
        sheet.make_room(tallest)
        for place, picture in enumerate(row):
            _draw_picture(sheet, picture, place, gallery.across)
        sheet.ln(tallest)


def _draw_spread(sheet: Sheet, spread: Spread) -> None:
    right = sheet.epw / 2 + INDENT
    _, tall = _size(sheet, spread.picture, across=2)
    parts = (spread.title, TERM), (spread.text, BODY)
    words = sum(sheet.height_of(*part, right=right) for part in parts)
    sheet.make_room(max(tall, words))
    _draw_picture(sheet, spread.picture, place=1, across=2)
    for part in parts:
        sheet.set_text(*part, right=right)
    sheet.ln(max(tall - words, 0))


def _draw_picture(sheet: Sheet, picture: Picture, place: int, across: float) -> None:
    left, alt = sheet.l_margin + place * sheet.epw / across, sheet.legible(picture.alt)
    sheet.image(picture.png, left, sheet.y, *_size(sheet, picture, across), alt_text=alt)


def _size(sheet: Sheet, picture: Picture, across: float) -> tuple[float, float]:
    width = (sheet.epw / across - GAP) * sheet.zoom
    return width, width * picture.height / picture.width
