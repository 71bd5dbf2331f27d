from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import root_mean_squared_log_error

import rootmean
from rootmean.metrics import METRICS, Comparison, Predictions, Scoreboard, compare


@pytest.fixture
def random():
    return np.random.default_rng(7)


@pytest.fixture
def actual(random):
    return random.normal(100, 10, 1000)


def noisy(random, actual, *sds):
    return {f"m{index}": random.normal(actual, sd) for index, sd in enumerate(sds, 1)}


def test_a_clear_lead_and_a_close_one_are_told_apart(random, actual):
    verdict = compare(actual, noisy(random, actual, 1, 1.02, 3)).verdict
    assert len(verdict.tied_with) == 1
    assert "m3" not in (verdict.best, *verdict.tied_with)
    assert "below m3, a clear lead" in verdict.text
    assert "too close to call on these 1,000 rows" in verdict.text
    assert verdict.beats_baseline


def test_identical_models_tie(random, actual):
    predicted = random.normal(actual)
    result = compare(actual, {"a": predicted, "b": predicted.copy()})
    assert result.verdict.tied_with == ("b",)
    assert (result.pairs[0].difference, result.pairs[0].p_value) == (0, 1)


def test_a_perfect_model_wins(random, actual):
    models = {"noisy": random.normal(actual), "perfect": actual}
    verdict = compare(actual, models, groups=np.arange(1000) % 20).verdict
    assert (verdict.best, verdict.clear) == ("perfect", True)


def test_a_handful_of_rows_is_too_few():
    verdict = compare([1, 2, 3, 4], {"near": [1, 2, 3, 5], "far": [11, 12, 13, 14]}).verdict
    assert verdict.tied_with == ("far",)
    assert "too few rows to tell" in verdict.text


def test_guesses_that_ignore_the_actual_value_lose_to_the_mean(random, actual):
    verdict = compare(actual, noisy(random, np.full(1000, 100), 10, 5)).verdict
    assert (verdict.best, verdict.beats_baseline) == ("m2", False)
    assert "no model does better than always predicting the mean" in verdict.text


def test_one_model_is_judged_against_the_constant(random, actual):
    verdict = compare(actual, noisy(random, actual, 5)).verdict
    assert verdict.beats_baseline
    assert "better than always predicting the mean" in verdict.text


def test_a_good_model_beats_the_mean_though_a_few_groups_hold_all_the_variance(random):
    groups = np.repeat(np.arange(30), 30)
    actual = 1.4**groups * random.lognormal(0, 0.1, 900)
    assert compare(
        actual, {"m": actual * random.lognormal(0, 0.1, 900)}, groups=groups
    ).beats_baseline


def test_sorting_a_file_by_size_does_not_hide_a_large_lead(random):
    actual = np.sort(random.lognormal(0, 1.2, 2000))
    models = {name: actual * random.lognormal(0, sd, 2000) for name, sd in [("a", 0.1), ("b", 0.3)]}
    assert compare(actual, models).verdict.clear


def test_a_certain_but_tiny_lead_is_called_tiny(random, actual):
    errors = random.normal(size=1000)
    verdict = compare(actual, {"a": actual + errors, "b": actual + 1.001 * errors}).verdict
    assert verdict.clear
    assert "0.1% below b, a real but tiny lead" in verdict.text


def test_a_lead_that_large_misses_could_undo_is_not_clear(random, actual):
    models = noisy(random, actual, 0.8, 1)
    models["m1"][0] = actual[0] + 10
    verdict = compare(actual, models).verdict
    assert (verdict.best, verdict.tied_with) == ("m1", ("m2",))
    assert "A few rows carry much of m1's error" in verdict.text


def test_a_lead_from_one_spell_in_time_is_called_uneven(random, actual):
    times = random.permutation(1000)
    models = {"a": random.normal(actual), "b": random.normal(actual, np.where(times < 50, 5, 1))}
    assert compare(actual, models).verdict.clear
    verdict = compare(actual, models, times=times).verdict
    assert verdict.tied_with == ("b",)
    assert "uneven over time" in verdict.text


def test_with_few_series_the_verdict_is_about_those_series(random, actual):
    verdict = compare(actual, noisy(random, actual, 1, 2), groups=np.arange(1000) % 3).verdict
    assert verdict.clear
    assert "about these 3 groups only" in verdict.notes[0]


