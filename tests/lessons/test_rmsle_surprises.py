import math

import numpy as np
import pytest
from sklearn.metrics import root_mean_squared_log_error

from rootmean.metrics.scoring.registry import RMSLE
from rootmean.ui.lessons import rmsle_surprises as lesson
from rootmean.ui.lessons.rowwise import row_scores


def test_too_low_costs_more_for_the_same_distance():
    assert lesson.curve(1000, [600, 1400]).scores == pytest.approx([0.510, 0.336], abs=0.0005)


def test_half_and_double_cost_the_same():
    assert lesson.curve(1000, [500, 2000]).scores == pytest.approx([0.69, 0.69], abs=0.005)
    assert lesson.half_or_double_guess().answer == "About the same"


def test_an_rmsle_of_a_tenth_is_a_factor_of_about_1_11_either_way():
    under, over = lesson.typical_misses(0.1)
    assert (1000 / under, over / 1000) == pytest.approx((1.11, 1.11), abs=0.005)
    assert root_mean_squared_log_error([1000, 1000], [under, over]) == pytest.approx(0.1)


def test_an_rmsle_of_one_is_a_factor_of_e():
    assert lesson.factor_guess().answer == "×2.72"


def test_the_unit_changes_rmsle_only_while_the_values_are_small():
    parcel, lorry = (row_scores(RMSLE, *lesson.in_each_unit(kg)) for kg in (2, 40_000))
    assert parcel == pytest.approx(np.log([1.0024 / 1.002, 3.4 / 3, 2401 / 2001]))
    assert lorry == pytest.approx(math.log(1.2), rel=0.03)
    assert lesson.lorry_guess().answer == "Hardly at all"


def test_rmsle_is_undefined_from_minus_one_down():
    scores = lesson.curve(2, [-2, -1, -0.9]).scores
    assert scores == pytest.approx([math.nan, math.nan, math.log(30)], nan_ok=True)
    assert lesson.negative_reading(-1).endswith("RMSLE is undefined.")
    assert lesson.one_negative_guess().answer == "Undefined"
