import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from rootmean.charts.lettering import fitted, printable, shortened_apart, width_of

RUNS = [
    f"gradient_boosting_regressor_tuned_depth={depth}_with_all_the_features_lr={rate}_final_version"
    for depth in (3, 12)
    for rate in (0.1, 0.05)
]


@pytest.mark.parametrize("bold", [False, True])
def test_a_width_is_that_of_the_drawn_letters(bold):
    font = FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal")
    drawn = TextPath((0, 0), "Random forest 1,234", size=9, prop=font).get_extents().x1 / 72
    assert drawn <= width_of("Random forest 1,234", 9, bold) <= 1.03 * drawn


def test_cut_names_keep_what_differs_even_in_their_middle():
    in_charts = [fitted(name, 3, 9, among=RUNS) for name in RUNS]
    assert max(width_of(label, 9) for label in in_charts) <= 3
    for labels in (in_charts, shortened_apart(RUNS, 36)):
        assert [("=3" in label, "=12" in label, "0.05" in label) for label in labels] == [
            (True, False, False),
            (True, False, True),
            (False, True, False),
            (False, True, True),
        ]


def test_a_name_that_fits_is_left_whole():
    assert shortened_apart(["forest", "x" * 10], 10) == ["forest", "x" * 10]
    assert fitted("forest", 1, 9) == "forest"


@given(st.lists(st.text("ab \u202e", max_size=40), max_size=12), st.integers(4, 30))
def test_shortened_names_are_short_and_never_equal(names, letters):
    labels = shortened_apart(names, letters)
    assert len(set(labels)) == len(names)
    assert all(len(label) <= letters + len(" (12)") for label in labels)


@given(st.text(max_size=300), st.floats(0.3, 4), st.integers(1, 2))
def test_any_text_is_fitted_into_its_room(name, inches, lines):
    label = fitted(name, inches, 9, lines=lines, among=[name[:-3], name + "x"]).split("\n")
    assert len(label) <= lines
    assert all(line.isprintable() and width_of(line, 9) <= inches for line in label)


def test_control_characters_are_dropped():
    assert printable("safe\u202egnp.exe\x00\n\u2066") == "safe gnp.exe"
