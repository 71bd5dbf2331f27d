"""Rootmean's dashboard: page set-up and navigation."""

from pathlib import Path

import streamlit as st

from rootmean.ui.frame import set_up_page, show_frame
from rootmean.ui.server import lifespan

PAGES = Path(__file__).parent / "pages"


def main() -> None:
    set_up_page()
    pages = [
        st.Page(PAGES / "compare.py", icon=":material/leaderboard:", title="Compare", default=True),
        st.Page(PAGES / "diagnose.py", icon=":material/troubleshoot:", title="Diagnose"),
        st.Page(PAGES / "simulate.py", icon=":material/tune:", title="Simulate"),
        st.Page(PAGES / "learn.py", icon=":material/school:", title="Learn"),
    ]
    page = st.navigation(pages, position="top")
    show_frame(pages)
    page.run()


# Run as a plain script, Streamlit would answer a deep link from pages/ alone, without main().
app = st.App(main, lifespan=lifespan)
