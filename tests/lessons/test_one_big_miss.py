import numpy as np

from rootmean.ui.lessons.one_big_miss import LAST, rmse_and_mae, spiky_guess


def test_steady_and_spiky_misses_share_an_mae_but_not_an_rmse():
    assert rmse_and_mae((2, 2, 2, 2)) == (2, 2)
    assert rmse_and_mae((0, 0, 0, 8)) == (4, 2)
    assert spiky_guess().answer == "Twice as big"


def test_rmse_pulls_further_from_mae_as_one_miss_grows():
    gaps = [np.subtract(*rmse_and_mae((2, 2, 2, last))) for last in LAST.stops if last >= 2]
    assert gaps[0] == 0
    assert (np.diff(gaps) > 0).all()
