"""The upload panel: files come in at the sidebar, and the page shows how they were read."""

import re
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rootmean.dataset import Dataset
from rootmean.metrics.wording.rounding import counted, listed
from rootmean.readers.file import TEMPLATE, File
from rootmean.readers.reading import Reading, read
from rootmean.ui.text import literal

from .details import show_details
from .state import DETAILS_OPEN, Upload, current_upload, taken_over

_COMMAND_LINE_OPTION = re.compile(r" \(--[a-z1-]+( '')?\)")


def upload_panel() -> Dataset | None:
    upload = current_upload()
    with st.sidebar:
        _offer_inputs(upload)
    if not upload.files:
        _show_welcome()
        return None
    # One container holds whatever comes and goes, so that the page below keeps its place.
    with st.container(gap="xsmall"):
        notice = st.empty()
        if upload.reading is None:
            upload.reading = read(upload.files, upload.choices, partial(_show_progress, notice))
            if upload.reading.problem:
                st.session_state[DETAILS_OPEN] = True
        with notice.container(gap="xsmall"):
            _show_problem(upload, upload.reading)
            _offer_fewer_models(upload, upload.reading)
        show_details(upload, upload.reading)
    return upload.reading.dataset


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


def _show_problem(upload: Upload, reading: Reading) -> None:
    if not reading.problem:
        return
    problem = literal(_COMMAND_LINE_OPTION.sub("", reading.problem))
    if reading.question:
        st.info(problem, icon=":material/help:")
    else:
        st.error(problem, icon=":material/error:")
    if 0 < len(upload.newest) < len(upload.files):
        names = literal(listed([file.short_name for file in upload.newest]))
        st.button(f"Use only {names}", on_click=upload.keep, args=(upload.newest,))


def _offer_fewer_models(upload: Upload, reading: Reading) -> None:
    if (likely := reading.likelier_models) and not upload.choices.models:
        st.button(
            f"Are the other columns features? Compare only {literal(listed(likely, most=4))}",
            icon=":material/filter_alt:",
            on_click=partial(upload.choose, models=likely),
        )
    for name, cost in reading.patchy.items():
        others = tuple(model for model in reading.proposal.models if model != name)
        st.button(
            f"Drop {literal(name)}, which lacks {counted(cost, 'row')}",
            icon=":material/playlist_remove:",
            on_click=partial(upload.choose, models=others),
        )
