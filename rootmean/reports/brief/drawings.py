"""The app's charts as a brief's pictures: on white paper, and small enough to email."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.figure import Figure
from PIL import Image

from rootmean.charts.bars import bar_alt, bar_chart, bar_metrics
from rootmean.charts.images import pixels
from rootmean.charts.leads import has_leads, lead_alt, lead_chart
from rootmean.charts.points import scatter_points
from rootmean.charts.scatter import COLUMNS, scatter_alts, scatter_caption, scatter_images
from rootmean.charts.style import Style
from rootmean.metrics import Comparison, Metric
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.results import Results

from .outline import Gallery, Picture

MOST_ON_FIRST_PAGE = 6
MOST_DRAWN = 12
"""The most models in a chart after the first page."""

BARS_ACROSS, OVERLAYS_ACROSS = 2, 1.6
DPI = 192
COLOURS = 128


@dataclass(frozen=True)
class Drawings:
    """The pictures of one target's comparison."""

    first: tuple[Picture, ...]
    """The gaps, and the bars that decide."""
    added_bars: Gallery
    panels: Gallery
    panels_caption: str

    @classmethod
    def of(cls, results: Results, style: Style) -> "Drawings":
        comparison = results.comparison

        def draw() -> "Drawings":
            metrics = bar_metrics(comparison, style)
            key = [metric for metric in metrics if metric in (comparison.metric, RMSE, RMSLE)]
            added = [metric for metric in metrics if metric not in key]
            first = bar_pictures(comparison, key, style, MOST_ON_FIRST_PAGE)
            if has_leads(comparison):
                first = (picture_of(lead_chart(comparison, style), lead_alt(comparison)), *first)
            return cls(
                first,
                Gallery(bar_pictures(comparison, added, style, MOST_DRAWN), BARS_ACROSS),
                _panels(results, style),
                scatter_caption(scatter_points(results, style, MOST_DRAWN)),
            )

        return results.remember(("drawings", comparison, style), draw)


def bar_pictures(
    comparison: Comparison, metrics: Sequence[Metric], style: Style, most: int
) -> tuple[Picture, ...]:
    return tuple(
        picture_of(
            bar_chart(comparison, metric, style, most), bar_alt(comparison, metric, most, style)
        )
        for metric in metrics
    )


def picture_of(figure: Figure, alt: str) -> Picture:
    return _picture(pixels(figure, DPI), alt)


def _panels(results: Results, style: Style) -> Gallery:
    comparison, points = results.comparison, scatter_points(results, style, MOST_DRAWN)
    alts = scatter_alts(comparison, style, MOST_DRAWN)
    images = scatter_images(comparison, points, style, MOST_DRAWN, DPI)
    # One panel or two have the room to be larger, and four look best as a square.
    across = OVERLAYS_ACROSS if style.overlay else 2.2 if len(alts) in (1, 2, 4) else COLUMNS
    return Gallery(tuple(map(_picture, images, alts)), across)


def _picture(image: Image.Image, alt: str) -> Picture:
    """A PNG with a palette, which takes far fewer bytes."""
    indexed = image.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    # Quantising blends the paper with the faintest ink, which would tint the whole picture.
    palette, paper = indexed.getpalette() or [], 3 * indexed.tobytes()[0]
    palette[paper : paper + 3] = (255, 255, 255)
    indexed.putpalette(palette)
    file = io.BytesIO()
    indexed.save(file, "PNG")
    return Picture(file.getvalue(), image.width, image.height, alt)
