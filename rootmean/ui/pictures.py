"""Show charts: drawn once for each look, with alt text, and with downloads built on click."""

import pickle
import re
from collections.abc import Callable, Hashable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path

import streamlit as st
from matplotlib.figure import Figure

from rootmean.cache import Cache
from rootmean.charts.bars import bar_alt, bar_chart, bar_metrics
from rootmean.charts.images import pixels, png, svg
from rootmean.charts.lettering import printable
from rootmean.charts.points import scatter_points
from rootmean.charts.scatter import (
    scatter_alts,
    scatter_caption,
    scatter_chart,
    scatter_figure,
    tiles,
)
from rootmean.charts.selection import best_few, charted, describe_charted
from rootmean.charts.style import Style
from rootmean.charts.theme import PRINT_DPI, theme
from rootmean.metrics import Metric

from .view import View, themed

HERE = Path(__file__).parent
OVERLAY_WIDTH = 560

Draw = Callable[[Style], Figure]

_SHARED = Cache()
"""The pictures that belong to no visitor's data."""

_THEME_WATCHER = (HERE / "pictures.js").read_text(encoding="utf-8")


def set_up_pictures() -> None:
    """Lay the pictures out, and have them drawn again when the visitor changes the theme."""
    st.html(HERE / "pictures.css")
    watch = st.components.v2.component("theme_watcher", js=_THEME_WATCHER)
    watch(key="theme-watcher", data={"dark": themed(Style()).dark}, on_changed_change=lambda: None)


def show_chart(view: View, key: Hashable, draw: Draw, alt: str, name: str = "") -> None:
    """Show a chart whose style is its colours alone. `key` names all else that it depends on.

    Its files take this `name`, or the first words of the alt text.
    """
    colours = Style(view.style.palette, dark=view.style.dark)
    picture = view.remember((key, colours), partial(_picture, draw, colours))
    _show([picture], [alt], draw, colours, name)


def show_shared_chart(draw: "partial[Figure]", alt: str, name: str = "") -> None:
    """Show a chart of no one's data, such as a lesson's, which is drawn once for all visitors.

    `draw` is a partial of a module's function, whose arguments can be pickled.
    """
    style = themed(Style())
    key = (sha256(pickle.dumps(draw)).digest(), style)
    _show([_SHARED.remember(key, partial(_picture, draw, style))], [alt], draw, style, name)


def show_bars(view: View, *, downloads: bool = True) -> None:
    comparison, added, most = view.comparison, view.style.added, best_few(view.comparison)
    for index, metric in enumerate(bar_metrics(comparison, view.style)):
        if index % 2 == 0:
            columns = st.columns(2, gap="medium")

        def draw(style: Style, metric: Metric = metric) -> Figure:
            return bar_chart(comparison, metric, replace(style, added=added), most)

        alt = bar_alt(comparison, metric, most, view.style)
        with columns[index % 2]:
            key = ("bars", comparison, metric, added)
            show_chart(view, key, draw, alt, f"{metric.key}-comparison")


def show_scatter(view: View, *, downloads: bool = True) -> None:
    comparison, style, most = (
        view.comparison,
        replace(view.style, bars=()),
        best_few(view.comparison),
    )
    scatter, alts = (
        scatter_points(view.analysis, style, most),
        scatter_alts(comparison, style, most),
    )

    def panels() -> list[bytes]:
        image = pixels(scatter_chart(comparison, scatter, style, most))
        return [png(tile) for tile in tiles(image, len(alts))]

    pictures = view.remember(("scatter", comparison, style), panels)
    with st.container(width=OVERLAY_WIDTH if style.overlay else "stretch"):
        whole = partial(scatter_figure, view.analysis)
        _show(pictures, alts, whole, style, "predicted-against-actual", wrap=not style.overlay)
    some = describe_charted(comparison, charted(comparison, style, most))
    st.caption(f"{f'These are {some}. ' if some else ''}{scatter_caption(scatter)}")


@theme()
def _picture(draw: Draw, style: Style) -> bytes:
    return png(pixels(draw(style)))


def _show(
    pictures: Sequence[bytes],
    alts: Sequence[str],
    draw: Draw,
    style: Style,
    name: str,
    *,
    wrap: bool = False,
) -> None:
    """Show a chart's pictures, and the buttons that pictures.css puts in its corner."""
    name = name or "-".join(re.findall(r"\w+", re.split(r"[.,:] ", alts[0])[0].lower())[:8])
    # Files are drawn on white, for slides and paper.
    on_paper = theme()(partial(draw, replace(style, dark=False)))
    formats = {
        "PNG": ("image/png", lambda: png(pixels(on_paper(), PRINT_DPI))),
        "SVG": ("image/svg+xml", lambda: svg(on_paper())),
    }
    with st.container(gap=None):
        with st.container(key="panels") if wrap else nullcontext():
            for picture, alt in zip(pictures, alts, strict=True):
                st.image(picture, width="stretch", output_format="PNG", alt=printable(alt))
        with st.container(horizontal=True, key=f"chart-files-{hash((name, *alts))}"):
            for label, (kind, build) in formats.items():
                st.download_button(
                    label,
                    build,
                    f"{name}.{label.lower()}",
                    kind,
                    key=f"{label} {hash((name, *alts))}",
                    on_click="ignore",
                    type="tertiary",
                    icon=":material/download:",
                    size="small",
                )
