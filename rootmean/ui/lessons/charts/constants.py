"""A histogram of actual values, with the best constant under each metric as a line."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics import Metric
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import counted, rounded

from .frame import add_plot, colour_of, lesson_figure, mark_across, write

TICKS = (0, 50, 100, 150, 200)
BINS = 25


@theme()
def constants_chart(orders: Floats, constants: Mapping[Metric, float], style: Style) -> Figure:
    end = TICKS[-1]
    subtitle = f"Taller bars hold more of the {len(orders)} orders."
    if beyond := int((orders > end).sum()):
        subtitle += f" {counted(beyond, 'order', 'is')} off to the right, above {end}."
    figure = lesson_figure(style, "Three metrics, three best predictions", subtitle)
    axes = add_plot(figure, style)
    counts, edges = np.histogram(orders, BINS, (0, end))
    axes.stairs(counts / counts.max() * 0.62, edges, fill=True, color=style.soft_ink, alpha=0.35)
    axes.set(xlim=(-2, end), ylim=(0, 1))
    mark_across(axes, "Size of the order", TICKS)
    # The leftmost line is the tallest, so that no line runs through another's label.
    for rank, metric in enumerate(sorted(constants, key=constants.__getitem__)):
        value, level = constants[metric], 0.95 - 0.115 * rank
        colour = colour_of(metric, style)
        axes.plot([value, value], [0, level], "-o", markevery=[1], color=colour, lw=2.2)
        write(
            axes,
            style,
            value + 4,
            level,
            f"{rounded(value)} for {metric.label}",
            weight="bold",
        )
    return figure
