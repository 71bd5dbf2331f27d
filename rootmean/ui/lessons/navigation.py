"""Where the reader is in the course: kept in the URL, and moved by the menus and the arrows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from .course import LESSONS
from .lesson import Lesson, slug


@dataclass(frozen=True)
class Place:
    lesson: Lesson
    part: str

    @property
    def query(self) -> dict[str, str]:
        first = self.part == next(iter(self.lesson.parts))
        return {"lesson": slug(self.lesson.title)} | ({} if first else {"part": slug(self.part)})


PLACES = [Place(lesson, part) for lesson in LESSONS for part in lesson.parts]


def place_in(query: Mapping[str, str]) -> Place | None:
    """The place that a link names, if any. An unknown part leads to the start of its lesson."""
    parts = [place for place in PLACES if slug(place.lesson.title) == query.get("lesson")]
    named = [place for place in parts if slug(place.part) == query.get("part")]
    return next(iter(named + parts), None)


def current_place() -> Place:
    """The place in the URL. A reader who returns from another page is where they left off."""
    query = st.query_params.to_dict()
    place: Place | None = place_in(query)
    if place is None:
        if "lesson" in query:
            st.info("This link names no lesson, so choose one from the list.")
        # The menu's state goes with the page. While it is there, this is the browser's Back button.
        returning = "Lesson menu" not in st.session_state
        place = st.session_state.get("place in the course", PLACES[0]) if returning else PLACES[0]
        if place != PLACES[0]:
            _go_to(place)
    st.session_state["place in the course"] = place
    return place


def show_lesson_menu(place: Place) -> None:
    starts = {
        f"{number} · {lesson.title}": Place(lesson, next(iter(lesson.parts)))
        for number, lesson in enumerate(LESSONS, 1)
    }
    current = list(starts)[LESSONS.index(place.lesson)]
    st.html(Path(__file__).with_name("layout.css"))
    _menu(st.segmented_control, "Lesson", starts, current, width="stretch", wrap=False)


def show_heading(place: Place) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(place.lesson.title, anchor=False)
        # Always there, so that the arrows keep their place in the page, and the keyboard's focus.
        menu = st.container(width="content")
        if len(place.lesson.parts) > 1:
            parts = {part: Place(place.lesson, part) for part in place.lesson.parts}
            _menu(menu.pills, "Part", parts, place.part, wrap=True)
        with st.container(horizontal=True, width="content", gap="xsmall"):
            _arrow("Previous", place, -1, icon=":material/arrow_back:")
            _arrow("Next", place, 1, icon=":material/arrow_forward:", icon_position="right")


def show_part(place: Place) -> None:
    """Show the part in a fragment, so that a control reruns nothing around it."""
    st.fragment(place.lesson.parts[place.part])()


def _go_to(place: Place) -> None:
    st.query_params.from_dict(place.query)


def _menu(
    widget: Callable[..., object],
    label: str,
    places: Mapping[str, Place],
    current: str,
    **look: Any,
) -> None:
    # Streamlit's own binding would put the whole label in the URL, number and all.
    key = f"{label} menu"
    st.session_state[key] = current
    widget(
        label,
        list(places),
        required=True,
        label_visibility="collapsed",
        key=key,
        on_change=lambda: _go_to(places[st.session_state[key]]),
        **look,
    )


def _arrow(label: str, place: Place, step: int, **look: Any) -> None:
    index = PLACES.index(place) + step
    beyond = index not in range(len(PLACES))
    # A disabled primary button loses its label under the pointer.
    look["type"] = "primary" if step > 0 and not beyond else "secondary"
    st.button(label, key=label, on_click=lambda: _go_to(PLACES[index]), disabled=beyond, **look)
