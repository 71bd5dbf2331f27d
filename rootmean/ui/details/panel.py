"""The panel's button, its tabs, and the list of the visitor's choices."""

import streamlit as st

from rootmean.findings import AmbiguityError
from rootmean.ui.choices import Choice, choices_in
from rootmean.ui.text import literal
from rootmean.ui.view import DETAILS_OPEN, DETAILS_TAB, Workspace

from .columns import pick_columns
from .names import pick_names
from .rows import pick_rows, show_previews

_SHOWN_ELSEWHERE = ("target", "champion", "by_series", "pooled", "by")


def offer_details(workspace: Workspace) -> None:
    is_open, count = _is_open(workspace), len(_choices(workspace))
    st.button(
        "Columns and rows" + (f" :blue-badge[{count}]" if count else ""),
        key="details-button",
        on_click=st.session_state.update,
        args=({DETAILS_OPEN: not is_open},),
        icon=":material/expand_less:" if is_open else ":material/expand_more:",
        icon_position="right",
    )


def show_details(workspace: Workspace) -> None:
    if not _is_open(workspace):
        # A question about the columns is hard to answer without a sight of them.
        if isinstance(workspace.analysis.problem, AmbiguityError):
            show_previews(workspace)
        return
    reading = workspace.analysis.read()
    tabs = {
        "Columns": (pick_columns, reading.previews or reading.sheets or _needed(workspace)),
        "Rows": (pick_rows, reading.previews and reading.dataset),
        "Names": (pick_names, reading.dataset),
        "Preview": (show_previews, reading.previews),
    }
    shown = {label: show for label, (show, applies) in tabs.items() if applies}
    with st.container(border=True, gap="xsmall", key="details"):
        if not shown:
            st.caption("No table has been read.")
        else:
            places = st.tabs(list(shown), key=DETAILS_TAB, on_change="rerun")
            for place, show in zip(places, shown.values(), strict=True):
                if place.open:
                    with place:
                        show(workspace)
        _list_choices(workspace)


def _is_open(workspace: Workspace) -> bool:
    return bool(st.session_state.get(DETAILS_OPEN)) or _needed(workspace)


def _needed(workspace: Workspace) -> bool:
    """Whether a way out of the problem is one of the panel's controls, and not a button."""
    ways_out = problem.ways_out if (problem := workspace.analysis.problem) else ()
    return any(way_out.value is None and not way_out.among for way_out in ways_out)


def _choices(workspace: Workspace) -> list[Choice]:
    choices = choices_in(workspace.analysis.options, whole=("id", "model"))
    return [choice for choice in choices if choice.option not in _SHOWN_ELSEWHERE]


def _list_choices(workspace: Workspace) -> None:
    if not (choices := _choices(workspace)):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Your choices", width="content")
        for choice in choices:
            st.button(
                literal(choice.words),
                key=f"forget {choice}",
                on_click=workspace.forget,
                args=([choice],),
                icon=":material/close:",
                icon_position="right",
                size="small",
            )
        st.button(
            "Reset choices",
            on_click=workspace.forget,
            args=(choices,),
            type="tertiary",
            size="small",
        )
