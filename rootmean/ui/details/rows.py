"""The Rows and Preview tabs: a filter, the rows left out, and the top of each file."""

import pandas as pd
import streamlit as st

from rootmean.dataset import Dataset
from rootmean.findings import InputError
from rootmean.metrics.scoring.labels import label_codes
from rootmean.metrics.wording.rounding import counted, rounded
from rootmean.readers.rows.conditions import OPERATORS, Condition
from rootmean.spreadsheet import to_csv
from rootmean.ui.text import literal
from rootmean.ui.view import Workspace

MOST_ROWS_SHOWN = 500
MOST_COLUMNS_SHOWN = 60
MOST_LABELS = 1000
TABLE_HEIGHT = 215


def pick_rows(workspace: Workspace) -> None:
    dataset = workspace.analysis.read().result()
    _offer_filter(workspace, dataset)
    if dataset.left_out:
        _show_left_out(dataset)


def show_previews(workspace: Workspace) -> None:
    previews = workspace.analysis.read().previews
    for name, rows in previews:
        if len(previews) > 1:
            st.caption(literal(name))
        _show_table(rows, f"The first rows of {name}")


def _offer_filter(workspace: Workspace, dataset: Dataset) -> None:
    table = dataset.unfiltered
    names = dict.fromkeys([*(name for name in dataset.segment_columns if name in table), *table])
    # Part of the keys, which empties the fields once their condition has been added.
    key = f"filter {workspace.analysis.options.where}"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="filter"):
        name = st.selectbox(
            "Score only the rows where",
            names,
            None,
            key=f"{key} column",
            placeholder="Choose a column",
        )
        if name is None:
            return
        column, key = table[name], f"{key} {name}"
        ordered, dated = column.dtype.kind in "iufM", column.dtype.kind == "M"
        operator = st.selectbox(
            "Test",
            list(OPERATORS) if ordered else ["=", "!="],
            list(OPERATORS).index(">=") if ordered else 0,
            format_func=lambda operator: OPERATORS[operator][dated],
            filter_mode=None,
            key=f"{key} test",
        )
        values = _ask_bound(column, key) if ordered else _ask_labels(column, key)
        if st.button("Add filter", type="primary"):
            _add_filter(workspace, column, operator, values)


def _ask_bound(column: pd.Series, key: str) -> list[str]:
    ends = column.min(), column.max()
    dated = column.dtype.kind == "M"
    span = " to ".join(str(end.date()) if dated else rounded(end, trim=True) for end in ends)
    text = st.text_input("Value", placeholder=span, key=f"{key} value").strip()
    return [text] if text else []


def _ask_labels(column: pd.Series, key: str) -> list[str]:
    labels = sorted(label_codes(column)[1][:MOST_LABELS])
    return st.multiselect(
        "Value", labels, accept_new_options=True, key=f"{key} value", placeholder="Choose"
    )


def _add_filter(workspace: Workspace, column: pd.Series, operator: str, values: list[str]) -> None:
    """Add the conditions, or turn down a value that cannot be tested while it can be retyped."""
    try:
        texts = [f"{column.name}{operator} {value}" for value in values]
        added = [Condition.parse(text, column.to_frame()).text for text in texts]
    except InputError as problem:
        st.error(literal(InputError(*problem.args[:2]).worded()))
    else:
        workspace.choose(where=(*workspace.analysis.options.where, *added))
        st.rerun()


def _show_left_out(dataset: Dataset) -> None:
    rows = dataset.left_out_rows
    with st.container(horizontal=True, vertical_alignment="center"):
        first = f", of which these are the first {MOST_ROWS_SHOWN}" * (len(rows) > MOST_ROWS_SHOWN)
        st.caption(f"{counted(len(rows), 'row')} left out{first}.")
        st.download_button(
            "Download the rows left out",
            lambda: to_csv(rows.reset_index(allow_duplicates=True)),
            "rows-left-out.csv",
            "text/csv",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
    _show_table(rows.head(MOST_ROWS_SHOWN), "The rows left out, with their reasons")


def _show_table(rows: pd.DataFrame, alt: str) -> None:
    shown = rows.iloc[:, :MOST_COLUMNS_SHOWN].rename_axis("Row")
    st.dataframe(shown, height=TABLE_HEIGHT if len(rows) > 5 else "auto", placeholder="", alt=alt)
    if rows.shape[1] > MOST_COLUMNS_SHOWN:
        st.caption(f"These are the first {MOST_COLUMNS_SHOWN} of {rows.shape[1]:,} columns.")
