"""Guess: a question to answer before a surprise, which then sets the controls to show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from .controls import Control

NO_GUESS = "Show me"


@dataclass(frozen=True)
class Guess:
    question: str
    options: Sequence[str]
    answer: str
    reason: str
    shown_by: Mapping[Control, float]
    """The positions of the controls at which the picture shows the answer."""

    @property
    def key(self) -> str:
        """The widget's key. A guess is forgotten once the options or the answer change."""
        return f"{self.question} {self.options} {self.answer} {self.reason}"


def closest(options: Mapping[str, float], value: float) -> str:
    """The option that the scores bear out."""
    return min(options, key=lambda option: abs(options[option] - value))


def ask(guess: Guess) -> None:
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**Guess first.** {guess.question}")
        choice = st.pills(
            "Your guess",
            [*guess.options, NO_GUESS],
            label_visibility="collapsed",
            key=guess.key,
            on_change=_set_controls,
            args=(guess,),
            persist_state="session",
        )
        if choice:
            st.markdown(f"{_verdict(guess, choice)} {guess.reason}")


def _verdict(guess: Guess, choice: str) -> str:
    if choice == guess.answer:
        return ":green[**:material/check: Right.**]"
    opening = "" if choice == NO_GUESS else ":orange[**Not quite.**] "
    return f"{opening}**Answer: {guess.answer}.**"


def _set_controls(guess: Guess) -> None:
    """Move the controls to show the answer. Taking a guess back leaves them where they are."""
    if st.session_state[guess.key]:
        for control, position in guess.shown_by.items():
            st.session_state[control.key] = position
