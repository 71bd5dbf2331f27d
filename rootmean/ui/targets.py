"""Several targets: an overview of them all, and the choice of one to look at."""

import streamlit as st

from rootmean.findings import InputError
from rootmean.reports.overview import overview_omissions, overview_table, overview_title

from .binding import bound
from .scores import show_table
from .text import literal
from .view import View


def show_overview(view: View) -> None:
    """Show every target's verdict and scores, if there are several."""
    analysis = view.analysis
    if not analysis.targets:
        return
    title = overview_title(analysis)
    st.markdown(f"**{literal(title)}**")
    try:
        show_table(overview_table(analysis), title)
    except InputError as problem:
        st.warning(literal(f"Not every target can be scored. {problem.worded()}"))
    for text in overview_omissions(analysis):
        st.caption(literal(text))
    pick_target(view)


def pick_target(view: View) -> None:
    if targets := list(view.analysis.targets):
        picked = bound(
            "target", view.analysis.target, lambda new: view.workspace.choose(target=new)
        )
        st.selectbox("Target to look at", targets, width=320, **picked)
