"""An outline as one HTML file that runs no script and fetches nothing."""

import math
from unicodedata import east_asian_width

from rootmean.reports.templates import TEMPLATES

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
    Spread,
    TableBlock,
)

LINE = 95
"""The letters in a printed line, in a wide typeface."""

PAGE_WIDTH, PAGE_HEIGHT = 39, 52
"""In line heights, on US Letter, which is shorter than A4."""


def to_html(outline: Outline) -> bytes:
    template = TEMPLATES.get_template("brief/page.html.jinja")
    page = template.render(outline=outline, look=look, zoom=_print_zoom(outline))
    return page.encode(errors="replace")


def _print_zoom(outline: Outline) -> float:
    """Shrinks a crowded first page to one sheet. With no script to measure it, this estimates."""
    heading = 2 * _lines(outline.title, LINE / 2.4) + _lines(outline.subtitle) + 1
    height = heading + sum(_height(block) + 1 for block in outline.first_page)
    return round(look.zoom_to_fit(height / PAGE_HEIGHT), 2)


def _height(block: Block) -> float:
    """Estimate a block's printed height, in lines."""
    match block:
        case Paragraph() | Caption() | AuthorNote():
            return _lines(block.text)
        case Answer():
            return 1.3 * _lines(block.headline, LINE / 1.6) + sum(map(_lines, block.paragraphs)) + 2
        case Gallery():
            rows = math.ceil(len(block.pictures) / block.across)
            shape = max(picture.height / picture.width for picture in block.pictures)
            return rows * shape * PAGE_WIDTH / block.across
        case Spread():
            return max(1 + _lines(block.text, LINE / 2), _height(Gallery((block.picture,), 2)))
        case TableBlock():
            return 1.5 + sum(0.85 * _lines(row[0].text, LINE / 1.6) + 0.6 for row in block.rows)
        case Facts():
            return sum(_lines(text) for _, text in block.entries)


def _lines(text: str, letters: float = LINE) -> int:
    widths = (sum(1 + (east_asian_width(c) in "WF") for c in line) for line in text.splitlines())
    return sum(math.ceil(width / letters) for width in widths)
