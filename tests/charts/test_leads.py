"""The chart of gaps."""

import numpy as np
import pytest

from rootmean.charts.leads import lead_alt, lead_chart
from rootmean.charts.style import Style
from rootmean.metrics import compare

RANDOM = np.random.default_rng(2)
ACTUAL = RANDOM.uniform(50, 150, 300)
SPREADS = {"near": 2, "close": 2.05, "far": 4, "wild": 900}
MODELS = {name: ACTUAL + RANDOM.normal(0, spread, 300) for name, spread in SPREADS.items()}


@pytest.mark.parametrize("champion", [None, "far"])
def test_an_interval_misses_the_line_at_zero_just_when_its_gap_is_clear(champion):
    comparison = compare(ACTUAL, MODELS, champion=champion)
    (axes,) = lead_chart(comparison, Style()).axes
    zero = axes.collections[0].get_segments()[0][0, 0]
    spans = [line.get_xdata() for line in axes.lines[::2]]
    misses = [not min(span) <= zero <= max(span) for span in spans]
    assert misses == [gap.clear for gap in comparison.gaps]
    assert champion or misses == [False, True, True]


def test_the_percentages_are_those_of_the_scores():
    models = {"near": ACTUAL + 3, "far": ACTUAL - 4}
    assert "far 25% behind" in lead_alt(compare(ACTUAL, models))
    assert "far 33% worse" in lead_alt(compare(ACTUAL, models, champion="near"))
