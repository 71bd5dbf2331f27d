"""The sidebar: how the models are judged, and the look of the charts."""

import streamlit as st

from rootmean.charts.style import MARKERS, PALETTES, Style
from rootmean.metrics import METRICS

from .binding import bound, bound_to_option
from .chart_controls import metric_label
from .choices import LABELS
from .view import STYLE, Workspace

MOST_ANNOTATED = 4


def show_settings(workspace: Workspace) -> None:
    """Draw the sidebar. It is drawn without data too, so that its controls load before a file."""
    with st.sidebar:
        pick_metric(workspace)
        st.caption(METRICS[workspace.analysis.options.rank_by].reading)
        pick_clipping(workspace)
        # One container holds whatever comes and goes, so that the rest keeps its place.
        with st.container():
            if not workspace.analysis.problem:
                _pick_champion(workspace)
                _pick_judging(workspace)
        # Closed, its controls would still slow the browser at every change to the page.
        panel = st.expander("Chart style", key="style open", on_change="rerun")
        if panel.open:
            with panel:
                st.session_state[STYLE] = _style()


def pick_metric(workspace: Workspace) -> None:
    st.selectbox(
        "Rank by",
        list(METRICS),
        format_func=metric_label,
        filter_mode=None,
        **bound_to_option(workspace, "rank_by"),
    )


def pick_clipping(workspace: Workspace) -> None:
    st.toggle(
        "Clip negatives for RMSLE",
        help="RMSLE takes logarithms, so a prediction of −1 or lower leaves it undefined. "
        "This counts negative predictions as 0, for RMSLE only.",
        **bound_to_option(workspace, "clip_negative"),
    )


def _pick_champion(workspace: Workspace) -> None:
    analysis = workspace.analysis
    models, champion = list(analysis.dataset.predictions.models), analysis.comparison.champion
    if len(models) == 1 and champion is None:
        return

    def choose(name: str | None) -> None:
        own = name and workspace.name_in_data(name)
        workspace.choose(champion=own, margin=name and analysis.options.margin)

    st.selectbox(
        LABELS["champion"],
        models,
        index=None,
        placeholder="None",
        help="The verdict then says whether to replace it.",
        **bound("champion", champion, choose),
    )
    if champion:
        st.number_input(
            "Margin, in %",
            max_value=max(99.0, analysis.options.margin),
            step=1.0,
            format="%g",
            help="How much better a challenger must be. −2 accepts one that is at most 2% worse.",
            **bound_to_option(workspace, "margin"),
        )


def _pick_judging(workspace: Workspace) -> None:
    comparison = workspace.analysis.comparison
    if comparison.series is None:
        return
    st.toggle(
        LABELS["by_series"],
        help="Every series counts the same. When they are pooled, the largest ones decide.",
        **bound(
            "by_series",
            comparison.judged_by == "series",
            lambda on: workspace.choose(by_series=on, pooled=not on),
        ),
    )


def _style() -> Style:
    usual = Style()
    palette = st.selectbox("Palette", PALETTES, key="palette", persist_state="session")
    marker = st.selectbox("Marker", MARKERS, key="marker", persist_state="session")
    size = st.slider(
        "Point size", 1.0, 10.0, usual.point_size, 0.5, "%g", "point_size", persist_state="session"
    )
    opacity = st.slider(
        "Opacity", 0.05, 1.0, usual.opacity, 0.05, key="opacity", persist_state="session"
    )
    annotated = st.multiselect(
        "Scores in the panels",
        list(METRICS),
        [metric.key for metric in usual.annotated],
        format_func=metric_label,
        max_selections=MOST_ANNOTATED,
        key="annotated",
        persist_state="session",
    )
    decimals = st.selectbox(
        "Their decimals",
        [None, *range(7)],
        format_func=lambda count: "Automatic" if count is None else str(count),
        key="decimals",
        persist_state="session",
    )
    metrics = tuple(METRICS[key] for key in annotated)
    return Style(palette, marker, size, opacity, annotated=metrics, decimals=decimals)
