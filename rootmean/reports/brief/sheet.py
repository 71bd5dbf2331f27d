"""Sheet: A4 pages with a footer, and fonts for whatever letters are written on them."""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from fontTools.ttLib import TTLibError
from fpdf import FPDF, Align, XPos
from fpdf.enums import MethodReturnValue
from fpdf.fonts import TTFFont
from matplotlib.font_manager import FontProperties, findfont, fontManager

from rootmean.charts.lettering import fitted
from rootmean.charts.theme import FONTS

from . import look

MARGIN, FOOT = 15, 17
"""In millimetres, like every length on a sheet. Type sizes are in points."""

UNKNOWN = "\N{REPLACEMENT CHARACTER}"
_STYLES = {"": 400, "B": 700}
# "{nb}", the usual stand-in for the page count, could be in a user's text. This cannot.
_PAGE_COUNT = "\ue000\ue000"


@dataclass(frozen=True)
class Face:
    size: float
    colour: str = look.INK
    bold: bool = False


class Sheet(FPDF):
    def __init__(self, title: str, maker: str) -> None:
        super().__init__(format="A4")
        self.running_title = title
        self.zoom = 1.0
        """Scales type and pictures, to make a crowded page fit."""
        self._spare_families = FONTS[1:]
        self._add_family(FONTS[0])
        self.set_margins(MARGIN, MARGIN)
        self.c_margin = 0
        self.alias_nb_pages(_PAGE_COUNT)
        self.set_title(title.encode(errors="replace").decode())
        self.set_creator(maker)
        self.set_lang("en")
        self.add_page()

    def use(self, face: Face) -> float:
        """Switch to this face, and return the height of a line in it."""
        self.set_font(FONTS[0], "B" if face.bold else "", face.size * self.zoom)
        self.set_text_color(face.colour)
        return 1.42 * self.font_size

    def set_text(self, text: str, face: Face, left: float = 0, right: float = 0) -> None:
        """Write text between these indents, on one page unless it is longer than that."""
        self.make_room(self.height_of(text, face, left, right))
        self._wrap(text, face, left, right, dry_run=False)

    def height_of(self, text: str, face: Face, left: float = 0, right: float = 0) -> float:
        return self._wrap(text, face, left, right, dry_run=True)

    def fill(self, width: float, height: float, colour: str) -> None:
        """Paint a box behind the text that comes next."""
        with self.local_context(fill_color=colour):
            self.rect(self.l_margin, self.y, width, height, "F")

    def make_room(self, height: float) -> None:
        if self.will_page_break(height) and height < self.eph:
            self.add_page()

    def footer(self) -> None:
        self.set_font(FONTS[0], size=7.5)
        self.set_text_color(look.SOFT_INK)
        self.set_xy(MARGIN, -11)
        self.cell(0, text=f"Page {self.page} of {_PAGE_COUNT}", align=Align.R)
        self.set_x(MARGIN)
        self.cell(text=self.legible(fitted(self.running_title, 5.5, 7.5)))

    def legible(self, text: str) -> str:
        """The text with a mark for each letter that no font on this machine has."""
        lines = unicodedata.normalize("NFC", text).split("\n")
        text = "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
        # A CJK font takes longer to load than a page to set, so it waits until it is needed.
        while (missing := self._missing(text)) and self._spare_families:
            with suppress(OSError, TTLibError, NotImplementedError):
                self._add_family(self._spare_families.pop(0))
        return text.translate(dict.fromkeys(missing, UNKNOWN))

    def _wrap(self, text: str, face: Face, left: float, right: float, *, dry_run: bool) -> float:
        line = self.use(face)
        self.set_x(self.l_margin + left)
        height = self.multi_cell(
            self.epw - left - right,
            line,
            self.legible(text),
            align=Align.L,
            new_x=XPos.LMARGIN,
            dry_run=dry_run,
            output=MethodReturnValue.HEIGHT,
        )
        return cast(float, height)

    def _missing(self, text: str) -> set[int]:
        known = [font.cmap for font in self.fonts.values() if isinstance(font, TTFFont)]
        codes = {ord(letter) for letter in text if letter != "\n"}
        return {code for code in codes if not any(code in cmap for cmap in known)}

    def _add_family(self, family: str) -> None:
        """Load a font family, from the files that the charts use."""
        weights = {font.weight for font in fontManager.ttflist if font.name == family}
        for style, weight in _STYLES.items():
            if not style or weight in weights:
                path = findfont(FontProperties(family=[family], weight=weight))
                # Before 3.11, matplotlib knows only the first font in a collection.
                face = getattr(path, "face_index", 0)
                self.add_font(
                    family, style, getattr(path, "path", path), collection_font_number=face
                )
        if family != FONTS[0]:
            spares = {font.fontkey.removesuffix("B") for font in self.fonts.values()}
            self.set_fallback_fonts(sorted(spares), exact_match=False)
