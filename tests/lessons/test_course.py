import itertools

import pytest
from matplotlib.text import Text

from rootmean.cache import Cache
from rootmean.charts.images import pixels
from rootmean.ui import pictures
from rootmean.ui.lessons.navigation import PLACES
from rootmean.ui.lessons.step_by_step import example_table

every_part = pytest.mark.parametrize("place", PLACES, ids=lambda place: place.part)


@pytest.fixture
def figures(monkeypatch):
    """Each figure that the page draws."""
    drawn = []
    monkeypatch.setattr(pictures, "_SHARED", Cache())
    monkeypatch.setattr(pictures, "pixels", lambda figure: drawn.append(figure) or pixels(figure))
    return drawn


def misplaced_labels(figure):
    """Those that run off the picture or into each other."""
    labels = [*figure.texts, *(text for axes in figure.axes for text in axes.texts)]
    boxes = [(label, Text.get_window_extent(label)) for label in labels if label.get_text()]
    outside = [label for label, box in boxes if figure.bbox.count_contains(box.corners()) < 4]
    pairs = itertools.combinations(boxes, 2)
    return outside + [(a, b) for (a, one), (b, other) in pairs if one.overlaps(other)]


def said(page):
    return " ".join(text.value for text in page.markdown)


@every_part
def test_every_part_stays_legible_with_its_controls_at_their_ends(place, learn, figures):
    page = learn(**place.query)
    assert page.header[0].value == place.lesson.title
    ends = [
        [float(slider.options[end].replace("−", "-").replace(",", "")) for end in (0, -1)]
        for slider in page.select_slider
    ]
    for positions in itertools.product(*ends, *[(False, True)] * len(page.toggle)):
        for control, position in zip([*page.select_slider, *page.toggle], positions, strict=True):
            control.set_value(position)
        assert not page.run().exception
    assert [label for figure in figures for label in misplaced_labels(figure)] == []


@pytest.mark.parametrize("row", [(1e6, -1e6), (1e-200, 0), (0.00001234, 0), (5, 5)])
@pytest.mark.parametrize("rows", [[4], [1, 2, 3, 4]])
def test_the_squares_stay_legible_whatever_is_typed(row, rows, learn, figures):
    page, table = learn(), example_table()
    table.loc[rows] = list(map(str, row))
    page.session_state["steps table"] = table
    assert not page.run().exception
    assert misplaced_labels(figures[-1]) == []


def test_next_leads_through_every_part_and_then_stops(learn):
    page, titles = learn(), []
    assert page.button(key="Previous").disabled
    while not page.button(key="Next").disabled:
        titles.append(page.button(key="Next").click().run().header[0].value)
    assert len(titles) == len(PLACES) - 1
    assert titles[-1] == "In code"


def test_a_link_to_no_lesson_gets_a_hint_and_the_first_lesson(learn):
    page = learn(lesson="calculus")
    assert "names no lesson" in page.info[0].value
    assert page.header[0].value == "Step by step"


def test_a_link_to_no_part_opens_the_start_of_its_lesson(learn):
    assert learn(lesson="in-code", part="cobol").code


@pytest.mark.parametrize(
    ("choice", "verdict"),
    [("Twice as big", "Right."), ("The same", "Not quite."), ("Show me", "Answer: Twice as big.")],
)
def test_any_guess_reveals_the_answer_and_moves_the_sliders_to_it(choice, verdict, learn):
    page = learn(lesson="one-big-miss")
    assert "4 against 2" not in said(page)
    page.button_group[-1].set_value(choice).run()
    assert verdict in said(page)
    assert "4 against 2" in said(page)
    assert [slider.value for slider in page.select_slider] == [8, 0]


def test_clipping_gives_a_negative_prediction_the_score_of_zero(learn):
    page = learn(lesson="rmsles-surprises", part="negatives")
    page.select_slider[0].set_value(-2)
    page.toggle[0].set_value(True).run()
    assert "−2 is counted as 0. A prediction of 0 has an RMSLE of 1.10." in said(page)
