"""Prediction intervals: whose they are, what level they state, and what they hold."""

import numpy as np
import pandas as pd
import pytest
from utilsforecast.losses import coverage

import rootmean

RANDOM = np.random.default_rng(0)
ACTUAL = RANDOM.normal(100, 20, 400)
PREDICTED = ACTUAL + RANDOM.normal(size=400)
HELD = np.mean(np.abs(ACTUAL - PREDICTED) <= 1)


def table(model, lower, upper, actual="actual", reach=1.0):
    columns = {actual: ACTUAL, model: PREDICTED, lower: PREDICTED - reach, upper: PREDICTED + reach}
    return pd.DataFrame(columns)


def bounds_of(*data, **options):
    models = rootmean.compare(*data, **options).to_dict()["models"]
    return {model["name"]: model["bounds"] for model in models if model.get("bounds")}


def expected(level):
    return [{"level": level, "coverage": pytest.approx(HELD), "width": pytest.approx(2)}]


@pytest.mark.parametrize(
    ("model", "lower", "upper", "level"),
    [
        ("LSTM2", "LSTM2-lo-80", "LSTM2-hi-80", 0.8),
        ("ETS", "ETS-lo-99.5", "ETS-hi-99.5", 0.995),
        ("Point Forecast", "Lo 95", "Hi 95", 0.95),
        ("yhat", "yhat_lower", "yhat_upper", None),
        (".pred", ".pred_lower", ".pred_upper", None),
        ("fit", "lwr", "upr", None),
        ("predicted", "lower_bound", "upper_bound", None),
        ("xgb_pred", "xgb_lower_90", "xgb_upper_90", 0.9),
        ("forecast", "95% CI lower", "95% CI upper", 0.95),
        ("predicted", "lower_0.05", "upper_0.05", None),
        ("predicted", "lower_5", "upper_95", 0.9),
        ("predicted", "q10", "q90", 0.8),
        ("predicted", "q025", "q975", 0.95),
        ("forecast", "0.1", "0.9", 0.8),
        ("lgbm", "lgbm_p05", "lgbm_p95", 0.9),
        ("TimeGPT", "TimeGPT-q-10", "TimeGPT-q-90", 0.8),
    ],
)
def test_headers_give_the_bounds_and_only_a_stated_level(model, lower, upper, level):
    analysis = rootmean.compare(table(model, lower, upper))
    assert analysis.to_dict()["models"][0]["bounds"] == expected(level)
    assert analysis.dataset.unused_columns == ()
    assert not any(lower in note.text for note in analysis.dataset.notes)
    assert ("does not say" in analysis.forecast.coverage_text()) == (level is None)


@pytest.mark.parametrize(
    ("lower", "upper", "actual"),
    [
        ("Low", "High", "actual"),
        ("temp_min", "temp_max", "temp"),
        ("actual_lo", "actual_hi", "actual"),
    ],
)
def test_features_that_surround_the_predictions_are_not_bounds(lower, upper, actual):
    assert bounds_of(table("predicted", lower, upper, actual), actual=actual) == {}


def test_bounds_are_never_given_to_another_model():
    frame = table("yhat", "yhat_lower", "yhat_upper").assign(naive=PREDICTED + 0.1)
    assert bounds_of(frame) == {"yhat": expected(None)}
    assert bounds_of(frame, model="naive") == bounds_of(frame, drop="yhat") == {}
    assert bounds_of(table("ridge", "lower", "upper").assign(lasso=PREDICTED + 0.1)) == {}
    nested = table("AutoARIMA", "AutoARIMA-lo-80", "AutoARIMA-hi-80").assign(ARIMA=PREDICTED + 0.1)
    assert bounds_of(nested, rename="AutoARIMA=Auto") == {"Auto": expected(0.8)}


def test_each_model_has_its_own_bounds_in_a_long_table_or_its_own_file():
    own = table("yhat", "yhat_lower", "yhat_upper").assign(id=range(400))
    wider = table("yhat", "yhat_lower", "yhat_upper", reach=9).assign(id=range(400))[::-1]
    both = {"a": expected(None), "b": [{"level": None, "coverage": 1, "width": pytest.approx(18)}]}
    assert bounds_of(pd.concat([own.assign(model="a"), wider.assign(model="b")])) == both
    assert bounds_of({"a": own, "b": wider}) == both


def test_a_row_per_quantile_gives_bounds():
    rows = [
        pd.DataFrame({"id": range(400), "actual": ACTUAL, "prediction": PREDICTED + shift}).assign(
            model="forest", quantile=share
        )
        for share, shift in {0.1: -1, 0.5: 0, 0.9: 1}.items()
    ]
    assert list(bounds_of(pd.concat(rows)).values()) == [expected(0.8)]


def test_coverage_matches_utilsforecast(backtest):
    frame = backtest()
    pooled = coverage(frame.assign(unique_id=0).drop(columns="cutoff"), ["near"], 80).near.item()
    assert bounds_of(frame)["near"][0]["coverage"] == pytest.approx(pooled)


def test_bounds_follow_weights_filters_and_the_scale():
    frame = table("yhat", "yhat_lower", "yhat_upper").assign(w=np.arange(400) % 3)
    held = frame.actual.between(frame.yhat_lower, frame.yhat_upper)
    weighed = bounds_of(frame, weight="w")["yhat"][0]["coverage"]
    assert weighed == pytest.approx(np.average(held, weights=frame.w))
    assert bounds_of(frame, where="w=1")["yhat"][0]["coverage"] == held[frame.w == 1].mean()
    assert bounds_of(np.log1p(frame.drop(columns="w")), undo_log1p=True) == {"yhat": expected(None)}


@pytest.mark.parametrize(
    ("reach", "ending"), [(1, "It is too narrow."), (1.3, "on average."), (3, "It is too wide.")]
)
def test_an_interval_is_faulted_only_beyond_chance(reach, ending):
    text = rootmean.compare(
        table("ets", "ets-lo-80", "ets-hi-80", reach=reach)
    ).forecast.coverage_text()
    share = np.mean(np.abs(ACTUAL - PREDICTED) <= reach)
    assert text.startswith(
        f"ets's 80% interval holds {'over 99%' if reach == 3 else f'{share:.0%}'}"
    )
    assert text.endswith(ending)


def test_missing_and_crossed_bounds_are_counted():
    frame = table("yhat", "yhat_lower", "yhat_upper")
    frame.loc[:99, "yhat_lower"] = np.nan
    frame.loc[100:102, "yhat_lower"] += 5
    analysis = rootmean.compare(frame)
    (own,) = analysis.forecast.coverages["yhat"]
    assert own.coverage == frame.actual.between(frame.yhat_lower, frame.yhat_upper)[100:].mean()
    assert "above the upper in 3 rows" in analysis.forecast.coverage_text()
    assert "Only 300 of the 400 rows" in analysis.forecast.coverage_text()


def test_coverage_does_not_depend_on_the_size_of_the_weights(backtest):
    plain, heavy = (
        rootmean.compare(backtest().assign(w=size), weight="w").forecast.coverages["near"][0]
        for size in (1.0, 1e308)
    )
    assert heavy == plain


def test_an_unbounded_interval_is_given_no_average_width(backtest):
    frame = backtest()
    frame.loc[0, "near-hi-80"] = np.inf
    text = rootmean.compare(frame).forecast.coverage_text()
    assert "80% interval holds" in text
    assert "wide on average" not in text
