"""The course over time, the growth of the error, and the outputs that present them."""

import pickle

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import rootmean
from benchmarks.growth import GROWN, STEADY, share_called_grown
from rootmean.charts.course import time_chart
from rootmean.charts.horizons import horizon_chart
from rootmean.charts.style import Style
from rootmean.metrics.forecasts.course import MOST_POINTS
from rootmean.reports.brief.forecast import forecast_sections
from rootmean.reports.terminal import result_text


@pytest.mark.parametrize("name", STEADY)
def test_a_steady_error_is_seldom_said_to_have_grown(name):
    assert share_called_grown(name, 200, 100) <= 0.07


@pytest.mark.parametrize("name", GROWN)
def test_a_grown_error_is_found(name):
    assert share_called_grown(name, 200, 100) >= 0.8


def test_the_growth_is_dated_and_measured(prices):
    late = np.arange(300) >= 200
    misses = (prices.predicted - prices.actual) * np.where(late, 4, 1)
    ratio = misses[late].abs().mean() / misses[~late].abs().mean()
    text = rootmean.compare(prices.assign(predicted=prices.actual + misses)).forecast.growth_text
    assert f"from {prices.date[200]:%Y-%m-%d} on" in text
    assert f"{ratio:.1f} times" in text


def test_reaching_further_ahead_is_not_growth(backtest):
    analysis = rootmean.compare(backtest(windows=1, horizon=48), model="near")
    assert analysis.forecast.growth_text is None


def test_a_long_series_is_reduced_without_losing_its_peaks():
    random = np.random.default_rng(0)
    actual = random.normal(100, 1, 60_000)
    predicted = actual + random.normal(size=len(actual))
    spikes = np.arange(77, len(actual), 1000)
    actual[spikes] += 50
    predicted[spikes + 3] -= 50
    dates = pd.date_range("2020", periods=len(actual), freq="min")
    frame = pd.DataFrame({"date": dates, "actual": actual, "predicted": predicted})
    course = rootmean.compare(frame).forecast.course()
    assert len(course.rows) <= MOST_POINTS + 2 < course.times
    assert {0, len(actual) - 1, *spikes, *spikes + 3} <= set(course.rows)
    np.testing.assert_array_equal(course.actual, actual[course.rows])


def test_the_worst_series_comes_first_with_its_latest_forecasts(backtest):
    frame = backtest(stride=1)
    frame.loc[frame.unique_id == "shop 4", ["near", "far"]] += 2
    forecast = rootmean.compare(frame).forecast
    assert forecast.series.labels[0] == "shop 4"
    latest = frame[frame.unique_id == "shop 4"].sort_values("cutoff").groupby("ds").last()
    course = forecast.course(0, ["near"])
    assert course.merged == "latest"
    np.testing.assert_array_equal(course.models[0], latest.near)
    np.testing.assert_array_equal(course.bounds[0].upper, latest["near-hi-80"])


def test_unrelated_rows_at_one_time_are_drawn_as_their_mean(prices):
    prices["date"] = prices.date.dt.to_period("M").dt.start_time
    course = rootmean.compare(prices).forecast.course()
    np.testing.assert_allclose(course.actual, prices.groupby("date").actual.mean())


def test_the_figures_draw_the_numbers(backtest):
    frame = backtest()
    analysis = pickle.loads(pickle.dumps(rootmean.compare(frame)))
    (axes,) = time_chart(analysis, Style(), "SHOP 2", ["near", "far"]).axes
    own = frame[frame.unique_id == "shop 2"]
    for line, name in zip(axes.lines, ["y", "near", "far"], strict=False):
        assert np.corrcoef(line.get_ydata(), own[name])[0, 1] == pytest.approx(1)
    assert len(axes.collections) == 1
    assert horizon_chart(analysis, Style()).axes[0].lines[0].get_xdata().tolist() == [1, 2, 3, 4]
    with pytest.raises(rootmean.InputError, match="no series shop 9"):
        time_chart(analysis, Style(), "shop 9")


def test_the_brief_and_the_terminal_carry_the_findings_and_the_brief_names_no_series(backtest):
    analysis = rootmean.compare(backtest(), diagnose=True)
    sections = [list(blocks) for blocks in forecast_sections(analysis, Style(), "").values()]
    assert all(sections)
    assert "shop" not in repr(sections)
    for text in (analysis.forecast.horizon_text, analysis.forecast.coverage_text()):
        assert any(getattr(block, "text", "") == text for blocks in sections for block in blocks)
        assert text in " ".join(result_text(analysis).split())


def page(analysis):
    from rootmean.charts.style import Style
    from rootmean.ui.diagnose.forecast import show_forecast
    from rootmean.ui.view import View, Workspace

    show_forecast(View(Workspace(analysis), analysis, Style()))


def test_the_page_has_a_section_for_each_finding_and_a_picker_of_series(backtest):
    analysis = rootmean.compare(backtest())
    app = AppTest.from_function(page, args=(analysis,), default_timeout=60).run()
    assert len(app.subheader) == 3
    assert app.selectbox[0].options[0].startswith(analysis.forecast.series.labels[0])
    app.multiselect[0].select("near")
    assert not app.selectbox[0].select_index(3).run().exception


def test_none_of_it_appears_without_times_or_bounds(prices):
    analysis = rootmean.compare(prices.drop(columns="date"), diagnose=True)
    result = analysis.to_dict()
    assert not {"previous_value", "horizons", "error_growth", "bounds"} & {
        *result,
        *result["models"][0],
    }
    assert not any(list(blocks) for blocks in forecast_sections(analysis, Style(), "").values())
    assert not AppTest.from_function(page, args=(analysis,), default_timeout=60).run().main.children
    for chart in (time_chart, horizon_chart):
        with pytest.raises(rootmean.InputError):
            chart(analysis, Style())
