"""The matplotlib settings that charts are made and rendered under, for that long and no longer."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Any

import matplotlib as mpl
from matplotlib.font_manager import fontManager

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

PRINT_DPI = 240

_SETTINGS: dict[Any, Any] = {
    **{key: mpl.rcParamsDefault[key] for key in mpl.rcParamsDefault if key != "backend"},
    "font.family": FONTS,
    "font.size": 9,
    # A $ in a name is a $.
    "text.parse_math": False,
    # Hinting is slow, and is lost on a picture that the browser scales.
    "text.hinting": "no_hinting",
    "savefig.dpi": PRINT_DPI,
}
_LOCK = Lock()
_INSIDE = ContextVar("inside the theme", default=False)


@contextmanager
def theme() -> Iterator[None]:
    """Put the charts' settings in place of the user's. Use it as `@theme()` on a chart function.

    The settings belong to the whole process, so threads take turns here.
    """
    if _INSIDE.get():
        yield
        return
    with _LOCK, _quiet_fonts():
        # Each setting that is given is validated, which is slow.
        changes = {key: value for key, value in _SETTINGS.items() if mpl.rcParams[key] != value}
        _INSIDE.set(True)
        try:
            with mpl.rc_context(changes):
                yield
        finally:
            _INSIDE.set(False)


@contextmanager
def _quiet_fonts() -> Iterator[None]:
    """Hide the complaints that a fallback font has no bold, or that no font has some letter."""
    log = logging.getLogger("matplotlib.font_manager")

    def is_error(record: logging.LogRecord) -> bool:
        return record.levelno >= logging.ERROR

    log.addFilter(is_error)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "(?s)Glyph .* missing from|.* does not support")
            yield
    finally:
        log.removeFilter(is_error)
