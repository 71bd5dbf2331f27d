import math

import numpy as np
import pytest

from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.ui.lessons.step_by_step import (
    example_table,
    filled_formula,
    half_typed,
    work_out,
    worst_row_guess,
)


def edited(row, actual, predicted):
    table = example_table()
    table.loc[row] = str(actual), str(predicted)
    return table


def test_the_steps_of_rmse_are_those_of_the_worked_example():
    steps = work_out(example_table(), RMSE)
    assert steps.rows["Error"].tolist() == [-10, -5, 5]
    assert steps.rows["Square"].tolist() == [100, 25, 25]
    assert (steps.total, steps.mean) == (150, 50)
    assert steps.root == pytest.approx(7.0710678118654755, rel=1e-14)


def test_rmsle_takes_the_same_steps_on_logarithms():
    steps = work_out(example_table(), RMSLE)
    assert steps.rows["Error"].tolist() == pytest.approx(np.log([11 / 21, 4 / 9, 7 / 2]))
    assert steps.root == pytest.approx(0.9389976146978933, rel=1e-14)
    assert math.sqrt(steps.total / 3) == pytest.approx(0.9389976146978933)


def test_the_formula_is_filled_with_the_numbers_in_the_table():
    formula = filled_formula(work_out(example_table(), RMSE))
    assert formula == r"\sqrt{\frac{(-10)^2+(-5)^2+(5)^2}{3}} = 7.07"


def test_rmsle_finds_the_largest_ratio_worst_and_not_the_largest_error():
    assert worst_row_guess().answer == "6 → 1"


@pytest.mark.parametrize("typed", ["", "-", "1e", "1,5", "ten", "nan"])
def test_a_half_typed_row_is_left_out_and_named(typed):
    table = edited(1, 10, typed)
    assert work_out(table, RMSE).root == 5
    assert half_typed(table) == ["row 1"]


@pytest.mark.parametrize(
    ("table", "metric", "hint"),
    [
        (example_table().assign(Actual=""), RMSE, "No row has both"),
        (edited(2, 3, "inf"), RMSE, "Keep the values between"),
        (edited(2, 3, 1e300), RMSE, "Keep the values between"),
        (edited(2, 3, "−1"), RMSLE, "RMSLE is undefined"),
    ],
)
def test_a_table_with_no_score_gets_a_hint(table, metric, hint):
    with pytest.raises(ValueError, match=hint):
        work_out(table, metric)
