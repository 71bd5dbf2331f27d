"""Uploads, and the choices about them, in a real browser."""

import csv
import io

import openpyxl
import pytest
from playwright.sync_api import expect

from benchmarks.serving import settle
from tests.browser.steps import (
    WIDE,
    download,
    enter,
    go_to,
    paste,
    pick,
    press,
    scores,
    shows,
    upload,
)

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("h2").dispatchEvent(event);
}"""


@pytest.fixture
def page(page):
    page.goto("/?data=Upload")
    expect(page.get_by_role("heading", name="Compare your own predictions")).to_be_visible()
    return page


def test_a_dropped_file_is_compared_and_an_unrelated_one_takes_its_place(page):
    settle(page)
    page.evaluate(DROP, ["first.csv", WIDE])
    scores(page, "forest 3.00", "linear 7.00")
    expect(page.get_by_role("combobox", name="Actual values")).to_be_hidden()

    upload(page, {"second.csv": "id,target,c,d\n1,500,501,505\n2,700,699,695\n3,900,901,905\n"})
    shows(page, "Showing second.csv in place of first.csv")
    scores(page, "c 1.00", "d 5.00")
    press(page, "Undo")
    scores(page, "forest 3.00")

    press(page, "first.csv")
    scores(page, "forest 3.00")
    press(page, "Remove")
    shows(page, "Compare your own predictions")
    press(page, "Removed first.csv. Undo")
    scores(page, "forest 3.00")


def test_submissions_come_and_go_and_the_weights_stay(page):
    # Weighted 3 to 1, misses of 1 and 5 have an RMSE of the root of 7.
    solution = "id,actual,w\n1,10,3\n2,20,1\n"
    upload(page, {"solution.csv": solution, "submission.csv": "id,pred\n1,11\n2,25\n"})
    press(page, "Columns and rows")
    pick(page, "Weight", "w")
    scores(page, " 2.65")

    upload(page, {"submission.csv": "id,pred\n1,15\n2,21\n"})
    shows(page, "The new submission.csv replaced the earlier")
    scores(page, " 4.36")
    press(page, "Keep both")
    scores(page, "submission 2.65", "submission (2) 4.36")

    pick(page, "Model in use", "submission (2)")
    press(page, "3 files")
    page.get_by_role("button", name="Remove").last.click()
    shows(page, "Cleared 1 choice that no longer applies. Model in use: submission (2).")
    scores(page, " 2.65")


def test_a_corrected_column_outlasts_a_change_of_sheet(page):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the run"])
    for name, miss in ("Spring", 3), ("Autumn", 2):
        sheet = book.create_sheet(name)
        sheet.append(["actual", "audited", "forest"])
        for value in 10, 20, 40:
            sheet.append([value + 1, value, value + miss])
    book.save(data := io.BytesIO())
    upload(page, {"results.xlsx": data.getvalue()})
    press(page, "Columns and rows")
    pick(page, "Sheet", "Autumn")
    scores(page, "forest 1.00")
    pick(page, "Actual values", "audited")
    scores(page, "forest 2.00")
    pick(page, "Sheet", "Spring")
    scores(page, "forest 3.00")


def test_an_unrelated_paste_starts_with_fresh_choices_and_no_note(page):
    paste(page, "actual,a\n1,1.5\n2,2.5\n3,2.5\n")
    scores(page, "a 0.500")
    press(page, "Columns and rows")
    page.get_by_text("Undo log1p").click()
    scores(page, "a 5.43")
    settle(page)
    page.get_by_text("Add a title, a note or a unit").click()
    page.get_by_role("textbox", name="Note").fill("Ship B")
    page.keyboard.press("Tab")
    paste(page, "actual,a\n20,22\n30,28\n25,27\n")
    scores(page, "a 2.00")
    shows(page, "no longer applies. Undo log1p.")
    assert b"Ship B" not in download(page, "Brief as HTML").path().read_bytes()


def test_a_question_is_answered_with_one_click_and_the_answer_survives_a_visit_elsewhere(page):
    upload(page, {"raw.csv": "a,13,10,17\nb,17,20,13\n"})
    shows(page, "The table has no header")
    expect(page.get_by_role("region", name="The first rows of raw.csv")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="3", exact=True).click()
    scores(page, "2 3.00")
    press(page, "Sample", "radio")
    shows(page, "Boosted")
    go_to(page, "Learn")
    go_to(page, "Compare")
    press(page, "Upload", "radio")
    scores(page, "2 3.00")


def test_bad_input_is_named_as_typed_and_the_template_mends_it(page):
    file = download(page, "Template")
    upload(page, {"**a**.csv": "actual,![](x),![](x)\n1,2,3\n"})
    expect(page.get_by_role("alert")).to_contain_text("**a**.csv: The header ![](x) is used twice")
    upload(page, {"template.csv": file.path().read_bytes()})
    scores(page, "model A", "model B")


def test_models_are_set_aside_renamed_and_won_back_while_the_panel_stays_open(page):
    upload(page, {"gaps.csv": WIDE.replace(",37\n", ",=1+1\n").replace(",38\n", ",\n")})
    # While the charts are still being drawn.
    page.get_by_role("button", name="Columns and rows").click()
    press(page, "Rows", "tab")
    file = download(page, "Download the rows left out")
    rows = csv.DictReader(file.path().read_text("utf-8-sig").splitlines())
    assert [(row["Row"], row["linear"]) for row in rows] == [("4", "'=1+1"), ("5", "")]

    press(page, "Columns", "tab")
    press(page, "Remove linear")
    scores(page, "better: forest 3.00.")
    press(page, "Names", "tab")
    enter(page, "forest", "Random forest")
    scores(page, "Random forest 3.00")
    press(page, "Set aside: linear")
    scores(page, "Random forest 3.00", "linear 7.00")
    enter(page, "linear", "actual")
    shows(page, "The name actual is taken")
    press(page, "Undo")
    scores(page, "Random forest 3.00", "linear 7.00")
