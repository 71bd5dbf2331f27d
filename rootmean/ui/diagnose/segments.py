"""Scores by segment: choose a column, and see where the winner loses."""

from functools import partial

import streamlit as st

from rootmean.charts.segments import segment_chart, segment_title
from rootmean.findings import InputError
from rootmean.metrics.diagnosis.segments import describe_losses, notable
from rootmean.reports.tables import segment_table
from rootmean.ui.pictures import show_chart
from rootmean.ui.scores import show_table
from rootmean.ui.text import literal
from rootmean.ui.view import View

from .pickers import pick_for_data

MOST_CELLS = 4000
"""Styling a table takes time for each cell."""


def has_segments(view: View) -> bool:
    """Whether there is a column to split by, or else a size of value at which the winner loses."""
    first, *others = view.analysis.diagnosis.split_columns
    return bool(others or view.analysis.diagnosis.losses(first))


@st.fragment
def show_segments(view: View) -> None:
    column = pick_for_data(view, "Split by", view.analysis.diagnosis.split_columns)
    try:
        segments = view.analysis.diagnosis.segments(column)
    except InputError as problem:
        st.warning(literal(str(problem)))
        return
    comparison, drawn = view.comparison, (view.comparison, segments)
    losses = view.analysis.diagnosis.losses(column)
    conclusion = literal(describe_losses(segments, comparison, losses))
    (st.warning if losses else st.markdown)(conclusion)

    title = segment_title(comparison, segments)
    picture, numbers = st.columns([3, 4], gap="small")
    with picture:
        draw = partial(segment_chart, view.analysis, column=column)
        show_chart(view, (drawn, "chart"), draw, f"{title}. The table has the numbers.", "segments")
    with numbers:
        listed = notable(segments, comparison, losses, MOST_CELLS // len(comparison.models))
        table = view.remember((drawn, "table"), lambda: segment_table(segments, comparison, listed))
        show_table(table, title)
        if len(listed) < len(segments.labels):
            st.caption(
                f"{len(listed):,} of {len(segments.labels):,} segments: those where the winner "
                "clearly loses, and those with most of its error. `rootmean compare --by … "
                "--json` lists all."
            )
