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

from .keys import key_for

MOST_CELLS = 4000
"""Styling a table takes time for each cell."""

MOST_LETTERS_BESIDE = 45
"""A table whose headings are wider goes below its chart."""


@st.fragment
def show_segments(view: View) -> None:
    columns, key = view.analysis.diagnosis.split_columns, key_for(view, "split by")
    column = st.selectbox("Split by", columns, width=320, key=key, persist_state="session")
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
    picture, numbers = st.columns(2, gap="medium")
    if sum(len(model.name) + 5 for model in comparison.models) > MOST_LETTERS_BESIDE:
        numbers = st.container()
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
