"""The two places where a scenario is edited: the sidebar, and the Simulate page's own column."""

import streamlit as st

from dashboard.charts.style import Style
from dashboard.sources.dataset import Dataset
from dashboard.sources.scenario import Scenario
from dashboard.sources.scenario_data import as_csv, generate
from dashboard.sources.scenario_link import query_text

from .simulation_controls import draw_controls, model_controls, preset_control, target_controls
from .simulation_results import show_hints
from .simulation_state import SOURCE, choose_as_data, follow_link

_LAYOUT = """<style>
/* Beside the charts, the controls stay put and scroll by themselves. A phone stacks the two. */
@media (min-width: 641px) {
  [data-testid="stColumn"]:has(.st-key-scenario-controls) {
    position: sticky;
    top: 4.5rem;
    align-self: flex-start;
    max-height: calc(100vh - 5rem);
    overflow-y: auto;
  }
  /* Low enough to share the screen with the verdict and the bars. */
  .st-key-panels {
    grid-template-columns: repeat(auto-fill, minmax(min(34vh, 100%), 1fr)) !important;
  }
}
/* The button that copies the link would otherwise wait for the pointer. */
.st-key-scenario-link pre + div {
  opacity: 1;
  visibility: visible;
}
</style>"""


def scenario_panel() -> Dataset:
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
    return generate(scenario)


def show_controls(scenario: Scenario, style: Style) -> None:
    st.html(_LAYOUT)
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
