"""Where does it go wrong, why, and what would help?"""

import streamlit as st

from rootmean.ui.diagnose.diagnosis import show_bias, show_shares, show_training
from rootmean.ui.diagnose.forecast import show_forecast
from rootmean.ui.diagnose.misses import show_misses
from rootmean.ui.diagnose.remedies import show_remedies
from rootmean.ui.diagnose.segments import show_segments
from rootmean.ui.diagnose.spots import show_weak_spots
from rootmean.ui.sources import choose_view
from rootmean.ui.targets import pick_target
from rootmean.ui.verdict import show_rows, show_source

view = choose_view()
show_source(view)
pick_target(view)

st.subheader("Where is the leader weak?", anchor=False)
show_weak_spots(view)

st.subheader("What would help?", anchor=False)
show_remedies(view)

st.subheader("The biggest misses", anchor=False)
show_misses(view)

show_forecast(view)
show_training(view)

st.subheader("What drives RMSE and RMSLE?", anchor=False)
show_shares(view)

st.subheader("Scores by segment", anchor=False)
show_segments(view)

st.subheader("Bias or noise?", anchor=False)
show_bias(view)

show_rows(view)
