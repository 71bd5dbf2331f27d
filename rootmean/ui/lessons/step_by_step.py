"""Lesson: work out RMSE or RMSLE by hand, from a table that the reader edits."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rootmean.metrics import Metric, rmse, rmsle
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.metrics.wording.rounding import listed, rounded

from .charts.squares import Square, squares_chart
from .controls import Switch
from .guess import Guess, ask
from .lesson import Lesson
from .rowwise import row_losses, row_name, row_scores
from .stage import open_stage, show_picture

ACTUAL, PREDICTED = (10, 3, 6), (20, 8, 1)
ROWS = 4
LARGEST = 1e6
WORKED = ["Error", "Square"]

LOGARITHMS = Switch("Switch to RMSLE, with logarithms")
ERRORS = {RMSE: "actual − predicted", RMSLE: "ln(1 + actual) − ln(1 + predicted)"}

short = partial(rounded, trim=True)


@dataclass(frozen=True, eq=False)
class Steps:
    metric: Metric
    rows: pd.DataFrame
    """The complete rows, each with its Error and its Square."""
    total: float
    mean: float
    root: float


def example_table() -> pd.DataFrame:
    """The worked example and a spare row, as text: a number cell would take a lone "-" for 0."""
    table = pd.DataFrame({"Actual": ACTUAL, "Predicted": PREDICTED}).astype(str)
    table.index += 1
    return table.reindex(pd.RangeIndex(1, ROWS + 1, name="Row"), fill_value="")


def complete_rows(table: pd.DataFrame) -> pd.DataFrame:
    numbers: pd.DataFrame = table.replace("−", "-", regex=True).apply(
        pd.to_numeric, errors="coerce"
    )
    return numbers.astype(float).dropna()


def work_out(table: pd.DataFrame, metric: Metric) -> Steps:
    """Raises ValueError, with a hint for the reader, where the table has no score."""
    rows = complete_rows(table)
    if rows.empty:
        raise ValueError("No row has both an actual value and a prediction")
    if (rows.abs() > LARGEST).any(axis=None):
        raise ValueError(f"Keep the values between {rounded(-LARGEST)} and {rounded(LARGEST)}")
    actual, predicted = rows.to_numpy().T
    root = (rmsle if metric is RMSLE else rmse)(actual, predicted)
    errors = np.sign(actual - predicted) * row_scores(metric, actual, predicted)
    squares = row_losses(metric, actual, predicted)
    rows = rows.assign(Error=errors, Square=squares)
    return Steps(metric, rows, squares.sum(), squares.mean(), root)


def half_typed(table: pd.DataFrame) -> list[str]:
    begun = table.index[table.ne("").any(axis=1)]
    return [f"row {number}" for number in begun.difference(complete_rows(table).index)]


def filled_formula(steps: Steps) -> str:
    squares = "+".join(f"({short(error)})^2" for error in steps.rows["Error"])
    filled = rf"\sqrt{{\frac{{{squares}}}{{{len(steps.rows)}}}}} = {short(steps.root)}"
    return filled.replace(",", "{,}").replace("−", "-")


def worst_row_guess() -> Guess:
    names = list(map(row_name, ACTUAL, PREDICTED))
    worst = int(row_scores(RMSLE, ACTUAL, PREDICTED).argmax())
    ratio = ACTUAL[worst] / PREDICTED[worst]
    return Guess(
        "Under RMSLE, which miss gets the biggest square?",
        names,
        names[worst],
        f"RMSLE’s logarithms compare ratios, and that prediction is {short(ratio)} times "
        "too small.",
        {LOGARITHMS: True},
    )


def show_steps() -> None:
    metric = RMSLE if st.session_state.get(LOGARITHMS.key) else RMSE
    picture, controls = open_stage(
        f"**{metric.label}**, the {metric.name}, is one number for how far predictions fall from "
        f"the actual values: {metric.better.value}. Edit the table to change it."
    )
    table = st.session_state.setdefault("steps table", example_table())
    try:
        steps = work_out(table, metric)
    except ValueError as problem:
        steps = None
        picture.info(f"{problem}. Edit the table, or press Reset.")
    if steps:
        _show_squares(picture, steps)
        _show_formula(picture, steps)
    with controls.container(gap="xsmall"):
        _show_table(table, steps)
        if steps:
            st.markdown(_five_steps(steps))
        ask(worst_row_guess())


def _show_squares(room: DeltaGenerator, steps: Steps) -> None:
    metric, rows = steps.metric, steps.rows
    names = [f"Row {number}" for number in rows.index]
    squares = list(map(Square, names, rows["Error"], rows["Square"]))
    draw = partial(squares_chart, squares, Square("Mean", steps.root, steps.mean), metric)
    areas = listed([short(square.area) for square in squares], ROWS)
    alt = f"Squares of area {areas}. The side of their mean is {short(steps.root)}."
    show_picture(room, draw, alt)


def _show_formula(room: DeltaGenerator, steps: Steps) -> None:
    metric = steps.metric
    with room.container(
        horizontal=True, gap="xsmall", horizontal_alignment="center", vertical_alignment="center"
    ):
        st.latex(rf"\small {metric.formula}", width="content")
        st.latex(rf"\small = {filled_formula(steps)}", width="content")
    room.caption(
        r"$y$ is an actual value and $\hat y$ its prediction. $\Sigma$ adds up the $n$ rows."
        + (" ln is the natural logarithm." if metric is RMSLE else ""),
        text_alignment="center",
    )
    room.markdown(f"**Reading {metric.label}.** {metric.reading}")


def _five_steps(steps: Steps) -> str:
    total, mean = short(steps.total), short(steps.mean)
    return (
        f"1. **Error** of each row: {ERRORS[steps.metric]}\n"
        "2. **Square** each, so that signs cannot cancel\n"
        f"3. **Total** of the squares: {total}\n"
        f"4. **Mean**: {total} ÷ {len(steps.rows)} = {mean}\n"
        f"5. **Root**: √{mean} = **{short(steps.root)}**, the {steps.metric.label}"
    )


def _show_table(table: pd.DataFrame, steps: Steps | None) -> None:
    # The editor holds on to its edits, so a reset needs an editor with a new key.
    key = f"steps editor {st.session_state.get('steps resets', 0)}"
    worked = steps.rows[WORKED].map(short) if steps else pd.DataFrame(columns=WORKED)
    st.data_editor(
        table.join(worked.reindex(table.index, fill_value="").astype(str)),
        column_config=dict.fromkeys([*table, *WORKED], st.column_config.Column(alignment="right")),
        disabled=["_index", *WORKED],
        row_height=26,
        placeholder="",
        key=key,
        on_change=_keep_edits,
        args=(table, key),
        alt="Actual and predicted values to edit, with each row's error and its square",
    )
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        LOGARITHMS.read()
        st.button("Reset", on_click=_reset, type="tertiary", icon=":material/undo:", size="small")
    if rows := half_typed(table):
        st.info(f"Left out until both cells hold a plain number: {listed(rows, ROWS)}.")


def _keep_edits(table: pd.DataFrame, key: str) -> None:
    """The editor's own state would be lost on leaving the lesson."""
    for position, cells in st.session_state[key]["edited_rows"].items():
        for column, value in cells.items():
            table.loc[table.index[position], column] = (value or "").strip()


def _reset() -> None:
    st.session_state["steps table"] = example_table()
    st.session_state["steps resets"] = st.session_state.get("steps resets", 0) + 1


LESSON = Lesson("Step by step", {"Five steps": show_steps})
