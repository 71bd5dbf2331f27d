"""Why is it better, and where is it not?"""

import streamlit as st

from rootmean.ui.diagnose.diagnosis import show_bias, show_shares
from rootmean.ui.diagnose.forecast import show_forecast
from rootmean.ui.diagnose.misses import show_misses
from rootmean.ui.diagnose.segments import show_segments
from rootmean.ui.verdict import show_rows, show_source
from rootmean.ui.view import current_view

view = current_view()
show_source(view)

st.subheader("What drives RMSE and RMSLE?", anchor=False)
show_shares(view)

st.subheader("Where is the leader weak?", anchor=False)
show_segments(view)

st.subheader("Bias or noise?", anchor=False)
show_bias(view)

st.subheader("The biggest misses", anchor=False)
show_misses(view)

show_forecast(view)

show_rows(view)
