"""A few misses as bars, with RMSE and MAE as levels across them."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics.scoring.registry import MAE, RMSE
from rootmean.metrics.wording.rounding import rounded

from .frame import add_plot, colour_of, lesson_figure, write


@theme()
def misses_chart(
    title: str, misses: Sequence[float], rmse: float, mae: float, largest: float, style: Style
) -> Figure:
    """Draw the misses on a scale up to `largest`, so that bars grow and the axes stay still."""
    subtitle = "Each bar is the size of one miss. The lines are the two scores."
    figure = lesson_figure(style, title, subtitle)
    axes, count, nudge = add_plot(figure, style, bottom=0.32), len(misses), largest / 25
    axes.set(xlim=(-0.5, count + 0.7), ylim=(0, largest))
    axes.bar(range(count), misses, 0.6, color=style.soft_ink, alpha=0.4)
    axes.set_xticks(range(count), [f"off by {rounded(miss, trim=True)}" for miss in misses])
    across = (-0.5, count - 0.45)
    axes.fill_between(across, mae, rmse, color=colour_of(RMSE, style), alpha=0.15, lw=0)
    # RMSE is never below MAE, so labels that lean apart never meet.
    for metric, score, dashes, lean in ((RMSE, rmse, "-", nudge), (MAE, mae, "--", -nudge)):
        axes.plot(across, (score, score), dashes, color=colour_of(metric, style), lw=2.2)
        place = score + lean * max(0, 1 - (rmse - mae) / (2 * nudge))
        write(
            axes,
            style,
            count - 0.38,
            place,
            f"{metric.label} {rounded(score)}",
            weight="bold",
        )
    return figure
