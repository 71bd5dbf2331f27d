"""Pickers whose choice belongs to one set of data, so that a new file does not inherit it."""

import streamlit as st

from rootmean.ui.view import View


def pick_for_data(view: View, label: str, names: list[str]) -> str:
    """Ask for one of these names, unless there is only one."""
    if len(names) == 1:
        return names[0]
    return st.selectbox(label, names, width=320, key=key_for(view, label), persist_state="session")


def key_for(view: View, label: str) -> str:
    return f"{label} in {hash((view.analysis.source.origin, view.analysis.target))}"
