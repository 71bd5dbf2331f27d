"""Controls that keep their values between lessons and pages, and that a guess can move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from .rowwise import written


@dataclass(frozen=True)
class Control:
    label: str
    """No two controls in the course may share one."""

    @property
    def key(self) -> str:
        return f"lesson control {self.label}"


@dataclass(frozen=True)
class Slider(Control):
    stops: Sequence[float]
    start: float
    words: Callable[[float], str] = written
    """How a stop is written."""

    def read(self) -> float:
        # Streamlit warns of a widget that has a default and is also set by other code.
        st.session_state.setdefault(self.key, self.start)
        value: float = st.select_slider(
            self.label,
            self.stops,
            format_func=self.words,
            key=self.key,
            persist_state="session",
        )
        return value


@dataclass(frozen=True)
class Switch(Control):
    def read(self) -> bool:
        return st.toggle(self.label, key=self.key, persist_state="session")


@dataclass(frozen=True)
class Clicker(Control):
    """A button that counts its clicks."""

    def read(self) -> int:
        clicks: int = st.session_state.get(self.key, 0)
        st.button(
            self.label,
            on_click=st.session_state.update,
            args=({self.key: clicks + 1},),
            type="primary",
        )
        return clicks


def evenly(low: float, high: float, step: float) -> tuple[float, ...]:
    """Stops from `low` to `high`, free of the dust that adding up steps leaves."""
    return tuple(round(low + step * index, 9) for index in range(round((high - low) / step) + 1))


def read_abreast(*sliders: Slider) -> list[float]:
    """Sliders side by side, on a phone too, so that all stay next to their picture."""
    values = []
    for column, slider in zip(
        st.columns(len(sliders), wrap=False, gap="medium"), sliders, strict=True
    ):
        with column:
            values.append(slider.read())
    return values
