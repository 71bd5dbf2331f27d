"""Where does it go wrong, why, and what would help?"""

import streamlit as st

from rootmean.ui.diagnose.forecast import show_forecast
from rootmean.ui.diagnose.misses import show_misses
from rootmean.ui.diagnose.remedies import show_remedies
from rootmean.ui.diagnose.spots import show_weak_spots
from rootmean.ui.diagnose.topics import show_topics, show_training
from rootmean.ui.sources import choose_view
from rootmean.ui.targets import pick_target
from rootmean.ui.verdict import show_scope, show_source

view = choose_view()
with st.container(gap="xsmall"):
    show_source(view)
    pick_target(view)
    show_scope(view)

st.subheader("Where is the leader weak?", anchor=False)
show_weak_spots(view)

st.subheader("What would help?", anchor=False)
show_remedies(view)

st.subheader("The biggest misses", anchor=False)
show_misses(view)

show_forecast(view)
show_training(view)
show_topics(view)
