"""Rootmean's dashboard: page set-up, navigation and the choice of data."""

from pathlib import Path

import streamlit as st

from rootmean.ui.frame import lifespan, set_up_page
from rootmean.ui.sidebar import choose_view

PAGES = Path(__file__).parent / "pages"


def main() -> None:
    set_up_page()
    with_data = [
        st.Page(PAGES / "compare.py", icon=":material/leaderboard:", title="Compare", default=True),
        st.Page(PAGES / "diagnose.py", icon=":material/troubleshoot:", title="Diagnose"),
    ]
    others = [
        st.Page(PAGES / "simulate.py", icon=":material/tune:", title="Simulate"),
        st.Page(PAGES / "learn.py", icon=":material/school:", title="Learn"),
    ]
    page = st.navigation(with_data + others, position="top")
    if page in others or choose_view():
        page.run()


# Run as a plain script, Streamlit would answer a deep link from pages/ alone, without main().
app = st.App(main, lifespan=lifespan)
