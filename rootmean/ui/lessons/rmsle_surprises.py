"""Lesson: what follows from RMSLE's logarithm and from its + 1."""

import math
from functools import partial

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from rootmean.metrics import rmse, rmsle
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.scoring.registry import RMSLE
from rootmean.metrics.wording.rounding import UNDEFINED, format_share, rounded

from .charts.bars import BarColumn, bars_chart
from .charts.curve import Curve, curve_chart
from .controls import Slider, Switch, evenly, read_abreast
from .guess import Guess, ask, closest
from .lesson import Lesson
from .rowwise import row_scores, written
from .stage import open_stage, show_picture

ACTUAL = 1000
SMALL_ACTUAL = 2
PER_KILOGRAM = {"tonnes": 0.001, "kg": 1.0, "grams": 1000.0}
TOO_HEAVY = 0.2

UNDER = Slider("A low prediction", evenly(200, ACTUAL - 50, 50), 600)
OVER = Slider("A high prediction", evenly(ACTUAL + 50, 2500, 50), 1400)
SCORE = Slider("RMSLE", evenly(0.05, 1, 0.05), 0.1)
WEIGHT = Slider("Actual weight, in kilograms", (0.5, 1, 2, 5, 20, 100, 500, 2000, 8000, 40_000), 2)
PREDICTION = Slider("Prediction", evenly(-2, 4, 0.1), -0.8)
CLIP = Switch("Clip: count a negative prediction as 0")


def curve(actual: float, predicted: ArrayLike) -> Curve:
    predictions = np.asarray(predicted, float)
    return Curve(actual, predictions, row_scores(RMSLE, actual, predictions))


def typical_misses(score: float) -> tuple[float, float]:
    """The prediction below ACTUAL and the one above it that have this RMSLE."""
    return math.expm1(math.log1p(ACTUAL) - score), math.expm1(math.log1p(ACTUAL) + score)


def in_each_unit(kilograms: float) -> tuple[Floats, Floats]:
    """One weight and its prediction, written in each of the units."""
    actual = kilograms * np.array(list(PER_KILOGRAM.values()))
    return actual, actual * (1 + TOO_HEAVY)


def half_or_double_guess() -> Guess:
    half, double = ACTUAL / 2, ACTUAL * 2
    low, high = curve(ACTUAL, [half, double]).scores
    options = {rounded(half): 1.5, rounded(double): 1 / 1.5, "About the same": 1}
    return Guess(
        f"One model predicts {rounded(half)} and another {rounded(double)}, which is twice as "
        "far off. Which does RMSLE find worse?",
        list(options),
        closest(options, low / high),
        f"They score {rounded(low)} and {rounded(high)}. Half and double are the same ratio, and "
        "only RMSLE’s + 1 parts them. Too low costs more for the same distance, not the same "
        "ratio.",
        {UNDER: half, OVER: double},
    )


def factor_guess() -> Guess:
    score = 1
    options = {f"×{written(factor)}": factor for factor in (2, math.e, 10)}
    _, over = typical_misses(score)
    return Guess(
        f"A model has an RMSLE of {score}. By what factor is it typically off?",
        list(options),
        closest(options, over / ACTUAL),
        f"That is {format_share(over / ACTUAL - 1)} too high, not {format_share(score)}. "
        "Reading RMSLE as a percentage works only while it is small.",
        {SCORE: score},
    )


def lorry_guess() -> Guess:
    lorry = WEIGHT.stops[-1]
    tonnes, _, grams = row_scores(RMSLE, *in_each_unit(lorry))
    options = {"A great deal": 0, "Hardly at all": 1}
    return Guess(
        f"Now weigh a lorry of {rounded(lorry)} kg. How much does the unit matter?",
        list(options),
        closest(options, tonnes / grams),
        f"RMSLE is {rounded(tonnes)} in tonnes and {rounded(grams)} in grams. Choose a unit "
        "in which your values are well above 1.",
        {WEIGHT: lorry},
    )


def one_negative_guess() -> Guess:
    rows, negative = 1000, -1
    losses = row_scores(RMSLE, SMALL_ACTUAL, [SMALL_ACTUAL] * (rows - 1) + [negative])
    return Guess(
        f"Of {rounded(rows)} predictions, all are perfect but one, which is {written(negative)}. "
        "What is the RMSLE?",
        ["Near 0", "Huge", UNDEFINED.capitalize()],
        UNDEFINED.capitalize() if np.isnan(losses).any() else "Near 0",
        "One such row leaves the whole model with no score. Clip, and say so, or use RMSE.",
        {PREDICTION: negative, CLIP: False},
    )


