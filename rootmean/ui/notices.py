"""Say what the last change did, or what stands in the way, with the ways on and the way back."""

from dataclasses import replace

import streamlit as st

from rootmean.charts.lettering import shortened_apart
from rootmean.findings import AmbiguityError, InputError, WayOut, advice
from rootmean.metrics.wording.rounding import counted

from .binding import bound
from .text import literal
from .view import Workspace
from .ways_out import label_of

MOST_BUTTONS = 8
LONGEST_LABEL = 36


def show_notices(workspace: Workspace) -> None:
    problem, news = workspace.analysis.problem, _news(workspace)
    if not (problem or news):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="notices"):
        if news:
            st.info(literal(news))
        if not problem:
            _offer_ways_back(workspace)
            st.button("Dismiss", on_click=workspace.dismiss, type="tertiary")
            return
    if isinstance(problem, AmbiguityError):
        st.info(literal(_without_candidates(problem)), icon=":material/help:")
    else:
        st.error(literal(_without_candidates(problem)), icon=":material/error:")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for place, way_out in enumerate(problem.ways_out):
            _offer_way_out(workspace, way_out, f"way out {place}")
        _offer_ways_back(workspace)


def _without_candidates(problem: InputError) -> str:
    """Its message, less the lists of names that stand under it as buttons."""
    cause, *ways = problem.args
    return advice(
        cause, tuple(replace(w, among=()) if isinstance(w, WayOut) else w for w in ways), None
    )


def _offer_ways_back(workspace: Workspace) -> None:
    if other := workspace.news.alternative:
        st.button(literal(other.label), on_click=workspace.load, args=(other.source,))
    if workspace.before:
        st.button("Undo", on_click=workspace.undo, icon=":material/undo:")


def _news(workspace: Workspace) -> str:
    text, lost = workspace.news.text, [choice.words for choice in workspace.lost]
    if not lost:
        return text
    verb = "applies" if len(lost) == 1 else "apply"
    return (
        f"{text} Cleared {counted(len(lost), 'choice')} that no longer {verb}. {'; '.join(lost)}."
    )


def _offer_way_out(workspace: Workspace, way_out: WayOut, key: str) -> None:
    """Offer a way out's value or its candidates. One with neither is left to the details."""
    label = label_of(way_out)
    if way_out.value is not None:
        st.button(label, key, on_click=workspace.take, args=(way_out,), type="primary")
    elif len(way_out.among) > MOST_BUTTONS:
        picked = bound(key, None, lambda name: workspace.take(way_out, name))
        st.selectbox(label, way_out.among, None, placeholder="Choose", width=300, **picked)
    else:
        for name, short in zip(
            way_out.among, shortened_apart(way_out.among, LONGEST_LABEL), strict=True
        ):
            label = literal(short)
            st.button(
                label,
                f"{key} {name}",
                on_click=workspace.take,
                args=(way_out, name),
                type="primary",
            )
    if way_out.option == "model" and len(way_out.among) > 1:
        st.button("All of them", on_click=workspace.take, args=(way_out, way_out.among))
