"""The upload panel: files come in at the sidebar, and the page shows how they were read."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rootmean.findings import AmbiguityError, InputError
from rootmean.metrics.wording.rounding import listed
from rootmean.readers.file import TEMPLATE, File
from rootmean.ui.text import literal

from .details import show_details
from .state import DETAILS_OPEN, Upload, current_upload, taken_over


def upload_panel() -> Upload | None:
    upload = current_upload()
    with st.sidebar:
        _offer_inputs(upload)
    if not upload.files:
        _show_welcome()
        return None
    # One container holds whatever comes and goes, so that the page below keeps its place.
    with st.container(gap="xsmall"):
        notice = st.empty()
        reading = upload.analysis.read(partial(_show_progress, notice))
        if problem := upload.analysis.problem:
            st.session_state[DETAILS_OPEN] = True
        with notice.container(gap="xsmall"):
            if problem:
                _show_problem(upload, problem)
            else:
                _offer_ways_out(upload)
        show_details(upload, reading)
    return None if problem else upload


def _offer_inputs(upload: Upload) -> None:
    key = f"upload files {upload.arrivals}"

    def receive() -> None:
        if files := taken_over(st.session_state[key]):
            upload.add(files)

    with st.container(gap="xsmall"):
        st.file_uploader(
            "Prediction files",
            accept_multiple_files=True,
            key=key,
            on_change=receive,
            label_visibility="collapsed",
        )
        _list_files(upload)
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            _offer_paste(upload)
            st.download_button(
                "Template",
                TEMPLATE,
                "template.csv",
                "text/csv",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )


def _list_files(upload: Upload) -> None:
    for place, file in enumerate(upload.files):
        st.button(
            literal(file.short_name),
            key=f"upload remove {place}",
            help="Remove this file",
            icon=":material/close:",
            icon_position="right",
            width="stretch",
            on_click=upload.keep,
            args=([other for other in upload.files if other is not file],),
        )


def _offer_paste(upload: Upload) -> None:
    key = f"upload text {upload.arrivals}"

    def receive() -> None:
        if st.session_state[key].strip():
            upload.add([File.pasted(st.session_state[key])])
            st.session_state["upload paste"] = False

    popover = st.popover(
        "Paste",
        type="tertiary",
        icon=":material/content_paste:",
        key="upload paste",
        on_change="rerun",
    )
    with popover, st.form("upload form", border=False, width=320):
        st.text_area("Cells copied from a spreadsheet, with their header", key=key, height=180)
        st.form_submit_button("Compare this table", type="primary", on_click=receive)


def _show_welcome() -> None:
    st.header("Compare your own predictions", anchor=False)
    st.markdown(
        "Drop a CSV, Excel or Parquet file in the sidebar, just as it was saved. "
        "Any of these shapes will do."
    )
    shapes = {
        "A column for each model": "actual,forest,linear\n120,118,131\n95,101,88",
        "A column that names the model": "id,model,actual,pred\n1,forest,120,118\n1,linear,120,131",
        "A solution and submissions": "solution.csv  id,price\nforest.csv    id,price\n"
        "linear.csv    id,price",
    }
    for column, (shape, example) in zip(st.columns(len(shapes)), shapes.items(), strict=True):
        column.caption(shape)
        column.code(example, language=None)


def _show_progress(place: DeltaGenerator, done: float, step: str) -> None:
    place.progress(done, literal(step))


def _show_problem(upload: Upload, problem: InputError) -> None:
    if isinstance(problem, AmbiguityError):
        st.info(literal(problem.worded()), icon=":material/help:")
    else:
        st.error(literal(problem.worded()), icon=":material/error:")
    if 0 < len(upload.newest) < len(upload.files):
        names = literal(listed([file.short_name for file in upload.newest]))
        st.button(f"Use only {names}", on_click=upload.keep, args=(upload.newest,))


def _offer_ways_out(upload: Upload) -> None:
    for note in upload.analysis.dataset.notes:
        if note.way_out and note.way_out.value is not None:
            st.button(literal(note.way_out.text), on_click=upload.take, args=(note.way_out,))
