"""Several targets: an overview of them all, and the choice of one to look at."""

import streamlit as st

from rootmean.findings import InputError
from rootmean.reports.overview import overview_table, overview_title

from .scores import show_table
from .text import literal
from .view import View


def show_overview(view: View) -> None:
    """Nothing, for data with one target."""
    analysis = view.analysis
    if not analysis.targets:
        return
    title = overview_title(analysis)
    st.markdown(f"**{literal(title)}**")
    try:
        show_table(overview_table(analysis), title)
    except InputError as problem:
        st.warning(literal(f"Not every target can be scored. {problem.worded()}"))
    pick_target(view)


def pick_target(view: View) -> None:
    if targets := list(view.analysis.targets):
        st.session_state["target"] = view.analysis.target
        st.selectbox(
            "Target to look at",
            targets,
            key="target",
            on_change=lambda: view.workspace.choose(target=st.session_state["target"]),
            width=320,
        )
