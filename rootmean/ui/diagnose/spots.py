"""The weak spots: a card for each, from which to see its rows or compare the models on them."""

import streamlit as st

from rootmean.metrics.diagnosis.spots.weak import Spot
from rootmean.reports.weak_spots import finding_words, place_words, places, searched_line
from rootmean.ui.text import literal
from rootmean.ui.view import View

from .misses import show_miss_table

MOST_OPEN = 3


def show_weak_spots(view: View) -> None:
    with st.spinner("Searching the columns"):
        found = places(view.analysis)
    for place, spots in enumerate(found[:MOST_OPEN]):
        _show_card(view, spots, place)
    if more := found[MOST_OPEN:]:
        with st.expander(f"{len(more)} more", type="compact"):
            for place, spots in enumerate(more, MOST_OPEN):
                _show_card(view, spots, place)
    (st.caption if found else st.markdown)(literal(searched_line(view.analysis)))


@st.fragment
def _show_card(view: View, spots: list[Spot], place: int) -> None:
    spot, analysis = spots[0], view.analysis
    where = analysis.diagnosis.where(spot)
    with st.container(border=True, gap="xsmall"):
        finding = finding_words(spots, analysis, view.dataset.unit)
        st.markdown(f"**{literal(place_words(spot, analysis))}**, {literal(finding)}")
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            rows = st.toggle("Show the rows", key=f"rows of spot {place} {where}")
            icon, key = ":material/filter_alt:", f"compare on spot {place}"
            if st.button("Compare on these rows", key, type="tertiary", icon=icon):
                view.workspace.choose(where=where)
                st.switch_page("pages/compare.py")
        if rows:
            show_miss_table(view, view.comparison.models[0].name, spot)
