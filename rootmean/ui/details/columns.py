"""The Columns tab: the part that each column was given, with pickers to correct it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from rootmean.findings import AmbiguityError
from rootmean.metrics.wording.rounding import listed
from rootmean.options import NO_COLUMN
from rootmean.readers.lookup import find, named
from rootmean.readers.reading import Reading
from rootmean.ui.binding import bound
from rootmean.ui.choices import LABELS
from rootmean.ui.text import literal
from rootmean.ui.upload.arrival import documents_of
from rootmean.ui.view import Workspace

_MARKS = {".": "Point, as in 1,234.5", ",": "Comma, as in 1.234,5"}


@dataclass(frozen=True)
class _Pickers:
    """Widgets that each show one field of the reader's proposal, and change that option."""

    workspace: Workspace
    reading: Reading

    def one(self, option: str, names: Sequence[str], **look: Any) -> None:
        """Pick one name. Clearing it leaves the choice to the reader."""
        picked = bound(option, self._name(option, names), lambda name: self._choose(option, name))
        st.selectbox(LABELS[option], names, None, placeholder="Choose", **picked, **look)

    def optional(self, option: str, names: Sequence[str], tip: str) -> None:
        """Pick a column or none. Clearing it turns the reader's proposal down."""
        picked = bound(
            option, self._name(option, names), lambda name: self._choose(option, name or NO_COLUMN)
        )
        st.selectbox(LABELS[option], names, None, placeholder="None", help=tip, **picked)

    def ids(self, tip: str) -> None:
        columns = self.reading.columns
        picked = bound("id", self._names("id", columns), lambda names: self._choose("id", names))
        st.multiselect(LABELS["id"], columns, placeholder="None", help=tip, wrap=True, **picked)

    def models(self) -> None:
        options, offered = self.workspace.analysis.options, self.reading.models
        aside = [name for name in offered if named(name, options.drop)]
        used = [name for name in self._names("model", offered) if name not in aside]

        def choose(names: list[str]) -> None:
            # Removing a model only sets it aside, which leaves the rest to the reader.
            known = [*used, *aside]
            added = [name for name in names if name not in known]
            self.workspace.choose(
                drop=[name for name in known if name not in names],
                model=[*known, *added] if added else options.model,
            )

        picked = bound("model", used, choose)
        st.multiselect(
            LABELS["model"], self.reading.models, placeholder="Choose", wrap=True, **picked
        )

    def switch(self, option: str, tip: str) -> None:
        picked = bound(option, bool(self._proposed(option)), lambda on: self._choose(option, on))
        st.toggle(LABELS[option], help=tip, **picked)

    def _choose(self, option: str, value: object) -> None:
        self.workspace.choose(**{option: value})

    def _name(self, option: str, names: Sequence[str]) -> str | None:
        return find(self._proposed(option), names)

    def _names(self, option: str, names: Sequence[str]) -> list[str]:
        return list(filter(None, (named(name, names) for name in self._proposed(option) or ())))

    def _proposed(self, option: str) -> Any:
        """The reader's value for an option, or None if that is what it is asking about."""
        problem = self.reading.problem
        asked = isinstance(problem, AmbiguityError) and problem.option == option
        return None if asked else getattr(self.reading.proposal, option)


def pick_columns(workspace: Workspace) -> None:
    pickers = _Pickers(workspace, workspace.analysis.read())
    _pick_reading(pickers)
    if pickers.reading.previews:
        _pick_roles(pickers)
        _pick_switches(pickers)


def _pick_reading(pickers: _Pickers) -> None:
    """The choices that only some files call for."""
    reading = pickers.reading
    files = [document.file.name for document in documents_of(pickers.workspace.analysis)]
    ways_out = reading.problem.ways_out if reading.problem else ()
    notes = reading.dataset.notes if reading.dataset else ()
    topics = [*(way_out.option for way_out in ways_out), *(note.kind for note in notes)]
    decimal = "decimal" in topics or reading.proposal.decimal
    if not (len(reading.sheets) > 1 or len(files) > 1 or decimal):
        return
    with st.container(horizontal=True):
        if len(files) > 1:
            pickers.one("solution", files)
        if len(reading.sheets) > 1:
            pickers.one("sheet", reading.sheets)
        if decimal:
            pickers.one("decimal", list(_MARKS), format_func=_MARKS.get)


def _pick_roles(pickers: _Pickers) -> None:
    reading = pickers.reading
    actual, models = st.columns([1, 2])
    with actual:
        pickers.one("actual", reading.numeric)
    with models:
        pickers.models()
    with st.container(horizontal=True, key="roles"):
        pickers.ids("Identifies a row, and pairs rows across files or models.")
        pickers.optional("group", reading.columns, "Rows that belong together, as a series.")
        pickers.optional("time", reading.columns, "Puts the rows in time order.")
        pickers.optional("weight", reading.numeric, "How much each row counts.")
        pickers.optional(
            "model_column", reading.columns, "Names each row's model, in a long table."
        )


def _pick_switches(pickers: _Pickers) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        tip = "The values were saved as log(1 + value). Score them on the original scale."
        pickers.switch("undo_log1p", tip)
        if pickers.reading.paired:
            tip = "The rows are in the same order for every model, whatever their ids."
            pickers.switch("by_position", tip)
        if (dataset := pickers.reading.dataset) and dataset.unused_columns:
            st.caption(literal(f"Unused numbers: {listed(dataset.unused_columns, most=4)}."))
