"""The biggest misses: a chart to hover and drag on, beside the rows themselves."""

import streamlit as st

from rootmean.charts.misses import MOST_POINTS, SELECTION, miss_points, miss_spec
from rootmean.metrics.diagnosis.errors import Span, biggest_misses, rows_to_plot
from rootmean.metrics.inference.scoreboard import ModelScores
from rootmean.metrics.wording.rounding import counted
from rootmean.reports.tables import miss_table
from rootmean.ui.scores import narrowed
from rootmean.ui.view import View

MOST_ROWS = 200


@st.fragment
def show_misses(view: View) -> None:
    models = {model.name: model for model in view.comparison.models}
    name = st.selectbox("Model", models, width=320, key="missed_by", persist_state="session")
    picture, numbers = st.columns(2, gap="medium")
    with picture:
        box = _drag_a_box(view, models[name])
    with numbers:
        rows, among = view.remember(
            ("misses", name, box), lambda: biggest_misses(view.predictions, name, MOST_ROWS, box)
        )
        table = miss_table(view.dataset, name, rows)
        rounded = {str(table.columns[0]): st.column_config.NumberColumn(format="%,.6g")}
        st.dataframe(
            table, height=340, column_config=narrowed(table) | rounded, alt="The biggest misses"
        )
        chosen = counted(among, "selected row" if box else "row")
        st.caption(
            f"The worst {len(rows)} of {chosen}."
            if among > len(rows)
            else f"{chosen}, worst first."
        )


def _drag_a_box(view: View, model: ModelScores) -> tuple[Span, Span] | None:
    dataset, predictions = view.dataset, view.predictions
    rows = view.remember(
        ("plotted", model.name), lambda: rows_to_plot(predictions, model.name, MOST_POINTS)
    )
    names = dict.fromkeys((*dataset.id_columns, *dataset.segment_columns[:3]))
    about = dataset.table.iloc[rows][list(names)]
    event = st.vega_lite_chart(
        miss_points(predictions, model.name, rows, about),
        miss_spec(predictions.names.actual, about, view.style.colour(model.position)),
        key=f"misses of model {model.position} in {id(dataset)}",
        on_select="rerun",
        alt=f"The errors of {model.name} against the actual values",
    )
    hint = "Hover to identify a row. Drag a box to select rows."
    if len(rows) < len(predictions):
        hint += (
            f" The chart shows the {MOST_POINTS // 2:,} biggest misses and an even sample of the "
            "rest, but a box selects from all rows."
        )
    st.caption(hint)
    box = event.selection.get(SELECTION)
    if not box:
        return None
    return (min(box["actual"]), max(box["actual"])), (min(box["error"]), max(box["error"]))
