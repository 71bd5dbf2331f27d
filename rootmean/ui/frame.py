"""What surrounds every page."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from .pictures import set_up_pictures

HERE = Path(__file__).parent
RESTARTED = "restarted"
DROP_SCRIPT = f"<script>{{{(HERE / 'upload' / 'drop.js').read_text()}}}</script>"


def set_up_page() -> None:
    if RESTARTED not in st.session_state:
        st.session_state[RESTARTED] = _outlived_its_session()
    st.set_page_config(page_title="Rootmean", page_icon=HERE / "icon.svg", layout="wide")
    st.logo(HERE / "logo.svg")
    st.html(HERE / "frame.css")


def show_frame(pages: Sequence[st.Page]) -> None:
    """Add every page's scripts, its links for a phone, and any word of a restart."""
    with st.container(key="unseen"):
        st.html(DROP_SCRIPT, unsafe_allow_javascript=True)
        _rerun_on_reconnecting()
        set_up_pictures()
    # On a phone, Streamlit puts its own links out of sight in the sidebar.
    with st.container(horizontal=True, horizontal_alignment="distribute", key="phone-links"):
        for page in pages:
            st.page_link(page, icon="")
    notice = st.empty()
    if st.session_state[RESTARTED]:
        with notice.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                "The server restarted, or was out of reach for a while, so this page has started "
                "afresh. Any files that you uploaded and choices that you made are gone.",
                icon=":material/restart_alt:",
            )
            st.button("OK", on_click=st.session_state.update, args=({RESTARTED: False},))


@st.fragment(run_every="1d")
def _rerun_on_reconnecting() -> None:
    """Have the page rerun on reconnecting, which Streamlit does only for one with a timer."""


def _outlived_its_session() -> bool:
    """Whether the tab is left from an earlier session, and so has widgets to report at once."""
    run = get_script_run_ctx()
    return bool(run and run.session_state.get_widget_states())
