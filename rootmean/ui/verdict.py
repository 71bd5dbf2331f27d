"""The verdict card: the answer in words, the rows behind it, and the tests on request."""

import streamlit as st

from rootmean.reports import sentences, tables

from .text import literal
from .view import View


def show_source(view: View) -> None:
    dataset = view.dataset
    st.caption(" · ".join(filter(None, [f"**{literal(dataset.title)}**", literal(dataset.story)])))


def show_verdict(view: View) -> None:
    verdict = view.comparison.verdict
    icon = ":green[:material/check_circle:]" if verdict.clear else ":orange[:material/balance:]"
    st.header(f"{icon} {literal(verdict.headline)}", anchor=False)
    st.markdown(literal(verdict.text))


def show_rows(view: View) -> None:
    dataset = view.dataset
    lines = (
        sentences.meaning_line(view.comparison, dataset.unit),
        sentences.rows_line(dataset),
        *sentences.left_out_lines(dataset),
        *sentences.adjustment_lines(dataset, view.comparison),
    )
    st.caption(literal(" ".join(lines)))


def show_evidence(view: View) -> None:
    comparison = view.comparison
    details = st.expander("How sure is this?", type="compact", key="evidence", on_change="rerun")
    if not details.open:
        return
    with details:
        st.markdown(literal(" ".join((*comparison.verdict.notes, sentences.test_line(comparison)))))
        if comparison.pairs:
            st.dataframe(tables.pair_texts(comparison, comparison.pairs), alt="Each pair's test")
