"""The two places where a scenario is edited: the sidebar, and the Simulate page's own column."""

from pathlib import Path

import streamlit as st

from rootmean.charts.style import Style
from rootmean.scenarios.data import as_csv, generate
from rootmean.scenarios.link import query_text
from rootmean.scenarios.scenario import Scenario
from rootmean.ui.view import Workspace

from .controls import draw_controls, model_controls, preset_control, target_controls
from .results import show_hints
from .state import SOURCE, choose_as_data, follow_link


def scenario_panel() -> Workspace:
    scenario = follow_link()
    with st.sidebar:
        preset_control(scenario)
        draw_controls(scenario, field_width=115)
        with st.expander("Means, SDs and flaws"):
            st.markdown("**Actual values**")
            target_controls(scenario.target)
            model_controls(scenario)
        show_hints(scenario)
        st.page_link("pages/simulate.py", label="Open in Simulate", icon=":material/tune:")
    return Workspace.of(SOURCE, generate(scenario))


def show_controls(scenario: Scenario, style: Style) -> None:
    st.html(Path(__file__).with_name("layout.css"))
    with st.container(key="scenario-controls", gap="xsmall"):
        preset_control(scenario)
        draw_controls(scenario, field_width=80)
        _ways_out(scenario)
        models, target = st.tabs(["Models", "Actual values"])
        with models.container(gap="xsmall"):
            model_controls(scenario, style)
        with target:
            target_controls(scenario.target)


def _ways_out(scenario: Scenario) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Share", icon=":material/link:", size="small", key="share"):
            st.caption("Copy this link to give everyone the same picture.")
            link = f"{st.context.url}?{query_text(scenario)}"
            st.container(key="scenario-link", width=340).code(link, None, wrap_lines=True)
        st.download_button(
            "CSV",
            lambda: as_csv(scenario),
            f"simulation-seed-{scenario.seed}.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
            size="small",
        )
        if st.button("Open in Compare", on_click=choose_as_data, size="small"):
            st.switch_page("pages/compare.py", query_params={"data": SOURCE})
