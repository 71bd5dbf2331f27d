"""A visitor's one scenario: kept across pages, mirrored in the URL, and edited by widgets."""

from collections import Counter, deque
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rootmean.findings import InputError
from rootmean.scenarios.link import from_query, own_part, to_query
from rootmean.scenarios.presets import DEFAULT
from rootmean.scenarios.scenario import Scenario
from rootmean.ui.text import literal

SOURCE = "Simulate"
MOST_LAG = 50
"""In runs of the script."""


def current_scenario() -> Scenario:
    scenario: Scenario = st.session_state.get("scenario", DEFAULT)
    return scenario


def follow_link() -> Scenario:
    """Take the scenario from a link that is new to this visit, and keep the URL up to date."""
    query = own_part(st.query_params)
    # During quick edits the browser's URL lags behind, and must not pass for a new link.
    written = st.session_state.setdefault("scenario queries", deque(maxlen=MOST_LAG))
    if query and (query not in written or _went_back()):
        _open(query)
    if problem := st.session_state.get("link problem"):
        text = f"This link could not be opened. {problem} Here is the default scenario instead."
        st.warning(literal(text), icon=":material/link_off:")
    if "scenario" in st.session_state:
        wanted = to_query(current_scenario())
        written.append(wanted)
        if query != wanted and not _went_back():
            st.query_params.from_dict(wanted)
    return current_scenario()


def edit(change: Callable[[Scenario], Scenario]) -> None:
    """For a widget's callback. A change that breaks a rule is turned down, with the reason."""
    try:
        _keep(change(current_scenario()))
    except InputError as problem:
        st.toast(literal(str(problem)), icon=":material/info:")


def editing(
    name: str, value: object, change: Callable[[Scenario, Any], Scenario]
) -> dict[str, Any]:
    """The key and callback of a widget that starts at `value` and edits the scenario.

    When something else changes that value, the widget gets a new key, and so starts afresh.
    """
    versions = st.session_state.setdefault("scenario widgets", Counter())

    def latest_key() -> str:
        return f"{name} v{versions[name]}"

    if st.session_state.get(latest_key(), value) != value:
        versions[name] += 1
    key = latest_key()

    def on_change() -> None:
        # During quick edits, a replaced widget can still report its old value as a change.
        if key == latest_key():
            edit(lambda old: change(old, st.session_state[key]))

    return {"key": key, "on_change": on_change}


def choose_as_data() -> None:
    """Have Compare and Diagnose show the scenario."""
    # Where the sidebar is already drawn its choice cannot be set, but there it is already made.
    if st.session_state.get("data") != SOURCE:
        st.session_state["data"] = SOURCE


def _went_back() -> bool:
    """Rewriting the URL adds to the browser's history, which would then undo the Back button."""
    return bool(getattr(get_script_run_ctx(), "is_history_navigation", False))


def _open(query: dict[str, str]) -> None:
    try:
        _keep(from_query(query))
    except InputError as problem:
        _keep(DEFAULT, str(problem))


def _keep(scenario: Scenario, link_problem: str = "") -> None:
    st.session_state.update({"scenario": scenario, "link problem": link_problem})
    choose_as_data()
