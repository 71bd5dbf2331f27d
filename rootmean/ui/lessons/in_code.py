"""Lesson: the formulas, code to copy, and RMSE as a distance."""

import math
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from rootmean.metrics import rmse, rmsle
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.metrics.wording.rounding import rounded

from .arithmetic import Shown, equals, leading_to
from .charts.arrow import arrow_chart
from .controls import Slider, evenly, read_abreast
from .lesson import Lesson
from .rowwise import written
from .stage import open_stage, show_picture

ACTUAL, PREDICTED = [3.5, 4.5, 2, 5], [3, 5, 2.5, 6]
MOST = 5

FIRST = Slider("First error", evenly(0, MOST, 0.5), 4)
SECOND = Slider("Second error", evenly(0, MOST, 0.5), 3)


@dataclass(frozen=True)
class Snippet:
    imports: str
    body: str
    note: str

    @property
    def code(self) -> str:
        return f"{self.imports}\n\nactual = {ACTUAL}\npredicted = {PREDICTED}\n\n{self.body}"


_TEXT = Path(__file__).with_name("snippets.toml").read_text(encoding="utf-8")
SNIPPETS = {library: Snippet(**fields) for library, fields in tomllib.loads(_TEXT).items()}


def norm_and_rmse(errors: Sequence[float]) -> tuple[float, float]:
    return math.hypot(*errors), rmse(errors, [0] * len(errors))


def show_code() -> None:
    code, formulas = open_stage(
        "From scratch or from a library, it is the same five steps and the same two numbers. "
        "Each snippet runs as it stands."
    )
    library = code.segmented_control(
        "Library",
        list(SNIPPETS),
        default=next(iter(SNIPPETS)),
        required=True,
        label_visibility="collapsed",
        wrap=True,
        key="snippet library",
        persist_state="session",
    )
    code.code(SNIPPETS[library].code, wrap_lines=True)
    code.caption(SNIPPETS[library].note)
    for metric, score in ((RMSE, rmse), (RMSLE, rmsle)):
        with formulas.container(border=True, gap="xsmall"):
            st.markdown(f"**{metric.label}** comes to **{rounded(score(ACTUAL, PREDICTED), 4)}**")
            st.latex(metric.formula)
            st.caption(metric.reading)


def show_norm() -> None:
    picture, controls = open_stage(
        "Treat each row’s error as a step in a direction of its own. How far you end up from "
        "the start, in a straight line, is the **L2 norm** of the errors: Pythagoras’ theorem. "
        "**RMSE is that distance divided by √n**, for n rows."
    )
    with controls:
        first, second = errors = read_abreast(FIRST, SECOND)
        norm, root = norm_and_rmse(errors)
        alt = f"Errors of {written(errors)} lie at a distance of {written(norm)} from no error."
        show_picture(picture, partial(arrow_chart, first, second, norm, MOST), alt, "l2-norm")
        score = Shown(root)
        [length] = leading_to(score, lambda length: length / math.sqrt(len(errors)), norm)
        st.markdown(
            f"L2 norm = √({written(first)}² + {written(second)}²) {equals(length)} {length}  \n"
            f"RMSE {equals(length)} {length} ÷ √{len(errors)} {equals(length, score)} **{score}**"
        )
        st.latex(rf"{RMSE.formula} = \frac{{\lVert y-\hat y\rVert_2}}{{\sqrt n}}")
        st.caption(
            "RMSE is sometimes called “L2 normalisation”, which misleads. It is not normalisation, "
            "which rescales data, nor L2 regularisation, which penalises a model’s weights."
        )


LESSON = Lesson("In code", {"Formulas and code": show_code, "The L2 norm": show_norm})
