"""Drawings: the app's charts, on white paper and small enough to email."""

import io
from dataclasses import dataclass, replace
from typing import Self

from matplotlib.figure import Figure
from PIL import Image

from rootmean.charts.bars import bar_alt, bar_chart, bar_metrics
from rootmean.charts.images import pixels
from rootmean.charts.points import ScatterPoints, scatter_points
from rootmean.charts.scatter import COLUMNS, scatter_alts, scatter_caption, scatter_chart, tiles
from rootmean.charts.style import Style
from rootmean.metrics import Comparison, Metric
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.results import Results

from .outline import Gallery, Picture

MOST_ON_FIRST_PAGE = 6
MOST_DRAWN = 12
"""Models in a chart after the first page."""

BARS_ACROSS, OVERLAYS_ACROSS = 2, 1.6
DPI = 192
COLOURS = 128


@dataclass(frozen=True)
class Drawings:
    style: Style
    first_bars: Gallery
    added_bars: Gallery
    panels: Gallery
    panels_caption: str

    @classmethod
    def of(cls, results: Results, style: Style) -> Self:
        comparison, style = results.comparison, replace(style, dark=False)
        scatter = scatter_points(results, style)
        metrics = bar_metrics(comparison, style)
        first = [metric for metric in metrics if metric in (comparison.metric, RMSE, RMSLE)]
        added = [metric for metric in metrics if metric not in first]
        return cls(
            style,
            _bars(comparison, first, style, MOST_ON_FIRST_PAGE),
            _bars(comparison, added, style, MOST_DRAWN),
            _panels(comparison, scatter, style),
            scatter_caption(scatter),
        )


def _bars(comparison: Comparison, metrics: list[Metric], style: Style, most: int) -> Gallery:
    images = [pixels(bar_chart(comparison, metric, style, most), DPI) for metric in metrics]
    alts = [bar_alt(comparison, metric, most) for metric in metrics]
    return Gallery(tuple(map(_picture, images, alts)), BARS_ACROSS)


def _panels(comparison: Comparison, scatter: ScatterPoints, style: Style) -> Gallery:
    alts = scatter_alts(comparison, style, MOST_DRAWN)
    images = tiles(pixels(scatter_chart(comparison, scatter, style, MOST_DRAWN), DPI), len(alts))
    # One panel or two have the room to be larger, and four look best as a square.
    across = OVERLAYS_ACROSS if style.overlay else 2.2 if len(alts) in (1, 2, 4) else COLUMNS
    return Gallery(tuple(map(_picture, images, alts)), across)


def picture_of(figure: Figure, alt: str) -> Picture:
    """A chart as the brief holds it."""
    return _picture(pixels(figure, DPI), alt)


def _picture(image: Image.Image, alt: str) -> Picture:
    """With a palette, which takes far fewer bytes."""
    indexed = image.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    # Quantising blends the paper with the faintest ink, which would tint the whole picture.
    palette, paper = indexed.getpalette() or [], 3 * indexed.tobytes()[0]
    palette[paper : paper + 3] = (255, 255, 255)
    indexed.putpalette(palette)
    file = io.BytesIO()
    indexed.save(file, "PNG")
    return Picture(file.getvalue(), image.width, image.height, alt)
