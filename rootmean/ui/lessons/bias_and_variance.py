"""Lesson: MSE is the squared bias plus the variance of the errors, exactly."""

from dataclasses import dataclass
from functools import partial
from statistics import NormalDist

import numpy as np
import streamlit as st

from rootmean.metrics import error_sd, mean_error, mse, rmse
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.scoring.registry import MSE
from rootmean.scenarios import flaws

from .arithmetic import Shown, equals
from .charts.bias import bias_chart
from .controls import Slider, evenly, read_abreast
from .guess import Guess, ask, closest
from .lesson import Lesson
from .rowwise import written
from .stage import open_stage, show_picture

MOST = 5
BELL = np.array([NormalDist().inv_cdf((rank + 0.5) / 60) for rank in range(60)])


def lean(bias: float) -> str:
    """A bias in words. Above 0 is too high, as on the Simulate page."""
    return flaws.BIAS.dials[0].describe(bias)


BIAS = Slider("Bias", evenly(-MOST, MOST, 0.5), 3, lean)
SPREAD = Slider("Spread", evenly(0, MOST, 0.5), 4)


@dataclass(frozen=True, eq=False)
class Parts:
    predicted: Floats
    """Each prediction, for an actual value of 0."""
    bias: float
    """How much too high the predictions are on average."""
    variance: float
    mse: float
    rmse: float


def parts_of(bias: float, spread: float) -> Parts:
    """Score a bell of predictions that has exactly this mean and standard deviation."""
    predicted = bias + spread * BELL / BELL.std()
    scores = (score(np.zeros_like(BELL), predicted) for score in (mean_error, error_sd, mse, rmse))
    # Rounded, or no bias at all would be shown as 10⁻¹⁷.
    mean, deviation, squared, root = (round(value, 9) for value in scores)
    return Parts(predicted, -mean, deviation**2, squared, root)


def reading(parts: Parts) -> str:
    squared_bias, variance, total = (
        Shown(value, 4) for value in (parts.bias**2, parts.variance, parts.mse)
    )
    text = (
        f"MSE = bias² + variance = {squared_bias} + {variance} = {total}  \n"
        f"RMSE = √{total} {equals(Shown(parts.rmse))} **{written(parts.rmse)}**"
    )
    return text if parts.bias else f"{text}. With no bias, RMSE is the errors’ standard deviation."


def no_bias_guess() -> Guess:
    before, after = parts_of(BIAS.start, SPREAD.start), parts_of(0, SPREAD.start)
    options = {written(value): value for value in (0, before.rmse - before.bias, SPREAD.start)}
    return Guess(
        f"Predictions that are {lean(BIAS.start)} on average, with a spread of {SPREAD.start}, "
        "have an RMSE of "
        f"{written(before.rmse)}. Remove all the bias: what is RMSE then?",
        list(options),
        closest(options, after.rmse),
        f"The parts add as squares, so removing a bias of {BIAS.start} gains only "
        f"{written(before.rmse - after.rmse)}. What is left is the spread.",
        {BIAS: 0, SPREAD: SPREAD.start},
    )


def show_parts() -> None:
    picture, controls = open_stage(
        "A model can be wrong in two ways. **Bias** is a lean to one side: too high or too low on "
        "average. "
        "**Spread** is the standard deviation of its errors: how widely they scatter. The spread "
        f"squared is the **variance**. **MSE**, the {MSE.name}, is RMSE before the root, "
        "and holds both."
    )
    with controls:
        parts = parts_of(*read_abreast(BIAS, SPREAD))
        draw = partial(
            bias_chart, parts.predicted, parts.bias, lean(parts.bias), parts.variance, MOST
        )
        alt = (
            f"A bias of {lean(parts.bias)}, squared, and a variance of "
            f"{Shown(parts.variance, 4)} stack up to an MSE of {Shown(parts.mse, 4)}."
        )
        show_picture(picture, draw, alt, "bias-and-variance")
        st.markdown(reading(parts))
        ask(no_bias_guess())
        st.caption(
            "This split is exact for any one set of predictions. The “bias–variance trade-off” is "
            "another thing: how a learning method behaves over many training sets."
        )


LESSON = Lesson("Bias and variance", {"The two parts of MSE": show_parts})
