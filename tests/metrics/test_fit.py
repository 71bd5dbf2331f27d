import numpy as np
import pytest
import statsmodels.api as sm

from rootmean.metrics import fit_line


@pytest.mark.parametrize("weighted", [False, True])
def test_the_line_and_its_band_match_statsmodels(weighted):
    random = np.random.default_rng(0)
    actual = random.normal(10, 2, 60)
    predicted = 3 + 0.7 * actual + random.normal(size=60)
    weights = random.uniform(0.5, 3, 60) if weighted else np.ones(60)
    reference = sm.WLS(predicted, sm.add_constant(actual), weights).fit()
    grid = np.array([0.0, 10, 25])

    line = fit_line(actual, predicted, weights=weights if weighted else None)

    assert (line.intercept, line.slope) == pytest.approx(reference.params)
    band = reference.get_prediction(sm.add_constant(grid)).conf_int()
    assert np.column_stack(line.band(grid)) == pytest.approx(band)


def test_the_slope_is_right_far_from_zero():
    steps = np.arange(100.0)
    assert fit_line(1e9 + steps, 1e9 + steps / 2).slope == pytest.approx(0.5, rel=1e-12)


def test_equal_actual_values_have_no_line():
    assert fit_line([0.1] * 7, range(7)) is None
