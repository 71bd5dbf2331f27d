import numpy as np

from rootmean.ui.lessons import real_lead


def test_the_first_click_swaps_the_winner(learn):
    page = learn(lesson="is-the-lead-real")
    assert any("Model A is ahead, but it could be luck" in text.value for text in page.markdown)
    page.button[-1].click().run()
    assert any("between Model B and Model A" in text.value for text in page.markdown)


def test_about_95_intervals_in_100_hold_the_true_lead():
    draws = [real_lead.draw_of(200, 10, seed) for seed in range(200)]
    assert 0.93 < np.mean([draw.low < 0.1 < draw.high for draw in draws]) < 0.995


def test_four_times_the_rows_halve_the_interval():
    assert real_lead.more_rows_guess().answer == "Half"
