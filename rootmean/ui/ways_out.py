"""A finding's way out, as the control that takes it."""

from typing import Literal

import streamlit as st

from rootmean.findings import WayOut

from .text import literal
from .view import View, open_details

MOST_CHOICES = 8


def label_of(way_out: WayOut) -> str:
    return literal(way_out.text[0].upper() + way_out.text[1:])


def offer(view: View, way_out: WayOut, kind: Literal["secondary", "tertiary"] = "tertiary") -> None:
    """A button where there is one value, a menu for a few, and otherwise the way to the pickers."""
    words = label_of(way_out)
    label, key = f":primary[{words}]" if kind == "tertiary" else words, f"way out {way_out}"
    take = view.workspace.take
    if way_out.value is not None:
        st.button(label, key, on_click=take, args=(way_out,), type=kind, size="small")
    elif 0 < len(way_out.among) <= MOST_CHOICES:
        with st.popover(label, type=kind, size="small", key=key):
            for value in way_out.among:
                st.button(literal(value), f"{key} {value}", on_click=take, args=(way_out, value))
    else:
        st.button(label, key, on_click=open_details, type=kind, size="small")
