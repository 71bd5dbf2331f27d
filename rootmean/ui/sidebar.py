"""The sidebar: which data to compare, and the settings."""

import streamlit as st

from rootmean.charts.style import MARKERS, PALETTES, Style
from rootmean.metrics import METRICS
from rootmean.samples import SAMPLES, sample_files

from .chart_controls import metric_label
from .simulation.panel import scenario_panel
from .upload.panel import upload_panel
from .upload.state import OPENED
from .view import Settings, View, Workspace

MOST_ANNOTATED = 4


def choose_view() -> bool:
    """Draw the sidebar, and say whether there is data to show."""
    panels = {"Sample": _sample_panel, "Upload": upload_panel, "Simulate": scenario_panel}
    source = st.sidebar.segmented_control(
        "Data",
        list(panels),
        default="Upload" if OPENED else "Sample",
        required=True,
        width="stretch",
        key="data",
        bind="query-params",
        persist_state="session",
    )
    st.session_state.pop("view", None)
    for analysis in OPENED:
        st.session_state.setdefault("ranked_by", analysis.options.rank_by)
        st.session_state.setdefault("clip_negative", analysis.options.clip_negative)
    workspace = panels[source]()
    # Shown even without data, so that the browser loads these controls before a file arrives.
    with st.sidebar:
        settings = st.session_state["settings"] = _settings()
    if workspace is None:
        return False
    st.session_state["view"] = View.of(workspace, settings)
    return True


def _sample_panel() -> Workspace:
    title = st.sidebar.radio(
        "Sample", list(SAMPLES), label_visibility="collapsed", key="sample", persist_state="session"
    )
    return Workspace.of("Sample", sample_files(title))


def _settings() -> Settings:
    ranked_by = st.selectbox(
        "Rank by",
        list(METRICS),
        format_func=metric_label,
        filter_mode=None,
        key="ranked_by",
        persist_state="session",
    )
    st.caption(METRICS[ranked_by].reading)
    clip = st.toggle(
        "Clip negatives for RMSLE",
        help="RMSLE takes logarithms, so a prediction of −1 or lower leaves it undefined. "
        "This counts negative predictions as 0, for RMSLE only.",
        key="clip_negative",
        persist_state="session",
    )
    with st.expander("Chart style"):
        return Settings(ranked_by, clip, _style())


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