def test_different_winners_by_rmse_and_rmsle_are_named(random):
    actual = random.lognormal(4, 1.5, 1000) + 5
    models = {"shifted": actual + 5, "scaled": actual * 1.05}
    verdict = compare(actual, models).verdict
    assert verdict.best == "shifted"
    assert verdict.text.endswith("picks a different winner: scaled.")


def test_a_model_with_no_score_is_never_best():
    models = {"negative": [-2, 2, 3], "poor": [90, 90, 90]}
    result = compare([1, 2, 3], models, metric="rmsle").to_dict()
    assert [model["name"] for model in result["models"]] == ["poor", "negative"]
    assert result["models"][1]["undefined"] == {"rmsle": "1 prediction is -1 or lower"}
    assert compare([-3, 2, 3], models, metric="rmsle").verdict.best is None


def test_clipping_changes_rmsle_alone_and_is_stated():
    predictions = replace(Predictions.of([1, 2], {"m": [-2, 2]}), clip_negative=True)
    result = Comparison.of(Scoreboard(predictions), METRICS["rmsle"])
    scores = result.models[0].scores
    assert scores["rmsle"] == pytest.approx(root_mean_squared_log_error([1, 2], [0, 2]))
    assert scores["mae"] == 1.5
    assert "RMSLE (clipped)" in result.verdict.text


def test_the_largest_error_has_no_interval_and_no_test(random, actual):
    result = compare(actual, noisy(random, actual, 1, 3), metric="max_error").to_dict()
    assert result["models"][0]["intervals"]["max_error"] is None
    assert result["pairs"][0]["p_value"] is None
    assert "no test and no interval" in result["verdict"]["text"]


@pytest.mark.parametrize("key", METRICS)
def test_every_metric_ranks_in_its_own_direction(random, actual, key):
    models = {"poor": random.normal(actual + 3, 5), "good": random.normal(actual)}
    result = compare(actual, models, metric=key)
    good, poor = (model.scores[key] for model in result.models)
    assert result.verdict.best == "good"
    assert abs(result.pairs[0].difference) == pytest.approx(abs(abs(good) - abs(poor)))


def test_groups_and_times_may_be_labels_and_dates(random, actual):
    models, groups, days = (
        noisy(random, actual, 1, 1.1),
        np.arange(1000) % 10,
        np.arange(1000) // 10,
    )
    labels = [f"Shop {group}" if row % 3 else f" shop {group}" for row, group in enumerate(groups)]
    dates = pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D")
    expected = compare(actual, models, groups=groups, times=days).to_dict()
    assert compare(actual, models, groups=labels, times=dates).to_dict() == expected


def test_an_unknown_metric_lists_the_choices():
    with pytest.raises(ValueError, match="choose from rmse, rmsle"):
        compare([1], {"a": [1]}, metric="accuracy")


def test_changing_an_array_afterwards_does_not_change_the_comparison(random, actual):
    models = noisy(random, actual, 1, 2)
    expected, result = compare(actual, models).to_dict(), compare(actual, models)
    actual *= 0
    assert result.to_dict() == expected


def test_a_large_lead_that_rests_on_one_row_is_neither_luck_nor_close(random, actual):
    models = noisy(random, actual, 5, 1)
    models["m2"][0] += 400
    verdict = compare(actual, models).verdict
    assert verdict.headline == "m1 leads: m2 has 1 huge miss"
    assert "close" not in verdict.text


def test_a_headline_counts_models_whose_names_are_too_long_to_list(random, actual):
    predicted = random.normal(actual)
    verdict = compare(actual, {"a" * 40: predicted, "b" * 40: predicted}).verdict
    assert verdict.headline == "Too close to call between 2 models"


@pytest.mark.parametrize("by_series", [False, None])
@pytest.mark.parametrize("in_blocks", [False, True])
@pytest.mark.parametrize(
    ("levels", "sds"),
    [
        ([100, 150, 250, 400, 800, 2000], [4, 6, 10, 16, 32, 80]),
        ([100, 200, 300, 400, 500, 600, 700], [5, 5, 5, 5, 5, 5, 70]),
    ],
    ids=["unequal regions", "one weak region"],
)
def test_a_model_far_ahead_in_a_few_regions_beats_the_constant(
    random, levels, sds, in_blocks, by_series
):
    regions = np.tile(np.arange(len(levels)), 365)
    regions = np.sort(regions) if in_blocks else regions
    actual = np.take(levels, regions) * random.normal(1, 0.2, len(regions))
    models = {"m": random.normal(actual, np.take(sds, regions))}
    assert compare(actual, models, groups=regions, by_series=by_series).verdict.clear


