"""Each sample's story is true of it."""

import numpy as np

from rootmean.analysis import Analysis
from rootmean.metrics import METRICS, Comparison, Scoreboard
from rootmean.samples import sample_files


def ranked(title, key):
    return Comparison.of(Scoreboard(sample_files(title).read().result().predictions), METRICS[key])


def test_log_price_wins_rmsle_but_not_rmse_and_a_line_predicts_negative_prices():
    assert ranked("Diamond prices", "rmse").verdict.best == "Boosted"
    assert ranked("Diamond prices", "rmsle").verdict.best == "Boosted (log)"
    dataset = sample_files("Diamond prices").read().result()
    assert (dataset.predictions.models["Linear"] <= -1).sum() == 218
    assert dataset.segment_columns[:2] == ("cut", "colour")


def test_home_sales_are_34_dated_series_on_which_the_trained_model_leads():
    result = ranked("Texas home sales", "rmse")
    assert len(np.unique(result.predictions.groups)) == 34
    assert (result.predictions.names.group, result.predictions.names.time) == ("city", "date")
    assert (result.verdict.best, result.verdict.beats_baseline) == ("Boosted", True)


def test_home_sales_look_three_months_ahead_and_the_trained_model_is_too_sure():
    forecast = Analysis(sample_files("Texas home sales")).forecast
    assert forecast.horizons.span(0, -1) == "1 to 3 months"
    faults = {name: own[0].fault for name, own in forecast.coverages.items()}
    assert faults == {"Boosted": "too narrow", "Same month last year": None, "Last month": None}


def test_diabetes_is_too_close_to_call():
    result = ranked("Diabetes progression", "rmse")
    assert (result.rows, len(result.verdict.tied_with)) == (133, 2)
