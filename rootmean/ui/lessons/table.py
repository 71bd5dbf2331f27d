"""The table of actual and predicted values that the reader edits, and the numbers in it."""

from typing import Any

import pandas as pd
import pyarrow as pa
import streamlit as st

from rootmean.metrics.scoring.arrays import Floats
from rootmean.readers.parse.numbers import read_numbers

EXAMPLE = {"Actual": ["10", "3", "6"], "Predicted": ["20", "8", "1"]}
"""As text, since a number cell would take a lone "-" for 0."""

MOST_ROWS = 10
ROW_HEIGHT = 26
WIDTHS = {"Actual": 70, "Predicted": 90, "_index": 40, "Error": 54, "Square": 58}
"""The least for each column, in pixels, at which both tables still share a phone's width."""
TABLE, START, RESETS = "steps table", "steps start", "steps resets"


def numbers_in(table: pd.DataFrame) -> pd.DataFrame:
    """The cells read as in an uploaded file, with NaN for any that holds no number."""

    def read(cells: pd.Series) -> Floats:
        return read_numbers(pa.chunked_array([cells.tolist()], pa.string()), ".")

    return pd.DataFrame({name: read(table[name]) for name in table}, table.index)


def half_typed(table: pd.DataFrame) -> list[int]:
    """The rows that have been begun, and lack a number."""
    return table.index[table.ne("").any(axis=1) & numbers_in(table).isna().any(axis=1)].tolist()


def edit_table() -> pd.DataFrame:
    """Show the editor, and give its cells as text, in rows numbered from 1."""
    state = st.session_state
    key = f"steps editor {state.get(RESETS, 0)}"
    # New data would restart the editor, so it gets the edited table only when it is new itself.
    if key not in state:
        state[START] = state.get(TABLE, pd.DataFrame(EXAMPLE))
    edited = st.data_editor(
        state[START],
        column_config=_columns(),
        hide_index=True,
        num_rows="dynamic",
        row_height=ROW_HEIGHT,
        placeholder="",
        key=key,
        alt="Actual and predicted values to edit",
    )
    table: pd.DataFrame = edited.fillna("").reset_index(drop=True)
    state[TABLE] = table
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="Row"))


def show_beside(worked: pd.DataFrame) -> None:
    """Show figures that line up with the editor's rows."""
    st.dataframe(
        worked,
        column_config=_columns(),
        row_height=ROW_HEIGHT,
        placeholder="",
        alt="Each row's error and its square",
    )


def reset_table() -> None:
    """Bring the example back. The editor holds on to its edits, so it gets a new key."""
    st.session_state.pop(TABLE, None)
    st.session_state[RESETS] = st.session_state.get(RESETS, 0) + 1


def _columns() -> dict[str, Any]:
    column = st.column_config.Column
    return {name: column(width=width, alignment="right") for name, width in WIDTHS.items()}
