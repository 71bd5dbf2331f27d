"""Scores by segment: choose a column, and see where the winner loses."""

from contextlib import suppress
from functools import partial

import streamlit as st

from rootmean.charts.segments import segment_chart, segment_title, segments_charted
from rootmean.findings import InputError
from rootmean.metrics.diagnosis.segments import describe_losses, notable
from rootmean.reports.brief.diagnosis import usual_columns
from rootmean.reports.tables import segment_table
from rootmean.ui.pictures import show_chart
from rootmean.ui.scores import show_table
from rootmean.ui.text import literal
from rootmean.ui.view import View

MOST_CELLS = 4000
"""Styling a table takes time for each cell."""

MOST_LETTERS_BESIDE = 45
"""A table whose headings are wider goes below its chart."""


@st.fragment
def show_segments(view: View) -> None:
    columns = [*view.dataset.segment_columns, view.predictions.names.actual]
    column = st.selectbox(
        "Split by",
        columns,
        columns.index(view.remember((view.comparison, "telling"), partial(_most_telling, view))),
        width=320,
        key="segment_by",
        persist_state="session",
    )
    try:
        segments = view.analysis.diagnosis.segments(column)
    except InputError as problem:
        st.warning(literal(str(problem)))
        return
    comparison, key = view.comparison, (view.comparison, segments)
    losses = view.analysis.diagnosis.losses(column)
    conclusion = literal(describe_losses(segments, comparison, losses))
    (st.warning if losses else st.markdown)(conclusion)

    title = segment_title(comparison, segments)
    picture, numbers = st.columns(2, gap="medium")
    if sum(len(model.name) + 5 for model in comparison.models) > MOST_LETTERS_BESIDE:
        numbers = st.container()
    with picture:
        charted = notable(segments, losses, segments_charted(segments))
        draw = partial(segment_chart, comparison, segments, charted)
        show_chart(view, (key, "chart"), draw, f"{title}. The table has the numbers.")
    with numbers:
        listed = notable(segments, losses, MOST_CELLS // len(comparison.models))
        table = view.remember((key, "table"), lambda: segment_table(segments, comparison, listed))
        show_table(table, title)
        if len(listed) < len(segments.labels):
            st.caption(
                f"{len(listed):,} of {len(segments.labels):,} segments: those where the winner "
                "clearly loses, and the largest. `rootmean compare --by … --json` lists all."
            )


def _most_telling(view: View) -> str:
    """The first of the usual columns in which the winner loses somewhere."""
    usual = usual_columns(view.dataset)
    for column in usual:
        with suppress(InputError):
            if view.analysis.diagnosis.losses(column):
                return column
    return usual[0]
