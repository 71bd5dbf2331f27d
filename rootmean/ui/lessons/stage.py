"""The layout that the lessons share: the idea, then a picture beside its controls."""

from collections.abc import Callable

import streamlit as st
from matplotlib.figure import Figure
from streamlit.delta_generator import DeltaGenerator

from rootmean.charts.images import pixels, png
from rootmean.charts.style import Style
from rootmean.ui.view import themed


def open_stage(idea: str) -> tuple[DeltaGenerator, DeltaGenerator]:
    """Room for the picture and for the controls, which on a phone come right below it."""
    st.markdown(idea)
    picture, controls = st.columns([6, 5], gap="medium")
    return picture, controls


def show_picture(room: DeltaGenerator, draw: Callable[[Style], Figure], alt: str) -> None:
    picture = png(pixels(draw(themed(Style()))))
    room.image(picture, width="stretch", output_format="PNG", alt=alt)
