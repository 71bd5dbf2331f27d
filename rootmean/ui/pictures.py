"""Show charts: drawn once for each look, with alt text, and downloads built on click."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import streamlit as st
from matplotlib.figure import Figure

from rootmean.charts.bars import bar_alt, bar_chart, bar_metrics
from rootmean.charts.images import PRINT_DPI, pixels, png, svg
from rootmean.charts.scatter import scatter_alts, scatter_caption, scatter_chart, tiles
from rootmean.charts.style import Style

from .view import View

OVERLAY_WIDTH = 560


def show_chart(view: View, key: Hashable, draw: Callable[[Style], Figure], alt: str) -> None:
    """A chart whose style is its colours alone. `key` names all else that it depends on."""
    colours = Style(view.style.palette, dark=view.style.dark)
    picture = view.remember((key, colours), lambda: png(pixels(draw(colours))))
    st.image(picture, width="stretch", output_format="PNG", alt=alt)


def show_bars(view: View, *, downloads: bool = True) -> None:
    comparison = view.comparison
    for index, metric in enumerate(bar_metrics(comparison, view.style)):
        if index % 2 == 0:
            columns = st.columns(2, gap="medium")
        draw = partial(bar_chart, comparison, metric)
        with columns[index % 2].container(gap=None, horizontal_alignment="right"):
            show_chart(view, ("bars", comparison, metric), draw, bar_alt(comparison, metric))
            if downloads:
                _offer(f"{metric.key}-comparison", draw, view.style)


def show_scatter(view: View, *, downloads: bool = True) -> None:
    comparison, scatter, style = view.comparison, view.scatter, replace(view.style, bars=())
    alts = scatter_alts(comparison, style)
    draw = partial(scatter_chart, comparison, scatter)
    pictures = view.remember(
        ("scatter", comparison, style),
        lambda: [png(tile) for tile in tiles(pixels(draw(style)), len(alts))],
    )
    with st.container(width=OVERLAY_WIDTH) if style.overlay else st.container(key="panels"):
        for picture, alt in zip(pictures, alts, strict=True):
            st.image(picture, width="stretch", output_format="PNG", alt=alt)
    with st.container(horizontal=True, horizontal_alignment="right"):
        st.caption(scatter_caption(scatter))
        if downloads:
            _offer("predicted-against-actual", draw, style)


def _offer(name: str, draw: Callable[[Style], Figure], style: Style) -> None:
    """Files are drawn on white, for slides and paper."""
    paper = replace(style, dark=False)
    formats = {
        "PNG": ("image/png", lambda: png(pixels(draw(paper), PRINT_DPI))),
        "SVG": ("image/svg+xml", lambda: svg(draw(paper))),
    }
    with st.container(horizontal=True, width="content"):
        for label, (kind, build) in formats.items():
            file = f"{name}.{label.lower()}"
            st.download_button(
                label,
                build,
                file,
                kind,
                key=file,
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
                size="small",
            )
