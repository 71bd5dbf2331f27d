"""The controls that sit beside the charts they change."""

import streamlit as st

from rootmean.charts.lettering import shortened_apart
from rootmean.charts.points import scatter_points
from rootmean.charts.selection import best_few
from rootmean.metrics import METRICS

from .view import View

MOST_ADDED = 18
LONGEST_OPTION = 40


def metric_label(key: str) -> str:
    return METRICS[key].label


def with_chosen_bars(view: View) -> View:
    """The view with the usual bars, and with any metrics and models that the visitor adds."""
    usual = view.style.bars
    added = st.pills(
        "Add a chart",
        [key for key, metric in METRICS.items() if metric not in usual],
        selection_mode="multi",
        format_func=metric_label,
        key="added_bars",
        persist_state="session",
    )
    return view.restyled(bars=(*usual, *(METRICS[key] for key in added)), added=_added_models(view))


def _added_models(view: View) -> tuple[str, ...]:
    """Where the charts show only the best few models, ask which others to show."""
    names, few = [model.name for model in view.comparison.models], best_few(view.comparison)
    if few == len(names):
        return ()
    labels = dict(zip(names, shortened_apart(names, LONGEST_OPTION), strict=True))
    added = st.multiselect(
        f"The charts show the best {few} of {len(names):,} models. Add others",
        names[few:],
        format_func=labels.__getitem__,
        max_selections=MOST_ADDED,
        placeholder="Choose models",
        key="added_models",
        persist_state="session",
    )
    return tuple(added)


def with_chosen_panels(view: View) -> View:
    """The view with the visitor's choices for the scatterplots."""
    several = len(view.comparison.models) > 1
    overlay = several and st.toggle("One panel", key="overlay", persist_state="session")
    log_axes = st.toggle(
        "Log axes",
        help="Spreads out small values, when a few large ones crowd them into a corner.",
        key="log_axes",
        persist_state="session",
    )
    view = view.restyled(overlay=overlay, log_axes=log_axes)
    if not scatter_points(view.analysis, view.style, best_few(view.comparison)).has_outliers:
        return view
    full_range = st.toggle(
        "Full range",
        help="Stretches the axes to reach the points that are marked at their edge.",
        key="full_range",
        persist_state="session",
    )
    return view.restyled(full_range=full_range)
