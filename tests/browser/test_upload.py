"""Uploads, in a real browser."""

import csv
import io

import openpyxl
import pytest
from playwright.sync_api import expect

from benchmarks.serving import settle

# Forest misses every row by 3, and linear by 7.
WIDE = "id,actual,forest,linear\n1,10,13,17\n2,20,17,13\n3,30,33,37\n4,45,42,38\n"
FOREST_WINS = "forest has the lowest RMSE, 3.00"


@pytest.fixture
def page(page):
    page.goto("/?data=Upload")
    expect(page.get_by_role("heading", name="Compare your own predictions")).to_be_visible()
    return page


def upload(page, files):
    settle(page)
    page.locator("input[type=file]").set_input_files(
        [
            {
                "name": name,
                "mimeType": "",
                "buffer": data.encode() if isinstance(data, str) else data,
            }
            for name, data in files.items()
        ]
    )


def pick(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def open_details(page):
    settle(page)
    page.get_by_text("Columns and rows").click()


def shows(page, text):
    expect(page.get_by_test_id("stMain")).to_contain_text(text)


def test_a_file_is_compared_with_no_choice_made(page):
    upload(page, {"results.csv": WIDE})
    shows(page, FOREST_WINS)
    shows(page, "comparing forest and linear with actual")
    expect(page.get_by_role("combobox", name="Actual values")).to_be_hidden()


def test_a_replaced_file_of_the_same_name_and_size_shows_the_new_numbers(page):
    upload(page, {"results.csv": WIDE})
    shows(page, FOREST_WINS)
    upload(page, {"results.csv": WIDE.replace("4,45,42,38", "4,45,34,38")})
    shows(page, "forest has the lowest RMSE, 6.08")


def test_a_long_file_is_paired(page):
    rows = "1,forest,10,13\n2,linear,20,13\n2,forest,20,17\n1,linear,10,17\n"
    upload(page, {"long.csv": "id,model,actual,prediction\n" + rows})
    shows(page, FOREST_WINS)
    shows(page, "All 2 rows used")


def test_a_workbook_opens_on_its_table_and_another_sheet_can_be_picked(page):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the run"])
    for name, miss in ("Test", 3), ("Train", 2):
        sheet = book.create_sheet(name)
        for row in ["actual", "forest", "linear"], [10, 10 + miss, 17], [20, 20 - miss, 13]:
            sheet.append(row)
    book.save(data := io.BytesIO())
    upload(page, {"results.xlsx": data.getvalue()})
    shows(page, FOREST_WINS)
    open_details(page)
    pick(page, "Sheet", "Train")
    shows(page, "forest has the lowest RMSE, 2.00")


def test_three_files_are_joined_once_the_solution_is_named(page):
    bodies = {"forest": "2,17\n1,13", "linear": "1,17\n2,13", "holdout": "1,10\n2,20"}
    upload(page, {f"{name}.csv": f"id,price\n{body}" for name, body in bodies.items()})
    shows(page, "Choose the solution file")
    pick(page, "File with the actual values", "holdout.csv")
    shows(page, FOREST_WINS)


def test_a_file_with_no_header_asks_and_the_answer_survives_a_visit_elsewhere(page):
    upload(page, {"raw.csv": "a,13,10,17\nb,17,20,13\n"})
    shows(page, "The table has no header")
    pick(page, "Actual values", "3")
    shows(page, "2 has the lowest RMSE, 3.00")
    page.get_by_role("radio", name="Sample", exact=True).click()
    shows(page, "Diamond")
    page.get_by_role("link", name="Learn").click()
    settle(page)
    page.get_by_role("link", name="Compare").first.click()
    settle(page)
    page.get_by_role("radio", name="Upload").click()
    shows(page, "2 has the lowest RMSE, 3.00")


def test_a_pasted_table_is_compared(page):
    page.get_by_role("button", name="Paste").click()
    settle(page)
    page.get_by_role("textbox", name="Cells copied").fill(WIDE.replace(",", "\t"))
    page.get_by_role("button", name="Compare this table").click()
    shows(page, FOREST_WINS)


def test_the_template_can_be_uploaded_as_it_is(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Template").click()
    upload(page, {"template.csv": download.value.path().read_bytes()})
    shows(page, "comparing model A and model B with actual")


def test_bad_input_is_named_as_typed_and_the_file_stays(page):
    upload(page, {"**a**.csv": "actual,![](x),![](x)\n1,2,3\n"})
    expect(page.get_by_role("alert")).to_contain_text("**a**.csv: The header ![](x) is used twice")
    page.get_by_role("button", name="**a**.csv").click()
    shows(page, "Compare your own predictions")


def test_an_unrelated_file_can_take_the_place_of_the_first(page):
    upload(page, {"first.csv": "actual,ridge\n1,2\n"})
    shows(page, "1 row used")
    upload(page, {"second.csv": WIDE})
    page.get_by_role("button", name="Use only second.csv").click()
    shows(page, FOREST_WINS)


def test_rows_left_out_can_be_downloaded_and_won_back(page):
    upload(page, {"gaps.csv": WIDE.replace(",37\n", ",=1+1\n").replace(",38\n", ",\n")})
    shows(page, "2 of 4 rows used")
    open_details(page)
    page.get_by_role("tab", name="2 rows left out").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the rows left out").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["Row"], row["linear"]) for row in rows] == [("4", "'=1+1"), ("5", "")]
    page.get_by_role("button", name="set linear aside").click()
    shows(page, "All 4 rows used")


def test_a_click_while_the_charts_are_still_being_drawn_keeps_the_upload(page):
    header = ",".join(["actual", *(f"model {number}" for number in range(1, 21))])
    rows = [",".join(str(row + miss) for miss in range(21)) for row in (10, 20, 35)]
    upload(page, {"many.csv": "\n".join([header, *rows])})
    page.get_by_text("Columns and rows").click()
    expect(page.get_by_role("combobox", name="Actual values")).to_be_visible()
    settle(page)
    shows(page, "model 1 has the lowest RMSE, 1.00")
