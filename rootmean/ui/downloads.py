"""The brief and the data as files, each built only when its button is clicked."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from rootmean.analysis import Analysis
from rootmean.dataset import Dataset
from rootmean.reports import recipe
from rootmean.reports.brief.contents import outline_of
from rootmean.reports.brief.cover import LONGEST, Cover, usual_title
from rootmean.reports.brief.formats import MEDIA_TYPES, render
from rootmean.reports.exports import errors_csv, result_json, scores_csv
from rootmean.spreadsheet import to_csv

from .view import View

TYPING_LAG = 0.6
"""The seconds allowed for a field's last words to reach the server."""


@dataclass
class _Draft:
    """What the author has typed so far.

    A click can come before the page has rerun with the last words typed. So the buttons hold
    this, which changes in place, and not the words.
    """

    cover: Cover = field(default_factory=Cover)


def show_downloads(view: View) -> None:
    brief, data = st.columns(2, gap="medium")
    with brief:
        st.caption(
            "**A brief to send.** The verdict and charts as you see them, without your rows."
        )
        with st.container(horizontal=True):
            _offer_brief(view, "Brief as PDF", ".pdf", type="primary")
            _offer_brief(view, "Brief as HTML", ".html")
        with st.expander("Add a title, a note or a unit", type="compact"):
            _ask_cover(view.dataset, view.analysis.source.origin)
    with data:
        st.caption("**The numbers,** at full precision. Errors are listed row by row.")
        with st.container(horizontal=True):
            _offer_data(view)
        _show_recipe(_all_targets(view))


def brief_button(view: View) -> None:
    _offer_brief(view, "Download brief", ".pdf", type="tertiary", size="small")


@st.fragment
def _ask_cover(dataset: Dataset, origin: tuple[tuple[str, str], ...]) -> None:
    """Ask for the brief's own words, in a fragment: a full rerun would swallow a click."""

    def field_for(name: str) -> dict[str, Any]:
        # The words stay while only the choices about the data change, and do not follow new data.
        key = f"brief {name} for {hash(origin)}"
        return {"max_chars": LONGEST[name], "key": key, "persist_state": "session"}

    wide, narrow = st.columns([3, 1])
    title = wide.text_input("Title", placeholder=usual_title(dataset), **field_for("title"))
    unit = narrow.text_input("Unit", dataset.unit, placeholder="$, kWh", **field_for("unit"))
    note = st.text_area("Note", placeholder="What you recommend, and why", **field_for("note"))
    _draft().cover = Cover(title, note, unit)


def _draft() -> _Draft:
    draft: _Draft = st.session_state.setdefault("brief draft", _Draft())
    return draft


def _offer_brief(view: View, label: str, extension: str, **look: Any) -> None:
    # The file is built on another thread, where there is no session state.
    analysis, draft = _all_targets(view), _draft()

    def build() -> bytes:
        # Words typed just before the click arrive while the brief is built, and it starts again.
        cover, ready = draft.cover, time.monotonic() + TYPING_LAG
        brief = render(outline_of(analysis, view.style, cover), extension)
        time.sleep(max(ready - time.monotonic(), 0))
        return brief if draft.cover == cover else build()

    file = _file_name(view.dataset, f"brief{extension}")
    _offer(label, build, file, MEDIA_TYPES[extension], **look)


def _all_targets(view: View) -> Analysis:
    """The analysis of every target, which the brief, the JSON and the recipe all cover."""
    return view.analysis.changed(target=None)


def _show_recipe(analysis: Analysis) -> None:
    details = st.expander(
        "Reproduce it in a terminal or in Python", type="compact", key="recipe", on_change="rerun"
    )
    if not details.open:
        return
    with details:
        st.code(recipe.command(analysis), "shell", wrap_lines=True)
        st.code(f"import rootmean\n\n{recipe.python_call(analysis)}", "python", wrap_lines=True)
        st.caption("Run either where the data is saved under that name.")
        if isinstance(source := analysis.source, Dataset):
            _offer(recipe.SIMULATION, partial(to_csv, source.table), recipe.SIMULATION, "text/csv")


def _offer_data(view: View) -> None:
    dataset, comparison = view.dataset, view.comparison
    name = partial(_file_name, dataset)
    _offer("Scores CSV", partial(scores_csv, comparison), name("scores.csv"), "text/csv")
    _offer("Errors CSV", partial(errors_csv, dataset), name("errors.csv"), "text/csv")
    as_json = partial(result_json, _all_targets(view))
    _offer("JSON", as_json, name("comparison.json"), "application/json")


def _offer(label: str, build: Callable[[], bytes | str], file: str, kind: str, **look: Any) -> None:
    icon = ":material/download:"
    st.download_button(label, build, file, kind, key=label, on_click="ignore", icon=icon, **look)


def _file_name(dataset: Dataset, ending: str) -> str:
    """A download's name, such as diamond-prices-brief.pdf."""
    words = re.findall(r"\w+", re.sub(r"\.[a-z]\w*\b", "", dataset.title.lower()))
    return f"{'-'.join(words)[:60]}-{ending}".lstrip("-")
