"""What both formats share in their look: the charts' colours on white, and one way to shrink."""

import math

from rootmean.charts.style import Style

INK, SOFT_INK, RULE = Style().ink, Style().soft_ink, Style().rule
PANEL = "#F4F6F8"
BEST = "#D6EFE9"
CLEAR, UNCLEAR = "#009E73", "#E69F00"
"""The edge of the verdict. Its headline says the same in words."""


def zoom_to_fit(pages: float) -> float:
    """Smaller type takes fewer lines too, so the height falls faster than the zoom."""
    return math.pow(max(pages, 1), -0.75)
