import inspect
import itertools

import pandas as pd
import pytest
from matplotlib.text import Text

from rootmean.cache import Cache
from rootmean.charts.images import pixels
from rootmean.ui import pictures
from rootmean.ui.lessons.controls import Slider
from rootmean.ui.lessons.navigation import PLACES, place_in
from rootmean.ui.lessons.table import TABLE

SLIDERS = {
    each.label: each
    for place in PLACES
    for each in vars(inspect.getmodule(place.lesson.parts[place.part])).values()
    if isinstance(each, Slider)
}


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


@pytest.mark.parametrize("place", PLACES, ids=lambda place: place.part)
def test_every_part_stays_legible_with_its_controls_at_their_ends(place, learn, figures):
    page = learn(**place.query)
    assert page.header[0].value == place.lesson.title
    ends = [[SLIDERS[slider.label].stops[end] for end in (0, -1)] for slider in page.select_slider]
    for positions in itertools.product(*ends, *[(False, True)] * len(page.toggle)):
        for control, position in zip([*page.select_slider, *page.toggle], positions, strict=True):
            control.set_value(position)
        assert not page.run().exception
    assert [label for figure in figures for label in misplaced_labels(figure)] == []

    drawn, other = len(figures), learn(**place.query)
    assert len(figures) == drawn, "a second visitor is shown the first one's picture"
    assert [button.label for button in other.get("download_button")] == ["PNG", "SVG"] * bool(drawn)


@pytest.mark.parametrize("row", [(1e6, -1e6), (1e-200, 0), (0.00001234, 0), (5, 5)])
@pytest.mark.parametrize(("copies", "others"), [(1, 3), (5, 0), (9, 1)])
def test_the_squares_stay_legible_whatever_is_typed(row, copies, others, learn, figures):
    page, rows = learn(lesson="in-code"), [row] * copies + [(10, 20)] * others
    page.session_state[TABLE] = pd.DataFrame(rows, columns=["Actual", "Predicted"]).astype(str)
    page.query_params["lesson"] = "step-by-step"
    assert not page.run().exception
    assert len(figures[-1].axes[0].patches) == len(rows) + 1
    assert misplaced_labels(figures[-1]) == []


@pytest.mark.parametrize(
    ("lesson", "parts"),
    [
        ("step-by-step", []),
        ("one-big-miss", []),
        ("bias-and-variance", []),
        ("rmse-or-rmsle", ["growing-scale", "off-by-one"]),
        ("rmsles-surprises", ["as-a-factor", "units", "negatives"]),
        ("which-should-i-use", ["how-to-choose"]),
        ("is-the-lead-real", []),
        ("why-held-out-rows", []),
        ("in-code", ["the-l2-norm"]),
    ],
)
def test_a_stored_link_still_leads_to_its_part(lesson, parts):
    for query in [{"lesson": lesson}, *({"lesson": lesson, "part": part} for part in parts)]:
        assert place_in(query).query == query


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
