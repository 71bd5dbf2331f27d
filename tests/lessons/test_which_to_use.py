import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn import metrics as reference

from rootmean.metrics.scoring.registry import MAE, RMSE, RMSLE
from rootmean.ui.lessons.which_to_use import SKEW, best_constants, huge_order_guess, skewed_orders


@pytest.mark.parametrize(
    ("metric", "score"),
    [
        (RMSE, reference.root_mean_squared_error),
        (MAE, reference.mean_absolute_error),
        (RMSLE, reference.root_mean_squared_log_error),
    ],
)
def test_a_search_finds_the_same_best_constant(metric, score):
    orders = skewed_orders(SKEW.start, huge=True)
    search = minimize_scalar(lambda c: score(orders, np.full_like(orders, c)), bounds=(0, 200))
    assert best_constants(orders)[metric] == pytest.approx(search.x, rel=1e-4)


def test_the_best_constants_part_only_on_skewed_data():
    even, skewed = (best_constants(skewed_orders(skew)) for skew in (0, SKEW.start))
    assert max(even.values()) < 1.1 * min(even.values())
    assert skewed[RMSLE] < skewed[MAE] < skewed[RMSE] / 1.5


def test_one_huge_order_moves_the_best_constant_for_rmse_most():
    assert huge_order_guess().answer == "RMSE"
