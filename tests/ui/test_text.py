"""Users' text stays text."""

import pytest

from rootmean.ui.text import literal


@pytest.mark.parametrize("control", "\u202a\u202b\u202d\u202e\u2066\u2067\u2068\u200f\u061c")
def test_a_character_that_sets_the_direction_is_dropped(control):
    assert literal(f"for{control}est wins") == "forest wins"


def test_a_right_to_left_name_stays_whole_and_ends_before_the_number_after_it():
    name = "\u05d9\u05e2\u05e8 \u05d9\u05e8\u05d5\u05e7"
    assert literal(f"{name} 12") == f"{name}\u200e 12"


def test_only_the_underscores_that_could_make_italics_are_escaped():
    assert literal("_pred_xgb__v2_") == r"\_pred_xgb\_\_v2\_"
