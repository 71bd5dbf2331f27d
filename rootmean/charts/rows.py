"""The frame of every chart that has one row per model, with each name above its row."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.typing import ColorType

from .canvas import HEADING, MARGIN, WIDTH, add_axes, add_heading, add_legend, new_figure
from .lettering import fitted, width_of
from .style import Style

THICKNESS = 0.42
"""The thickness of a bar, where rows are 1 apart. Row 0 is at the top."""

ROOM = WIDTH - 2 * MARGIN


def row_chart(
    style: Style,
    title: str,
    subtitle: str,
    names: Sequence[str],
    *,
    best: Collection[int] = (),
    asides: Sequence[str] = (),
    foot: float = 0.06,
) -> tuple[Figure, Axes]:
    """A figure with a heading and named rows, and its axes, which run from 0 to 1 across.

    A row's aside stands at the right, level with its name. `foot` is the room below the axes, in
    inches.
    """
    pitch = 0.46 if len(names) <= 8 else 0.37
    figure = new_figure(style, HEADING + pitch * len(names) + foot)
    add_heading(figure, style, title, subtitle)
    axes = add_axes(figure, style, left=MARGIN, bottom=foot, right=MARGIN, top=HEADING)
    axes.set(xlim=(0, 1), ylim=(len(names) - 0.66, -0.66))
    axes.set_axis_off()
    for row, (name, aside) in enumerate(zip_longest(names, asides, fillvalue="")):
        mark, level = "  ★ best" if row in best else "", row - THICKNESS / 2 - 0.1
        room = ROOM - 0.7 * bool(mark) - (width_of(aside, 8) + 0.15 if aside else 0)
        label = fitted(name, room, 9, bold=bool(mark), among=names) + mark
        axes.text(0, level, label, color=style.ink, weight="bold" if mark else "normal")
        if aside:
            axes.text(1, level, aside, color=style.soft_ink, size=8, ha="right")
    return figure, axes


def add_key(figure: Figure, style: Style, colours: Mapping[str, ColorType]) -> None:
    """Add a legend in the foot, three entries to a line."""
    # A legend fills its columns first, and people read across.
    labels = [label for column in range(3) for label in list(colours)[column::3]]
    add_legend(
        figure,
        [Patch(color=colours[label]) for label in labels],
        [fitted(label, 1.3, 8, among=labels) for label in labels],
        loc="lower left",
        ncols=3,
        fontsize=8,
        labelcolor=style.soft_ink,
        handlelength=1,
        columnspacing=1,
        borderaxespad=0.3,
    )
