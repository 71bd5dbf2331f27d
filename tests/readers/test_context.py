"""The time, the series and the cutoff, where no one column plainly gives them."""

import numpy as np
import pandas as pd
import pytest

HOURS = pd.date_range("2023-12-30", periods=96, freq="h")
DAYS = pd.date_range("2023-12-20", periods=30)
MONTHS = pd.date_range("2021-01-01", periods=30, freq="MS")
QUARTERS = pd.date_range("2015-01-01", periods=30, freq="QS")


def scored(**columns):
    frame = pd.DataFrame(columns)
    random = np.random.default_rng(1)
    actual = random.normal(500, 50, len(frame)).round(1)
    return frame.assign(actual=actual, forecast=actual + random.normal(0, 5, len(frame)))


SPREAD_OUT = {
    "date + hour": (HOURS, {"date": HOURS.date, "hour": HOURS.hour}),
    "Date + Hour": (HOURS, {"Date": HOURS.date, "Hour": HOURS.strftime("%H")}),
    "Date + Time": (HOURS, {"Date": HOURS.date, "Time": HOURS.strftime("%H:%M")}),
    "year + month": (MONTHS, {"month": MONTHS.month, "year": MONTHS.year}),
    "YR + MNTH": (MONTHS, {"YR": MONTHS.year, "MNTH": MONTHS.strftime("%m")}),
    "yr + mo + dy": (DAYS, {"yr": DAYS.year, "mo": DAYS.month, "dy": DAYS.day}),
    "year + quarter": (QUARTERS, {"year": QUARTERS.year, "quarter": QUARTERS.quarter}),
    "year + month + day + hour": (
        HOURS,
        {"year": HOURS.year, "month": HOURS.month, "day": HOURS.day, "hour": HOURS.hour},
    ),
}


@pytest.mark.parametrize("name", SPREAD_OUT)
def test_a_time_spread_over_columns_is_put_together(read, name):
    moments, columns = SPREAD_OUT[name]
    text = scored(**columns)[::-1].to_csv(index=False)
    for dataset in read(text), read(text, time=name):
        names = dataset.predictions.names
        assert (names.time, names.group, dataset.unused_columns) == (name, None, ())
        assert dataset.table[name].tolist() == list(moments[::-1])
        assert dataset.predictions.times.tolist() == list(range(len(moments)))[::-1]


def test_series_are_told_apart_at_a_time_that_was_put_together(read):
    hours = HOURS.repeat(2)
    frame = scored(date=hours.date, hour=hours.hour, zone=["east", "west"] * len(HOURS))
    assert read(frame.to_csv(index=False)).predictions.names.group == "zone"


def test_rows_without_predictions_are_history_for_a_time_that_was_put_together(read):
    frame = scored(year=MONTHS.year, month=MONTHS.month)
    frame.loc[:9, "forecast"] = np.nan
    history = read(frame.to_csv(index=False)).predictions.forecast.timeline.history
    assert history.values.tolist() == frame["actual"].tolist()


def test_a_row_that_lacks_a_part_has_no_time(read):
    frame = scored(date=HOURS.date, hour=HOURS.hour.where(np.arange(len(HOURS)) != 5))
    times = read(frame.to_csv(index=False)).table["date + hour"]
    assert np.flatnonzero(times.isna()).tolist() == [5]


@pytest.mark.parametrize(
    ("time", "columns"),
    [
        ("date", {"date": MONTHS, "hour": np.arange(30) % 24}),
        ("date", {"date": HOURS, "hour": HOURS.hour}),
        ("year", {"year": MONTHS.year, "month": np.arange(30)}),
        ("t", {"t": np.arange(96) + 7, "year": HOURS.year, "month": HOURS.month}),
        (
            "year + month",
            {"year": MONTHS.year, "month": MONTHS.month, "day": MONTHS.day_of_week + 1},
        ),
    ],
)
def test_a_column_that_is_no_part_of_the_time_stays_out_of_it(read, time, columns):
    assert read(scored(**columns).to_csv(index=False)).predictions.names.time == time


def test_only_the_parts_of_a_time_can_be_joined(refusal):
    text = scored(date=MONTHS, year=MONTHS.year).to_csv(index=False)
    assert "date and year are not the parts of one time" in refusal(text, time="date + year")


def test_series_are_told_apart_where_each_time_is_forecast_at_several_horizons(read):
    rows = pd.MultiIndex.from_product([["east", "west"], [1, 3], MONTHS])
    frame = scored(**rows.to_frame(index=False, name=["zone", "horizon", "date"]))
    assert read(frame.to_csv(index=False)).predictions.names.group == "zone"


def test_a_lead_time_is_the_horizon_where_it_counts_from_the_time_of_issue(read):
    ahead = np.resize([1, 1, 1, 6], len(HOURS))
    issued = HOURS - pd.to_timedelta(ahead, "h")
    frame = scored(forecast_issued_at=issued, valid=HOURS, lead_time_hours=ahead)
    predictions = read(frame.to_csv(index=False)).predictions
    assert predictions.names.time == "valid"
    assert predictions.forecast.horizons.values.tolist() == ahead.tolist()
    assert predictions.forecast.horizons.unit == "hour"


def test_a_target_year_is_a_time(read):
    frame = scored(origin=1999, target_year=range(2000, 2012))
    assert read(frame.to_csv(index=False)).predictions.names.time == "target_year"


def test_the_date_of_origin_is_the_cutoff_and_not_the_time(read):
    frame = scored(origin_date=HOURS[:-1], target_date=HOURS[1:])
    predictions = read(frame.to_csv(index=False)).predictions
    assert predictions.names.time == "target_date"
    assert set(predictions.forecast.horizons.values) == {1}


def test_a_model_named_for_its_horizon_does_not_hide_the_series(read):
    frame = scored(date=HOURS.repeat(2), zone=["east", "west"] * len(HOURS))
    frame["day_ahead_forecast"] = frame.pop("forecast").round()
    assert read(frame.to_csv(index=False)).predictions.names.group == "zone"
