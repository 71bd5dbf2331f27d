"""The previous value, against plain pandas."""

import numpy as np
import pandas as pd
import pytest

import rootmean


def previous_of(frame, **options):
    return rootmean.compare(frame, **options).comparison.previous_value


def rms(errors):
    return pytest.approx(np.sqrt(np.square(errors).mean()))


def at_cutoff(frame):
    known = frame[["unique_id", "ds", "y"]].drop_duplicates()
    return frame.merge(known.set_axis(["unique_id", "cutoff", "last"], axis=1))


def test_a_model_that_loses_to_the_previous_value_is_told_so_conditionally(prices):
    analysis = rootmean.compare(prices.sample(frac=1, random_state=0))
    previous = analysis.to_dict()["previous_value"]
    assert previous["score"] == rms(prices.actual.diff())
    assert previous["leader_score"] == rms((prices.actual - prices.predicted)[1:])
    assert (previous["beaten"], analysis.verdict.clear) == (False, False)
    assert previous["text"].startswith("If these are forecasts one step ahead, predicted does no")
    assert previous["text"] in analysis.verdict.text


def test_it_follows_the_metric_and_the_weights(prices):
    weights = np.arange(len(prices)) % 3
    previous = previous_of(prices.assign(w=weights), weight="w", rank_by="mae")
    changes = prices.actual.diff().abs()
    assert previous.score == pytest.approx(np.average(changes[1:], weights=weights[1:]))
    assert previous_of(prices, rank_by="mean_error") is None


def test_the_previous_value_comes_from_the_same_series(backtest):
    frame = backtest().drop(columns="cutoff")
    previous = previous_of(frame.sort_values("ds"))
    assert previous.score == rms(frame.groupby("unique_id").y.diff())
    assert (previous.beaten, previous.at_cutoff) == (True, False)


@pytest.mark.parametrize("freq", ["MS", "ME", "W", "B", "h"])
@pytest.mark.parametrize("stride", [1, 4])
def test_with_horizons_it_is_the_value_at_the_cutoff(backtest, freq, stride):
    frame = backtest(freq=freq, stride=stride)
    known = at_cutoff(frame)
    counted = frame.assign(h=frame.groupby(["unique_id", "cutoff"]).cumcount() + 1)
    counted = counted.drop(columns="cutoff")
    for given in (frame, counted, counted.assign(h=counted.h - 1)):
        previous = previous_of(given)
        assert (previous.score, previous.rows) == (rms(known.y - known["last"]), len(known))
        assert "If these" not in previous.text


def test_a_backtest_without_the_value_at_its_cutoff_has_no_fair_rival(backtest):
    assert previous_of(backtest(windows=1, horizon=12)) is None
    far_apart = rootmean.compare(backtest(stride=5))
    assert far_apart.forecast.time_text.startswith("The file has no rows at its cutoffs")


@pytest.mark.parametrize("freq", ["ME", "B", "h"])
def test_an_older_value_does_not_stand_in_for_that_at_the_cutoff(backtest, freq):
    assert previous_of(backtest(stride=5, freq=freq)) is None


def test_a_cutoff_between_two_times_takes_the_value_before_it(backtest):
    frame = backtest()
    later = frame.assign(cutoff=frame.cutoff + pd.offsets.MonthEnd())
    assert previous_of(later).score == previous_of(frame).score


def test_rows_without_predictions_supply_the_value_at_the_cutoff(backtest):
    frame = backtest(windows=1, horizon=12)
    history = frame.drop_duplicates("unique_id")[["unique_id", "cutoff"]].assign(y=90.0)
    history = history.rename(columns={"cutoff": "ds"})
    whole = pd.concat([history, frame], ignore_index=True)
    assert previous_of(whole).score == rms(frame.y - 90)
    logged = whole.assign(**np.log1p(whole.select_dtypes(float)))
    assert previous_of(logged, undo_log1p=True).score == rms(frame.y - 90)


def test_a_date_that_is_forecast_several_times_is_not_its_own_previous_value(backtest):
    frame = backtest(stride=1).drop(columns="cutoff")
    once = frame.drop_duplicates(["unique_id", "ds"])
    changes = once.assign(change=once.groupby("unique_id").y.diff())
    every = frame.merge(changes[["unique_id", "ds", "change"]])
    assert previous_of(frame).score == rms(every.change)


def test_a_filter_does_not_make_the_previous_value_older(prices):
    prices["day"] = prices.date.dt.day_name()
    changes = prices.actual.diff()[prices.day == "Friday"]
    assert previous_of(prices, where="day=Friday").score == rms(changes)


@pytest.mark.parametrize("days", [40, 100_000], ids=["shared dates", "scattered dates"])
def test_sales_of_unrelated_houses_have_no_previous_value(days):
    random = np.random.default_rng(0)
    price = random.lognormal(12, 0.4, 400)
    sold = pd.Timestamp("1900") + pd.to_timedelta(random.integers(days, size=400), "D")
    frame = pd.DataFrame({"date": sold, "actual": price, "predicted": price * 1.1})
    assert "previous_value" not in rootmean.compare(frame).to_dict()


def test_a_model_that_is_the_previous_value_does_not_beat_it(prices):
    previous = previous_of(prices.assign(predicted=prices.actual.shift()))
    assert (previous.ahead, previous.beaten) == (False, False)
    assert previous.score == pytest.approx(previous.leader_score)


@pytest.mark.parametrize("cutoffs", [True, False])
def test_a_filter_on_one_series_keeps_that_series_own_history(backtest, cutoffs):
    frame = backtest().drop(columns=[] if cutoffs else "cutoff")
    alone = rootmean.compare(frame[frame.unique_id == "shop 3"])
    filtered = rootmean.compare(frame, where="unique_id=shop 3")
    assert filtered.comparison.previous_value == alone.comparison.previous_value
    assert filtered.verdict == alone.verdict
