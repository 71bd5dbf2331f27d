"""The controls that sit beside the charts they change."""

import streamlit as st

from rootmean.metrics import METRICS

from .view import View


def metric_label(key: str) -> str:
    return METRICS[key].label


def with_chosen_bars(view: View) -> View:
    """The usual bars, and any that the visitor adds."""
    usual = view.style.bars
    added = st.pills(
        "Add a chart",
        [key for key, metric in METRICS.items() if metric not in usual],
        selection_mode="multi",
        format_func=metric_label,
        key="added_bars",
        persist_state="session",
    )
    return view.restyled(bars=(*usual, *(METRICS[key] for key in added)))


def with_chosen_panels(view: View) -> View:
    overlay = st.toggle("One panel", key="overlay", persist_state="session")
    log_axes = st.toggle(
        "Log axes",
        help="Spreads out small values, when a few large ones crowd them into a corner.",
        key="log_axes",
        persist_state="session",
    )
    return view.restyled(overlay=overlay, log_axes=log_axes)
