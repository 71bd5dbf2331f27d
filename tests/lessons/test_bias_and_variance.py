from rootmean.ui.lessons.bias_and_variance import no_bias_guess


def test_the_bias_slider_runs_from_too_low_to_too_high(learn):
    stops = learn(lesson="bias-and-variance").select_slider[0].options
    assert (stops[0], stops[10], stops[-1]) == ("5 too low", "0", "5 too high")


def test_removing_a_bias_of_3_from_an_rmse_of_5_leaves_4():
    assert no_bias_guess().answer == "4"
