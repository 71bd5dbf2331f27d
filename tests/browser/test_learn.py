"""The Learn page, as a student and a teacher use it."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from benchmarks.serving import settle
from benchmarks.visitor import until_pictures
from rootmean.ui.lessons.navigation import PLACES
from tests.browser.steps import PHONE, download, go_to, press, shows

WITHOUT_A_PICTURE = ("How to choose", "Formulas and code")
FIT = """formulas => formulas.length == 2 && formulas.every(formula =>
    formula.firstChild.getBoundingClientRect().left >= 16
    && formula.lastChild.getBoundingClientRect().right <= innerWidth - 16)"""


def picture(page):
    return page.get_by_test_id("stMain").locator("img")


def expect_picture(page, words):
    expect(picture(page)).to_have_attribute("alt", re.compile(re.escape(words)))


def type_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def click_table(page, x, row):
    settle(page)
    page.get_by_test_id("stDataFrame").first.click(position={"x": x, "y": 22 + 26 * row})


def paste_rows(page, rows):
    click_table(page, 80, row=1)
    settle(page)
    cells = "\n".join(f"{actual}\t{predicted}" for actual, predicted in rows)
    page.evaluate("cells => navigator.clipboard.writeText(cells)", cells)
    type_keys(page, "ControlOrMeta+v")


def formulas_fit(page):
    settle(page)
    return page.locator(".katex-display .katex-html").evaluate_all(FIT)


def test_the_keyboard_steps_through_a_course_whose_controls_and_pictures_share_a_screen(page):
    page.goto("/learn")
    expect(page.get_by_role("radio", name="In code")).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Next").focus()
    for place in PLACES:
        if place is not PLACES[0]:
            type_keys(page, "Enter")
        expect(page.get_by_role("heading", name=place.lesson.title)).to_be_visible()
        if place.part not in WITHOUT_A_PICTURE:
            controls = page.get_by_test_id(re.compile("^st(Slider|DataFrame|Checkbox|Button)$"))
            for part in (picture(page), controls.last):
                expect(part).to_be_in_viewport(ratio=1)


def test_a_slider_keeps_its_place_and_its_picture_follows_the_theme_and_downloads(page):
    def paper():
        file = page.request.get(picture(page).get_attribute("src")).body()
        return Image.open(io.BytesIO(file)).getpixel((0, 0))

    page.goto("/learn")
    press(page, "Next")
    page.get_by_role("slider", name="The last miss").press("ArrowRight")
    expect_picture(page, "2, 2, 2, 17 have an RMSE of 8.67")
    page.go_back()
    expect_picture(page, "Squares of area")
    press(page, "Next")
    go_to(page, "Simulate")
    go_to(page, "Learn")
    expect(page).to_have_url(re.compile("lesson=one-big-miss$"))
    expect_picture(page, "2, 2, 2, 17")

    page.get_by_test_id("stMainMenu").click()
    until_pictures(page, page.get_by_role("menuitemradio", name="Dark").click, 1)
    page.keyboard.press("Escape")
    assert paper() == (14, 17, 23)
    file = download(page, "PNG")
    assert file.suggested_filename == "one-big-miss.png"


def test_the_table_takes_typed_pasted_and_deleted_rows_and_its_formula_fits_a_phone(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/learn")
    click_table(page, 80, row=1)
    type_keys(page, "7", "Enter")
    expect_picture(page, "169, 25 and 25")
    type_keys(page, "Delete")
    shows(page, "(like 1,200.5): row 2.")

    paste_rows(page, [("1,000", 990), (2, 1), (3, 1), (4, 1), (5, 1), (100, 5)])
    expect_picture(page, "100, 1, 4, 9, 16 and 9,025. The side of their mean is 39.1")
    click_table(page, 16, row=2)
    press(page, "Delete row")
    expect_picture(page, "100, 4, 9, 16 and 9,025")
    press(page, "Next")
    press(page, "Previous")
    expect_picture(page, "100, 4, 9, 16 and 9,025")
    paste_rows(page, [(1, 2)] * 11)
    shows(page, "The table takes up to 10 rows, and it has 11.")

    press(page, "Reset")
    expect_picture(page, "100, 25 and 25")
    paste_rows(page, [(0, 999_999), (0, 888_888), (0, 777_777), (0, 666_666)])
    expect_picture(page, "842,541")
    page.set_viewport_size(PHONE)
    assert formulas_fit(page)
    press(page, "Reset")
    page.get_by_text("Switch to RMSLE").click()
    expect_picture(page, "0.418, 0.658 and 1.57")
    assert formulas_fit(page)
