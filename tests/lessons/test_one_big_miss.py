import numpy as np
import pytest

from rootmean.ui.lessons.one_big_miss import LAST, reading, rmse_and_mae, spiky_guess


def test_steady_and_spiky_misses_share_an_mae_but_not_an_rmse():
    assert rmse_and_mae((2, 2, 2, 2)) == (2, 2)
    assert rmse_and_mae((0, 0, 0, 8)) == (4, 2)
    assert spiky_guess().answer == "Twice as big"


def test_rmse_pulls_further_from_mae_as_one_miss_grows():
    gaps = [np.subtract(*rmse_and_mae((2, 2, 2, last))) for last in LAST.stops if last >= 2]
    assert gaps[0] == 0
    assert (np.diff(gaps) > 0).all()


@pytest.mark.parametrize(
    ("misses", "words"),
    [
        ((1, 1, 1, 3), "50% of all the error, and **75%** of it once squared"),
        ((0, 0, 0, 8), "RMSE is 2 times MAE"),
        ((0, 0, 0, 0), "both are 0"),
    ],
)
def test_the_reading_says_how_much_the_last_miss_counts(misses, words):
    assert words in reading(misses)
