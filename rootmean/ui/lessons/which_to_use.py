"""Lesson: each metric rewards a different prediction, so choose by what a miss costs."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from rootmean.metrics import Metric
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.scoring.constants import Constant
from rootmean.metrics.scoring.registry import MAE, RMSE, RMSLE
from rootmean.metrics.wording.rounding import format_share, rounded

from .charts.constants import constants_chart
from .controls import Slider, Switch, evenly
from .guess import Guess, ask
from .lesson import Lesson
from .stage import open_stage, show_picture

ORDERS = 200
MIDDLE_ORDER = 30
HUGE_ORDER = 10_000
LOPSIDED = 0.55
"""The share of the orders below the mean, from which they no longer pass for symmetric."""

SKEW = Slider("Skew: how far the big orders stretch", evenly(0, 10, 1), 8)
HUGE = Switch(f"Add one order of {rounded(HUGE_ORDER)}")


@dataclass(frozen=True)
class Advice:
    metric: Metric
    when: str
    example: str
    caution: str


GUIDE = (
    Advice(
        RMSE,
        "Is one big miss worse than many small ones?",
        "Load on a power grid, or any forecast whose totals must add up.",
        "A few extreme rows can decide the winner.",
    ),
    Advice(
        MAE,
        "Does twice the miss cost twice as much?",
        "Minutes late on a delivery, or data with a few wild values.",
        "It goes easy on a rare disaster.",
    ),
    Advice(
        RMSLE,
        "Is it the ratio that matters, at any size?",
        "Prices, sales or views that run from tens to millions.",
        "It needs values above −1, and it favours predictions that add up to too little.",
    ),
)
CONSTANTS: dict[Metric, Constant] = {
    advice.metric: advice.metric.constant for advice in GUIDE if advice.metric.constant
}


def skewed_orders(skew: float, *, huge: bool = False) -> Floats:
    """Even quantiles of a Weibull distribution, which is close to symmetric at a skew of 0."""
    shares = (np.arange(ORDERS) + 0.5) / ORDERS
    orders: Floats = MIDDLE_ORDER * (-np.log2(1 - shares)) ** (0.28 + 0.11 * skew)
    return np.append(orders, HUGE_ORDER) if huge else orders


def best_constants(actual: Floats) -> dict[Metric, float]:
    return {metric: constant.of(actual, None) for metric, constant in CONSTANTS.items()}


def shape_of(orders: Floats) -> str:
    below = float(np.mean(orders < orders.mean()))
    if below < LOPSIDED:
        return "About half of the orders are below the mean, so it is close to the median."
    return f"The big orders pull the mean above {format_share(below)} of all the orders."


def huge_order_guess() -> Guess:
    before, after = (best_constants(skewed_orders(SKEW.start, huge=huge)) for huge in (False, True))
    most, *others = sorted(before, key=lambda metric: before[metric] - after[metric])
    rest = max(after[metric] - before[metric] for metric in others)
    return Guess(
        f"One order of {rounded(HUGE_ORDER)} joins the rest. Whose best prediction moves most?",
        [metric.label for metric in before],
        most.label,
        f"At a skew of {SKEW.start}, {CONSTANTS[most].name} leaps from {rounded(before[most])} to "
        f"{rounded(after[most])}, while the other two move by under {math.ceil(rest)}.",
        {SKEW: SKEW.start, HUGE: True},
    )


def show_constants() -> None:
    picture, controls = open_stage(
        "A shop’s orders come in many sizes. Say you must predict the same size for them all. "
        "**The best number depends on the metric**, so choosing a metric is "
        "choosing what your model aims at."
    )
    with controls.container(gap="xsmall"):
        orders = skewed_orders(SKEW.read(), huge=HUGE.read())
        best = best_constants(orders)
        lines = [
            f"{metric.label} is lowest at {CONSTANTS[metric].name}, {rounded(value)}."
            for metric, value in best.items()
        ]
        show_picture(
            picture, partial(constants_chart, orders, best), " ".join(lines), "best-constants"
        )
        st.markdown("\n".join(f"- {line}" for line in lines))
        st.markdown(shape_of(orders))
        picture.caption(
            "The median is the middle order. The log-scale mean is exp(mean of ln(1 + actual)) − 1."
        )
        ask(huge_order_guess())


def show_guide() -> None:
    st.markdown("**Ask what a miss costs you**, and choose before you look at the scores.")
    for column, advice in zip(st.columns(len(GUIDE), border=True), GUIDE, strict=True):
        metric = advice.metric
        column.markdown(advice.when)
        column.subheader(f"Use {metric.label}", anchor=False)
        column.markdown(
            f"{metric.reading}\n\n**Suits:** {advice.example}\n\n"
            f"**Aims at:** {CONSTANTS[metric].name.capitalize()}.\n\n**Beware:** {advice.caution}"
        )
    st.markdown(
        "Still unsure? Start with RMSE, and look at RMSLE beside it. If they pick different "
        "models, one is likely better on the large values and the other on the small. "
        "The Diagnose page shows where."
    )


LESSON = Lesson(
    "Which should I use?", {"The best constant": show_constants, "How to choose": show_guide}
)
