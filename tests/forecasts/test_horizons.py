"""Horizons: finding them, scoring by them, and saying where the best model changes."""

import numpy as np
import pandas as pd
import pytest
from utilsforecast.losses import rmse

import rootmean


def horizons_of(frame, **options):
    return rootmean.compare(frame, **options).forecast.inputs.horizons


def counted(frame):
    return (frame.groupby(["unique_id", "cutoff"]).cumcount() + 1).tolist()


UNITS = {
    "15min": "step",
    "h": "hour",
    "D": "day",
    "B": "working day",
    "W": "week",
    "MS": "month",
    "ME": "month",
    "BME": "month",
    "QS": "quarter",
    "YE": "year",
}


@pytest.mark.parametrize("freq", UNITS)
def test_the_horizon_counts_the_series_own_steps(backtest, freq):
    frame = backtest(series=2, horizon=30, freq=freq)
    shuffled = frame.assign(expected=counted(frame)).sample(frac=1, random_state=0)
    horizons = horizons_of(shuffled.drop(columns="expected"))
    assert (horizons.values.tolist(), horizons.unit) == (shuffled.expected.tolist(), UNITS[freq])


@pytest.mark.parametrize("freq", ["h", "D", "W", "MS", "ME"])
@pytest.mark.parametrize("ahead", [(1, 3, 6, 12), (1, 6, 24), (1, 7, 14), tuple(range(1, 25))])
@pytest.mark.parametrize("stride", [1, 12])
def test_horizons_may_be_unevenly_spaced(backtest, freq, ahead, stride):
    frame = backtest(series=2, horizon=24, stride=stride, freq=freq)
    some = frame.assign(expected=counted(frame)).query("expected in @ahead")
    horizons = horizons_of(some.drop(columns="expected"))
    assert (horizons.values.tolist(), horizons.unit) == (some.expected.tolist(), UNITS[freq])


def test_times_may_be_numbers_and_series_may_differ_in_their_step(backtest):
    frame = backtest(freq="D")
    numbered = frame.assign(ds=frame.ds.dt.day_of_year, cutoff=frame.cutoff.dt.day_of_year)
    assert horizons_of(numbered).values.tolist() == counted(frame)
    mixed = pd.concat([frame, backtest(series=1, freq="QS").assign(unique_id="quarterly")])
    assert horizons_of(mixed).values.tolist() == counted(mixed)


@pytest.mark.parametrize("days_later", [0.5, 14, 27])
def test_a_cutoff_may_fall_between_two_times(backtest, days_later):
    frame = backtest()
    later = frame.assign(cutoff=frame.cutoff + pd.Timedelta(days=days_later))
    assert horizons_of(later).values.tolist() == counted(frame)


@pytest.mark.parametrize(("freq", "code"), [("MS", "%Y%m"), ("W", "%G%V")])
def test_numbers_may_spell_months_or_weeks(backtest, freq, code):
    frame = backtest(series=1, windows=30, freq=freq)
    coded = frame.assign(
        **{name: frame[name].dt.strftime(code).astype(int) for name in ("ds", "cutoff")}
    )
    horizons = horizons_of(coded)
    assert (horizons.values.tolist(), horizons.unit) == (counted(frame), UNITS[freq])


def test_a_holiday_is_no_step(backtest):
    frame = backtest(freq=pd.offsets.CustomBusinessDay(holidays=["2019-01-08", "2019-01-21"]))
    assert horizons_of(frame).values.tolist() == counted(frame)


def test_a_horizon_may_be_a_duration(backtest):
    frame = backtest(freq="D")
    horizons = horizons_of(frame.assign(horizon=frame.ds - frame.cutoff))
    assert (horizons.values.tolist(), horizons.unit) == (counted(frame), "day")


def test_missing_rows_do_not_shorten_the_horizon(backtest):
    frame = backtest(horizon=14, freq="D").sample(frac=0.8, random_state=0)
    assert horizons_of(frame).values.tolist() == (frame.ds - frame.cutoff).dt.days.tolist()


@pytest.mark.parametrize(
    ("name", "written", "unit"),
    [
        ("horizon", "{}", "step"),
        ("lead_time", "{}", "step"),
        ("horizon_days", "{}", "day"),
        ("Horizon", "{} days", "day"),
        ("horizon", "t+{}", "step"),
    ],
)
def test_a_column_may_state_the_horizon(backtest, tmp_path, name, written, unit):
    frame = backtest(freq="D")
    stated = frame.drop(columns="cutoff").assign(
        **{name: list(map(written.format, counted(frame)))}
    )
    stated.to_csv(path := tmp_path / "stated.csv", index=False)
    analysis = rootmean.compare(path)
    horizons = analysis.forecast.inputs.horizons
    assert (horizons.values.tolist(), horizons.unit) == (counted(frame), unit)
    assert len(analysis.segments("horizon")) == 4 * 2
    assert analysis.dataset.unused_columns == ()


