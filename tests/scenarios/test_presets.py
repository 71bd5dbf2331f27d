"""Each preset's line on what to notice holds for nearly all seeds."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from rootmean.metrics import compare, mae, mean_error, rmse, rmsle
from rootmean.scenarios import presets

SEEDS = 100


def draws(preset, seeds=SEEDS):
    for seed in range(seeds):
        drawn = replace(preset.scenario, seed=seed).draw()
        yield drawn.actual, *drawn.models.values()


def share_of_seeds(preset, claim, seeds=SEEDS):
    return np.mean([claim(*draw) for draw in draws(preset, seeds)])


def verdict(actual, first, second):
    return compare(actual, {"first": first, "second": second}).verdict


def pooled(preset):
    return np.hstack(list(draws(preset, 50)))


def is_normal(values, mean, sd):
    return stats.kstest(values, stats.norm(mean, sd).cdf).pvalue > 0.001


def unrelated(*columns):
    return np.allclose(np.corrcoef(columns), np.eye(len(columns)), atol=4 / len(columns[0]) ** 0.5)


def test_independent_guesses_is_the_worked_scenario():
    scenario = presets.INDEPENDENT_GUESSES.scenario
    actual, first, second = pooled(presets.INDEPENDENT_GUESSES)
    assert scenario.rows == 1000
    assert is_normal(actual, 100, 10)
    assert is_normal(first, 100, 10)
    assert is_normal(second, 100, 5)
    assert unrelated(actual, first, second)
    assert scenario.expected_rmse() == pytest.approx({"Model 1": 200**0.5, "Model 2": 125**0.5})


def test_noisy_copies_is_the_worked_scenario():
    scenario = presets.NOISY_COPIES.scenario
    actual, first, second = pooled(presets.NOISY_COPIES)
    assert scenario.rows == 100
    assert is_normal(actual, 10, 2)
    assert is_normal(first - actual, 0, 1)
    assert is_normal(second - actual, 0, 3)
    assert unrelated(actual, first - actual, second - actual)
    assert scenario.expected_rmse() == pytest.approx({"Model 1": 1, "Model 2": 3})


def test_about_one_noisy_copy_in_nine_has_no_rmsle():
    share = share_of_seeds(presets.NOISY_COPIES, lambda *draw: np.min(draw) <= -1, 2000)
    assert share == pytest.approx(0.11, abs=0.025)


def test_a_noisy_copy_scores_close_to_the_sd_of_its_noise():
    def claim(actual, first, second):
        return [rmse(actual, first), rmse(actual, second)] == pytest.approx([1, 3], rel=0.2)

    assert share_of_seeds(presets.NOISY_COPIES, claim) >= 0.97


def test_the_narrower_guess_wins_and_both_lose_to_the_mean():
    def claim(actual, wide, narrow):
        said = verdict(actual, wide, narrow).headline == "No model beats a constant guess"
        return said and actual.std() < rmse(actual, narrow) < rmse(actual, wide)

    assert share_of_seeds(presets.INDEPENDENT_GUESSES, claim) >= 0.99


def test_one_big_miss_costs_the_closer_model_its_rmse_but_not_its_mae():
    def claim(actual, rough, sharp):
        closer = np.mean(abs(actual - sharp) < abs(actual - rough)) > 0.7
        one_miss = np.sum(abs(actual - sharp) > 10) == 1
        loses = rmse(actual, sharp) > rmse(actual, rough)
        said = verdict(actual, rough, sharp).headline == "first leads: second has 1 huge miss"
        return closer and one_miss and loses and said and mae(actual, sharp) < mae(actual, rough)

    assert share_of_seeds(presets.ONE_BIG_MISS, claim) >= 0.99


def test_the_model_that_is_too_high_beats_the_one_that_is_right_on_average():
    def claim(actual, steady, noisy):
        leans = np.mean(steady > actual) > 0.98 and abs(mean_error(actual, noisy)) < 1.5
        return leans and rmse(actual, steady) < rmse(actual, noisy)

    assert share_of_seeds(presets.BIASED_OR_NOISY, claim) >= 0.99


def test_rmse_prefers_a_fixed_miss_and_rmsle_a_proportional_one():
    def claim(actual, fixed, proportional):
        by_rmse = rmse(actual, fixed) < rmse(actual, proportional)
        return by_rmse and rmsle(actual, proportional) < rmsle(actual, fixed)

    assert share_of_seeds(presets.METRICS_DISAGREE, claim) >= 0.99


def test_a_slightly_better_model_is_rarely_called_and_often_trails():
    preset = presets.TOO_CLOSE
    expected = preset.scenario.expected_rmse()
    assert expected["Model 1"] < expected["Model 2"]
    assert share_of_seeds(preset, lambda *draw: bool(verdict(*draw).tied_with)) >= 0.92
    leads = share_of_seeds(preset, lambda actual, a, b: rmse(actual, a) < rmse(actual, b))
    assert 0.4 < leads < 0.7


@pytest.mark.parametrize("preset", presets.PRESETS.values(), ids=presets.PRESETS)
def test_a_preset_opens_with_every_rmsle_defined_and_no_hint(preset):
    assert np.min(list(preset.scenario.draw().models.values())) > -1
    assert not list(preset.scenario.hints())


@pytest.mark.parametrize(
    ("key", "metric", "headline"),
    [
        ("noisy-copies", "rmse", "Model 1 wins on RMSE"),
        ("independent-guesses", "rmse", "No model beats a constant guess"),
        ("one-big-miss", "rmse", "Rough leads: Sharp has 1 huge miss"),
        ("one-big-miss", "mae", "Sharp leads"),
        ("biased-or-noisy", "rmse", "Biased but steady wins on RMSE"),
        ("metrics-disagree", "rmse", "Off by an amount wins on RMSE"),
        ("metrics-disagree", "rmsle", "Off by a share wins on RMSLE"),
        ("too-close", "rmse", "Too close to call"),
    ],
)
def test_a_preset_opens_beside_a_verdict_that_agrees_with_its_notice(key, metric, headline):
    drawn = presets.PRESETS[key].scenario.draw()
    assert compare(drawn.actual, drawn.models, metric=metric).verdict.headline.startswith(headline)
