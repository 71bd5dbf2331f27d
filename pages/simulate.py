"""What would this flaw look like?"""

import streamlit as st

from dashboard.sources.scenarios.data import generate
from dashboard.widgets.options import with_chosen_panels
from dashboard.widgets.pictures import show_bars, show_scatter
from dashboard.widgets.simulation.panel import show_controls
from dashboard.widgets.simulation.results import show_expected, show_hints, show_notice, show_wins
from dashboard.widgets.simulation.state import SOURCE, follow_link
from dashboard.widgets.verdict import show_verdict
from dashboard.widgets.view import View

# In a container, so that a message that comes and goes leaves the controls where they are.
with st.container():
    scenario = follow_link()
view = View.of(SOURCE, generate(scenario))

controls, results = st.columns([2, 5], gap="medium")
with controls:
    show_controls(scenario, view.style)

with results:
    with st.container(gap="xsmall"):
        show_notice(view)
        show_hints(scenario)
    with st.container(gap=None):
        show_verdict(view)
    show_bars(view, downloads=False)
    panels = st.container()
    with st.container(horizontal=True):
        view = with_chosen_panels(view)
    with panels:
        show_scatter(view, downloads=False)

    st.subheader("How much of this is luck?", anchor=False)
    show_expected(view, scenario)
    show_wins(view, scenario)
