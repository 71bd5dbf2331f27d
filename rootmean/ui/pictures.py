"""Show charts: drawn once for each look, with alt text, and with downloads built on click."""

import pickle
import re
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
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
    scatter_figure,
    scatter_images,
)
from rootmean.charts.selection import best_few, charted, describe_charted
from rootmean.charts.style import Style
from rootmean.charts.theme import PRINT_DPI, theme
from rootmean.metrics import Metric

from .view import View, themed

HERE = Path(__file__).parent
OVERLAY_WIDTH = 560
HEAD_START = 0.15
"""Seconds for the browser to show new scatterplots. Tables sent with them would go first."""

type Draw = Callable[[Style], Figure]

_SHARED = Cache()
"""The pictures that belong to no visitor's data."""

_THEME_WATCHER = (HERE / "pictures.js").read_text(encoding="utf-8")


def set_up_pictures() -> None:
    """Lay the pictures out, and have them drawn again when the visitor changes the theme."""
    st.html(HERE / "pictures.css")
    # The browser fetches its code for images when it first meets one. Let that be now.
    st.image([])
    watch = st.components.v2.component("theme_watcher", js=_THEME_WATCHER)
    watch(key="theme-watcher", data={"dark": themed(Style()).dark}, on_changed_change=lambda: None)


def show_chart(view: View, key: Hashable, draw: Draw, alt: str, name: str = "") -> None:
    """Show a chart whose style is its colours alone. `key` names all else that it depends on.

    Its files take this `name`, or the first words of the alt text.
    """
    colours = Style(view.style.palette, dark=view.style.dark)
    picture = view.remember((key, colours), partial(_picture, draw, colours))
    _show_with_files(picture, draw, colours, alt, name)


def show_shared_chart(draw: "partial[Figure]", alt: str, name: str = "") -> None:
    """Show a chart of no one's data, such as a lesson's, which is drawn once for all visitors.

    `draw` is a partial of a module's function, whose arguments can be pickled.
    """
    style = themed(Style())
    key = (sha256(pickle.dumps(draw)).digest(), style)
    _show_with_files(_SHARED.remember(key, partial(_picture, draw, style)), draw, style, alt, name)


def show_bars(view: View) -> None:
    comparison, added, most = view.comparison, view.style.added, best_few(view.comparison)

    def draw(metric: Metric, style: Style) -> Figure:
        return bar_chart(comparison, metric, replace(style, added=added), most)

    for index, metric in enumerate(bar_metrics(comparison, view.style)):
        if index % 2 == 0:
            columns = st.columns(2, gap="medium")
        key, alt = (
            ("bars", comparison, metric, added),
            bar_alt(comparison, metric, most, view.style),
        )
        with columns[index % 2]:
            show_chart(view, key, partial(draw, metric), alt, f"{metric.key}-comparison")


def show_scatter(view: View) -> None:
    comparison, style = view.comparison, replace(view.style, bars=())
    most = best_few(comparison)
    scatter = scatter_points(view.analysis, style, most)
    alts = scatter_alts(comparison, style, most)

    pause = 0.0

    def draw() -> list[bytes]:
        nonlocal pause
        pause = HEAD_START
        return list(map(png, scatter_images(comparison, scatter, style, most)))

    pictures = view.remember(("scatter", comparison, style), draw)
    with (
        st.container(width=OVERLAY_WIDTH if style.overlay else "stretch"),
        offering_files(partial(scatter_figure, view.analysis), style, "predicted-against-actual"),
        st.container(key=None if style.overlay else "panels"),
    ):
        for picture, alt in zip(pictures, alts, strict=True):
            _show(picture, alt)
    some = describe_charted(comparison, charted(comparison, style, most))
    st.caption(f"These are {some}. " * bool(some) + scatter_caption(scatter))
    time.sleep(pause)


@contextmanager
def offering_files(draw: Draw, style: Style, name: str, key: Hashable = None) -> Iterator[None]:
    """A place to show a chart in, with PNG and SVG buttons in its corner.

    Charts on one page differ in their `name`, which the files take, or else in their `key`.
    """
    # Files are drawn on white, for slides and paper.
    on_paper = theme()(partial(draw, replace(style, dark=False)))
    formats = {
        "PNG": ("image/png", lambda: png(pixels(on_paper(), PRINT_DPI))),
        "SVG": ("image/svg+xml", lambda: svg(on_paper())),
    }
    chart = hash((name, key))
    place = st.container(gap=None, key=f"chart-place-{chart}")
    with place:
        yield
    with place.container(horizontal=True, key=f"chart-files-{chart}"):
        for label, (kind, build) in formats.items():
            st.download_button(
                label,
                build,
                f"{name}.{label.lower()}",
                kind,
                key=f"{label} {chart}",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
                size="small",
            )


@theme()
def _picture(draw: Draw, style: Style) -> bytes:
    return png(pixels(draw(style)))


def _show(picture: bytes, alt: str) -> None:
    st.image(picture, width="stretch", output_format="PNG", alt=printable(alt))


def _show_with_files(picture: bytes, draw: Draw, style: Style, alt: str, name: str) -> None:
    first_words = re.findall(r"\w+", re.split(r"[.,:] ", alt)[0].lower())[:8]
    with offering_files(draw, style, name or "-".join(first_words)[:60], alt):
        _show(picture, alt)
