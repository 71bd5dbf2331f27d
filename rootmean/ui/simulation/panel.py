"""The two places where a scenario is edited: the sidebar, and the Simulate page's own column."""

from dataclasses import replace
from pathlib import Path
from uuid import uuid4

import streamlit as st

from rootmean.charts.style import Style
from rootmean.options import Options
from rootmean.scenarios.data import as_csv
from rootmean.scenarios.link import Link, query_text
from rootmean.scenarios.scenario import Scenario
from rootmean.ui.sidebar import pick_clipping, pick_metric
from rootmean.ui.view import View, Workspace, themed

from .controls import draw_controls, model_controls, preset_control, target_controls
from .results import show_hints
from .state import choose_as_data, follow_link

HERE = Path(__file__).parent
_SAVER = (HERE / "save.js").read_text(encoding="utf-8")


def scenario_panel() -> Workspace:
    link, workspace = follow_link()
    scenario = link.scenario
    with st.sidebar:
        preset_control(scenario)
        draw_controls(scenario, field_width=115)
        with st.expander("Means, SDs and flaws"):
            st.markdown("**Actual values**")
            target_controls(scenario.target)
            model_controls(scenario)
        show_hints(scenario)
        st.page_link("pages/simulate.py", label="Open in Simulate", icon=":material/tune:")
    return workspace


def linked_view(workspace: Workspace) -> View:
    """The workspace without the choices made on other pages that a link does not carry."""
    view = View.of(workspace)
    chosen = view.analysis.options
    options = Options(rank_by=chosen.rank_by, clip_negative=chosen.clip_negative)
    return replace(view, analysis=view.analysis.under(options), style=themed(Style()))


def show_controls(link: Link, view: View) -> None:
    scenario = link.scenario
    st.html(HERE / "layout.css")
    with st.container(key="scenario-controls", gap="xsmall"):
        preset_control(scenario)
        draw_controls(scenario, field_width=80)
        metric, clipping = st.columns([4, 5], gap="xsmall", vertical_alignment="bottom", wrap=False)
        with metric:
            pick_metric(view.workspace)
        # In a container of its own, the label wraps and is not cut short.
        with clipping.container():
            pick_clipping(view.workspace)
        _offer_exports(link)
        models, target = st.tabs(["Models", "Actual values"])
        with models.container(gap="xsmall"):
            model_controls(scenario, view.style)
        with target:
            target_controls(scenario.target)


def _offer_exports(link: Link) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Share", icon=":material/link:", size="small", key="share"):
            st.caption("Copy this link to give everyone the same picture.")
            address = f"{st.context.url}?{query_text(link)}"
            st.container(key="scenario-link", width=340).code(address, None, wrap_lines=True)
        # A download button would hand over the last run's data, and miss a seed just typed.
        wants_file = st.button("CSV", icon=":material/download:", size="small")
        if st.button("Open in Compare", on_click=choose_as_data, size="small"):
            st.switch_page("pages/compare.py")
        if wants_file:
            _save(link.scenario)


def _save(scenario: Scenario) -> None:
    """Have the browser save the scenario's data as a file."""
    file = {"name": f"simulation-seed-{scenario.seed}.csv", "text": as_csv(scenario).decode()}
    st.components.v2.component("saver", js=_SAVER)(key=f"saver-{uuid4()}", data=file)
