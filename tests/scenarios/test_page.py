"""The Simulate page shows what its link says, and its link says all that the page shows."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from rootmean.charts.style import Style
from rootmean.ui.view import STYLE

PAGE = Path(__file__).parents[2] / "pages" / "simulate.py"


def visit(query, page=None):
    page = page or AppTest.from_file(PAGE, default_timeout=60)
    page.query_params = dict(query)
    assert not page.run().exception
    return page


def picture(page):
    """The verdict, and the charts' addresses, which are digests of their pixels."""
    charts = [image.url for chart in page.get("image") for image in chart.proto.imgs]
    assert len(charts) >= 3
    return page.header[0].value, charts


def switches(page):
    return {toggle.label: toggle.value for toggle in page.toggle}


def choose_everything(page):
    page.selectbox(key="control rank_by").set_value("rmsle")
    for toggle in page.toggle:
        toggle.set_value(True)
    page.button(key="wins").click().run()


def test_a_link_carries_every_choice_to_another_visitor():
    teacher = visit({"scenario": "metrics-disagree"})
    assert "Off by an amount wins on RMSE" in picture(teacher)[0]
    choose_everything(teacher)
    student = visit(teacher.query_params)
    assert "Off by a share wins on RMSLE" in picture(student)[0]
    assert picture(student) == picture(teacher)
    assert student.selectbox(key="control rank_by").value == "rmsle"
    assert list(switches(student).values()) == [True] * 3


def test_the_full_range_is_in_the_link_where_it_changes_the_picture():
    query = {"scenario": "normal_10_2", "rows": 99, "model1": "noise_1~misses_1_9999", "seed": 1}
    teacher = visit(query)
    usual = picture(teacher)
    teacher.toggle(key="full_range").set_value(True).run()
    assert picture(visit(teacher.query_params)) == picture(teacher) != usual


def test_a_link_without_choices_means_the_defaults_whatever_was_chosen_before():
    page, link = visit({"scenario": "too-close"}), {"scenario": "noisy-copies", "seed": "5"}
    choose_everything(page)
    page.session_state["workspace Simulate"].choose(champion="Model 2", rename="Model 1=Mine")
    page.session_state[STYLE] = Style("Greys, for print", "Cross")
    assert picture(visit(link, page)) == picture(visit(link))
    assert not any(switches(page).values())


@pytest.mark.parametrize(
    "query", [{"scenario": "normal_10_2", "model1": "noi"}, {"scenario": "x" * 6000}], ids=len
)
def test_a_mangled_or_oversized_link_gets_a_message_and_the_defaults(query):
    page = visit(query | {"rank_by": "mae"})
    assert "This link could not be opened" in page.warning[0].value
    assert "Model 1 wins on RMSE" in picture(page)[0]
    assert not page.button[0].click().run().warning


def test_a_slider_with_a_sign_says_which_side_it_means():
    flaws = {"model1": "bias_4~pbias_-20", "model2": "bias_0~misses_1_-9"}
    page = visit({"scenario": "normal_50_10", "rows": 20, **flaws, "seed": 1})
    assert [slider.label for slider in page.slider] == [
        "Constant bias: 4 too high",
        "Proportional bias: 20% too low",
        "Constant bias: 0",
        "Rows with a large miss",
        "Size of a large miss: 9 too low",
    ]


def test_200_draws_own_up_to_undefined_scores_and_every_chart_downloads():
    page = visit({"scenario": "noisy-copies", "many_draws": 1})
    alts = [image.alt for chart in page.get("image") for image in chart.proto.imgs]
    assert "Wins on RMSE, a bar chart: Model 1 200; Model 2 0." in alts
    assert "RMSLE was undefined for Model 2 in" in page.caption[-1].value
    # Two bar charts, the scatterplots together, and two charts of wins.
    assert [button.label for button in page.get("download_button")] == ["PNG", "SVG"] * 5
