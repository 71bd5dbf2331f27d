import statistics

import pytest

from rootmean.ui.lessons.bias_and_variance import no_bias_guess, parts_of, reading


@pytest.mark.parametrize(("bias", "spread", "mse"), [(3, 4, 25), (-5, 0.5, 25.25), (2, 0, 4)])
def test_mse_is_the_squared_bias_plus_the_variance(bias, spread, mse):
    parts = parts_of(bias, spread)
    assert (parts.bias, parts.variance, parts.mse) == pytest.approx((bias, spread**2, mse))


def test_with_no_bias_rmse_is_the_standard_deviation_of_the_errors():
    parts = parts_of(0, 2.5)
    assert parts.rmse == pytest.approx(statistics.pstdev(parts.errors))
    assert "= 0 + 6.25 = 6.25" in reading(parts)
    assert "standard deviation" in reading(parts)


def test_removing_a_bias_of_3_from_an_rmse_of_5_leaves_4():
    assert no_bias_guess().answer == "4"
