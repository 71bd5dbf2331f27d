"""RMSE beside RMSLE for a few cases, each case on a scale of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.figure import Figure

from rootmean.charts.canvas import MARGIN
from rootmean.charts.rows import ROOM
from rootmean.charts.style import Style
from rootmean.charts.theme import theme
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.metrics.wording.rounding import rounded

from .frame import TYPE_SIZE, add_sheet, colour_of, lesson_figure, write

FLOOR = 0.85
TALLEST = 1.45


@dataclass(frozen=True)
class ScoredPair:
    name: str
    detail: str
    rmse: float
    rmsle: float


@theme()
def pairs_chart(pairs: Sequence[ScoredPair], style: Style) -> Figure:
    subtitle = "Each pair scores one miss (actual → predicted), on its own scale."
    figure = lesson_figure(style, "RMSLE is close to RMSE only near 0", subtitle)
    sheet = add_sheet(figure)
    for index, pair in enumerate(pairs):
        middle = MARGIN + ROOM * (index + 0.5) / len(pairs)
        write(sheet, style, middle, 0.42, pair.name, ha="center", weight="bold")
        write(sheet, style, middle, 0.2, pair.detail, ha="center")
        for metric, score, x in (
            (RMSE, pair.rmse, middle - 0.33),
            (RMSLE, pair.rmsle, middle + 0.33),
        ):
            height, colour = TALLEST * score / pair.rmse, colour_of(metric, style)
            sheet.bar(x, height, 0.5, bottom=FLOOR, color=colour, edgecolor=colour)
            write(
                sheet,
                style,
                x,
                FLOOR + height + 0.11,
                rounded(score),
                ha="center",
                size=TYPE_SIZE - 1,
            )
            write(sheet, style, x, FLOOR - 0.13, metric.label, ha="center", size=TYPE_SIZE - 1)
    return figure
