"""Lesson: RMSE scores differences and RMSLE scores ratios, so they part as the values grow."""

from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rootmean.metrics import rmse, rmsle
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.metrics.wording.rounding import format_share, rounded

from .charts.bars import BarColumn, bars_chart
from .charts.pairs import ScoredPair, pairs_chart
from .controls import Slider, Switch, evenly, read_abreast
from .guess import Guess, ask, closest
from .lesson import Lesson
from .rowwise import row_name, row_scores, written
from .stage import open_stage, show_picture

BIG = 1000
SCALES: Floats = np.array([10.0, 100, 1000, 10_000])
OFF_BY_ONE = np.array([9.0, 19, 29, 39])

SMALL_VALUE = Slider("The small value", (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5), 0.02)
BIG_PREDICTION = Slider("The big prediction", evenly(BIG + 10, 2 * BIG, 10), BIG + 10)
MISS = Slider("Every prediction is too high by", (1, 2, 5, 10, 15, 20, 50, 100), 10)
IN_PERCENT = Switch("Take that as a percentage of the actual value")
OFFSET = Slider("All four are too high by", evenly(0.25, 2, 0.25), 1)


def pair(name: str, actual: float, predicted: float) -> ScoredPair:
    scores = rmse([actual], [predicted]), rmsle([actual], [predicted])
    return ScoredPair(name, row_name(actual, predicted), *scores)


def small_mixed_and_big(
    small: float, big_prediction: float
) -> tuple[ScoredPair, ScoredPair, ScoredPair]:
    return (
        pair("Both small", small, 1.1 * small),
        pair("One big", small, big_prediction),
        pair("Both big", BIG, big_prediction),
    )


def claims(small: ScoredPair, big: ScoredPair) -> str:
    double = rmsle([BIG], [2 * BIG])
    return (
        "**“Both small: the two are the same.”** :orange-badge[Only near 0]  \n"
        f"There, ln(1 + x) ≈ x. Around 1, RMSLE is only half of RMSE. For {small.detail} it is "
        f"{format_share(small.rmsle / small.rmse)}.\n\n"
        "**“Either is big: RMSE is larger.”** :green-badge[True]  \n"
        "For values of 0 or more, RMSLE never exceeds RMSE.\n\n"
        "**“Both big: RMSLE is negligible.”** :orange-badge[Only for a near miss]  \n"
        f"For {big.detail} it is {rounded(big.rmsle)}. Predicting double gives about "
        f"{rounded(double, 2)} at any large scale."
    )


def at_growing_scale(miss: float, *, percent: bool) -> Floats:
    """A prediction for each of the SCALES."""
    return SCALES * (1 + miss / 100) if percent else SCALES + miss


def double_guess() -> Guess:
    _, low, _, high = row_scores(RMSLE, SCALES, at_growing_scale(100, percent=True))
    options = {"Far smaller": 0.01, "About the same": 1, "Far larger": 100}
    return Guess(
        f"Now predict double in every row. How does the RMSLE at {rounded(SCALES[3])} compare with "
        f"the one at {rounded(SCALES[1])}?",
        list(options),
        closest(options, high / low),
        f"It is {rounded(high)} against {rounded(low)}. Each row counts alike whatever its "
        "size, which is why RMSLE suits skewed or wide-ranging targets.",
        {MISS: 100, IN_PERCENT: True},
    )


def off_by(offset: float) -> tuple[float, float]:
    """RMSE and RMSLE."""
    return rmse(OFF_BY_ONE, OFF_BY_ONE + offset), rmsle(OFF_BY_ONE, OFF_BY_ONE + offset)


def show_claims() -> None:
    picture, controls = open_stage(
        "RMSLE takes the logarithm of 1 + each value before it compares them, which squeezes big "
        "values far more than small ones. Here are three things often said of it, and how far "
        "each holds."
    )
    with controls:
        pairs = small_mixed_and_big(*read_abreast(SMALL_VALUE, BIG_PREDICTION))
        alt = " ".join(
            f"{case.name}: RMSE {rounded(case.rmse)}, RMSLE {rounded(case.rmsle)}."
            for case in pairs
        )
        show_picture(picture, partial(pairs_chart, pairs), alt, "three-claims")
        st.markdown(claims(pairs[0], pairs[2]))


def show_scales() -> None:
    picture, controls = open_stage(
        "**RMSE asks “off by how much?” RMSLE asks “off by what ratio?”** "
        "A miss that is a blunder on a small value can be a trifle on a large one."
    )
    with controls:
        miss, percent = MISS.read(), IN_PERCENT.read()
        predicted = at_growing_scale(miss, percent=percent)
        columns = [
            BarColumn(metric.label, metric, row_scores(metric, SCALES, predicted).tolist(), reach)
            for metric, reach in ((RMSE, 20), (RMSLE, 1.05))
        ]
        title = f"Too high by {written(miss)}{'%' if percent else ''}, at four scales"
        _show_rows(picture, title, list(map(row_name, SCALES, predicted)), columns)
        first, *_, last = map(rounded, columns[1].values)
        lesson = (
            "ratio. RMSE grows with the scale, while RMSLE only goes"
            if percent
            else "error. RMSE stays put, while RMSLE fades"
        )
        st.markdown(f"Every row has the same {lesson} from {first} to {last}.")
        ask(double_guess())


def show_off_by_one() -> None:
    picture, controls = open_stage(
        f"The actual values are {written(OFF_BY_ONE)}, and every prediction is too high by the "
        "same amount. To RMSE the four misses are identical. To RMSLE the first is the worst, as "
        "it is the largest share of its actual value."
    )
    with controls:
        offset = OFFSET.read()
        predicted, (root, log_root) = OFF_BY_ONE + offset, off_by(offset)
        columns = [
            BarColumn(
                metric.label, metric, [*row_scores(metric, OFF_BY_ONE, predicted), whole], reach
            )
            for metric, whole, reach in ((RMSE, root, 2), (RMSLE, log_root, 0.19))
        ]
        names = [*map(row_name, OFF_BY_ONE, predicted), "All four together"]
        _show_rows(picture, f"Too high by {written(offset)} in every row", names, columns)
        st.markdown(
            f"Every error has a size of {written(offset)}, so RMSE is exactly **{written(root)}**. "
            f"RMSLE is **{rounded(log_root)}**: a typical miss of about "
            f"{format_share(np.expm1(log_root))}."
        )


def _show_rows(
    room: DeltaGenerator, title: str, names: list[str], columns: list[BarColumn]
) -> None:
    subtitle = "Each row is one miss, scored both ways."
    scores = " ".join(f"{column.heading}: {written(column.values)}." for column in columns)
    draw = partial(bars_chart, title, subtitle, "Actual → predicted", names, columns)
    show_picture(room, draw, f"{title}. {scores}", "rmse-and-rmsle")


LESSON = Lesson(
    "RMSE or RMSLE",
    {"Three claims": show_claims, "Growing scale": show_scales, "Off by one": show_off_by_one},
)
