"""Lesson: work out RMSE or RMSLE by hand, from a table that the reader edits."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rootmean.metrics import Metric, rmse, rmsle
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.metrics.wording.rounding import listed, rounded

from .arithmetic import Shown, equals, leading_to
from .charts.squares import Square, squares_chart
from .controls import Switch
from .guess import Guess, ask
from .lesson import Lesson
from .rowwise import row_losses, row_scores, written
from .stage import open_stage, show_picture
from .table import MOST_ROWS, edit_table, half_typed, numbers_in, reset_table, show_beside

LARGEST = 1e6
WORKED = ["Error", "Square"]
WIDEST_FORMULA = 38
"""The characters of a sum and its result that fit across a phone."""

LOGARITHMS = Switch("Switch to RMSLE, with logarithms")
ERRORS = {RMSE: "actual − predicted", RMSLE: "ln(1 + actual) − ln(1 + predicted)"}


@dataclass(frozen=True, eq=False)
class Steps:
    """A score and its working, each number with the digits that lead to the next."""

    metric: Metric
    rows: pd.DataFrame
    """The complete rows, each with its Error and its Square."""
    total: Shown
    mean: Shown
    root: Shown


def work_out(table: pd.DataFrame, metric: Metric) -> Steps:
    """Score the table. Raises ValueError, with a hint for the reader, where it has no score."""
    if len(table) > MOST_ROWS:
        raise ValueError(f"The table takes up to {MOST_ROWS} rows, and it has {len(table):,}")
    rows = numbers_in(table).dropna()
    if rows.empty:
        raise ValueError("No row has both an actual value and a prediction")
    if (rows.abs() > LARGEST).any(axis=None):
        raise ValueError(f"Keep the values between {rounded(-LARGEST)} and {rounded(LARGEST)}")
    actual, predicted = rows.to_numpy().T
    root = Shown((rmsle if metric is RMSLE else rmse)(actual, predicted))
    errors = np.sign(actual - predicted) * row_scores(metric, actual, predicted)
    squares = row_losses(metric, actual, predicted)
    [mean] = leading_to(root, math.sqrt, squares.mean())
    [total] = leading_to(mean, lambda total: total / len(rows), squares.sum())
    return Steps(metric, rows.assign(Error=errors, Square=squares), total, mean, root)


def five_steps(steps: Steps) -> str:
    total, mean, root = steps.total, steps.mean, steps.root
    return (
        f"1. **Error**: {ERRORS[steps.metric]}, below 0 if too high\n"
        "2. **Square** each, so that signs cannot cancel\n"
        f"3. **Total** of the squares {equals(total)} {total}\n"
        f"4. **Mean**: {total} ÷ {len(steps.rows)} {equals(total, mean)} {mean}\n"
        f"5. **Root**: √{mean} {equals(mean, root)} **{root}**, the {steps.metric.label}"
    )


def filled_formula(steps: Steps) -> str:
    """The formula in LaTeX, with as many of the table's errors as fit across a phone."""
    count, root = len(steps.rows), steps.root
    errors = leading_to(
        root, lambda *errors: math.hypot(*errors) / count**0.5, *steps.rows["Error"]
    )
    terms = [f"({error})²" if error.value < 0 else f"{error}²" for error in errors]
    sums = {
        " + ".join(terms): errors,
        f"{terms[0]} + … + {terms[-1]}": errors,
        str(steps.total): [steps.total],
    }
    top = next((text for text in sums if len(f"{text}{root}") <= WIDEST_FORMULA), str(steps.total))
    fraction = rf"\sqrt{{\frac{{{top}}}{{{count}}}}}"
    filled = f"{equals(*sums[top])} {fraction} {equals(*sums[top], root)} {root}"
    return filled.replace(",", "{,}").replace("−", "-")


def worst_row_guess(table: pd.DataFrame) -> Guess | None:
    """A guess about the table as it stands. None unless RMSLE finds one row the worst."""
    try:
        rows = work_out(table, RMSLE).rows
    except ValueError:
        return None
    worst = rows[np.isclose(rows["Square"], rows["Square"].max(), rtol=1e-9, atol=0)]
    if len(rows) == 1 or len(worst) > 1:
        return None
    actual, predicted = (Shown(1 + worst[name].item(), 12) for name in table)
    return Guess(
        "Under RMSLE, which row gets the biggest square?",
        [f"Row {number}" for number in rows.index],
        f"Row {worst.index[0]}",
        f"RMSLE adds 1 to each value and compares ratios. The widest is {actual} to {predicted}.",
        {LOGARITHMS: True},
    )


def show_steps() -> None:
    metric = RMSLE if st.session_state.get(LOGARITHMS.key) else RMSE
    picture, controls = open_stage(
        f"**{metric.label}**, the {metric.name}, is one number for how far predictions fall from "
        f"the actual values: {metric.better.value}. Edit the table to change it."
    )
    with controls.container(gap="xsmall"):
        tables = st.container(gap="xxsmall", key="steps-tables")
        with tables:
            table = edit_table()
        _show_table_controls(table)
        try:
            steps = work_out(table, metric)
        except ValueError as problem:
            picture.info(f"{problem}. Edit the table, or press Reset.")
            return
        with tables:
            show_beside(steps.rows[WORKED].map(written).reindex(table.index))
        _show_squares(picture, steps)
        _show_formula(picture, steps)
        st.markdown(five_steps(steps))
        if guess := worst_row_guess(table):
            ask(guess)


def _show_table_controls(table: pd.DataFrame) -> None:
    st.caption(f"Add or paste rows, up to {MOST_ROWS}. To delete one, tick it and press the bin.")
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        LOGARITHMS.read()
        st.button(
            "Reset", on_click=reset_table, type="tertiary", icon=":material/undo:", size="small"
        )
    if rows := [f"row {number}" for number in half_typed(table)]:
        st.info(f"Left out until both cells hold a number (like 1,200.5): {listed(rows)}.")


def _show_squares(room: DeltaGenerator, steps: Steps) -> None:
    rows, mean = steps.rows, Square("Mean", steps.root.value, steps.mean.value)
    names = [f"Row {number}" for number in rows.index]
    squares = list(map(Square, names, rows["Error"], rows["Square"]))
    areas = listed([written(square.area) for square in squares], MOST_ROWS)
    alt = f"Squares of area {areas}. The side of their mean is {steps.root}."
    show_picture(room, partial(squares_chart, squares, mean, steps.metric), alt, "squares")


def _show_formula(room: DeltaGenerator, steps: Steps) -> None:
    metric = steps.metric
    with room.container(
        key="steps-formula",
        horizontal=True,
        gap="xsmall",
        horizontal_alignment="center",
        vertical_alignment="center",
    ):
        st.latex(rf"\small {metric.formula}", width="content")
        st.latex(rf"\small {filled_formula(steps)}", width="content")
    room.caption(
        r"$y$ is an actual value and $\hat y$ its prediction. $\Sigma$ adds up the $n$ rows."
        + (" ln is the natural logarithm." if metric is RMSLE else ""),
        text_alignment="center",
    )
    room.markdown(f"**Reading {metric.label}.** {metric.reading}")


LESSON = Lesson("Step by step", {"Five steps": show_steps})
