"""Where files come in: a whole page for the first, and a row of small controls after that."""

import streamlit as st

from rootmean.metrics.wording.rounding import counted
from rootmean.readers.file import TEMPLATE, File
from rootmean.ui.text import literal

from .state import Upload, taken_over

SHAPES = {
    "One column per model": "actual,forest,linear\n120,118,131\n95,101,88",
    "A column that names the model": "id,model,actual,pred\n1,forest,120,118\n1,linear,120,131",
    "A solution and submissions": "solution.csv  id,price\nforest.csv    id,price\n"
    "linear.csv    id,price",
}


def show_welcome(upload: Upload) -> None:
    st.header("Compare your own predictions", anchor=False)
    st.markdown("Drop CSV, Excel, Parquet or JSON files on this page, just as they were saved.")
    with st.container(key="first-files"):
        _offer_uploader(upload)
    with st.container(horizontal=True):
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
        if upload.before and upload.news.text:
            label = literal(f"{upload.news.text} Undo")
            st.button(label, on_click=upload.undo, type="tertiary", icon=":material/undo:")
    for column, (shape, example) in zip(st.columns(len(SHAPES)), SHAPES.items(), strict=True):
        column.caption(shape)
        column.code(example, language=None)


def offer_files(upload: Upload) -> None:
    _list_files(upload)
    with st.container(key="more-files", width="content"):
        _offer_uploader(upload)
    _offer_paste(upload)


def _list_files(upload: Upload) -> None:
    first, *others = upload.documents
    label = counted(len(upload.documents), "file") if others else literal(first.file.short_name)
    with st.popover(label, icon=":material/draft:", wrap=False, key="file-list"):
        for place, document in enumerate(upload.documents):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.text(document.file.name, width="stretch")
                st.button(
                    "Remove",
                    key=f"upload remove {place}",
                    on_click=upload.remove,
                    args=(document,),
                    type="tertiary",
                    icon=":material/close:",
                )


def _offer_uploader(upload: Upload) -> None:
    key = f"upload files {upload.arrivals}"

    def receive() -> None:
        if files := taken_over(st.session_state[key]):
            upload.add(files)

    st.file_uploader(
        "Prediction files",
        accept_multiple_files=True,
        key=key,
        on_change=receive,
        label_visibility="collapsed",
    )


def _offer_paste(upload: Upload) -> None:
    key = f"upload text {upload.arrivals}"

    def receive() -> None:
        if st.session_state[key].strip():
            upload.add([File.pasted(st.session_state[key])])

    # Its key changes with each arrival, which closes it.
    popover = st.popover(
        "Paste", type="tertiary", icon=":material/content_paste:", key=f"paste {upload.arrivals}"
    )
    with popover, st.form("upload form", border=False, width=320):
        st.text_area("Cells copied from a spreadsheet, with their header", key=key, height=180)
        st.form_submit_button("Compare this table", type="primary", on_click=receive)
