"""What would this flaw look like?"""

import streamlit as st

from rootmean.ui.chart_controls import with_chosen_panels
from rootmean.ui.pictures import show_bars, show_scatter
from rootmean.ui.simulation.panel import linked_view, show_controls
from rootmean.ui.simulation.results import show_expected, show_hints, show_notice, show_wins
from rootmean.ui.simulation.state import follow_link
from rootmean.ui.verdict import show_verdict

# In a container, so that a message that comes and goes leaves the controls where they are.
with st.container():
    link, workspace = follow_link()
scenario, view = link.scenario, linked_view(workspace)

controls, results = st.columns([2, 5], gap="medium")
with controls:
    show_controls(link, view)

with results:
    with st.container(key="scenario-verdict"):
        with st.container(gap="xsmall"):
            show_notice(view)
            show_hints(scenario)
        with st.container(gap=None):
            show_verdict(view)
    # Ranking by a third metric adds a row of bars, which must not displace the controls below.
    with st.container():
        show_bars(view)
    panels = st.container()
    with st.container(horizontal=True):
        view = with_chosen_panels(view)
    with panels:
        show_scatter(view)

    st.subheader("How much of this is luck?", anchor=False)
    show_expected(view, scenario)
    show_wins(view, scenario)
