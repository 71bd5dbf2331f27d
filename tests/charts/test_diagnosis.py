"""The Diagnose page's charts, on the data most likely to break them."""

import numpy as np
import pandas as pd
import pytest

from rootmean.charts.errors import bias_chart, spread_chart
from rootmean.charts.images import pixels
from rootmean.charts.misses import miss_chart
from rootmean.charts.segments import segment_chart
from rootmean.charts.shares import share_chart
from rootmean.charts.style import Style
from rootmean.dataset import Dataset
from rootmean.metrics import METRICS, Predictions
from rootmean.results import Results

RANDOM = np.random.default_rng(0)
SKEWED = RANDOM.lognormal(3, 1, 400)
CASES = {
    "twenty long names": (
        SKEWED,
        {f"{'long name ' * 9}{n}": RANDOM.normal(SKEWED, n + 1) for n in range(20)},
    ),
    "perfect": (SKEWED, {"m": SKEWED}),
    "one row": ([0.0], {"m": [-5.0]}),
    "huge": (SKEWED / SKEWED.max() * 1.7e308, {"m": SKEWED * 1e305}),
    "tiny": (SKEWED * 1e-13, {"m": SKEWED * 1.1e-13}),
}


@pytest.mark.parametrize("case", CASES)
def test_every_label_stays_in_its_figure_and_clear_of_the_others(case):
    predictions, style = Predictions.of(*CASES[case]), Style()
    rows = np.arange(len(predictions))
    table = pd.DataFrame(
        {"day": pd.date_range("2020-01-01", periods=len(rows)), "shop": (rows % 70).astype(str)}
    )
    results = Results(Dataset(case, predictions, table)).changed(rank_by="rmsle")
    figures = [
        *(share_chart(results, style, METRICS[key]) for key in ("rmse", "rmsle")),
        *(draw(results, style) for draw in (bias_chart, spread_chart, miss_chart)),
        *(segment_chart(results, style, column) for column in ("actual", "day", "shop")),
    ]
    for figure in figures:
        pixels(figure)
        (axes,) = figure.axes
        ticks = axes.get_xticklabels() + axes.get_yticklabels() if axes.axison else []
        labels = [text for text in (*figure.texts, *axes.texts, *ticks) if text.get_text()]
        boxes = [artist.get_window_extent() for artist in (*labels, *figure.legends)]
        assert all(figure.bbox.padded(1).count_contains(box.corners()) == 4 for box in boxes)
        assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_the_errors_are_drawn_against_whichever_values_are_asked_for():
    predictions = Predictions.of([1.0, 2.0, 3.0], {"m": [3.0, 2.5, 1.0]})
    results = Results(Dataset("three", predictions, pd.DataFrame(index=range(3))))
    actual, predicted = (
        miss_chart(results, Style(), against=against).axes[0].lines[-1].get_xdata()
        for against in ("actual", "predicted")
    )
    assert np.argsort(actual).tolist() == np.argsort(-predicted).tolist()
