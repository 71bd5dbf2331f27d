import numpy as np
import pytest
from matplotlib.colors import to_hex

from rootmean.charts.bars import bar_alt, bar_chart, bar_metrics
from rootmean.charts.images import pixels, svg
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
    assert "scaled  ★ best" in texts(figures[1])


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
