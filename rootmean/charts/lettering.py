"""The charts' fonts, and fitting users' names into the room there is."""

import textwrap
import warnings
from functools import lru_cache

import matplotlib as mpl
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

# The first installed font of each kind fills in the characters that DejaVu Sans lacks.
_FALLBACKS = (
    ("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Micro Hei", "Arial Unicode MS"),
    ("Microsoft YaHei", "PingFang SC", "Hiragino Sans"),
    ("Malgun Gothic", "Apple SD Gothic Neo"),
)
_INSTALLED = {font.name for font in fontManager.ttflist}
FONTS = [
    "DejaVu Sans",
    *filter(None, (next(filter(_INSTALLED.__contains__, kind), None) for kind in _FALLBACKS)),
]

# Set once, since visitors share them. Without math parsing, a $ in a name is a $.
# Hinting is slow, and is lost on a picture that the browser scales.
mpl.rcParams.update(
    {
        "font.family": FONTS,
        "font.size": 9,
        "text.parse_math": False,
        "text.hinting": "no_hinting",
        "backend": "agg",
    }
)
warnings.filterwarnings("ignore", "(?s)Glyph .* missing from font")

LONGEST = 200


@lru_cache(maxsize=1024)
def width_of(line: str, size: float, bold: bool = False) -> float:
    """In inches."""
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] / 72


def fitted(name: str, inches: float, size: float, *, bold: bool = False, lines: int = 1) -> str:
    """The name, wrapped to fit. If it must be cut it loses its middle, as ends tell names apart."""
    name = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    letters = min(len(name), LONGEST)
    while letters:
        wrapped = textwrap.wrap(name, letters)
        if len(wrapped) > lines:
            rest = name
            for line in wrapped[: lines - 1]:
                rest = rest.removeprefix(line).lstrip()
            wrapped[lines - 1 :] = [_cut(rest, letters)]
        widest = max(width_of(line, size, bold) for line in wrapped)
        if widest <= inches:
            return "\n".join(wrapped)
        letters = min(letters - 1, int(letters * inches / widest) + 1)
    return ""


def _cut(text: str, letters: int) -> str:
    return f"{text[: letters // 2]}…{text[len(text) - (letters - 1) // 2 :]}"
