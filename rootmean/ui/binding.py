"""Have a widget show a value that is kept elsewhere, so that the two can never disagree."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from .view import Workspace


def bound(name: str, value: object, change: Callable[[Any], object]) -> dict[str, Any]:
    """The key and callback of a widget that shows `value`, and hands any edit to `change`."""
    key = f"control {name}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def bound_to_option(workspace: Workspace, option: str) -> dict[str, Any]:
    value = getattr(workspace.analysis.options, option)
    return bound(option, value, lambda new: workspace.choose(**{option: new}))
