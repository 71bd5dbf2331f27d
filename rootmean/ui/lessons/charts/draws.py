"""One model's lead over another in many draws, each with its interval."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rootmean.charts.style import Style
from rootmean.charts.theme import theme

from .frame import TYPE_SIZE, add_plot, lesson_figure, mark_across, write

TICKS = {-0.5: "50% higher", -0.25: "25% higher", 0: "same", 0.25: "25% lower", 0.5: "50% lower"}
REACH = 0.68
"""The largest lead that the axis shows. It is fixed, so that intervals are seen to narrow."""


@dataclass(frozen=True)
class Draw:
    """How much lower A's RMSE was than B's, as a fraction of B's, and the ends of its interval."""

    lead: float
    low: float
    high: float
    clear: bool


@theme()
def draws_chart(draws: Sequence[Draw], rows: float, true_lead: float, style: Style) -> Figure:
    subtitle = "A line is one draw’s interval, latest on top. A filled dot is a clear lead."
    figure = lesson_figure(
        style, f"The same two models, in {len(draws)} draws of {rows:,} rows", subtitle
    )
    axes, bottom = add_plot(figure, style), len(draws)
    axes.set(xlim=(-REACH, REACH), ylim=(bottom, -2.6))
    mark_across(axes, "A’s RMSE against B’s", list(TICKS), list(TICKS.values()))
    axes.plot([0, 0], [-0.8, bottom], color=style.ink, lw=1)
    axes.plot([true_lead] * 2, [-0.8, bottom], "--", color=style.soft_ink, lw=1.2)
    small = {"size": TYPE_SIZE - 1}
    write(axes, style, true_lead, -1.7, "true lead", ha="center", color=style.soft_ink, **small)
    write(axes, style, -REACH, -1.7, "← B is ahead", weight="bold", **small)
    write(axes, style, REACH, -1.7, "A is ahead →", ha="right", weight="bold", **small)
    for row, draw in enumerate(draws):
        _draw_interval(axes, row, draw, style)
    return figure


def _draw_interval(axes: Axes, row: int, draw: Draw, style: Style) -> None:
    colour, weight = style.colour(0 if draw.lead > 0 else 1), 1.3 if row else 2.6
    axes.plot([draw.low, draw.high], [row, row], color=colour, lw=weight)
    axes.plot(
        min(max(draw.lead, -REACH), REACH),
        row,
        "<" if draw.lead < -REACH else ">" if draw.lead > REACH else "o",
        color=colour,
        mfc=colour if draw.clear else style.paper,
        ms=3 + weight,
        clip_on=False,
    )
