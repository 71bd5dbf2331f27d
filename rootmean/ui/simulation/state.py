"""A visitor's one scenario: kept across pages, mirrored in the URL, and edited by widgets."""

from collections import Counter, deque
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rootmean.findings import InputError
from rootmean.scenarios.data import generate
from rootmean.scenarios.link import CLIPPING, SWITCHES, Link, from_query, own_part, to_query
from rootmean.scenarios.presets import DEFAULT
from rootmean.scenarios.scenario import Scenario
from rootmean.ui.text import literal
from rootmean.ui.view import Workspace

SOURCE = "Simulate"
MOST_LAG = 50
"""The runs of the script that the browser's URL may lag behind."""

TOGGLES = tuple(switch for switch in SWITCHES if switch != CLIPPING)
"""The switches that are no option of the analysis. Each is kept in the session under its name."""


def current_scenario() -> Scenario:
    scenario: Scenario = st.session_state.get("scenario", DEFAULT)
    return scenario


def follow_link() -> tuple[Link, Workspace]:
    """Open a link that is new to this visit, and keep the URL at the link to what is shown."""
    query = own_part(st.query_params)
    # During quick edits the browser's URL lags behind, and must not pass for a new link.
    written = st.session_state.setdefault("scenario queries", deque(maxlen=MOST_LAG))
    workspace = _open(query) if query and (query not in written or _went_back()) else _workspace()
    if problem := st.session_state.get("link problem"):
        text = f"This link could not be opened. {problem} Here is the default scenario instead."
        st.warning(literal(text), icon=":material/link_off:")
    link = _link_to(workspace)
    written.append(to_query(link))
    # Even before any edit, so that the first draw has an address for Back to return to.
    if query != written[-1]:
        st.query_params.from_dict(written[-1])
    return link, workspace


def edit(change: Callable[[Scenario], Scenario]) -> None:
    """Change the scenario from a widget's callback, or say why the change breaks a rule."""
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
    """Whether this run comes from the browser's Back or Forward button."""
    return bool(getattr(get_script_run_ctx(), "is_history_navigation", False))


def _workspace() -> Workspace:
    return Workspace.of(SOURCE, generate(current_scenario()))


def _link_to(workspace: Workspace) -> Link:
    options = workspace.analysis.options
    switches = {name: st.session_state.get(name) for name in TOGGLES}
    switches[CLIPPING] = options.clip_negative
    return Link(current_scenario(), options.rank_by, frozenset(filter(switches.get, switches)))


def _open(query: dict[str, str]) -> Workspace:
    """Take everything from a link, so that what it leaves unsaid goes back to its default."""
    try:
        link, problem = from_query(query), ""
    except InputError as error:
        link, problem = Link(), str(error)
    _keep(link.scenario, problem)
    st.session_state.update({name: name in link.switches for name in TOGGLES})
    workspace = _workspace()
    workspace.choose(rank_by=link.rank_by, clip_negative=CLIPPING in link.switches)
    return workspace


def _keep(scenario: Scenario, link_problem: str = "") -> None:
    st.session_state.update({"scenario": scenario, "link problem": link_problem})
    choose_as_data()
