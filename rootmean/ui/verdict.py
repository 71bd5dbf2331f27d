"""The verdict card: the answer in a few words, what it is about, and the tests on request."""

from functools import partial

import streamlit as st

from rootmean.charts.leads import has_leads, lead_alt, lead_chart
from rootmean.findings import WayOut
from rootmean.reports import sentences, tables
from rootmean.reports.scope import other_notes, said_checks, scope_notes

from .diagnose.misses import open_misses
from .pictures import show_chart
from .text import literal
from .view import View
from .ways_out import offer


def show_source(view: View) -> None:
    if view.dataset.story:
        st.caption(literal(view.dataset.story))


def show_card(view: View) -> None:
    """The verdict, beside the chart of what decides it."""
    comparison = view.comparison
    if has_leads(comparison):
        words, picture = st.columns([6, 5], gap="medium")
        with picture:
            show_chart(
                view,
                ("leads", comparison),
                partial(lead_chart, comparison),
                lead_alt(comparison),
                "gaps",
            )
    else:
        words = st.container()
    with words.container(gap="xsmall"):
        show_verdict(view)
        _offer_next_steps(view)
    show_scope(view)
    if coverage := view.analysis.forecast.coverage_text(view.dataset.unit):
        st.caption(literal(coverage))


def show_verdict(view: View) -> None:
    verdict = view.comparison.verdict_in(view.dataset.unit)
    icon = ":green[:material/check_circle:]" if verdict.clear else ":orange[:material/balance:]"
    if any(check.headline for check in view.comparison.checks):
        icon = ":red[:material/report:]"
    st.header(f"{icon} {literal(verdict.headline)}", anchor=False)
    st.markdown(literal(verdict.summary))
    if verdict.caution:
        st.markdown(f":orange[:material/warning:] {literal(verdict.caution)}")


def show_scope(view: View) -> None:
    """Say which rows and columns were scored, where that is not plain, with the ways back."""
    for note in scope_notes(view.analysis):
        _line(view, note.text, note.way_out)


def show_evidence(view: View) -> None:
    comparison, dataset = view.comparison, view.dataset
    details = st.expander("How sure is this?", type="compact", key="evidence", on_change="rerun")
    if not details.open:
        return
    verdict = comparison.verdict_in(dataset.unit)
    with details:
        st.markdown(literal(verdict.text))
        if comparison.pairs:
            st.dataframe(tables.pair_texts(comparison), alt="Each pair's test")
        st.caption(literal(" ".join((sentences.test_line(comparison), *verdict.notes))))
        rows = (sentences.rows_line(dataset), *map(sentences.left_out_line, dataset.left_out))
        st.caption(literal(" ".join(rows)))
        for note in other_notes(dataset):
            _line(view, note.text, note.way_out)


def _offer_next_steps(view: View) -> None:
    """A button for each check in the verdict, and the way to the rows that blew a model up."""
    comparison = view.comparison
    ways_out = list(filter(None, map(view.analysis.way_out_of, said_checks(comparison))))
    if not (ways_out or comparison.blowups):
        return
    with st.container(horizontal=True, gap="xsmall"):
        for way_out in ways_out:
            offer(view, way_out, "secondary")
        for blowup in comparison.blowups[:1]:
            label = f"See the biggest misses of {literal(blowup.model)}"
            if st.button(
                label, f"misses of {blowup.model}", icon=":material/search:", size="small"
            ):
                open_misses(view, blowup.model)


def _line(view: View, text: str, way_out: WayOut | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(literal(text), width="content")
        if way_out:
            offer(view, way_out)
