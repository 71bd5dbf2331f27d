"""Scores by segment: choose a column, and see where the winner loses."""

from functools import partial

import streamlit as st

from dashboard.brief.tables import segment_table
from dashboard.charts.segments import segment_chart, segment_title, segments_charted
from dashboard.sources.dataset import InputError
from metrics.segments import describe_upsets, notable, upsets_in

from .pictures import show_chart
from .scores import show_table
from .text import literal
from .view import View

MOST_CELLS = 4000
"""Styling a table takes time for each cell."""


@st.fragment
def show_segments(view: View) -> None:
    columns = [*view.dataset.segment_columns, view.predictions.names.actual]
    column = st.selectbox("Split by", columns, width=320, key="segment_by", persist_state="session")
    try:
        segments = view.segments(column)
    except InputError as problem:
        st.warning(literal(str(problem)))
        return
    comparison, key = view.comparison, (view.comparison, segments)
    upsets = view.remember((key, "upsets"), lambda: upsets_in(segments, comparison))
    conclusion = literal(describe_upsets(segments, comparison, upsets))
    (st.warning if upsets else st.markdown)(conclusion)

    title = segment_title(comparison, segments)
    picture, numbers = st.columns(2, gap="medium")
    with picture:
        charted = notable(segments, upsets, segments_charted(segments))
        draw = partial(segment_chart, comparison, segments, charted)
        show_chart(view, (key, "chart"), draw, f"{title}. The table beside it has the numbers.")
    with numbers:
        listed = notable(segments, upsets, MOST_CELLS // len(comparison.models))
        table = view.remember((key, "table"), lambda: segment_table(segments, comparison, listed))
        show_table(table, title)
        if len(listed) < len(segments.labels):
            st.caption(
                f"{len(listed):,} of {len(segments.labels):,} segments: those where the winner "
                "clearly loses, and the largest. `rootmean compare --by … --json` lists all."
            )
