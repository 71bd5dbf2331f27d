"""Lesson: a lead changes from draw to draw, and its interval says whether it could be luck."""

from collections.abc import Sequence
from functools import lru_cache, partial

import streamlit as st

from rootmean.metrics import Comparison, compare
from rootmean.metrics.scoring.registry import RMSE
from rootmean.metrics.wording.rounding import format_share
from rootmean.scenarios.flaws import NOISE
from rootmean.scenarios.model import Model
from rootmean.scenarios.scenario import Scenario
from rootmean.scenarios.target import Shape, Target

from .charts.draws import Draw, draws_chart
from .controls import Clicker, Slider, read_abreast
from .guess import Guess, ask, closest
from .lesson import Lesson
from .stage import open_stage, show_picture

DRAWS = 20
A, B = "Model A", "Model B"
NOISE_OF_B = 10
FIRST_SEED = 96
"""One whose winner changes at the first click of Draw again."""

ROWS = Slider("Rows in each draw", (20, 50, 100, 200, 500, 1000, 2000, 5000), 50)
TRUE_LEAD = Slider("A’s true lead, in %", (0, 2, 5, 10, 20, 30), 10)
AGAIN = Clicker("Draw again")


def scenario_of(rows: float, lead: float, seed: int) -> Scenario:
    """Two noisy models, of which A has an RMSE that is truly `lead` percent lower."""
    noises = {A: NOISE_OF_B * (1 - lead / 100), B: NOISE_OF_B}
    models = (Model(n, name, {NOISE: (sd,)}) for n, (name, sd) in enumerate(noises.items(), 1))
    return Scenario(Target(Shape.NORMAL, 500, 100), tuple(models), int(rows), seed)


def compared(scenario: Scenario, champion: str | None = None) -> Comparison:
    drawn = scenario.draw()
    return compare(drawn.actual, drawn.models, champion=champion)


@lru_cache(maxsize=4096)
def draw_of(rows: float, lead: float, seed: int) -> Draw:
    # As the champion, B is what the gap is measured from, whichever model is ahead.
    [gap] = compared(scenario_of(rows, lead, seed), champion=B).gaps
    assert gap.interval is not None
    return Draw(gap.improvement, *gap.interval, gap.clear)


def latest_draws(rows: float, lead: float, seed: int = FIRST_SEED) -> list[Draw]:
    """The draw of this seed, and those before it."""
    return [draw_of(rows, lead, seed - back) for back in range(DRAWS)]


def tally(draws: Sequence[Draw], lead: float) -> str:
    ahead, clear = sum(draw.lead > 0 for draw in draws), sum(draw.clear for draw in draws)
    text = (
        f"A comes first in **{ahead}** of these {len(draws)} draws, and B in "
        f"**{len(draws) - ahead}**. The lead is clear in **{clear}**."
    )
    if not lead:
        even = ", even a clear one" if clear else ""
        return f"{text} The models are equally good, so every lead here is luck{even}."
    if any(draw.clear and draw.lead < 0 for draw in draws):
        return f"{text} B even has a clear lead: a 95% interval is sometimes wrong."
    if clear < len(draws):
        return f"{text} A is truly better, so “not clear” does not mean “equal”."
    return f"{text} With this many rows, luck rarely hides it."


def latest_verdict(comparison: Comparison) -> str:
    scores = comparison.formatted(RMSE)
    return (
        f"In the latest draw, A’s RMSE is {scores[A]} and B’s is {scores[B]}. The verdict: "
        f"**{comparison.verdict.headline}.**"
    )


def mean_width(draws: Sequence[Draw]) -> float:
    return sum(draw.high - draw.low for draw in draws) / len(draws)


def more_rows_guess() -> Guess:
    few, many = 500, 2000
    wide, narrow = (mean_width(latest_draws(rows, TRUE_LEAD.start)) for rows in (few, many))
    options = {"The same": 1, "Half": 1 / 2, "A quarter": 1 / 4}
    return Guess(
        f"With {many // few} times the rows, how wide is an interval?",
        list(options),
        closest(options, narrow / wide),
        f"At a true lead of {TRUE_LEAD.start}%, it spans about {format_share(wide)} on {few} rows "
        f"and {format_share(narrow)} on {many:,}. Luck fades with the square root of the rows.",
        {ROWS: many, TRUE_LEAD: TRUE_LEAD.start},
    )


def show_draws() -> None:
    picture, controls = open_stage(
        "Score two models on other rows, and the winner may change. So each lead comes with a "
        "**95% interval**: the true leads that could have given it. **A lead is clear when its "
        "interval leaves out 0**, the solid line. Add rows, and watch the intervals narrow."
    )
    with controls.container(gap="xsmall"):
        rows, lead = read_abreast(ROWS, TRUE_LEAD)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            seed = FIRST_SEED + AGAIN.read()
            st.markdown(latest_verdict(compared(scenario_of(rows, lead, seed))), width="stretch")
        draws = latest_draws(rows, lead, seed)
        text = tally(draws, lead)
        alt = f"A’s lead in each draw of {rows:,} rows, with intervals. {text.replace('*', '')}"
        show_picture(picture, partial(draws_chart, draws, rows, lead / 100), alt, "leads")
        st.markdown(text)
        ask(more_rows_guess())


LESSON = Lesson("Is the lead real?", {"Twenty draws": show_draws})
