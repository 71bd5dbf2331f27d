"""The Learn page, as a student and a teacher use it."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.serving import settle

TITLES = {
    "step-by-step": "Step by step",
    "one-big-miss": "One big miss",
    "bias-and-variance": "Bias and variance",
    "rmse-or-rmsle": "RMSE or RMSLE",
    "rmsles-surprises": "RMSLE’s surprises",
    "which-should-i-use": "Which should I use?",
    "in-code&part=the-l2-norm": "In code",
}


def picture(page):
    return page.get_by_test_id("stMain").locator("img")


def expect_picture(page, words):
    expect(picture(page)).to_have_attribute("alt", re.compile(re.escape(words)))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def click(page, text):
    page.get_by_text(text, exact=True).first.click()
    settle(page)


@pytest.mark.parametrize("link", TITLES)
def test_a_link_opens_a_lesson_with_its_picture_and_a_control_on_screen(page, link):
    page.goto(f"/learn?lesson={link}")
    expect(page.get_by_role("heading", name=TITLES[link])).to_be_visible()
    expect(picture(page)).to_be_in_viewport(ratio=1)
    control = page.get_by_test_id("stSlider").or_(page.get_by_test_id("stDataFrame")).first
    expect(control).to_be_in_viewport(ratio=1)
    expect(page.get_by_test_id("stSidebar")).to_have_count(0)


def test_a_slider_changes_its_picture_and_keeps_its_place_across_lessons_and_pages(page):
    page.goto("/learn?lesson=one-big-miss")
    before = picture(page).get_attribute("src")
    page.get_by_role("slider", name="The last miss").press("ArrowRight")
    expect_picture(page, "2, 2, 2, 17 have an RMSE of 8.67")
    expect(picture(page)).not_to_have_attribute("src", before)
    for text in ("Next", "Previous", "Simulate", "Learn"):
        click(page, text)
    expect_picture(page, "2, 2, 2, 17")
    expect(page).to_have_url(re.compile("lesson=one-big-miss$"))


def test_a_guess_is_marked_and_the_picture_shows_the_answer(page):
    page.goto("/learn?lesson=rmsles-surprises")
    expect_picture(page, "Predicting 600: RMSE 400, RMSLE 0.510")
    page.get_by_role("radio", name="2,000").click()
    expect(page.get_by_text("Not quite. Answer: A tie.")).to_be_in_viewport()
    expect_picture(page, "Predicting 500: RMSE 500, RMSLE 0.692")


def test_the_keyboard_steps_through_the_course_and_the_browser_steps_back(page):
    page.goto("/learn?lesson=bias-and-variance")
    page.get_by_role("button", name="Next").focus()
    press(page, "Enter", "Enter")
    expect(page).to_have_url(re.compile("lesson=rmse-or-rmsle&part=growing-scale$"))
    page.go_back()
    expect_picture(page, "Both small")


def test_back_leads_to_the_first_lesson_though_its_address_names_none(page):
    page.goto("/learn")
    click(page, "Next")
    page.go_back()
    expect_picture(page, "Squares of area")


def test_the_table_takes_edits_hints_at_gaps_keeps_them_and_resets(page):
    page.goto("/learn")
    expect_picture(page, "100, 25 and 25")
    page.get_by_test_id("stDataFrame").click(position={"x": 100, "y": 48})
    press(page, "7", "Enter")
    expect_picture(page, "169, 25 and 25")
    press(page, "Delete")
    expect(
        page.get_by_text("Left out until both cells hold a plain number: row 2.")
    ).to_be_visible()
    click(page, "Next")
    click(page, "Previous")
    expect_picture(page, "169 and 25")
    click(page, "Reset")
    expect_picture(page, "100, 25 and 25")