def test_features_with_such_names_are_not_horizons(prices):
    random = np.random.default_rng(0)
    assert horizons_of(prices.assign(lead_time=random.geometric(0.1, len(prices)))) is None
    assert horizons_of(prices.assign(step=range(len(prices)))) is None
    assert horizons_of(prices.assign(horizon=random.choice(["A", "B"], len(prices)))) is None
    hours = pd.date_range("2024", periods=len(prices), freq="h")
    assert horizons_of(prices.assign(date=hours, h=hours.hour)) is None


def test_scores_by_horizon_match_utilsforecast(backtest):
    frame = backtest(horizon=28, freq="D")
    by_horizon = frame.assign(h=counted(frame)).drop(columns="cutoff")
    expected = rmse(by_horizon, ["near", "far"], id_col="h").set_index("h").sort_index()
    analysis = rootmean.compare(frame, pooled=True)
    np.testing.assert_allclose(analysis.forecast.horizons.scores, expected.T)
    np.testing.assert_allclose(analysis.segments("horizon").rmse["28"]["near"], expected.near[28])
    assert analysis.changed(where="horizon<=2").dataset.rows_used == len(frame) / 14


def test_it_says_where_the_best_model_changes(backtest):
    text = rootmean.compare(backtest(windows=30)).forecast.horizon_text
    assert text.endswith(
        "The best model changes: near is best at 1 to 2 months ahead and far at 3 to 4 months."
    )


def test_a_change_of_leader_by_chance_is_not_called_one(backtest):
    texts = []
    for seed in range(20):
        frame = backtest(horizon=8, seed=seed)
        noise = np.random.default_rng(seed + 100).normal(size=len(frame))
        texts.append(
            rootmean.compare(frame.assign(near=frame.y + 0.65 * noise)).forecast.horizon_text
        )
    assert sum("The best model changes" in text for text in texts) <= 1


def test_judged_by_series_a_large_series_does_not_decide_the_chart(backtest):
    frame = backtest()
    larger, numbers = frame.copy(), ["y", "near", "far"]
    larger.loc[larger.unique_id == "shop 0", numbers] *= 1000
    one, other = (
        rootmean.compare(each, by_series=True).forecast.horizons for each in (frame, larger)
    )
    ranking = rootmean.compare(frame, by_series=True).to_dict()["series"]["relative"]
    overall = np.sqrt(np.square(one.scores).mean(axis=1))
    np.testing.assert_allclose(overall, [ranking["near"], ranking["far"]])
    np.testing.assert_allclose(one.scores, other.scores)


def test_many_horizons_are_merged_into_ranges(backtest):
    horizons = rootmean.compare(backtest(series=1, horizon=365, freq="D")).forecast.horizons
    assert len(horizons.firsts) <= 60
    assert (horizons.span(0, 0), horizons.lasts[-1]) == ("1 to 7 days", 365)


def by_column(prices, name):
    """A column for each of two horizons, which miss by 1 and by 3."""
    signs = np.resize([1, -1], len(prices))
    columns = {name.format(ahead): prices.actual + ahead * signs for ahead in (1, 3)}
    return prices[["actual"]].assign(**columns)


@pytest.mark.parametrize("name", ["pred_h{}", "pred_{}h", "t+{}"])
@pytest.mark.parametrize("dated", [False, True])
def test_no_horizon_of_one_forecast_is_the_one_to_pick(prices, name, dated):
    frame = by_column(prices, name)
    verdict = rootmean.compare(frame.assign(date=prices.date) if dated else frame).verdict
    assert verdict.headline == "These look like horizons of one forecast, not rival models"
    assert f"is 1.00, 67% below {name.format(3)}. If the models are one forecast" in verdict.summary
    assert "not which method is better" in verdict.text
    assert not verdict.clear


def test_a_far_horizon_is_not_replaced_with_a_near_one(prices):
    analysis = rootmean.compare(by_column(prices, "pred_h{}"), champion="pred_h3")
    assert analysis.comparison.decision.outcome == "undecided"
    assert analysis.verdict.headline.startswith("These look like horizons")


def test_windows_are_rival_models(prices):
    verdict = rootmean.compare(by_column(prices, "rolling_mean_{}h")).verdict
    assert (verdict.headline, verdict.clear) == ("rolling_mean_1h wins on RMSE", True)
