"""Lesson: squaring makes RMSE follow a lone large miss, where MAE is softer."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st

from rootmean.metrics import mae, rmse
from rootmean.metrics.scoring.registry import MAE, RMSE
from rootmean.metrics.wording.rounding import format_share, rounded

from .charts.misses import misses_chart
from .controls import Slider, evenly, read_abreast
from .guess import Guess, ask, closest
from .lesson import Lesson
from .rowwise import row_losses, written
from .stage import open_stage, show_picture

STEADY, SPIKY = (2, 2, 2, 2), (0, 0, 0, 8)

LAST = Slider("The last miss", evenly(0, 20, 1), 16)
OTHERS = Slider("The other three", evenly(0, 5, 1), 2)


def rmse_and_mae(misses: Sequence[float]) -> tuple[float, float]:
    exact = np.zeros(len(misses))
    return rmse(misses, exact), mae(misses, exact)


def gap_between(root: float, mean: float) -> str:
    return (
        "RMSE equals MAE" if root == mean else f"RMSE is {format_share(root / mean - 1)} above MAE"
    )


def reading(misses: Sequence[float]) -> str:
    if len(set(misses)) == 1:
        return f"When the misses are all the same size, RMSE and MAE are that size: {misses[0]}."
    if not any(misses[:-1]):
        return "All the error is in one miss, which puts the two as far apart as they can get."
    squares, sizes = (row_losses(metric, misses, 0) for metric in (RMSE, MAE))
    return (
        f"The last miss is {format_share(sizes[-1] / sizes.sum())} of all the error, and "
        f"**{format_share(squares[-1] / squares.sum())}** of it once squared."
    )


def spiky_guess() -> Guess:
    (steady, steady_mae), (spiky, _) = rmse_and_mae(STEADY), rmse_and_mae(SPIKY)
    options = {"The same": 1, "Twice as big": 2, "Four times": 4}
    return Guess(
        f"Misses of {written(STEADY)} and of {written(SPIKY)} both have an MAE of "
        f"{written(steady_mae)}. How does the second RMSE compare with the first?",
        list(options),
        closest(options, spiky / steady),
        f"It is {written(spiky)} against {written(steady)}. RMSE prefers a model that is always "
        "a little off to one that is perfect until it fails badly.",
        {OTHERS: SPIKY[0], LAST: SPIKY[-1]},
    )


def show_misses() -> None:
    picture, controls = open_stage(
        f"**MAE**, the {MAE.name}, is the plain average of the misses. RMSE squares them first, "
        "so one large miss can outweigh many small ones. Grow the last miss past the others, and "
        "watch RMSE pull away."
    )
    with controls:
        last, other = read_abreast(LAST, OTHERS)
        misses = (other, other, other, last)
        root, mean = rmse_and_mae(misses)
        draw = partial(misses_chart, gap_between(root, mean), misses, root, mean, LAST.stops[-1])
        alt = (
            f"Misses of {written(misses)} have an RMSE of {rounded(root)} and an MAE of "
            f"{rounded(mean)}."
        )
        show_picture(picture, draw, alt, "one-big-miss")
        st.markdown(reading(misses))
        ask(spiky_guess())


LESSON = Lesson("One big miss", {"RMSE against MAE": show_misses})
