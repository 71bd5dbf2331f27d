import numpy as np
import pytest
from matplotlib.colors import to_hex

from rootmean.charts.bars import bar_alt, bar_chart, bar_metrics
from rootmean.charts.images import pixels, svg
from rootmean.charts.selection import best_few
from rootmean.charts.style import Style
from rootmean.metrics import METRICS, compare

RMSE, RMSLE = METRICS["rmse"], METRICS["rmsle"]
ACTUAL = np.arange(1.0, 41)


def texts(figure):
    return [text.get_text() for text in (*figure.texts, *figure.axes[0].texts)]


def test_bars_start_at_zero_and_carry_their_values():
    figure = bar_chart(compare(ACTUAL, {"far": ACTUAL + 9, "near": ACTUAL + 3}), RMSE, Style())
    near, far, baseline = figure.axes[0].patches
    assert near.get_x() == far.get_x() == 0
    assert far.get_width() / near.get_width() == pytest.approx(3)
    assert baseline.get_width() / near.get_width() == pytest.approx(ACTUAL.std() / 3)
    assert {"RMSE Comparison", "near  ★ best", "far", "3.00", "9.00"} <= set(texts(figure))
    assert texts(figure)[1].startswith("Lower is better")


def test_a_model_keeps_its_place_and_colour_from_chart_to_chart():
    result = compare(ACTUAL**2, {"scaled": ACTUAL**2 * 1.1, "shifted": ACTUAL**2 + 20})
    figures = [bar_chart(result, metric, Style()) for metric in (RMSE, RMSLE)]
    for figure in figures:
        colours = [to_hex(bar.get_facecolor()).upper() for bar in figure.axes[0].patches[:2]]
        assert colours == [Style().colour(1), Style().colour(0)]
    assert "shifted  ★ best" in texts(figures[0])
    assert [text for text in texts(figures[1]) if text in ("shifted", "scaled")] == [
        "shifted",
        "scaled",
    ]


def test_an_undefined_score_says_why_in_place_of_its_bar():
    result = compare(ACTUAL, {"low": ACTUAL - 3, "high": ACTUAL + 9})
    assert "undefined: 2 predictions are -1 or lower" in texts(bar_chart(result, RMSLE, Style()))
    assert "low undefined" in bar_alt(result, RMSLE)


def test_the_ranking_metric_always_has_a_chart():
    result = compare(ACTUAL, {"m": ACTUAL + 1}, metric="mae")
    assert [metric.key for metric in bar_metrics(result, Style())] == ["mae", "rmse", "rmsle"]


def test_names_are_drawn_as_typed():
    names = ["$x_1$", "_base", r"$\nonsense{$", "**a**"]
    figure = bar_chart(
        compare(ACTUAL, {"m": ACTUAL} | dict.fromkeys(names, ACTUAL + 1)), RMSE, Style()
    )
    assert set(names) <= set(texts(figure))
    assert svg(figure).startswith(b"<?xml")


@pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)
def test_twenty_long_names_neither_overlap_nor_leave_the_figure(metric):
    random = np.random.default_rng(0)
    models = {
        f"{'gradient boosting ' * 9}{n}": random.normal(ACTUAL + n - 5, n + 1) for n in range(20)
    }
    figure = bar_chart(compare(ACTUAL, models), metric, Style())
    pixels(figure)
    boxes = [text.get_window_extent() for text in figure.axes[0].texts if text.get_text()]
    assert all(box.x0 >= 0 and box.x1 <= figure.bbox.x1 and box.y0 >= 0 for box in boxes)
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    assert len({text for text in texts(figure) if "gradient" in text}) == 20


def widths(actual, models, metric=RMSE):
    figure = bar_chart(compare(actual, models), metric, Style())
    return [abs(bar.get_width()) for bar in figure.axes[0].patches]


@pytest.mark.parametrize(
    "metric", [RMSE, METRICS["r2"], METRICS["mean_error"]], ids=lambda m: m.key
)
@pytest.mark.parametrize("wild", [1e4, 1e150])
def test_a_blown_up_model_leaves_the_other_bars_readable_and_in_proportion(metric, wild):
    models = {"a": ACTUAL + 4, "b": ACTUAL + 6, "wild": np.append(wild, ACTUAL[1:])}
    a, b, blown_up, *_ = widths(ACTUAL, models, metric)
    expected = (ACTUAL.var() - 36) / (ACTUAL.var() - 16) if metric.key == "r2" else 6 / 4
    assert b / a == pytest.approx(expected)
    assert 0.1 < min(a, b) < blown_up


def test_a_model_that_is_far_better_than_the_rest_shortens_no_bar():
    models = {"copy": ACTUAL + 0.001, "a": ACTUAL + 4, "b": ACTUAL + 8}
    copy, a, b, _ = widths(ACTUAL, models)
    assert (a / copy, b / a) == pytest.approx((4000, 2))


def test_a_long_upper_interval_runs_off_the_chart_rather_than_flatten_the_bar():
    result = compare(ACTUAL, {"m": np.append(60, ACTUAL[1:] + 0.1)})
    assert result.best.intervals["rmse"][1] > 2 * result.best.scores["rmse"]
    assert bar_chart(result, RMSE, Style()).axes[0].patches[0].get_width() > 0.5


def test_no_bar_is_starred_when_it_is_too_close_to_call():
    noise = np.random.default_rng(0).normal(size=40)
    result = compare(ACTUAL, {"a": ACTUAL + noise, "b": ACTUAL + 1.01 * noise[::-1]})
    assert result.verdict.tied_with
    assert not any("★" in text for text in texts(bar_chart(result, RMSE, Style())))


def test_bars_are_labelled_as_pooled_when_the_verdict_goes_series_by_series():
    series = np.repeat(np.arange(8), 5)
    for by_series, title in ((True, "Pooled RMSE Comparison"), (False, "RMSE Comparison")):
        models = {"a": ACTUAL + 1, "b": ACTUAL + 2}
        result = compare(ACTUAL, models, groups=series, by_series=by_series)
        assert texts(bar_chart(result, RMSE, Style()))[0] == title


def test_many_models_are_cut_to_the_best_few_with_the_champion_and_any_added():
    models = {f"m{n}": ACTUAL + n + 1 for n in range(20)}

    def shown(style, **rules):
        result = compare(ACTUAL, models, **rules)
        _, subtitle, *labels = texts(bar_chart(result, RMSE, style, best_few(result)))
        return subtitle.split(" · ")[-1], [text.split()[0] for text in labels if text[0] == "m"]

    best = ["m0", "m1", "m2", "m3", "m4", "m5"]
    assert shown(Style()) == ("the best 6 of 20 models", best)
    assert shown(Style(added=("m17",)), champion="m9") == ("8 of 20 models", [*best, "m9", "m17"])