def test_a_leader_with_one_huge_miss_still_beats_the_constant(random, actual):
    models = noisy(random, actual[:200], 0.5, 4)
    models["m1"][7] += 280
    result = compare(actual[:200], models, metric="mae")
    assert (result.verdict.headline, result.beats_baseline) == (
        "m1 leads, despite 1 huge miss",
        True,
    )


def test_huge_misses_are_found_among_the_rows_as_given(random, actual):
    models, weights = noisy(random, actual, 1, 1), np.r_[np.zeros(10), np.ones(990)]
    models["m2"][[500, 20, 900]] += [40, -35, 30]
    result = compare(actual, models, weights=weights)
    assert [(each.model, each.rows.tolist()) for each in result.blowups] == [("m2", [500, 20, 900])]
    assert result.verdict.tied_with == ("m2",)


def test_the_huge_misses_of_models_that_lose_anyway_come_last_and_are_told_once(random, actual):
    models = noisy(random, actual, 1, 1.01, 4, 5, 6, 0.5)
    for name, miss in {"m3": 300, "m4": 300, "m5": 300, "m6": 900}.items():
        models[name][7] += miss
    verdict = compare(actual, models).verdict
    assert "of the squared error of m6" in verdict.caution
    assert verdict.text.count("which misses by") == 2
    assert verdict.text.endswith("Much of the error of m4 and m5 is also in a few huge misses.")


def test_an_odd_actual_value_is_no_models_huge_miss(random, actual):
    models = noisy(random, actual, 1, 1)
    actual[5] += 100
    assert compare(actual, models).blowups == ()


def test_one_heavy_weight_leaves_too_few_rows(random, actual):
    weights = np.r_[1e7, np.ones(999)]
    verdict = compare(actual, noisy(random, actual, 1, 2), weights=weights).verdict
    assert (verdict.headline, len(verdict.tied_with)) == ("Too few rows to tell", 1)
    assert "count as about 1" in verdict.caution


def test_a_close_call_says_how_many_rows_would_settle_it(random, actual):
    models = noisy(random, actual, 1, 1.04)
    statistic = stats.ttest_rel(*((actual - each) ** 2 for each in models.values())).statistic
    result = compare(actual, models)
    assert 0.7 < result.verdict.rows_needed / (1000 * (2.8 / statistic) ** 2) < 3
    assert f"about {result.verdict.rows_needed:,} rows would settle it" in result.verdict.summary
    assert result.starred(result.metric) == []


def test_a_gap_too_small_to_settle_is_bounded_instead(random, actual):
    errors = random.normal(size=1000)
    verdict = compare(actual, {"a": actual + errors, "b": actual + 1.0001 * errors[::-1]}).verdict
    assert verdict.rows_needed is None
    assert "any true lead is likely under" in verdict.summary


def test_an_undefined_rmsle_points_to_clipping_only_where_that_helps(random, actual):
    models = noisy(random, actual, 1, 2)
    models["m1"][0] = -5
    verdict = compare(actual, models, metric="rmsle").verdict
    assert (verdict.headline, verdict.clear) == ("Only m2 has a score on RMSLE", False)
    assert "clip negative predictions" in verdict.caution
    assert verdict.text.index("always predicting") < verdict.text.index("m1 has no RMSLE")
    assert "Clip" in compare(actual, {"m1": models["m1"]}, metric="rmsle").verdict.summary
    assert "Clip" not in compare(-actual, models, metric="rmsle").verdict.summary


def test_a_single_model_that_loses_to_the_previous_value_gets_no_tick(random):
    walk = random.normal(size=500).cumsum()
    days = pd.date_range("2020-01-01", periods=500)
    frame = pd.DataFrame({"date": days, "actual": walk, "m": random.normal(walk, 2)})
    verdict = rootmean.compare(frame).verdict
    assert verdict.headline == "m beats a constant guess, but not the previous value"
    assert not verdict.clear
