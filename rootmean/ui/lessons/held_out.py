"""Lesson: a flexible model can learn its own rows by heart, so score it on other rows."""

from functools import lru_cache, partial

import numpy as np
import streamlit as st
from numpy.polynomial import Chebyshev

from rootmean.metrics import rmse
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import format_apart, rounded

from .charts.fits import Fit, Points, fits_chart
from .controls import Slider, read_abreast
from .guess import Guess, ask
from .lesson import Lesson
from .rowwise import written
from .stage import open_stage, show_picture

NOISE_SD = 2
HELD_OUT_ROWS = 200
SEED = 6
WAVE_DEGREE = 3
"""The least degree at which a curve can rise and fall as the wave does."""
NOTABLE = 1.1
"""One RMSE must be this many times another to be called worse."""

DEGREE = Slider("Flexibility (degree)", range(1, 15), 11)
TRAINING_ROWS = Slider("Training rows", (15, 20, 30, 50, 100, 200), 15)


def noisy_wave(x: Floats, stream: int) -> Points:
    noise = np.random.default_rng([SEED, stream]).normal(0, NOISE_SD, len(x))
    return Points(x, 7 * np.sin(np.pi * x) + noise)


def training_rows(count: float) -> Points:
    return noisy_wave(np.linspace(-1, 1, int(count)), 0)


HELD_OUT = noisy_wave(np.linspace(-1, 1, HELD_OUT_ROWS), 1)


@lru_cache(maxsize=128)
def fit_of(degree: int, rows: float) -> Fit:
    """The polynomial of this degree that is closest to the training rows, and its scores."""
    training = training_rows(rows)
    curve = Chebyshev.fit(training.x, training.y, degree)
    # Rounded, or a perfect fit would be shown as 10⁻¹⁵.
    scores = (round(rmse(each.y, curve(each.x)), 9) for each in (training, HELD_OUT))
    return Fit(degree, curve(HELD_OUT.x), *scores)


def fits_up_to(degree: float, rows: float) -> list[Fit]:
    return [fit_of(each, rows) for each in range(1, int(degree) + 1)]


def reading(fits: list[Fit]) -> str:
    """What the last of the fits scores, and how it stands beside the simpler ones."""
    fit, best = fits[-1], min(fits, key=lambda each: each.held_out)
    training, held_out, least = format_apart([fit.training, fit.held_out, best.held_out])
    text = f"RMSE is **{training}** on the training rows and **{held_out}** on the held-out rows."
    if fit.degree < WAVE_DEGREE:
        return f"{text} The curve is too stiff to follow the wave, so it **underfits** both."
    if fit.held_out > NOTABLE * best.held_out:
        return (
            f"{text} The extra bends chase noise, so the curve **overfits**: one of degree "
            f"{best.degree} scores {least} on the held-out rows."
        )
    return f"{text} The curve follows the wave, and no simpler one does much better on new rows."


def by_heart_guess() -> Guess:
    degree, rows = int(DEGREE.stops[-1]), TRAINING_ROWS.start
    fit, line = fit_of(degree, rows), fit_of(1, rows)
    options = ["Near 0", f"Near {NOISE_SD}", "Worse than a straight line"]
    return Guess(
        f"A curve of degree {degree} passes through all {rows} training rows, for an RMSE of "
        f"{written(fit.training)}. What is its RMSE on held-out rows?",
        options,
        options[2 if fit.held_out > line.held_out else round(fit.held_out / NOISE_SD)],
        f"It is {rounded(fit.held_out)}, against the line’s {rounded(line.held_out)}. Ranked on "
        "their training rows, the worse model would win.",
        {DEGREE: degree, TRAINING_ROWS: rows},
    )


def show_fits() -> None:
    picture, controls = open_stage(
        "A model learns from its **training rows**, noise and all, so its score on them tends to "
        "flatter it. **Held-out rows**, which it never saw, show how it will do on new data. "
        "These rows "
        f"are a wave plus noise of SD {NOISE_SD}. Bend the curve, and watch the two scores part."
    )
    with controls.container(gap="xsmall"):
        degree, rows = read_abreast(DEGREE, TRAINING_ROWS)
        fits = fits_up_to(degree, rows)
        text = reading(fits)
        draw = partial(fits_chart, training_rows(rows), HELD_OUT, fits, DEGREE.stops[-1])
        alt = f"A curve of degree {degree} fitted to {rows} rows. {text.replace('*', '')}"
        show_picture(picture, draw, alt, "training-and-held-out")
        st.markdown(text)
        ask(by_heart_guess())
        st.caption(
            "A verdict is only as good as its rows: compare models on rows that none of them was "
            "trained or tuned on."
        )


LESSON = Lesson("Why held-out rows?", {"Training against held-out": show_fits})
