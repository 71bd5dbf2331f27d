"""How often each model won, as a bar out of all the draws."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from .rows import THICKNESS, row_chart
from .style import Style
from .theme import theme

ROOM = 0.76
"""The part of the width that all the draws fill. The rest is for the counts."""


class Outcome(NamedTuple):
    name: str
    draws: int
    position: int | None = None
    """The winner's, for its colour. None where nobody won."""


@theme()
def wins_chart(label: str, outcomes: Sequence[Outcome], style: Style) -> Figure:
    total = sum(outcome.draws for outcome in outcomes)
    names = [outcome.name for outcome in outcomes]
    figure, axes = row_chart(style, f"Wins on {label}", "Each draw is a new set of rows", names)
    for row, (_, draws, position) in enumerate(outcomes):
        colour = style.soft_ink if position is None else style.colour(position)
        axes.barh([row, row], [ROOM, ROOM * draws / total], THICKNESS, color=[style.rule, colour])
        text = f"{draws} of {total}"
        axes.text(ROOM + 0.015, row, text, va="center_baseline", color=style.ink, weight="bold")
    return figure


def wins_alt(label: str, outcomes: Sequence[Outcome]) -> str:
    counts = "; ".join(f"{outcome.name} {outcome.draws}" for outcome in outcomes)
    return f"Wins on {label}, a bar chart: {counts}."
