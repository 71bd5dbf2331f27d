"""The layout that the lessons share: the idea, then a picture beside its controls."""

from functools import partial

import streamlit as st
from matplotlib.figure import Figure
from streamlit.delta_generator import DeltaGenerator

from rootmean.ui.pictures import show_shared_chart


def open_stage(idea: str) -> tuple[DeltaGenerator, DeltaGenerator]:
    """Room for the picture and for the controls, which on a phone come right below it."""
    st.markdown(idea)
    picture, controls = st.columns([6, 5], gap="medium")
    return picture, controls


def show_picture(room: DeltaGenerator, draw: "partial[Figure]", alt: str, name: str) -> None:
    """Show a lesson's chart, which downloads under this `name`."""
    with room:
        show_shared_chart(draw, alt, name)
