"""How an upload was read: the proposed columns with pickers to correct them, and its rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from rootmean.findings import AmbiguityError
from rootmean.metrics.wording.rounding import counted, listed
from rootmean.options import DEFAULTS, NO_COLUMN
from rootmean.readers.reading import Reading
from rootmean.spreadsheet import to_csv
from rootmean.ui.text import literal

from .state import DETAILS_OPEN, Upload

MOST_ROWS_SHOWN = 500
MOST_COLUMNS_SHOWN = 60
_MARKS = {".": "Point, as in 1,234.5", ",": "Comma, as in 1.234,5"}


@dataclass(frozen=True)
class _Pickers:
    """Widgets that each show one field of the proposal, and change that field of the choices."""

    upload: Upload
    reading: Reading

    def one(self, label: str, field: str, options: Sequence[str], **look: Any) -> None:
        value = self._proposed(field)
        bound = self._bound(field, value if value in options else None, lambda picked: picked)
        st.selectbox(label, options, None, placeholder="Choose", **bound, **look)

    def optional(self, label: str, field: str, options: Sequence[str], tip: str) -> None:
        value = self._proposed(field)
        bound = self._bound(field, value if value in options else None, lambda c: c or NO_COLUMN)
        st.selectbox(label, options, None, placeholder="None", help=tip, **bound)

    def several(self, label: str, field: str, options: Sequence[str], **look: Any) -> None:
        value = [name for name in self._proposed(field) or () if name in options]
        st.multiselect(label, options, **self._bound(field, value, tuple), **look)

    def switch(self, label: str, field: str, tip: str) -> None:
        st.toggle(label, help=tip, **self._bound(field, bool(self._proposed(field)), bool))

    def _proposed(self, field: str) -> Any:
        """Nothing, for the field that the reader is asking about."""
        return None if field == _question(self.reading) else getattr(self.reading.proposal, field)

    def _bound(self, field: str, value: object, as_choice: Callable[[Any], Any]) -> dict[str, Any]:
        key = f"upload {field}"
        st.session_state[key] = value

        def choose() -> None:
            self.upload.choose(**{field: as_choice(st.session_state[key])})

        return {"key": key, "on_change": choose}


def show_details(upload: Upload, reading: Reading) -> None:
    if not (reading.previews or reading.sheets or _question(reading)):
        return
    details = st.expander(
        _summary(reading), icon=":material/table_chart:", key=DETAILS_OPEN, on_change="rerun"
    )
    if not details.open:
        return
    with details:
        pickers = _Pickers(upload, reading)
        _pick_reading(pickers)
        if reading.previews:
            _pick_columns(pickers)
            _pick_options(pickers)
            _show_rows(reading)


def _question(reading: Reading) -> str | None:
    return reading.problem.option if isinstance(reading.problem, AmbiguityError) else None


def _summary(reading: Reading) -> str:
    if reading.dataset is None:
        return "Columns and rows"
    predictions = reading.dataset.predictions
    models = literal(listed(list(predictions.models)))
    return f"Columns and rows: comparing {models} with {literal(predictions.names.actual)}"


def _pick_reading(pickers: _Pickers) -> None:
    """The choices that only some files call for."""
    reading, files = pickers.reading, [file.name for file in pickers.upload.files]
    kinds = [note.kind for note in reading.dataset.notes] if reading.dataset else []
    decimal = "decimal" in (_question(reading), *kinds) or reading.proposal.decimal
    if not (len(reading.sheets) > 1 or len(files) > 1 or decimal):
        return
    with st.container(horizontal=True):
        if len(files) > 1:
            pickers.one("File with the actual values", "solution", files)
        if len(reading.sheets) > 1:
            pickers.one("Sheet", "sheet", reading.sheets)
        if decimal:
            pickers.one("Decimal mark", "decimal", list(_MARKS), format_func=_MARKS.get)


def _pick_columns(pickers: _Pickers) -> None:
    reading = pickers.reading
    actual, models = st.columns([1, 2])
    with actual:
        pickers.one("Actual values", "actual", reading.numeric)
    with models:
        pickers.several("Models", "model", reading.models, placeholder="As the headers suggest")
    ids, group, time, weight, label = st.columns(5)
    with ids:
        tip = "Identifies a row, and pairs rows across files or models."
        pickers.several("Id", "id", reading.columns, placeholder="None", help=tip)
    with group:
        pickers.optional(
            "Group", "group", reading.columns, "Rows that belong together, as a series."
        )
    with time:
        pickers.optional("Time", "time", reading.columns, "Puts the rows in time order.")
    with weight:
        pickers.optional("Weight", "weight", reading.numeric, "How much each row counts.")
    with label:
        tip = "Names each row's model, in a long table."
        pickers.optional("Model column", "model_column", reading.columns, tip)


def _pick_options(pickers: _Pickers) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        tip = "The values were saved as log(1 + value). Score them on the original scale."
        pickers.switch("Undo log1p", "undo_log1p", tip)
        if pickers.reading.paired:
            tip = "The rows are in the same order for every model, whatever their ids."
            pickers.switch("Pair rows by position", "by_position", tip)
        if pickers.upload.analysis.options.for_reading() != DEFAULTS:
            undo = pickers.upload.start_over
            st.button("Reset choices", type="tertiary", icon=":material/undo:", on_click=undo)
    if (dataset := pickers.reading.dataset) and dataset.unused_columns:
        st.caption(
            f"Unused columns of numbers: {literal(listed(dataset.unused_columns, most=50))}."
        )


def _show_rows(reading: Reading) -> None:
    left_out = reading.dataset.left_out_rows if reading.dataset else pd.DataFrame()
    labels = [literal(name) for name, _ in reading.previews]
    if len(left_out):
        labels.append(f"{counted(len(left_out), 'row')} left out")
    tabs = st.tabs(labels)
    for tab, (name, rows) in zip(tabs, reading.previews, strict=False):
        with tab:
            _show_table(rows, f"The first rows of {name}")
    if len(left_out):
        with tabs[-1]:
            _show_left_out(left_out)


def _show_left_out(rows: pd.DataFrame) -> None:
    _show_table(rows.head(MOST_ROWS_SHOWN), "The rows left out, with their reasons")
    if len(rows) > MOST_ROWS_SHOWN:
        st.caption(f"These are the first {MOST_ROWS_SHOWN}. The download has them all.")
    st.download_button(
        "Download the rows left out",
        lambda: to_csv(rows.reset_index(allow_duplicates=True)),
        "rows-left-out.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def _show_table(rows: pd.DataFrame, alt: str) -> None:
    st.dataframe(rows.iloc[:, :MOST_COLUMNS_SHOWN].rename_axis("Row"), placeholder="", alt=alt)
    if rows.shape[1] > MOST_COLUMNS_SHOWN:
        st.caption(f"These are the first {MOST_COLUMNS_SHOWN} of {rows.shape[1]:,} columns.")
