"""Which model is better?"""

import streamlit as st

from rootmean.ui.chart_controls import with_chosen_bars, with_chosen_panels
from rootmean.ui.downloads import brief_button, show_downloads
from rootmean.ui.pictures import show_bars, show_scatter
from rootmean.ui.scores import show_scores
from rootmean.ui.sources import choose_view
from rootmean.ui.targets import show_overview
from rootmean.ui.verdict import show_card, show_evidence, show_source

view = choose_view()

show_source(view)
show_overview(view)
with st.container(border=True, gap="xsmall"):
    show_card(view)
    with st.container(gap=None, key="card-foot"):
        show_evidence(view)
        brief = st.container(width="content", key="card-brief")

bars = st.container()
view = with_chosen_bars(view)
with bars:
    show_bars(view)

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.subheader("Predicted against actual", anchor=False)
    view = with_chosen_panels(view)
show_scatter(view)

st.subheader("All scores", anchor=False)
show_scores(view)

st.subheader("Take it with you", anchor=False)
show_downloads(view)
with brief:
    brief_button(view)
