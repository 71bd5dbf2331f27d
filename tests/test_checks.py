"""Slips that a colleague would notice, and ordinary weak models that must raise nothing."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import root_mean_squared_error

import rootmean
from rootmean.scenarios.data import as_csv
from rootmean.scenarios.presets import PRESETS

RANDOM = np.random.default_rng(3)
ACTUAL = RANDOM.lognormal(6, 0.4, 120).round(2)
GOOD, FAIR = (ACTUAL * RANDOM.lognormal(0, spread, 120) for spread in (0.04, 0.12))


def analysis_of(predicted, actual=ACTUAL, rival=FAIR, **options):
    frame = pd.DataFrame({"actual": actual, "pred_new": predicted, "pred_old": rival})
    return rootmean.compare(frame, **options)


def kinds(analysis):
    return [(check.kind, check.model) for check in analysis.comparison.checks]


@pytest.mark.parametrize(
    ("predicted", "kind", "words"),
    [
        (ACTUAL, "copy", "without it, pred_old is left"),
        (ACTUAL.astype(np.float32), "copy", "every row"),
        (ACTUAL * (1 - 7e-7), "copy", "every row"),
        (ACTUAL.round(), "copy", "every row"),
        (0 * ACTUAL, "constant", "0 on every row"),
        (np.log(GOOD), "scale", "in logarithms"),
        (np.log10(GOOD), "scale", "base-10"),
        (GOOD / 1000, "scale", "1,000 times too small"),
        (GOOD * 100, "scale", "100 times too large"),
        (-GOOD, "scale", "wrong sign"),
        ((GOOD - ACTUAL.min()) / np.ptp(ACTUAL), "scale", "from 0 to 1"),
        ((GOOD - ACTUAL.mean()) / ACTUAL.std(), "scale", "standardised"),
        (np.roll(GOOD, -1), "shift", "row below"),
        (np.roll(GOOD, 1), "shift", "row above"),
    ],
)
def test_a_slip_takes_the_headline_and_one_click_sets_its_model_aside(predicted, kind, words):
    analysis = analysis_of(predicted)
    (check,) = analysis.comparison.checks
    assert (check.kind, check.model) == (kind, "pred_new")
    assert words in check.text
    assert (analysis.verdict.headline, analysis.verdict.clear) == (check.headline, False)
    as_saved = root_mean_squared_error(ACTUAL, predicted.astype(float))
    assert analysis.scores.loc["pred_new", "rmse"] == pytest.approx(as_saved)
    mended = analysis.under(analysis.options.taking(analysis.way_out_of(check)))
    assert (mended.verdict.best, kinds(mended)) == ("pred_old", [])


def test_the_score_without_the_slip_is_that_of_the_converted_values():
    (check,) = analysis_of(GOOD / 1000).comparison.checks
    assert f"would be {root_mean_squared_error(ACTUAL, GOOD):.1f}," in check.text


def test_kelvin_is_told_from_a_bias():
    celsius = RANDOM.normal(12, 7, 120)
    near = celsius + RANDOM.normal(0, 1, 120)
    assert "in kelvin" in analysis_of(near + 273.15, celsius, near + 1).comparison.checks[0].text
    assert kinds(analysis_of(near + 250, celsius, near + 1)) == []


def test_a_twin_of_the_leader_takes_the_headline_and_one_of_a_loser_does_not():
    assert analysis_of(FAIR).verdict.headline == "pred_old duplicates pred_new"
    frame = pd.DataFrame({"actual": ACTUAL, "pred_a": GOOD, "pred_b": FAIR, "pred_c": FAIR})
    analysis = rootmean.compare(frame)
    assert kinds(analysis) == [("twin", "pred_c")]
    assert analysis.verdict.headline.startswith("pred_a wins")


def test_a_slip_that_could_not_change_the_outcome_leaves_the_winner():
    analysis = analysis_of(FAIR / 1000, rival=GOOD)
    assert kinds(analysis) == [("scale", "pred_new")]
    assert analysis.verdict.headline.startswith("pred_old wins")


def test_an_unused_column_that_would_win_is_one_click_from_being_scored():
    frame = pd.DataFrame({"actual": ACTUAL, "quote": GOOD, "pred": FAIR, "age": np.arange(120) % 7})
    analysis = rootmean.compare(frame)
    if analysis.verdict.best != "quote":
        (check,) = analysis.comparison.checks
        analysis = analysis.under(analysis.options.taking(analysis.way_out_of(check)))
    assert list(analysis.scores.index) == ["quote", "pred"]


def test_a_forecast_may_trail_a_short_series_but_not_a_long_one_that_is_noise():
    trailing = 0.6 * np.roll(ACTUAL, 1) + 0.4 * ACTUAL.mean()
    frame = pd.DataFrame({"year": range(1900, 2020), "actual": ACTUAL, "forecast": trailing})
    assert kinds(rootmean.compare(frame[:20])) == []
    assert kinds(rootmean.compare(frame)) == [("shift", "forecast")]


def test_baselines_raise_nothing():
    walk = 100 + RANDOM.normal(size=120).cumsum()
    lagging = np.roll(walk, 1) + RANDOM.normal(0, 0.1, 120)
    assert kinds(analysis_of(lagging[1:], walk[1:], np.full(119, walk.mean()))) == []
    assert kinds(analysis_of(ACTUAL[:-1], ACTUAL[1:], FAIR[1:])) == []


@given(
    seed=st.integers(0, 10**6),
    rows=st.sampled_from([12, 40, 400]),
    skew=st.sampled_from([0.1, 0.5, 1.5]),
    slope=st.floats(0, 1.6),
    bias=st.floats(-1, 3),
    noise=st.floats(0.02, 3),
)
def test_an_ordinary_biased_or_weak_model_raises_nothing(seed, rows, skew, slope, bias, noise):
    random = np.random.default_rng(seed)
    actual = random.lognormal(4, skew, rows)
    shifts = actual.std() * (bias * min(slope, 1) + noise * random.normal(size=rows))
    weak = actual.mean() + slope * (actual - actual.mean()) + shifts
    assert kinds(analysis_of(weak, actual, actual * random.lognormal(0, 0.1, rows))) == []


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_an_uploaded_simulation_raises_nothing(preset, tmp_path):
    (tmp_path / "simulation.csv").write_bytes(as_csv(preset.scenario))
    assert kinds(rootmean.compare(tmp_path / "simulation.csv")) == []


def test_a_timid_model_of_values_of_both_signs_is_not_in_logarithms():
    random = np.random.default_rng(4)
    returns = random.normal(0.6, 1, 200)
    timid = 0.02 * returns + random.normal(0, 0.04, 200)
    assert kinds(analysis_of(timid, returns, returns + random.normal(0, 1, 200))) == []
