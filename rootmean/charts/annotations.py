"""What each scatterplot says about its scores, and a corner for it that no point is in."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rootmean.metrics import Comparison
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import counted

from .lettering import width_of
from .style import Style

SIZE = 8.5
SPACING = 1.35
INSET = 0.025
"""The annotation's distance from the corner, as a share of the axes."""

PAD = 0.04
"""The room between the outermost points and the axes, as a share of the data's range."""


@dataclass(frozen=True)
class Placement:
    end: float
    """Where both axes end. Past 1, the room is there for the annotations."""
    top_left: tuple[bool, ...]
    """Whether each panel's annotation is at the top left, or else at the bottom right."""


def score_lines(comparison: Comparison, style: Style) -> dict[str, list[str]]:
    """For each model, one line per metric."""
    lines: dict[str, list[str]] = {model.name: [] for model in comparison.models}
    for metric in style.annotated:
        label = metric.label_for(comparison.predictions)
        shown = comparison.formatted(metric, style.decimals)
        for model in comparison.models:
            reason = model.undefined.get(metric.key)
            lines[model.name].append(
                f"{label} {shown[model.name]}{f': {reason}' if reason else ''}"
            )
    return lines


def beyond_lines(rows: int) -> list[str]:
    """The key to the triangles at a panel's edge, if it has any."""
    return [f"▲ {counted(rows, 'row')} beyond"] if rows else []


def annotation(lines: Sequence[str]) -> str:
    return "\n".join(textwrap.fill(line, 24, break_on_hyphens=False) for line in lines)


def placement(
    texts: Sequence[str], points: Sequence[Floats], side: float, style: Style
) -> Placement:
    """Lengthen the axes, `side` inches long, no more than it takes to free a corner of each."""
    clearance = INSET + (style.point_size / 2 + 4) / 72 / side
    boxes = [_box(text) / side + clearance for text in texts]
    for end in (1 + PAD) * 1.04 ** np.arange(50):
        shares = [(panel + PAD) / (end + PAD) for panel in points]
        free = [_free_corners(box, *share) for box, share in zip(boxes, shares, strict=True)]
        if all(map(any, free)):
            break
    return Placement(float(end), tuple(top_left for top_left, _ in free))


def _box(text: str) -> Floats:
    lines = text.splitlines()
    width = max((width_of(line, SIZE) for line in lines), default=-np.inf)
    return np.array([width, len(lines) * SIZE * SPACING / 72])


def _free_corners(box: Floats, x: Floats, y: Floats) -> tuple[bool, bool]:
    width, height = box
    shown = (np.minimum(x, y) >= 0) & (np.maximum(x, y) <= 1)
    x, y = x[shown], y[shown]
    return not ((x < width) & (y > 1 - height)).any(), not ((x > 1 - width) & (y < height)).any()
