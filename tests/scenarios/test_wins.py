"""Counting wins over many draws."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from rootmean.charts.style import Style
from rootmean.charts.wins import Outcome, wins_alt, wins_chart
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.scenarios.flaws import NOISE
from rootmean.scenarios.presets import DEFAULT, TOO_CLOSE
from rootmean.scenarios.wins import Wins, count_wins

NOBODY = {"Model 1": 0, "Model 2": 0}


def next_draws(scenario):
    return [replace(scenario, seed=scenario.seed + step).draw() for step in range(200)]


@pytest.mark.parametrize(("metric", "scale"), [(RMSE, np.positive), (RMSLE, np.log1p)])
def test_the_wins_are_those_of_drawing_again_200_times(metric, scale):
    def winner(drawn):
        errors = {
            name: scale(values) - scale(drawn.actual) for name, values in drawn.models.items()
        }
        return min(errors, key=lambda name: np.linalg.norm(errors[name]))

    winners = Counter(map(winner, next_draws(TOO_CLOSE.scenario)))
    assert count_wins(TOO_CLOSE.scenario)[metric] == Wins(winners, NOBODY, tied=0, unscored=0)


def test_draws_with_no_rmsle_are_counted_for_the_model_that_lacks_it():
    negative = sum(drawn.models["Model 2"].min() <= -1 for drawn in next_draws(DEFAULT))
    assert negative > 0
    assert count_wins(DEFAULT)[RMSLE].undefined == {"Model 1": 0, "Model 2": negative}


def test_clipping_gives_every_draw_an_rmsle():
    assert count_wins(DEFAULT, clip_negative=True)[RMSLE].undefined == NOBODY


def test_nobody_wins_on_rmsle_when_actual_values_are_negative():
    wins = count_wins(DEFAULT.with_target(centre=-50))[RMSLE]
    assert (wins.won, wins.tied, wins.unscored) == (NOBODY, 0, 200)


def test_equal_models_tie():
    wins = count_wins(DEFAULT.with_amount(1, NOISE, 0, 0).with_amount(2, NOISE, 0, 0))[RMSE]
    assert (wins.won, wins.tied, wins.unscored) == (NOBODY, 200, 0)


def test_the_chart_shows_each_outcome_as_a_share_of_all_the_draws():
    outcomes = [Outcome("$a$", 150, 0), Outcome("A tie", 50)]
    (axes,) = wins_chart("RMSE", outcomes, Style()).axes
    track, first, _, second = (bar.get_width() for bar in axes.patches)
    assert (first / track, second / track) == pytest.approx((0.75, 0.25))
    assert {"$a$", "150 of 200", "50 of 200"} <= {text.get_text() for text in axes.texts}
    assert wins_alt("RMSE", outcomes) == "Wins on RMSE, a bar chart: $a$ 150; A tie 50."
