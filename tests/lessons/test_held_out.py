from rootmean.ui.lessons.held_out import DEGREE, TRAINING_ROWS, by_heart_guess, fits_up_to, reading


def test_the_lesson_opens_on_an_overfit_that_more_rows_cure():
    assert "overfits" in reading(fits_up_to(DEGREE.start, TRAINING_ROWS.start))
    assert "follows the wave" in reading(fits_up_to(DEGREE.start, TRAINING_ROWS.stops[-1]))


def test_a_curve_through_every_training_row_loses_to_a_straight_line():
    guess = by_heart_guess()
    assert "for an RMSE of 0." in guess.question
    assert guess.answer == "Worse than a straight line"
