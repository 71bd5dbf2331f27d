import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.ui.lessons.rmse_or_rmsle import (
    SCALES,
    at_growing_scale,
    claims,
    double_guess,
    off_by,
    pair,
    small_mixed_and_big,
)
from rootmean.ui.lessons.rowwise import row_scores


@pytest.mark.parametrize(("small", "share"), [(0.01, 1), (1, 0.5)])
def test_the_two_agree_only_near_zero(small, share):
    both_small, _, _ = small_mixed_and_big(small, 1010)
    assert both_small.rmsle / both_small.rmse == pytest.approx(share, abs=0.015)


@given(st.floats(0, 1e9), st.floats(0, 1e9))
def test_rmsle_never_exceeds_rmse_for_values_of_zero_or_more(actual, predicted):
    case = pair("", actual, predicted)
    assert case.rmsle <= case.rmse


def test_rmsle_of_big_values_is_negligible_only_for_a_near_miss():
    small, _, near = small_mixed_and_big(0.02, 1010)
    assert near.rmsle == pytest.approx(math.log(1011 / 1001))
    assert "double gives about 0.69 " in claims(small, near)


def test_the_same_error_fades_from_rmsle_as_the_scale_grows():
    predicted = at_growing_scale(10, percent=False)
    assert row_scores(RMSE, SCALES, predicted).tolist() == [10, 10, 10, 10]
    assert row_scores(RMSLE, SCALES, predicted) == pytest.approx([0.647, 0.0944, 0.01, 0.001], 0.01)


def test_predicting_double_scores_alike_at_any_large_scale():
    scores = row_scores(RMSLE, SCALES, at_growing_scale(100, percent=True))
    assert scores[1:] == pytest.approx(0.69, abs=0.005)
    assert double_guess().answer == "About the same"


def test_off_by_one_has_the_scores_of_the_worked_example():
    assert off_by(1) == pytest.approx((1.0, 0.057335434269119676), rel=1e-14)
