"""The Names tab: a name for each model, to stand in the verdict, the charts and the brief."""

from functools import partial

import streamlit as st

from rootmean.findings import InputError
from rootmean.ui.text import literal
from rootmean.ui.view import Workspace

LONGEST_NAME = 80
MOST_UNSCROLLED = 12


def pick_names(workspace: Workspace) -> None:
    models = list(workspace.analysis.read().result().predictions.models)
    names = _new_names(workspace)
    st.caption(
        "Type the name that each model should have in the verdict, the charts and the brief."
    )
    with st.container(key="names", height=250 if len(models) > MOST_UNSCROLLED else "content"):
        for model in models:
            # A new name makes a new field. Setting its value would wipe what is being typed.
            key = f"name {model}={names.get(model)}"
            st.text_input(
                literal(model),
                names.get(model, ""),
                max_chars=max(LONGEST_NAME, len(names.get(model, ""))),
                key=key,
                placeholder=model,
                on_change=partial(_rename, workspace, model, key),
            )


def _new_names(workspace: Workspace) -> dict[str, str]:
    """The names given so far, or none if one is at fault, so that the next clears the fault."""
    try:
        return workspace.analysis.renames
    except InputError:
        return {}


def _rename(workspace: Workspace, model: str, key: str) -> None:
    names = _new_names(workspace) | {model: st.session_state[key].strip()}
    workspace.choose(rename=[f"{old}={new}" for old, new in names.items() if new not in ("", old)])
