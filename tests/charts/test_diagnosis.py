"""The Diagnose page's charts, on the data most likely to break them."""

import numpy as np
import pandas as pd
import pytest

from rootmean.charts.errors import bias_chart, spread_chart
from rootmean.charts.images import pixels
from rootmean.charts.segments import segment_chart, segments_charted
from rootmean.charts.shares import share_chart
from rootmean.charts.style import Style
from rootmean.metrics import METRICS, compare
from rootmean.metrics.diagnosis.errors import Histograms
from rootmean.metrics.diagnosis.segments import Segments, notable
from rootmean.metrics.diagnosis.shares import Shares
from rootmean.metrics.diagnosis.splits import split_by

RANDOM = np.random.default_rng(0)
SKEWED = RANDOM.lognormal(3, 1, 400)
CASES = {
    "twenty long names": (
        SKEWED,
        {f"{'long name ' * 9}{n}": RANDOM.normal(SKEWED, n + 1) for n in range(20)},
    ),
    "perfect": (SKEWED, {"m": SKEWED}),
    "one row": ([0.0], {"m": [-5.0]}),
    "tiny": (SKEWED * 1e-13, {"m": SKEWED * 1.1e-13}),
}


@pytest.mark.parametrize("case", CASES)
def test_every_label_stays_in_its_figure_and_clear_of_the_others(case):
    result, style = compare(*CASES[case], metric="rmsle"), Style()
    actual = pd.Series(result.predictions.actual, name="price")
    days = pd.Series(pd.date_range("2020-01-01", periods=len(actual)), name="day")
    sizes, periods = (
        Segments.of(result.predictions, split_by(column)) for column in (actual, days)
    )
    figures = [
        *(
            share_chart(result, sizes, Shares.of(sizes, METRICS[key]), style)
            for key in ("rmse", "rmsle")
        ),
        bias_chart(result, style),
        spread_chart(result, Histograms.of(result.board), "$", style),
        *(
            segment_chart(result, each, notable(each, [], segments_charted(each)), style)
            for each in (sizes, periods)
        ),
    ]
    for figure in figures:
        pixels(figure)
        (axes,) = figure.axes
        ticks = axes.get_xticklabels() + axes.get_yticklabels() if axes.axison else []
        labels = [text for text in (*figure.texts, *axes.texts, *ticks) if text.get_text()]
        boxes = [artist.get_window_extent() for artist in (*labels, *figure.legends)]
        assert all(figure.bbox.padded(1).count_contains(box.corners()) == 4 for box in boxes)
        assert all(box.count_overlaps(boxes) == 1 for box in boxes)