def show_under_and_over() -> None:
    picture, controls = open_stage(
        "**Miss by the same amount, and too low costs more than too high.** RMSE treats the two "
        "alike. RMSLE’s curve is steep below the actual value and gentle above it."
    )
    with controls:
        marked = curve(ACTUAL, read_abreast(UNDER, OVER))
        whole = curve(ACTUAL, evenly(100, OVER.stops[-1], 20))
        ticks = evenly(0, OVER.stops[-1], 500)
        draw = partial(curve_chart, "Too low is the steep side", whole, marked, ticks, 2)
        lines = [
            f"Predicting {rounded(predicted)}: RMSE {written(rmse([ACTUAL], [predicted]))}, "
            f"RMSLE {rounded(score)}."
            for predicted, score in zip(marked.predicted, marked.scores, strict=True)
        ]
        show_picture(picture, draw, " ".join(lines), "under-or-over")
        st.markdown("  \n".join(lines))
        ask(half_or_double_guess())


def show_factor() -> None:
    picture, controls = open_stage(
        "RMSLE has no unit, so what does it mean? **Undo the logarithm: exp(RMSLE) is the factor "
        "by which predictions are typically off**, up or down, for values well above 1."
    )
    with controls:
        score = SCORE.read()
        (under, over), factor = typical_misses(score), rounded(math.exp(score))
        title = f"An RMSLE of {rounded(score, decimals=2)} is a factor of about {factor}"
        subtitle = "The two predictions that would earn this score."
        names = ["Too low", "Actual", "Too high"]
        column = BarColumn("", RMSLE, [under, ACTUAL, over], typical_misses(SCORE.stops[-1])[1])
        text = (
            f"For an actual value of {rounded(ACTUAL)}, that is like predicting {rounded(under)} "
            f"or {rounded(over)}."
        )
        draw = partial(bars_chart, title, subtitle, "A typical miss", names, [column])
        show_picture(picture, draw, f"{title}. {text}", "rmsle-as-a-factor")
        st.markdown(f"exp({rounded(score, decimals=2)}) ≈ **×{factor}**  \n{text}")
        ask(factor_guess())


def show_units() -> None:
    picture, controls = open_stage(
        "A ratio should not depend on the unit, but **RMSLE does when the values are small**. It "
        "adds 1 to each value so that 0 has a logarithm, and 1 tonne is a lot to add to a parcel."
    )
    with controls:
        actual, predicted = in_each_unit(WEIGHT.read())
        scores = row_scores(RMSLE, actual, predicted)
        names = [
            f"{written(weight)} {unit}" for unit, weight in zip(PER_KILOGRAM, actual, strict=True)
        ]
        subtitle = f"The prediction is always {format_share(TOO_HEAVY)} above the actual weight."
        column = BarColumn(RMSLE.label, RMSLE, scores.tolist(), math.log1p(TOO_HEAVY))
        draw = partial(
            bars_chart, "One miss in three units", subtitle, "Actual weight", names, [column]
        )
        text = (
            f"The same miss scores {rounded(scores[0])} in tonnes and {rounded(scores[-1])} "
            "in grams."
        )
        show_picture(picture, draw, text, "units")
        st.markdown(f"{text} Compare two RMSLEs only if they share a unit.")
        ask(lorry_guess())


def negative_reading(predicted: float) -> str:
    try:
        score = rmsle([SMALL_ACTUAL], [predicted])
    except ValueError:
        return f"1 + ({written(predicted)}) has no logarithm, so RMSLE is {UNDEFINED}."
    return f"A prediction of {written(predicted)} has an RMSLE of {rounded(score)}."


def show_negatives() -> None:
    picture, controls = open_stage(
        "Many models can predict below 0, even for counts and prices. But 1 + the value must "
        f"be above 0 to have a logarithm. So the score shoots up, and **RMSLE is {UNDEFINED} when "
        f"{RMSLE.gap and RMSLE.gap.when}**."
    )
    with controls:
        typed, clip = PREDICTION.read(), CLIP.read()
        predicted = max(typed, 0) if clip else typed
        whole, marked = curve(SMALL_ACTUAL, evenly(-2, 4, 0.02)), curve(SMALL_ACTUAL, [predicted])
        draw = partial(curve_chart, "A wall on the left", whole, marked, evenly(-2, 4, 1), 4)
        text = negative_reading(predicted)
        show_picture(picture, draw, text, "negatives")
        st.markdown(text if predicted == typed else f"{written(typed)} is counted as 0. {text}")
        ask(one_negative_guess())


LESSON = Lesson(
    "RMSLE’s surprises",
    {
        "Under or over": show_under_and_over,
        "As a factor": show_factor,
        "Units": show_units,
        "Negatives": show_negatives,
    },
)
