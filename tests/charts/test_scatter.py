from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootmean.charts.images import pixels
from rootmean.charts.points import MOST_POINTS, ScatterPoints
from rootmean.charts.scale import Scale
from rootmean.charts.scatter import scatter_chart, scatter_images
from rootmean.charts.style import Style
from rootmean.metrics import METRICS, compare

RANDOM = np.random.default_rng(0)
NORMAL, UNIFORM = RANDOM.normal(size=(2, 300)), RANDOM.random((2, 3000))
SHAPES = {
    "diagonal": (10 + NORMAL[0], 10 + NORMAL[0] + NORMAL[1] / 3),
    "every corner filled": UNIFORM,
    "near 1e9": 1e9 + NORMAL,
    "near 1e-13": 1e-13 * UNIFORM,
    "negative": NORMAL * 50,
    "a tenfold range": 60_000 + 540_000 * UNIFORM,
    "one row": ([5.0], [5.0]),
    "all zero": ([0.0, 0.0], [0.0, 0.0]),
}


def drawn(actual, models, style=Style()):  # noqa: B008
    result = compare(actual, models)
    figure = scatter_chart(result, ScatterPoints.of(result.predictions, log=style.log_axes), style)
    pixels(figure)
    return figure


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_annotation_is_inside_the_axes_and_clear_of_the_points(shape, log):
    actual, predicted = SHAPES[shape]
    (axes,) = drawn(actual, {"m": predicted}, Style(log_axes=log)).axes
    box = axes.texts[0].get_window_extent()
    points = axes.transData.transform(axes.collections[0].get_offsets())
    assert axes.texts[0].get_text().startswith("RMSE ")
    assert axes.bbox.count_contains(box.corners()) == 4
    assert (box.padded(4).count_contains(points), axes.bbox.count_contains(points)) == (
        0,
        len(actual),
    )
    ticks = [label.get_window_extent() for label in axes.get_xticklabels()]
    assert all(one.x1 < other.x0 for one, other in pairwise(ticks))


def test_panels_share_square_axes_and_points_are_half_transparent():
    actual, predicted = SHAPES["diagonal"]
    figure = drawn(actual, {str(n): predicted * n for n in range(1, 5)})
    assert (
        len({limits for axes in figure.axes for limits in (axes.get_xlim(), axes.get_ylim())}) == 1
    )
    assert all(axes.bbox.width == pytest.approx(axes.bbox.height) for axes in figure.axes)
    assert [axes.collections[0].get_alpha() for axes in figure.axes] == [0.5] * 4
    assert not plt.get_fignums()


@pytest.mark.parametrize("rows", [300, 2 * MOST_POINTS])
def test_a_panel_s_own_picture_is_that_panel_of_the_whole_figure(rows):
    actual, noise = np.random.default_rng(0).normal(10, 1, (2, rows))
    models = {"near": actual + noise - 10, "far": np.append(1e4, noise[1:]), "off": 1e3 * actual}
    result = compare(actual, models)
    chart = (result, ScatterPoints.of(result.predictions), Style())
    whole = np.asarray(pixels(scatter_chart(*chart), 100), dtype=int)
    apart = np.hstack(scatter_images(*chart, dpi=100))
    width = min(whole.shape[1], apart.shape[1])
    assert (np.abs(whole[:, :width] - apart[:, :width]) > 60).mean() < 0.002


def test_the_drawn_line_has_the_true_slope_far_from_zero():
    steps = np.arange(100.0)
    x, y = drawn(1e9 + steps, {"m": 1e9 + steps / 2}).axes[0].lines[-1].get_data()
    assert (y[-1] - y[0]) / (x[-1] - x[0]) == pytest.approx(0.5)


def test_the_annotations_metrics_and_decimals_can_be_chosen():
    style = Style(annotated=(METRICS["mae"], METRICS["mse"]), decimals=1)
    assert drawn([1, 2], {"m": [3, 4]}, style).axes[0].texts[0].get_text() == "MAE 2.0\nMSE 4.0"


def test_one_panel_names_every_model_and_gives_each_a_shape():
    actual, predicted = SHAPES["diagonal"]
    figure = drawn(actual, {"_base": predicted, "$x$": predicted + 1}, Style(overlay=True))
    (legend,) = figure.legends
    assert [text.get_text().split("\n")[0] for text in legend.get_texts()] == ["_base", "$x$"]
    assert len({key.get_marker() for key in legend.legend_handles}) == 2


def test_density_counts_every_row_and_keeps_a_lone_outlier_as_a_point():
    actual = np.linspace(0, 100, 20 * MOST_POINTS)
    predicted = np.append(90, actual[1:])
    (cloud,) = ScatterPoints.of(compare(actual, {"m": predicted}).predictions).models.values()
    assert cloud.density.sum() == len(actual) - 1
    assert cloud.points.T.tolist() == [pytest.approx([0, 0.9], abs=0.01)]
    assert len(drawn(actual, {"m": predicted}).axes[0].images) == 1


def read(label):
    number, _, power = label.replace("−", "-").replace(",", "").partition("×10")
    unit = {"k": 1e3, "M": 1e6, "B": 1e9, "T": 1e12}.get(number[-1], 1)
    exponent = int(power.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")) or 0)
    return float(number.rstrip("kMBT")) * unit * 10.0**exponent


@pytest.mark.parametrize("log", [False, True])
@given(st.floats(-20, 20), st.floats(-9, 9))
def test_a_tick_label_is_the_value_at_its_place(log, size, spread):
    low, high = 10**size, 10**size * (1 + 10**spread)
    scale = (
        Scale.logarithmic(*np.log10([low, high]), gutter=False) if log else Scale.linear(low, high)
    )
    places, labels = scale.ticks()
    assert labels
    assert scale.place(np.array([read(label) for label in labels])) == pytest.approx(
        places, abs=1e-4
    )


def test_ticks_stay_round_on_an_axis_that_starts_below_zero():
    assert Scale.linear(-500, 10_500).ticks()[1] == ["0", "2k", "4k", "6k", "8k", "10k"]
