"""The biggest misses: a chart to hover and drag on, beside the rows themselves."""

from functools import partial

import streamlit as st

from rootmean.charts.misses import SELECTION, miss_chart, miss_points, miss_spec
from rootmean.metrics.diagnosis.errors import Box
from rootmean.metrics.diagnosis.spots.weak import Spot
from rootmean.metrics.inference.scoreboard import ModelScores
from rootmean.metrics.wording.rounding import counted
from rootmean.reports.misses import miss_table, number_formats
from rootmean.ui.pictures import offering_files
from rootmean.ui.scores import narrowed
from rootmean.ui.view import View

from .pickers import key_for, pick_for_data

_MODEL, _WANTED = "Model", "misses wanted"
_SCROLL = """<script>
document.querySelector(".st-key-misses").scrollIntoView({block: "center"})
</script>"""


def open_misses(view: View, model: str) -> None:
    """Go to this model's biggest misses. Call it when a button returns True, not as a callback."""
    st.session_state[key_for(view, _MODEL)] = model
    st.session_state[_WANTED] = True
    st.switch_page("pages/diagnose.py")


@st.fragment
def show_misses(view: View) -> None:
    with st.container(key="misses"):
        with st.container(horizontal=True, gap="medium"):
            name = pick_for_data(view, _MODEL, [model.name for model in view.comparison.models])
            across = st.segmented_control(
                "Errors against",
                ["predicted", "actual"],
                format_func=str.capitalize,
                default="predicted",
                required=True,
                help="Against the actual values, even an unbiased model's errors slope upward.",
                key="errors against",
            )
        picture, numbers = st.columns(2, gap="medium")
        with picture:
            box = _drag_a_box(view, view.analysis.diagnosis.scores_of(name), across)
        with numbers:
            show_miss_table(view, name, box)
    if st.session_state.pop(_WANTED, False):
        st.html(_SCROLL, unsafe_allow_javascript=True)


def show_miss_table(view: View, model: str, within: Box | Spot | None) -> None:
    """The model's worst rows: of them all, of a box in the chart, or of a weak spot."""
    rows, among = view.analysis.diagnosis.misses(model, within)
    about = tuple(name for name, _ in within.clauses) if isinstance(within, Spot) else ()
    table = miss_table(view.dataset, model, rows, about)
    formats = number_formats(view.dataset, model, rows)
    kinds = {name: st.column_config.NumberColumn(format=form) for name, form in formats.items()}
    for name, dates in table.select_dtypes("datetime").items():
        if dates.dt.normalize().equals(dates):
            kinds[str(name)] = st.column_config.DateColumn()
    columns = narrowed(table)
    for name, kind in kinds.items():
        columns[name] = columns.get(name, {}) | {"type_config": kind["type_config"]}
    st.dataframe(table, height=340, column_config=columns, alt="The biggest misses")
    chosen = counted(among, "selected row" if isinstance(within, Box) else "row")
    st.caption(
        f"The worst {len(rows)} of {chosen}." if among > len(rows) else f"{chosen}, worst first."
    )


def _drag_a_box(view: View, model: ModelScores, across: str) -> Box | None:
    dataset, predictions = view.dataset, view.predictions
    rows = view.analysis.diagnosis.plotted(model.name)
    names = dict.fromkeys((*dataset.id_columns, *dataset.segment_columns[:3]))
    about = dataset.table.iloc[rows][list(names)]
    draw = partial(miss_chart, view.analysis, model=model.name, against=across)
    with offering_files(draw, view.style, "biggest-misses"):
        event = st.vega_lite_chart(
            miss_points(predictions, model.name, rows, about),
            miss_spec(across, predictions.names.actual, about, view.style.colour(model.position)),
            key=f"misses of model {model.position} against {across} in {id(dataset)}",
            on_select="rerun",
            alt=f"The errors of {model.name} against the {across} values",
        )
    hint = "Hover to identify a row. Drag a box to select rows."
    if len(rows) < view.comparison.rows:
        hint += " The chart shows the biggest misses and a sample, but a box selects from all rows."
    st.caption(hint)
    box = event.selection.get(SELECTION)
    if not box:
        return None
    return Box(across, (min(box[across]), max(box[across])), (min(box["error"]), max(box["error"])))
