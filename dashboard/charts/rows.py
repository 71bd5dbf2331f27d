"""The frame of every chart that has a row a model, with each name above its row."""

from collections.abc import Collection, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .canvas import HEADING, MARGIN, WIDTH, add_axes, add_heading, new_figure
from .lettering import fitted
from .style import Style

THICKNESS = 0.42
"""Of a bar, where rows are 1 apart. Row 0 is at the top."""

ROOM = WIDTH - 2 * MARGIN


def row_chart(
    style: Style,
    title: str,
    subtitle: str,
    names: Sequence[str],
    *,
    best: Collection[int] = (),
    foot: float = 0.06,
) -> tuple[Figure, Axes]:
    """The axes run from 0 to 1 across. `foot` is the room below them, in inches."""
    pitch = 0.46 if len(names) <= 8 else 0.37
    figure = new_figure(style, HEADING + pitch * len(names) + foot)
    add_heading(figure, style, title, subtitle)
    axes = add_axes(figure, style, left=MARGIN, bottom=foot, right=MARGIN, top=HEADING)
    axes.set(xlim=(0, 1), ylim=(len(names) - 0.66, -0.66))
    axes.set_axis_off()
    for row, name in enumerate(names):
        mark = "  ★ best" if row in best else ""
        label = fitted(name, ROOM - 0.7 * bool(mark), 9, bold=bool(mark)) + mark
        weight = "bold" if mark else "normal"
        axes.text(0, row - THICKNESS / 2 - 0.1, label, color=style.ink, weight=weight)
    return figure, axes
