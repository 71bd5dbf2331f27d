"""The top of the pages that show data: where it comes from, and how it was read."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rootmean.samples import SAMPLES, sample_files
from rootmean.scenarios.link import own_part

from .details.panel import offer_details, show_details
from .notices import show_notices
from .sidebar import show_settings
from .simulation.panel import scenario_panel
from .text import literal
from .upload.opened import OPENED
from .upload.panel import offer_files, show_welcome
from .upload.state import Upload, current_upload
from .view import View, Workspace

SOURCES = ("Sample", "Upload", "Simulate")


def choose_view() -> View:
    """Draw the choice of data and the sidebar. The page stops here if there is nothing to compare.

    Each page calls this itself: a sidebar drawn by app.py would stay, blank, on pages without one.
    """
    bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="data-bar")
    # One container holds whatever comes and goes, so that the page below keeps its place.
    below = st.container(gap="xsmall", key="data-notices")
    with below:
        workspace = _workspace(bar)
        meter = st.empty()
        analysis = workspace.checked(lambda done, step: _show_progress(meter, done, step))
        meter.empty()
        if isinstance(workspace, Upload) and not workspace.documents:
            show_welcome(workspace)
        else:
            with bar:
                if isinstance(workspace, Upload):
                    offer_files(workspace)
                offer_details(workspace)
            show_notices(workspace)
            show_details(workspace)
    show_settings(workspace)
    if analysis.problem:
        st.stop()
    return View.of(workspace)


def _workspace(bar: DeltaGenerator) -> Workspace:
    # Not bound to the address: each change of page drops it there, and Back would then reset it.
    source = bar.segmented_control(
        "Data",
        SOURCES,
        default=st.session_state.setdefault("first source", _first_source()),
        required=True,
        label_visibility="collapsed",
        key="data",
        on_change=_clear_address,
        persist_state="session",
    )
    if source == "Upload":
        return current_upload()
    if source == "Simulate":
        return scenario_panel()
    title = bar.pills(
        "Sample",
        list(SAMPLES),
        default=next(iter(SAMPLES)),
        required=True,
        label_visibility="collapsed",
        size="small",
        key="sample",
        persist_state="session",
    )
    return Workspace.of("Sample", sample_files(title))


def _first_source() -> str:
    """The source that a visit starts on, which a link can name or imply."""
    if (named := st.query_params.get("data")) in SOURCES:
        return named
    if own_part(st.query_params):
        return "Simulate"
    return "Upload" if OPENED else "Sample"


def _clear_address() -> None:
    if st.query_params:
        st.query_params.clear()


def _show_progress(place: DeltaGenerator, done: float, step: str) -> None:
    place.progress(done, literal(step))
