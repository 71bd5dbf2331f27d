"""Wild points are marked at the scatterplots' edge, and honest tails are left whole."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootmean.charts.bars import bar_chart
from rootmean.charts.bulk import bulk_range
from rootmean.charts.images import pixels
from rootmean.charts.points import MOST_POINTS, ScatterPoints
from rootmean.charts.scatter import scatter_caption, scatter_chart
from rootmean.charts.style import Style
from rootmean.metrics import METRICS, compare

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def prices(rows, wild=()):
    random = np.random.default_rng(0)
    actual = random.lognormal(12, 0.4, rows)
    sound, broken = actual * random.lognormal(0, 0.1, (2, rows))
    broken[: len(wild)] = wild
    return actual, {"sound": sound, "broken": broken}


def drawn(actual, models, **look):
    result, style = compare(actual, models), Style(**look)
    points = ScatterPoints.of(result.predictions, log=style.log_axes, full=style.full_range)
    figure = scatter_chart(result, points, style)
    pixels(figure, 50)
    return figure, points


def marks(axes):
    return {
        line.get_marker(): line.get_xydata() for line in axes.lines if line.get_marker() in "^v<>"
    }


@pytest.mark.parametrize("rows", [30, 2000, 3 * MOST_POINTS])
def test_wild_predictions_are_counted_and_marked_at_the_edge_above_their_actual_value(rows):
    actual, models = prices(rows, [3e7, 5e6, -4e6])
    figure, points = drawn(actual, models)
    sound, broken = figure.axes
    assert points.scale.low <= actual.min() < actual.max() <= points.scale.high < 1.5 * actual.max()
    assert broken.texts[0].get_text().endswith("▲ 3 rows beyond")
    assert (marks(sound), "beyond" in sound.texts[0].get_text()) == ({}, False)
    (bottom, top), x = broken.get_ylim(), points.scale.place(actual[:3])
    assert marks(broken)["^"] == pytest.approx(np.c_[np.sort(x[:2]), [top, top]], abs=0.02)
    assert marks(broken)["v"] == pytest.approx(np.c_[x[2], bottom], abs=0.02)
    assert "beyond the axes" in scatter_caption(points)


def test_the_line_still_uses_every_row():
    actual, models = prices(2000, [3e7, 5e6, -4e6])
    figure, _ = drawn(actual, models)
    x, y = figure.axes[1].lines[-1].get_data()
    assert (y[-1] - y[0]) / (x[-1] - x[0]) == pytest.approx(
        np.polyfit(actual, models["broken"], 1)[0]
    )


def test_the_full_range_holds_every_point():
    figure, points = drawn(*prices(200, [3e7, -4e6]), full_range=True)
    assert (points.scale.low, points.scale.high, points.has_outliers) == (-4e6, 3e7, True)
    assert [len(axes.collections[0].get_offsets()) for axes in figure.axes] == [200, 200]
    assert "beyond" not in scatter_caption(points) + figure.axes[1].texts[0].get_text()


@pytest.mark.parametrize("rows", [10, 100, 5000])
@pytest.mark.parametrize("tail", ["lognormal", "pareto", "mostly zeros"])
def test_the_tail_of_a_skewed_target_is_never_cut(tail, rows):
    for random in map(np.random.default_rng, range(50)):
        actual = random.pareto(1, rows) if tail == "pareto" else random.lognormal(0, 2, rows)
        actual *= random.random(rows) < (0.05 if tail == "mostly zeros" else 1)
        low, high = bulk_range(actual, list(actual * random.lognormal(0, 0.3, (2, rows))))
        assert low <= actual.min() <= actual.max() <= high


def test_a_placeholder_among_the_actual_values_is_beyond_the_axes():
    actual, models = prices(500)
    actual[0] = 999_999_999
    figure, points = drawn(actual, models)
    assert points.scale.high < 1e6
    assert [list(marks(axes)) for axes in figure.axes] == [[">"], [">"]]


def test_a_model_on_the_wrong_scale_squeezes_no_other_but_fills_the_axes_when_alone():
    actual, models = prices(500)
    assert bulk_range(actual, [models["sound"], 1000 * actual])[1] < 1e6
    assert bulk_range(actual, [1000 * actual])[1] == 1000 * actual.max()


EXTREMES = st.sampled_from([1.7e308, -1.7e308, 1e200, 5e-324, 0.0, 1.0, -3.0])


@given(st.lists(st.tuples(EXTREMES, EXTREMES), min_size=1, max_size=3), st.data())
def test_no_float_is_too_large_or_too_small_to_chart(pairs, data):
    ordinary = np.arange(data.draw(st.sampled_from([0, 20, MOST_POINTS])), dtype=float)
    actual, predicted = (np.append(ordinary, column) for column in zip(*pairs, strict=True))
    look = {name: data.draw(st.booleans()) for name in ("log_axes", "full_range")}
    _, points = drawn(actual, {"m": predicted}, **look)
    (panel,) = points.models.values()
    assert panel.rows.sum() + (panel.density.sum() if points.dense else 0) == len(actual)
    assert np.isfinite(panel.points).all()
    metric = data.draw(st.sampled_from(list(METRICS.values())))
    pixels(bar_chart(compare(actual, {"m": predicted}), metric, Style()), 50)
